#pragma once

#include <cstddef>

namespace lasius::detail {

/// The rows from `begin` up to, but not including, `end`.
struct RowRange {
  std::size_t begin;
  std::size_t end;
};

inline constexpr std::size_t odds_bins = 512;

/// What to find besides the loss. Each is added to, and skipped if it is null.
struct RowTotals {
  float* gradient = nullptr;
  /// The rows' shares of the loss, by actual and then by predicted class.
  double* confusion = nullptr;
  /// The rows' shares by class, then by the bin of its log odds, then by whether they are of it.
  double* odds_histogram = nullptr;
};

/// A training loss that is a weighted sum over rows. The rows are cut into ranges for the tasks.
class RowObjective {
 public:
  virtual ~RowObjective() = default;

  [[nodiscard]] virtual std::size_t rows() const = 0;
  [[nodiscard]] virtual std::size_t weight_count() const = 0;
  [[nodiscard]] virtual std::size_t outputs() const = 0;
  /// Ranges that begin and end at multiples of this waste no work.
  [[nodiscard]] virtual std::size_t block_rows() const = 0;

  /// The loss of these weights on any range of rows. Tasks may call it at the same time.
  virtual double score(const float* weights, RowRange range, RowTotals totals) = 0;
};

}  // namespace lasius::detail
