#include "learners/lookup/lookup_examples.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "core/checks.hpp"
#include "core/parallel.hpp"

namespace lasius::detail {
namespace {

/// For each feature, the least power of two in which 16 bits count all of its rows.
AlignedVector<float> units_of(const Features& features) {
  constexpr int position_bits = 16;
  const std::vector<std::size_t> first_rows = features.first_rows();
  AlignedVector<float> units(round_up(features.positions(), widest_lanes));
  for (std::size_t feature = 0; feature < features.positions(); ++feature) {
    const std::size_t last_row = first_rows[feature + 1] - first_rows[feature] - 1;
    const auto whole_bits = static_cast<int>(std::bit_width(last_row));
    if (whole_bits > position_bits) fail("a column has more than 65,536 rows of weights");
    units[feature] = std::ldexp(1.F, whole_bits - position_bits);
  }
  return units;
}

void find_positions(const Features& features, const InputCells& cells, Rows rows,
                    LookupExamples& examples) {
  constexpr std::size_t rows_a_task = 256;  // their positions stay in the cache
  constexpr double nanoseconds_a_cell = 10;
  const auto place = [&](std::size_t begin, std::size_t end) {
    std::size_t feature = 0;
    for (const Curve& curve : features.curves) {
      for (std::size_t i = begin; i < end; ++i) {
        const double number = features.number_of(curve, cells, rows[i]);
        examples.place(i, feature, curve.position_of(number));
      }
      ++feature;
    }
    for (const Embedding& embedding : features.embeddings) {
      for (std::size_t i = begin; i < end; ++i) {
        examples.place(i, feature, embedding.position_of(cells.at(embedding.input, rows[i])));
      }
      ++feature;
    }
  };
  const auto cell_count = static_cast<double>(rows.size() * features.positions());
  parallel_ranges(rows.size(), rows_a_task, nanoseconds_a_cell * cell_count, place);
}

/// A row's terms come out in one order, however the table is stored.
void list_terms(const Features& features, const InputCells& cells, Rows rows,
                LookupExamples& examples) {
  const std::vector<Term>& terms = features.terms;
  std::vector<std::size_t> term_of_sparse_input(cells.inputs().size(), terms.size());
  std::vector<std::size_t> dense_terms;
  for (std::size_t term = 0; term < terms.size(); ++term) {
    const bool skips_zeros = cells.is_sparse(terms[term].input) && terms[term].centre == 0;
    if (skips_zeros) {
      term_of_sparse_input[terms[term].input] = term;
    } else {
      dense_terms.push_back(term);
    }
  }

  const std::size_t first_row = features.first_rows().back();
  std::vector<std::pair<std::size_t, float>> present;
  const auto add = [&](std::size_t term, double cell) {
    if (term == terms.size() || cell == terms[term].centre || std::isnan(cell)) return;
    present.emplace_back(term, terms[term].multiple_of(cell));
  };
  const auto add_sparse = [&](std::size_t input, double cell) {
    add(term_of_sparse_input[input], cell);
  };
  examples.term_starts.push_back(0);
  for (const std::size_t row : rows) {
    present.clear();
    cells.for_each_sparse_cell(row, add_sparse);
    for (const std::size_t term : dense_terms) add(term, cells.at(terms[term].input, row));
    std::ranges::sort(present);
    for (const auto& [term, multiple] : present) {
      examples.term_rows.push_back(static_cast<std::uint32_t>(first_row + term));
      examples.term_values.push_back(multiple);
    }
    examples.term_starts.push_back(examples.term_rows.size());
  }
}

}  // namespace

LookupExamples::LookupExamples(const Features& own, const InputCells& cells, Rows rows)
    : features(own.positions()),
      interpolated(own.curves.size()),
      units(units_of(own)),
      targets(rows.size()),
      weights(rows.size()) {
  require_memory(static_cast<double>(rows.size() * features * sizeof(std::uint16_t)),
                 "the encoded rows");
  const std::size_t count = rows.size() * features;
  // NOLINTNEXTLINE(modernize-avoid-c-arrays)
  positions = std::make_unique_for_overwrite<std::uint16_t[]>(count + widest_lanes);
  std::fill_n(&positions[count], widest_lanes, 0);
  find_positions(own, cells, rows, *this);
  if (!own.terms.empty()) list_terms(own, cells, rows, *this);
}

LookupRows LookupExamples::view() const {
  return {.positions = positions.get(),
          .units = units.data(),
          .interpolated = interpolated,
          .term_starts = term_starts.empty() ? nullptr : term_starts.data(),
          .term_rows = term_rows.data(),
          .term_values = term_values.data(),
          .targets = targets.data(),
          .weights = weights.data()};
}

}  // namespace lasius::detail
