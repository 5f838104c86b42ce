#pragma once

#include <cstddef>
#include <vector>

#include "data/splits.hpp"

namespace lasius::detail {

inline bool has_order(const Dataset& data) { return !data.roles().order.empty(); }

/// Rows by their place in the table's order. No split parts rows of one time.
class Timeline {
 public:
  /// Throws Error if one of the rows has no time.
  Timeline(const Column& order, Rows rows);
  Timeline(const Dataset& data, Rows rows) : Timeline(data.column(data.roles().order), rows) {}

  /// How many different times there are.
  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }

  /// Cuts the latest `share` of the rows into `folds` periods of about one size. A fold tests on
  /// its period, and trains on all that is earlier. There must be more times than folds.
  [[nodiscard]] Split split(double share, std::size_t folds, std::size_t fold) const;

  /// Cuts all rows into at most `size()` periods, and gives the period of each of a table's rows.
  [[nodiscard]] std::vector<std::size_t> periods_of_rows(std::size_t periods,
                                                         std::size_t table_rows) const;

 private:
  /// Where in `rows_` each fold's period begins, and where the last one ends.
  [[nodiscard]] std::vector<std::size_t> boundaries(double share, std::size_t folds) const;

  std::vector<std::size_t> rows_;    ///< From the earliest.
  std::vector<std::size_t> starts_;  ///< Where each time begins in `rows_`, and the last one ends.
};

/// The share of the rows that are tested if there is one more period than there are folds.
inline double share_of_later_periods(std::size_t folds) {
  return static_cast<double>(folds) / static_cast<double>(folds + 1);
}

}  // namespace lasius::detail
