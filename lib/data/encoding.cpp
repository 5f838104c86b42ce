#include "data/encoding.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/checks.hpp"
#include "data/text.hpp"

namespace lasius::detail {
namespace {

/// Far outside the training range, an input is held here so that predictions stay finite.
constexpr double largest_input = 1e6;

Column without_values(const Column& column) {
  return {.name = column.name, .type = column.type, .labels = column.labels};
}

struct NumericFit {
  double mean = 0;
  Scale scale;
};

NumericFit fit_numeric(const Column& column, Rows rows, const RowWeights& weights,
                       Scaling scaling) {
  const auto for_each_known = [&](const auto& visit) {
    for (const std::size_t row : rows) {
      if (!std::isnan(column.values[row]) && weights[row] > 0)
        visit(column.values[row], weights[row]);
    }
  };
  double least = std::numeric_limits<double>::infinity();
  double most = -least;
  double total = 0;
  for_each_known([&](double value, double weight) {
    least = std::min(least, value);
    most = std::max(most, value);
    total += weight;
  });
  if (total == 0) return {};
  const double per_range = 0.5 / (most / 2 - least / 2);
  if (!std::isfinite(per_range)) return {least, {least, 0}};

  // Moments are taken on [0, 1], where neither huge nor tiny values overflow.
  const auto position = [&](double value) { return value * per_range - least * per_range; };
  double centre = 0;
  for_each_known([&](double value, double weight) { centre += weight * position(value); });
  centre /= total;
  const double mean = std::lerp(least, most, centre);
  if (scaling == Scaling::unit_interval) return {mean, {least, per_range}};
  double squares = 0;
  for_each_known([&](double value, double weight) {
    squares += weight * (position(value) - centre) * (position(value) - centre);
  });
  const double factor = per_range / std::sqrt(squares / total);
  return {mean, {mean, std::isfinite(factor) ? factor : 0}};
}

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

float scaled(double value, const Scale& scale) {
  if (scale.factor == 0) return 0;
  return static_cast<float>(
      std::clamp((value - scale.offset) * scale.factor, -largest_input, largest_input));
}

}  // namespace

Encoding fit_encoding(const Dataset& data, Rows rows, Scaling scaling) {
  const RowWeights weights(data);
  Encoding encoding;
  encoding.target = without_values(data.target());
  if (rows.empty())
    fail("the table has no rows with a value for {}", in_quotes(encoding.target.name));
  if (std::ranges::none_of(rows, [&](std::size_t row) { return weights[row] > 0; })) {
    fail("every training row has the weight 0");
  }
  if (data.inputs() == 0)
    fail("the table has no input columns besides {}", in_quotes(encoding.target.name));
  if (data.task() == Task::regression) {
    encoding.target_scale = fit_numeric(data.target(), rows, weights, Scaling::standard).scale;
  } else if (encoding.outputs() < 2) {
    fail("the target {} has one class, so there is nothing to learn",
         in_quotes(encoding.target.name));
  }
  for (const Column* column : input_columns(data)) {
    encoding.inputs.push_back(without_values(*column));
    if (column->type == ColumnType::categorical) {
      add_categorical(*column, rows, weights, scaling, encoding);
    } else {
      const NumericFit fit = fit_numeric(*column, rows, weights, scaling);
      encoding.fills.push_back(fit.mean);
      encoding.scales.push_back(fit.scale);
    }
  }
  return encoding;
}

Encoder::Encoder(const Encoding& encoding, const Dataset& data) : encoding_(&encoding) {
  for (const Column& input : encoding.inputs) {
    const auto index = find_named(data.columns(), input.name);
    if (!index) fail("the column {} is missing", in_quotes(input.name));
    const Column& column = data.columns()[*index];
    if (column.type != input.type) {
      fail("the column {} must be {}, as it was in training", in_quotes(input.name),
           input.type == ColumnType::numeric ? "numeric" : "categorical");
    }
    sources_.push_back({column.values.data(), 1, match_labels(column, input)});
  }
}

Encoder::Encoder(const Encoding& encoding, std::span<const double> cells) : encoding_(&encoding) {
  const std::size_t width = encoding.inputs.size();
  if (cells.size() % width != 0)
    fail("{} cells do not make rows of {} inputs", cells.size(), width);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Column& input = encoding.inputs[i % width];
    if (!is_legal(input, cells[i])) {
      fail("row {} has {} for {}, which is not a value of that column", i / width + 1, cells[i],
           in_quotes(input.name));
    }
    if (i < width) sources_.push_back({&cells[i], width, {}});
  }
}

double Encoder::Source::at(std::size_t row) const {
  const double cell = cells[row * step];
  return label_map.empty() || std::isnan(cell) ? cell : label_map[label_index(cell)];
}

void Encoder::encode(Rows rows, float* columns, std::size_t stride) const {
  const Scale* scale = encoding_->scales.data();
  for (std::size_t c = 0; c < sources_.size(); ++c) {
    const Column& input = encoding_->inputs[c];
    const std::size_t width = encoded_width(input);
    if (width == 0) continue;
    const bool one_hot = input.type == ColumnType::categorical;
    for (std::size_t k = 0; one_hot && k < width; ++k) {
      std::fill_n(columns + k * stride, rows.size(), scaled(0, scale[k]));
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const double cell = sources_[c].at(rows[i]);
      const double value = std::isnan(cell) ? encoding_->fills[c] : cell;
      const std::size_t k = one_hot ? label_index(value) : 0;
      columns[k * stride + i] = scaled(one_hot ? 1 : value, scale[k]);
    }
    columns += width * stride;
    scale += width;
  }
}

std::vector<std::string> Encoder::notices(Rows rows) const {
  std::vector<std::string> notices;
  for (std::size_t c = 0; c < sources_.size(); ++c) {
    const Source& source = sources_[c];
    if (source.label_map.empty()) continue;
    const auto unknown = std::ranges::count_if(rows, [&](std::size_t row) {
      return !std::isnan(source.cells[row]) && std::isnan(source.at(row));
    });
    if (unknown > 0) {
      notices.push_back(fmt::format(
          "column {}: {} row{} a label that the model does not know, "
          "which counts as a missing value",
          in_quotes(encoding_->inputs[c].name), unknown, unknown == 1 ? " has" : "s have"));
    }
  }
  return notices;
}

}  // namespace lasius::detail
