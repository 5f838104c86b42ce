#include "report/reason_sections.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numbers>
#include <numeric>

#include "report/chart.hpp"
#include "report/class_tables.hpp"
#include "report/time_text.hpp"

namespace lasius {
namespace {

constexpr std::size_t most_reasons = 12;
constexpr int height_of_reason_axis = 70;
constexpr std::size_t widest_reason = 44;

/// Contributions for some rows, of which the first is the chosen one.
struct Reasons {
  const Model& model;
  Dataset rows;
  Predictions answers;

  [[nodiscard]] double at(std::size_t row, std::size_t input) const {
    return answers.contributions[row * model.inputs().size() + input];
  }

  /// The inputs that move these first rows, from the one that moves them the most.
  [[nodiscard]] std::vector<std::size_t> strongest(std::size_t count) const {
    std::vector<double> sizes(model.inputs().size());
    for (std::size_t i = 0; i < count * sizes.size(); ++i)
      sizes[i % sizes.size()] += std::abs(answers.contributions[i]);
    std::vector<std::size_t> inputs(sizes.size());
    std::iota(inputs.begin(), inputs.end(), 0);
    std::erase_if(inputs, [&](std::size_t input) { return sizes[input] == 0; });
    std::ranges::stable_sort(inputs, std::greater{},
                             [&](std::size_t input) { return sizes[input]; });
    inputs.resize(std::min(inputs.size(), most_reasons));
    return inputs;
  }
};

std::string first_cell_of(const Column& column) {
  constexpr std::size_t longest_cell = 20;
  const double cell = column.values.front();
  if (std::isnan(cell)) return "(gap)";
  if (!column.labels.empty())
    return shortened(column.labels[static_cast<std::size_t>(cell)], longest_cell);
  if (std::abs(cell) == std::numeric_limits<double>::max()) return cell > 0 ? "inf" : "-inf";
  return column.is_time() ? time_text(cell) : number_text(cell);
}

/// Each column moves the answer on from where the one above it has left it.
std::string waterfall_of(const Reasons& reasons, const std::string& answer_name) {
  constexpr int height_of_a_row = 24;
  std::vector<std::pair<std::string, double>> moves;
  const auto own = std::span(reasons.answers.contributions).first(reasons.model.inputs().size());
  double rest = std::reduce(own.begin(), own.end());
  for (const std::size_t input : reasons.strongest(1)) {
    const std::string& name = reasons.model.inputs()[input].name;
    moves.emplace_back(name + " = " + first_cell_of(reasons.rows.column(name)), own[input]);
    rest -= own[input];
  }
  if (moves.size() == most_reasons && own.size() > most_reasons)
    moves.emplace_back("all others", rest);

  double level = reasons.answers.bases.front();
  Chart chart{.x = {answer_name},
              .height = height_of_reason_axis + height_of_a_row * static_cast<int>(moves.size()),
              .widest_label = widest_reason};
  auto place = static_cast<double>(moves.size());
  chart.series.push_back({{{level, 0}, {level, place - 1}}, Series::Look::guide});
  for (const auto& [name, move] : moves) {
    const std::size_t colour = move > 0 ? 1 : 0;
    --place;
    chart.y.labels.insert(chart.y.labels.begin(), name);
    chart.series.push_back({{{level, place}, {level + move, place}}, Series::Look::line, colour});
    level += move;
    chart.series.push_back({{{level, place}}, Series::Look::marks, colour});
  }
  return paragraph(fmt::format(
             "The {} is {}. From the base of {}, which is dashed, each column moves it to its dot.",
             answer_name, number_text(level), number_text(reasons.answers.bases.front()))) +
         (moves.empty() ? "" : draw(chart));
}

/// A dot for each row and column, coloured by the half of the column that the cell is in.
std::string swarm_of(const Reasons& reasons, const std::string& answer_name) {
  constexpr int height_of_a_row = 32;
  constexpr double swarm_height = 0.6;
  std::vector<std::size_t> inputs = reasons.strongest(reasons.rows.rows());
  std::ranges::reverse(inputs);
  Chart chart{.x = {.title = "contribution to the " + answer_name, .includes = {0}},
              .series = {{{}, Series::Look::dots, 0, "low number"},
                         {{}, Series::Look::dots, 1, "high number"},
                         {{}, Series::Look::dots, 2, "label, text or gap"}},
              .height = height_of_reason_axis + height_of_a_row * static_cast<int>(inputs.size()),
              .widest_label = widest_reason};
  for (const std::size_t input : inputs) {
    const Column& column = reasons.rows.column(reasons.model.inputs()[input].name);
    const auto place = static_cast<double>(chart.y.labels.size());
    chart.y.labels.push_back(column.name);
    for (std::size_t row = 0; row < column.values.size(); ++row) {
      const double cell = column.values[row];
      const bool is_high =
          std::ranges::count_if(column.values, [&](double other) { return other < cell; }) >
          std::ranges::count_if(column.values, [&](double other) { return other > cell; });
      const std::size_t series = !column.holds_numbers() || std::isnan(cell) ? 2 : is_high ? 1 : 0;
      const double jitter = std::fmod(static_cast<double>(row) * std::numbers::phi, 1.0) - 0.5;
      chart.series[series].points.push_back(
          {reasons.at(row, input), place + swarm_height * jitter});
    }
  }
  std::erase_if(chart.series, [](const Series& series) { return series.points.empty(); });
  return draw(chart);
}

std::string answer_name_of(const Model& model, const PredictOptions& options) {
  if (model.task() == Task::regression) return "prediction";
  const auto positive = positive_class_of(model);
  if (options.positive.empty() && !positive) return "probability of the predicted class";
  return fmt::format("probability of '{}'", options.positive.empty()
                                                ? model.target().labels[*positive]
                                                : options.positive);
}

}  // namespace

void add_reason_sections(const Model& model, const Dataset& data, std::size_t row,
                         PredictOptions options, Page& page) {
  constexpr std::size_t most_rows = 50;  // each takes milliseconds
  const std::size_t count = std::min(data.rows(), most_rows);
  std::vector<std::size_t> rows{row};
  for (std::size_t j = 0; j < count; ++j) {
    if (j * data.rows() / count != row) rows.push_back(j * data.rows() / count);
  }
  options.contributions = true;
  Reasons reasons{model, data.subset(rows), {}};
  try {
    reasons.answers = model.predict(reasons.rows, options);
  } catch (const OptionError&) {
    return;
  }
  const std::string answer_name = answer_name_of(model, options);
  page.section(fmt::format("Why row {}", row + 1), waterfall_of(reasons, answer_name));
  page.section(fmt::format("The reasons of {} rows", rows.size()), swarm_of(reasons, answer_name));
}

}  // namespace lasius
