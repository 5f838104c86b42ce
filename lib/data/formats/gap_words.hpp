#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "data/text/wording.hpp"
#include "lasius/dataset.hpp"

// The words that stand for gaps.
namespace lasius::detail {

/// Those that the user lists in Dialect::missing.
class ListedGaps {
 public:
  explicit ListedGaps(const std::optional<std::vector<std::string>>& missing);

  [[nodiscard]] bool empty() const { return words_.empty(); }
  /// A listed number matches however it is spelt: -999 also stands for -999.0.
  [[nodiscard]] bool contains(std::string_view cell, char decimal = '.') const;

 private:
  std::set<std::string, std::less<>> words_;
  std::set<double> numbers_;
};

/// Counts those that were taken for gaps without being listed.
class GuessedGaps {
 public:
  void add(std::size_t column, std::string_view word, std::size_t line);
  void forget(std::size_t column) { by_column_.erase(column); }

  /// The target and the first columns of labels get a notice each, and other columns share one.
  void report(std::span<const Column> columns, std::optional<std::size_t> target,
              Reading& reading) const;

 private:
  struct Tally {
    Occurrences cells;
    std::set<std::string, std::less<>> words;
    std::size_t columns = 0;
    std::string first_column;

    void merge(const Tally& other, const std::string& column);
    [[nodiscard]] Notice notice(bool among_labels) const;
  };

  std::map<std::size_t, Tally> by_column_;
};

}  // namespace lasius::detail
