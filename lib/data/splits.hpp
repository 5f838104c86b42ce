#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "data/columns.hpp"

// Dividing rows into those to train on and those to test on.
namespace lasius::detail {

struct Split {
  std::vector<std::size_t> train;
  std::vector<std::size_t> test;
};

/// Those of `rows` whose weight is above 0. The others must shape no model and no score.
std::vector<std::size_t> rows_with_weight(const Dataset& data, Rows rows);

/// The rows with a weight that may be trained on, and those that are the user's own for validation.
Split own_split(const Dataset& data);

/// Rows in shuffled groups that no split may part: those that share a value in the group column,
/// and the copies of a row that occurs more than once.
class RowGroups {
 public:
  RowGroups(const Dataset& data, Rows rows, std::uint64_t key);
  /// By `column` in place of the group column. It may be null.
  RowGroups(const Dataset& data, const Column* column, Rows rows, std::uint64_t key);

  [[nodiscard]] std::size_t size() const { return groups_.size(); }

  /// Gives each group a fold, so that the folds have about equal shares of each class. No fold is
  /// empty if `folds` is at most `size()`.
  [[nodiscard]] std::vector<std::size_t> assign(std::size_t folds) const;

  /// Tests on the groups that `fold_of_group` puts in `fold`, and trains on the others.
  [[nodiscard]] Split split(const std::vector<std::size_t>& fold_of_group, std::size_t fold) const;

  /// The fold of each of a table's rows; 0 for those that are in no group.
  [[nodiscard]] std::vector<std::size_t> folds_of_rows(
      const std::vector<std::size_t>& fold_of_group, std::size_t table_rows) const;

  /// Tests on about this share of each class. Like `resample`, it needs two groups, and leaves
  /// neither side empty.
  [[nodiscard]] Split hold_out(double share) const;

  /// Trains on as many groups as there are, drawn with replacement, and tests on the others.
  [[nodiscard]] Split resample(std::uint64_t key) const;

 private:
  struct Group {
    std::size_t first;
    std::size_t count;
    std::size_t first_class;  ///< That of its first row.
  };

  [[nodiscard]] Rows rows_of(const Group& group) const {
    return Rows(rows_).subspan(group.first, group.count);
  }
  /// For a regression, the fifth of the rows that the row's target is in.
  [[nodiscard]] std::size_t class_of(std::size_t row) const;

  const Column* target_;
  std::vector<double> quintiles_;
  std::vector<std::size_t> rows_;  ///< Group after group.
  std::vector<Group> groups_;      ///< The largest first, then by class.
};

}  // namespace lasius::detail
