#include "learners/design/design_space.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "continuous/method_list.hpp"
#include "learners/lookup/crosses.hpp"

namespace lasius::detail {
namespace {

/// Besides the default's crosses, ants may choose among those of this many important columns.
constexpr std::size_t most_crossed_columns = 5;

std::vector<std::size_t> inputs_by_importance(std::span<const ColumnProfile> columns) {
  std::vector<std::size_t> inputs;
  for (std::size_t input = 0; input < columns.size(); ++input) {
    if (columns[input].usual != ColumnUse::unused) inputs.push_back(input);
  }
  std::ranges::stable_sort(inputs, std::greater{},
                           [&](std::size_t input) { return columns[input].importance; });
  return inputs;
}

/// The last of `inputs`, which have almost none of the importance between them.
std::vector<std::size_t> idle_inputs(std::span<const ColumnProfile> columns,
                                     std::span<const std::size_t> inputs) {
  constexpr double idle_share = 0.02;
  double allowance = 0;
  for (const std::size_t input : inputs) allowance += idle_share * columns[input].importance;
  std::vector<std::size_t> idle;
  for (std::size_t place = inputs.size(); place-- > 0;) {
    const ColumnProfile& column = columns[inputs[place]];
    if (column.kind == ColumnProfile::Kind::sparse) continue;  // each is weak, but they add up
    allowance -= column.importance;
    if (allowance < 0) break;
    idle.push_back(inputs[place]);
  }
  std::ranges::sort(idle);
  return idle;
}

std::vector<CrossOption> cross_options(const DesignSpace& space, const TrainingRows& training,
                                       const Features& usual) {
  std::vector<CrossOption> options;
  options.reserve(usual.crosses.size());
  for (const Cross& cross : usual.crosses) {
    options.push_back({{cross.first, cross.second}, cross.pairs.size(), true});
  }
  std::vector<UsedLabels> important;
  for (const std::size_t input : space.inputs) {
    const ColumnProfile& column = space.columns[input];
    if (column.kind == ColumnProfile::Kind::labels && important.size() < most_crossed_columns) {
      important.push_back({input, column.distinct});
    }
  }
  for (const Cross& cross : find_crosses(training.cells, training.rows, important)) {
    const std::array inputs{cross.first, cross.second};
    const auto is_same = [&](const CrossOption& option) {
      return std::ranges::is_permutation(option.inputs, inputs);
    };
    if (std::ranges::none_of(options, is_same))
      options.push_back({inputs, cross.pairs.size(), false});
  }
  return options;
}

/// The work on one row, in multiply-adds of a dense layer.
double work_of(const Design& design, const DesignSpace& space) {
  constexpr double passes = 3;  // forward, backward and the gradient
  constexpr double work_of_lookup = 8;
  constexpr double work_of_unit = 25;
  constexpr double work_of_update = 40;
  std::size_t features = 0;
  std::size_t knots = 0;
  for (const std::size_t input : space.inputs) {
    const ColumnProfile& column = space.columns[input];
    const ColumnUse use = design.columns[input];
    if (use == ColumnUse::unused) continue;
    // A sparse column is absent from most rows, and a step updates only the labels that it meets.
    if (column.kind == ColumnProfile::Kind::sparse) continue;
    const std::size_t label_rows = use == ColumnUse::labels ? column.label_rows : 0;
    const std::size_t own_knots = part_for(column, use, design.knots).rows - label_rows;
    features += (label_rows > 0 ? 1 : 0) + (own_knots > 0 ? column.curves : 0);
    knots += own_knots;
  }
  for (const auto& cross : design.crosses) {
    features += space.columns[cross[0]].curves;
    knots += space.columns[cross[0]].curves * design.knots.statistics;
  }
  const std::size_t width = design.hidden.front();
  const std::size_t dense = layer_weights(design.hidden, space.outputs);
  const std::size_t units =
      std::accumulate(design.hidden.begin(), design.hidden.end(), std::size_t{0});
  const double updates =
      static_cast<double>(knots * width + dense) / static_cast<double>(space.batch);
  return passes * static_cast<double>(dense) +
         work_of_lookup * static_cast<double>(features * width) +
         work_of_unit * static_cast<double>(units) + work_of_update * updates;
}

}  // namespace

DesignSpace::DesignSpace(const DesignTask& task, const Candidate& first,
                         std::span<const double> trails)
    : usual(first.design),
      usual_table_rows(first.setup->network().table().count),
      outputs(task.plan.shape.outputs),
      batch(task.plan.descent.batch),
      columns(profile_columns(task, first, trails)),
      inputs(inputs_by_importance(columns)),
      idle(idle_inputs(columns, inputs)),
      essential(essential_table(columns, inputs)),
      hidden(task.options.hidden),
      activation(task.options.activation),
      adam(mini_batch_options(task.options.solver).value_or(Adam{})) {
  crosses = cross_options(*this, task.folded.training(), *first.setup->network().features());
}

double DesignSpace::epoch_time_of(const Design& design) const {
  return work_of(design, *this) / work_of(usual, *this);
}

}  // namespace lasius::detail
