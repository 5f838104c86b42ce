#include "learners/dense/encoding.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "core/parallel.hpp"
#include "data/word_lists.hpp"

namespace lasius::detail {
namespace {

/// The cells of one column in some rows.
struct ColumnCells {
  const InputCells& cells;
  std::size_t input;
  Rows rows;

  [[nodiscard]] double operator[](std::size_t place) const { return cells.at(input, rows[place]); }
};

class ColumnEncoder {
 public:
  virtual ~ColumnEncoder() = default;

  [[nodiscard]] virtual EncodedColumn fit(const ColumnCells& cells, const RowWeights& weights,
                                          Scaling scaling, Clipping clipping) const = 0;
  virtual void encode(const EncodedColumn& column, const ColumnCells& cells, float* inputs,
                      std::size_t stride) const = 0;
  virtual void lower(const EncodedColumn& column, std::size_t input, LookUp& look_up,
                     std::vector<InputRow>& rows) const = 0;
};

class NumberEncoder : public ColumnEncoder {
 public:
  [[nodiscard]] EncodedColumn fit(const ColumnCells& cells, const RowWeights& weights,
                                  Scaling scaling, Clipping clipping) const override {
    const NumericFit fitted =
        fit_numeric(cells.cells.known_values(cells.input, cells.rows, weights), scaling, clipping);
    return {fitted.mean, {fitted.scale}};
  }

  void encode(const EncodedColumn& column, const ColumnCells& cells, float* inputs,
              std::size_t /*stride*/) const override {
    for (std::size_t i = 0; i < cells.rows.size(); ++i)
      inputs[i] = scaled(std::isnan(cells[i]) ? column.fill : cells[i], column.scales.front());
  }

  void lower(const EncodedColumn& column, std::size_t input, LookUp& look_up,
             std::vector<InputRow>& rows) const override {
    const Scale& scale = column.scales.front();
    if (scale.factor != 0) look_up.lines.push_back({{input, scale, column.fill}, rows.size()});
    rows.push_back({1});
  }
};

/// After its number, a time gives the sine and the cosine of each cycle. A gap gives 0 for those.
class TimeEncoder final : public NumberEncoder {
  static_assert(inputs_of_time == 1 + 2 * all_cycles.size());

  static std::size_t sine_of(Cycle cycle) { return 1 + 2 * static_cast<std::size_t>(cycle); }

  [[nodiscard]] EncodedColumn fit(const ColumnCells& cells, const RowWeights& weights,
                                  Scaling scaling, Clipping clipping) const override {
    EncodedColumn column = NumberEncoder::fit(cells, weights, scaling, clipping);
    const std::vector<WeightedValue> times =
        cells.cells.known_values(cells.input, cells.rows, weights);
    for (const Cycle cycle : all_cycles)
      column.scales.insert(column.scales.end(), 2, Scale{0, shows_cycle(cycle, times) ? 1.0 : 0.0});
    return column;
  }

  void encode(const EncodedColumn& column, const ColumnCells& cells, float* inputs,
              std::size_t stride) const override {
    NumberEncoder::encode(column, cells, inputs, stride);
    for (const Cycle cycle : all_cycles) {
      const std::size_t sine = sine_of(cycle);
      for (std::size_t i = 0; i < cells.rows.size(); ++i) {
        const bool is_gap = std::isnan(cells[i]);
        const double angle = is_gap ? 0 : 2 * std::numbers::pi * phase_in(cycle, cells[i]);
        inputs[sine * stride + i] = is_gap ? 0 : scaled(std::sin(angle), column.scales[sine]);
        inputs[(sine + 1) * stride + i] =
            is_gap ? 0 : scaled(std::cos(angle), column.scales[sine + 1]);
      }
    }
  }

  void lower(const EncodedColumn& column, std::size_t input, LookUp& look_up,
             std::vector<InputRow>& rows) const override {
    NumberEncoder::lower(column, input, look_up, rows);
    for (const Cycle cycle : all_cycles) {
      const double factor = column.scales[sine_of(cycle)].factor;
      if (factor != 0) look_up.waves.push_back({{input, cycle}, rows.size()});
      rows.insert(rows.end(), 2, {factor});
    }
  }
};

/// One input for each label, of which the row's own is 1.
class LabelEncoder final : public ColumnEncoder {
  [[nodiscard]] EncodedColumn fit(const ColumnCells& cells, const RowWeights& weights,
                                  Scaling scaling, Clipping /*clipping*/) const override {
    std::vector<double> shares(cells.cells.inputs()[cells.input].labels.size());
    double total = 0;
    for (const auto& [label, weight] : cells.cells.known_values(cells.input, cells.rows, weights)) {
      shares[label_index(label)] += weight;
      total += weight;
    }
    const bool varies = std::ranges::count_if(shares, [](double share) { return share > 0; }) > 1;
    EncodedColumn column{.fill = static_cast<double>(highest(shares))};
    for (const double share : shares) {
      const double offset = scaling == Scaling::standard && varies ? share / total : 0;
      column.scales.push_back({offset, varies && share > 0 ? 1.0 : 0.0});
    }
    return column;
  }

  void encode(const EncodedColumn& column, const ColumnCells& cells, float* inputs,
              std::size_t stride) const override {
    for (std::size_t k = 0; k < column.scales.size(); ++k)
      std::fill_n(inputs + k * stride, cells.rows.size(), scaled(0, column.scales[k]));
    for (std::size_t i = 0; i < cells.rows.size(); ++i) {
      const std::size_t k = label_index(std::isnan(cells[i]) ? column.fill : cells[i]);
      inputs[k * stride + i] = scaled(1, column.scales[k]);
    }
  }

  void lower(const EncodedColumn& column, std::size_t input, LookUp& look_up,
             std::vector<InputRow>& rows) const override {
    const std::size_t count = column.scales.size();
    LabelPositions labels{input, {}, std::vector<float>(count), count, /*interpolates=*/false};
    std::iota(labels.positions.begin(), labels.positions.end(), 0.F);
    labels.positions.push_back(static_cast<float>(column.fill));
    const auto has_effect = [](const Scale& scale) { return scale.factor != 0; };
    if (std::ranges::any_of(column.scales, has_effect))
      look_up.labels.push_back({std::move(labels), rows.size()});
    for (const Scale& scale : column.scales) {
      const double off = scaled(0, scale);
      rows.push_back({scaled(1, scale) - off, off});
    }
  }
};

const ColumnEncoder& encoder_of(ColumnType type) {
  static const NumberEncoder numbers;
  static const TimeEncoder times;
  static const LabelEncoder labels;
  switch (type) {
    case ColumnType::time: return times;
    case ColumnType::categorical: return labels;
    default: return numbers;
  }
}

}  // namespace

std::size_t width_of(const Encoding& encoding) {
  std::size_t width = 0;
  for (const EncodedColumn& column : encoding) width += column.scales.size();
  return width;
}

Encoding fit_encoding(const InputCells& cells, Rows rows, const RowWeights& weights,
                      Scaling scaling, Clipping clipping) {
  Encoding encoding(cells.inputs().size());
  parallel_for(
      encoding.size(), static_cast<double>(encoding.size() * rows.size()), [&](std::size_t input) {
        const ColumnType type = cells.inputs()[input].type;
        encoding[input] = encoder_of(type).fit({cells, input, rows}, weights, scaling, clipping);
        encoding[input].type = type;
      });
  return encoding;
}

void encode(const Encoding& encoding, const InputCells& cells, Rows rows, float* columns,
            std::size_t stride) {
  for (std::size_t input = 0; input < encoding.size(); ++input) {
    if (encoding[input].scales.empty()) continue;
    encoder_of(encoding[input].type).encode(encoding[input], {cells, input, rows}, columns, stride);
    columns += encoding[input].scales.size() * stride;
  }
}

std::vector<Notice> clipping_notices(const Encoding& encoding, const InputCells& cells, Rows rows) {
  CellTally tally;
  for (std::size_t input = 0; input < user_inputs(cells.inputs()).size(); ++input) {
    if (!cells.inputs()[input].holds_numbers() || encoding[input].scales.empty()) continue;
    const Scale& scale = encoding[input].scales.front();
    if (!scale.has_limits()) continue;
    const auto is_held = [&](std::size_t row) { return scale.clips(cells.at(input, row)); };
    const auto count = static_cast<std::size_t>(std::ranges::count_if(rows, is_held));
    tally.add_clipped(input, {scale.lowest, scale.highest, count});
  }
  return tally.notices(cells.inputs());
}

std::vector<InputRow> lower_encoding(const Encoding& encoding, LookUp& look_up) {
  std::vector<InputRow> rows;
  for (std::size_t input = 0; input < encoding.size(); ++input) {
    if (encoding[input].scales.empty()) continue;
    encoder_of(encoding[input].type).lower(encoding[input], input, look_up, rows);
  }
  return rows;
}

}  // namespace lasius::detail
