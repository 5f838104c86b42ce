#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "data/calendar.hpp"
#include "data/input_cells.hpp"
#include "lasius/design.hpp"

// How a row's cells pick rows of a table of weights.
namespace lasius::detail {

/// The index of a row's label. A gap follows the last one.
template <class Cells>
std::size_t label_or_gap(const Cells& cells, std::size_t input, std::size_t row) {
  const double cell = cells.at(input, row);
  return std::isnan(cell) ? cells.inputs()[input].labels.size() : label_index(cell);
}

inline std::uint64_t pair_code(std::uint64_t first, std::uint64_t second,
                               std::size_t second_labels) {
  return first * (second_labels + 1) + second;
}

/// Takes each pair of labels in two columns as one label.
struct Cross {
  std::size_t first = 0;  ///< The index of an input.
  std::size_t second = 0;
  std::vector<std::uint64_t> pairs{};  ///< The codes of the known pairs, ascending.

  template <class Cells>
  [[nodiscard]] std::uint64_t code_of(const Cells& cells, std::size_t row) const {
    return pair_code(label_or_gap(cells, first, row), label_or_gap(cells, second, row),
                     cells.inputs()[second].labels.size());
  }

  /// The index of the row's pair, or the number of pairs if it is unknown.
  template <class Cells>
  [[nodiscard]] std::size_t pair_of(const Cells& cells, std::size_t row) const {
    return place_of(code_of(cells, row));
  }

  [[nodiscard]] std::size_t place_of(std::uint64_t code) const;
};

/// A number interpolates between the rows at the knots on either side of it, and beyond the outer
/// knots it takes theirs. A gap has the row after the last knot's.
struct Curve {
  std::size_t input = 0;
  std::optional<Cycle> cycle{};        ///< If set, the number is the phase of a time.
  std::optional<std::size_t> cross{};  ///< If set, the labels are the pairs of this cross.
  /// For labels, the number of each, and then that of a gap or an unknown pair.
  std::vector<float> by_label{};
  std::vector<double> knots{};  ///< Ascending, and at least one.

  [[nodiscard]] std::size_t rows() const { return knots.size() + 1; }
  [[nodiscard]] bool is_of_plain_numbers() const { return !cycle && by_label.empty(); }
  [[nodiscard]] float position_of(double number) const;
};

/// A label picks a row. Row 0 is for gaps, and for labels that are too rare to have their own.
struct Embedding {
  std::size_t input = 0;
  std::vector<std::uint32_t> row_of_label{};
  std::size_t rows = 1;
  /// If not empty, the column has numbers, and these ones are its labels. Ascending.
  std::vector<double> numbers{};

  [[nodiscard]] float position_of(double cell) const;
};

/// A number adds a multiple of one row, which makes a straight line. At its centre, and where it is
/// a gap, it costs nothing. So a column that is mostly 0 has the centre 0.
struct Term {
  std::size_t input = 0;
  double factor = 1;
  double power = 1;  ///< Of the distance from the centre, once the factor has scaled it.
  double centre = 0;

  [[nodiscard]] float multiple_of(double cell) const;
};

/// The table has the rows of the curves, then of the embeddings, and then one for each term.
struct Features {
  std::vector<Curve> curves{};
  std::vector<Embedding> embeddings{};
  std::vector<Term> terms{};
  std::vector<Cross> crosses{};

  /// What one of its curves takes from a row. NaN is a gap.
  template <class Cells>
  [[nodiscard]] double number_of(const Curve& curve, const Cells& cells, std::size_t row) const {
    if (curve.cross) return curve.by_label[crosses[*curve.cross].pair_of(cells, row)];
    const double cell = cells.at(curve.input, row);
    if (std::isnan(cell)) return curve.by_label.empty() ? cell : curve.by_label.back();
    if (!curve.by_label.empty()) return curve.by_label[label_index(cell)];
    return curve.cycle ? phase_in(*curve.cycle, cell) : cell;
  }

  /// The number of features that every example has a position for: curves and embeddings.
  [[nodiscard]] std::size_t positions() const { return curves.size() + embeddings.size(); }
  /// The first table row of each feature, and then that of the terms.
  [[nodiscard]] std::vector<std::size_t> first_rows() const;

  /// How many statistics of labels its curves hold.
  [[nodiscard]] std::size_t statistics() const;
  /// How the features use each of this many inputs.
  [[nodiscard]] std::vector<ColumnUse> uses(std::size_t inputs) const;
};

inline constexpr double smooth_clip_limit = 3;
/// `smooth_clip` is constant from this many times its limit.
inline constexpr double saturated_ratio = 1e6;

/// Nearly x near 0, and never beyond the limit (Holzmueller, Grinsztajn and Steinwart, 2024).
double smooth_clip(double x);

}  // namespace lasius::detail
