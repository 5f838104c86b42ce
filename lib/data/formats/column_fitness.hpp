#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "lasius/dataset.hpp"

namespace lasius::detail {

/// As a share of the cells that are distinct.
inline constexpr double two_rows_a_label = 0.5;

/// Whether a column is of use for training.
struct Fitness {
  std::string objection{};   ///< What it looks like instead, as in "an id"; empty if it is fit.
  bool counts_rows = false;  ///< It looks like a row number.
  bool filler = false;       ///< It has neither a name nor cells.
  bool is_text = false;      ///< It looks like free text, which is of use by its words.
  /// Set if it is fit after all, where at most this share of the whole file's cells are distinct.
  std::optional<double> most_distinct_share{};

  [[nodiscard]] bool is_fit() const { return objection.empty(); }
  void accept() { objection.clear(); }
};

/// A column is unfit if it looks like a row number, an id, free text or padding. It must have its
/// name and type, and turns categorical if it holds codes that are too long for numbers. `cells`
/// are those of `rows` rows, without the gaps.
Fitness judge_fitness(Column& column, bool is_first, std::span<const std::string_view> cells,
                      std::size_t rows);

/// If not, a numeric column of this name and place is fit, whatever its cells are.
bool numbers_may_be_unfit(std::string_view name, bool is_first);

/// Says that a column was taken as free text.
Notice text_notice(const std::string& name);

/// Says why an unfit column is left out.
Notice left_out_notice(const std::string& name, const Fitness& fitness);

/// Whether a column that has been read is far enough from an id for its cells to be labels.
bool has_repeated_cells(const Column& column, const Fitness& fitness);

}  // namespace lasius::detail
