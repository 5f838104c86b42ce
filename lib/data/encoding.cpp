#include "data/encoding.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "core/checks.hpp"
#include "data/calendar.hpp"
#include "data/cell_notices.hpp"
#include "data/text/strings.hpp"

namespace lasius::detail {
namespace {

void add_categorical(const Column& column, Rows rows, const RowWeights& weights, Scaling scaling,
                     Encoding& encoding) {
  std::vector<double> shares(column.labels.size());
  double total = 0;
  for (const std::size_t row : rows) {
    if (std::isnan(column.values[row])) continue;
    shares[label_index(column.values[row])] += weights[row];
    total += weights[row];
  }
  const bool varies = std::ranges::count_if(shares, [](double share) { return share > 0; }) > 1;
  encoding.fills.push_back(static_cast<double>(highest(shares)));
  for (const double share : shares) {
    const double offset = scaling == Scaling::standard && varies ? share / total : 0;
    encoding.scales.push_back({offset, varies && share > 0 ? 1.0 : 0.0});
  }
}

/// After its trend, a time gives the sine and the cosine of each cycle.
void add_cycles(std::span<const WeightedValue> times, Encoding& encoding) {
  static_assert(inputs_of_time == 1 + 2 * all_cycles.size());
  for (const Cycle cycle : all_cycles) {
    const Scale scale{0, shows_cycle(cycle, times) ? 1.0 : 0.0};
    encoding.scales.insert(encoding.scales.end(), 2, scale);
  }
}

/// `inputs` are `stride` apart. A gap gives the centre of each circle.
void encode_cycles(double time, const Scale* scales, float* inputs, std::size_t stride) {
  for (std::size_t c = 0; c < all_cycles.size(); ++c) {
    const bool is_gap = std::isnan(time);
    const double angle = is_gap ? 0 : 2 * std::numbers::pi * phase_in(all_cycles.at(c), time);
    inputs[2 * c * stride] = is_gap ? 0 : scaled(std::sin(angle), scales[2 * c]);
    inputs[(2 * c + 1) * stride] = is_gap ? 0 : scaled(std::cos(angle), scales[2 * c + 1]);
  }
}

}  // namespace

Encoding fit_columns(const Dataset& data, Rows rows, Loss loss) {
  Encoding encoding;
  encoding.target = without_values(data.target());
  if (rows.empty())
    fail("the table has no rows with a value for {}", in_quotes(encoding.target.name));
  if (data.inputs() == 0)
    fail("the table has no input columns besides {}", in_quotes(encoding.target.name));
  if (data.task() == Task::regression) {
    const std::vector<WeightedValue> targets = known_values(data.target(), rows, RowWeights(data));
    check_targets(targets, loss, encoding.target.name);
    encoding.target_scale = fit_target(targets, loss);
  } else if (encoding.outputs() < 2) {
    fail("the target {} has one class, so there is nothing to learn",
         in_quotes(encoding.target.name));
  }
  encoding.inputs = inputs_of(data);
  return encoding;
}

Encoding fit_encoding(const Dataset& data, Rows rows, Scaling scaling, Clipping clipping,
                      Loss loss) {
  Encoding encoding = fit_columns(data, rows, loss);
  const RowWeights weights(data);
  const InputCells cells(encoding.inputs, data);
  for (std::size_t c = 0; c < encoding.inputs.size(); ++c) {
    const Column& input = encoding.inputs[c];
    if (input.type == ColumnType::categorical) {
      add_categorical(data.column(input.name), rows, weights, scaling, encoding);
      continue;
    }
    const std::vector<WeightedValue> values = cells.known_values(c, rows, weights);
    const NumericFit fit = fit_numeric(values, scaling, clipping);
    encoding.fills.push_back(fit.mean);
    encoding.scales.push_back(fit.scale);
    if (input.is_time) add_cycles(values, encoding);
  }
  return encoding;
}

std::vector<Notice> clipping_notices(const Encoding& encoding, const Dataset& data, Rows rows) {
  CellTally tally;
  Encoder(encoding, data).count_replaced(rows, {}, tally);
  return tally.notices(encoding.inputs);
}

void Encoder::encode(Rows rows, float* columns, std::size_t stride) const {
  const Scale* scale = encoding_->scales.data();
  for (std::size_t c = 0; c < encoding_->inputs.size(); ++c) {
    const Column& input = encoding_->inputs[c];
    const std::size_t width = encoded_width(input);
    if (width == 0) continue;
    const bool one_hot = input.type == ColumnType::categorical;
    for (std::size_t k = 0; one_hot && k < width; ++k) {
      std::fill_n(columns + k * stride, rows.size(), scaled(0, scale[k]));
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const double cell = cells_.at(c, rows[i]);
      const double value = std::isnan(cell) ? encoding_->fills[c] : cell;
      const std::size_t k = one_hot ? label_index(value) : 0;
      columns[k * stride + i] = scaled(one_hot ? 1 : value, scale[k]);
      if (!one_hot && input.is_time) encode_cycles(cell, scale + 1, columns + stride + i, stride);
    }
    columns += width * stride;
    scale += width;
  }
}

void Encoder::count_replaced(Rows rows, const FollowedNumbers& is_followed,
                             CellTally& tally) const {
  cells_.count_unknown_labels(rows, tally);
  const Scale* scale = encoding_->scales.data();
  for (std::size_t c = 0; c < encoding_->fills.size(); ++c) {
    const Column& input = encoding_->inputs[c];
    if (input.type == ColumnType::numeric && scale->has_limits()) {
      const auto is_held = [&](std::size_t row) {
        const double number = cells_.at(c, row);
        return scale->clips(number) && !(is_followed && is_followed(c, number));
      };
      const auto clipped = static_cast<std::size_t>(std::ranges::count_if(rows, is_held));
      tally.add_clipped(c, {scale->lowest, scale->highest, clipped});
    }
    scale += encoded_width(input);
  }
}

}  // namespace lasius::detail
