#pragma once

#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <utility>

#include "program/packed_program.hpp"
#include "simd/dispatch.hpp"

// Which rows of a LookUp's table the cells of a row pick.
namespace lasius::detail {

/// Collects multiples of a table's rows, and has the kernel add them up many at a time.
class PickedRows {
 public:
  /// `result` gets `start` plus the picks, and may be the same array.
  PickedRows(const PackedOperation& table, const float* start, float* result)
      : job_{.matrix = table.weights.data(),
             .width = table.biases.size(),
             .picks = nullptr,
             .shares = nullptr,
             .count = 0,
             .start = start,
             .result = result} {}

  /// From here on, picks are multiplied by this.
  void set_sign(float sign) { sign_ = sign; }

  void add(std::size_t row, float share) {
    if (count_ == capacity) flush();
    rows_[count_] = static_cast<std::uint32_t>(row);
    shares_[count_] = sign_ * share;
    ++count_;
  }

  void add_position(std::size_t first_row, float position) {
    const auto whole = static_cast<std::uint32_t>(position);
    const float fraction = position - static_cast<float>(whole);
    add(first_row + whole, 1 - fraction);
    if (fraction > 0) add(first_row + whole + 1, fraction);
  }

  void flush() {
    job_.picks = rows_.data();
    job_.shares = shares_.data();
    job_.count = std::exchange(count_, 0);
    kernels().sum_rows(job_);
    job_.start = job_.result;
  }

 private:
  static constexpr std::size_t capacity = 256;

  RowSum job_;
  float sign_ = 1;
  std::size_t count_ = 0;
  std::array<std::uint32_t, capacity> rows_;
  std::array<float, capacity> shares_;
};

template <class Cells>
void pick_for_numbers(const LookUp& look_up, const Cells& cells, std::size_t row,
                      PickedRows& picked) {
  for (const auto& [curve, first_row] : look_up.curves) {
    const double cell = cells.at(curve.input, row);
    const bool has_phase = curve.cycle && !std::isnan(cell);
    picked.add_position(first_row,
                        curve.position_of(has_phase ? phase_in(*curve.cycle, cell) : cell));
  }
  for (const auto& [embedding, first_row] : look_up.values) {
    picked.add_position(first_row, embedding.position_of(cells.at(embedding.input, row)));
  }
  for (const auto& [line, first_row] : look_up.lines) {
    const double cell = cells.at(line.input, row);
    picked.add(first_row, scaled(std::isnan(cell) ? line.fill : cell, line.scale));
  }
  for (const auto& [wave, first_row] : look_up.waves) {
    const double time = cells.at(wave.input, row);
    if (std::isnan(time)) continue;
    const double angle = 2 * std::numbers::pi * phase_in(wave.cycle, time);
    picked.add(first_row, static_cast<float>(std::sin(angle)));
    picked.add(first_row + 1, static_cast<float>(std::cos(angle)));
  }
}

template <class Cells>
void pick_for_labels(std::span<const Placed<LabelPositions>> features,
                     std::span<const Cross> crosses, const Cells& cells, std::size_t row,
                     PickedRows& picked) {
  std::optional<std::size_t> last_cross;  // the features of one cross are neighbours
  std::size_t pair = 0;
  for (const auto& [labels, first_row] : features) {
    if (labels.cross && std::exchange(last_cross, labels.cross) != labels.cross)
      pair = crosses[*labels.cross].pair_of(cells, row);
    const std::size_t label = labels.cross ? pair : label_or_gap(cells, labels.input, row);
    picked.add_position(first_row, labels.positions[label]);
  }
}

inline void pick_for_term(const Placed<Term>& placed, double cell, PickedRows& picked) {
  const auto& [term, first_row] = placed;
  if (cell != term.centre && !std::isnan(cell)) picked.add(first_row, term.multiple_of(cell));
}

/// Writes the biases plus all rows that the cells pick.
template <class Cells>
void sum_look_up(const LookUp& look_up, const PackedOperation& packed, const Cells& cells,
                 std::size_t row, float* units) {
  PickedRows picked(packed, packed.biases.data(), units);
  pick_for_numbers(look_up, cells, row, picked);
  for (const std::uint32_t index : packed.other_terms) {
    const Placed<Term>& term = look_up.terms[index];
    pick_for_term(term, cells.at(term.feature.input, row), picked);
  }
  if (const std::vector<std::uint32_t>& term_of_input = packed.term_of_input;
      !term_of_input.empty()) {
    cells.for_each_stored_cell(row, [&](std::size_t input, double cell) {
      if (input < term_of_input.size() && term_of_input[input] != PackedOperation::no_term)
        pick_for_term(look_up.terms[term_of_input[input]], cell, picked);
    });
  }
  pick_for_labels(look_up.labels, look_up.crosses, cells, row, picked);
  picked.flush();
}

}  // namespace lasius::detail
