#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/random.hpp"
#include "data/splits.hpp"
#include "data/timeline.hpp"
#include "learners/common/criterion.hpp"
#include "model/outputs.hpp"

// Validation within the training rows.
namespace lasius::detail {

/// Cuts the rows into `parts`, and tests on each of the first `count`. Rows with too few groups for
/// that give fewer splits, or none. Rows with an order are tested on their latest periods instead.
/// A table with validation rows of its own has one split.
std::vector<Split> validation_splits(const Dataset& data, Rows rows, std::uint64_t seed,
                                     std::size_t parts, std::size_t count);

/// Assigns rows to parts as `validation_splits` does, but gives each row's part in place of lists.
/// A very long table without groups is assigned at random, which is faster and balances it well
/// enough. The parts of a table with an order are its periods, from the earliest.
class RowParts {
 public:
  /// The data and the rows must outlive it.
  RowParts(const Dataset& data, Rows rows, std::uint64_t seed);

  /// The most parts that the rows' groups or times allow.
  [[nodiscard]] std::size_t most() const;

  /// The part of each of the rows, in their order. Empty if there would be fewer than two parts.
  [[nodiscard]] std::vector<std::uint8_t> assign(std::size_t parts) const;

 private:
  std::size_t table_rows_;
  Rows rows_;
  std::uint64_t key_;
  std::optional<RowGroups> groups_;
  std::optional<Timeline> timeline_;
};

/// The rows by which a training judges itself. With millions of rows x outputs they are a sample,
/// since their outputs would take more time and memory than the training.
class ScoredSample {
 public:
  ScoredSample(std::size_t rows, std::size_t outputs)
      : cells_(static_cast<double>(rows * outputs)) {}

  /// Rows x outputs.
  [[nodiscard]] double cells() const { return std::min(cells_, most_cells); }
  [[nodiscard]] bool is_whole() const { return cells_ <= most_cells; }
  [[nodiscard]] bool has(std::size_t row) const {
    return is_whole() || Random(stream_key(row)).uniform() * cells_ < most_cells;
  }
  [[nodiscard]] std::vector<std::size_t> of(Rows rows) const;

 private:
  static constexpr double most_cells = 4e6;

  double cells_;  ///< Of all rows.
};

/// Outputs on rows that the networks which gave them had not seen.
struct HeldOut {
  void add(Rows more_rows, std::span<const double> more_outputs);

  /// With each row once, and the mean of its outputs.
  [[nodiscard]] HeldOut averaged() const;

  /// The weighted sum of a numeric target's own loss, or of the classes' squared error (the Brier
  /// score), which one row cannot sway as it can the log loss.
  [[nodiscard]] double error(const Dataset& data, const Criterion& criterion,
                             const Outputs& target_scale) const;

  /// Each row's weighted loss: a numeric target's own, or the log loss.
  [[nodiscard]] std::vector<double> losses(const Dataset& data, const Criterion& criterion,
                                           const Outputs& target_scale) const;

  /// The metrics of the outputs, beside those of a baseline that is fitted to `training_rows`.
  [[nodiscard]] Validation validation(const Dataset& data, Rows training_rows,
                                      const Goal& goal) const;

  std::vector<std::size_t> rows{};
  std::vector<double> outputs{};  ///< Row after row: a score for each class, or one value.
};

/// By how much one model's total loss is below another's, on the same rows.
struct Lead {
  Lead(std::span<const double> own_losses, std::span<const double> other_losses);

  [[nodiscard]] bool exceeds(double standard_errors) const {
    return amount > standard_errors * standard_error;
  }

  double amount = 0;
  double standard_error = 0;
};

}  // namespace lasius::detail
