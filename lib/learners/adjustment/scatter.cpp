#include "learners/adjustment/scatter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "data/sparse.hpp"
#include "learners/adjustment/held_out_residuals.hpp"
#include "learners/lookup/epoch_descent.hpp"
#include "learners/trees/tree_fit.hpp"
#include "learners/trees/tree_member.hpp"

namespace lasius::detail {
namespace {

/// Each residual's size, beside the mean size in its band.
std::vector<double> relative_sizes(std::span<const Residual> residuals) {
  constexpr double least_size = 0.02;  // the gamma deviance takes no 0
  constexpr double most_size = 20;
  const std::vector<ResidualBand> bands = fit_bands({residuals.begin(), residuals.end()});
  std::vector<double> sums(bands.size());
  std::vector<double> weights(bands.size());
  const auto band_of = [&](const Residual& entry) {
    return static_cast<std::size_t>(&band_for(entry.prediction, bands) - bands.data());
  };
  for (const Residual& entry : residuals) {
    sums[band_of(entry)] += entry.weight * std::abs(entry.residual);
    weights[band_of(entry)] += entry.weight;
  }
  std::vector<double> sizes;
  for (const Residual& entry : residuals) {
    const double mean = sums[band_of(entry)] / weights[band_of(entry)];
    sizes.push_back(mean > 0 ? std::clamp(std::abs(entry.residual) / mean, least_size, most_size)
                             : 1);
  }
  return sizes;
}

/// The residuals' rows, with these sizes as their target. Their order in time does not matter here.
Dataset table_of_sizes(const Dataset& data, std::span<const Residual> residuals,
                       std::vector<double> sizes) {
  std::vector<std::size_t> rows;
  for (const Residual& entry : residuals) rows.push_back(entry.row);
  const Dataset held_out = data.subset(rows);
  const std::span<const Column> stored = stored_columns(held_out);
  std::vector<Column> columns(stored.begin(), stored.end());
  Roles roles = data.roles();
  roles.order.clear();
  columns[find_column(columns, roles.target, "target")].values = std::move(sizes);
  return with_columns(held_out, std::move(columns), roles);
}

/// Trees whose answer is a row's spread, if they clearly beat a constant. Each residual is then
/// divided by the spread that trees without its row give.
MemberPointer fit_spread(const Dataset& data, const Fit& fitted, const RunOptions& run,
                         std::vector<Residual>& residuals) {
  constexpr std::size_t fewest_rows = 100;
  constexpr std::size_t folds = 3;
  if (residuals.size() < fewest_rows) return nullptr;
  const Dataset table = table_of_sizes(data, residuals, relative_sizes(residuals));
  const std::vector<std::size_t> rows = all_rows(table);
  // Trails would learn from the held-out rows, and make the spreads seem surer than they are.
  const TrainOptions options{.solver = {.run = {.seed = run.seed, .cancel = run.cancel}},
                             .loss = Loss::gamma,
                             .validation_folds = folds,
                             .designer = Designer::random,
                             .effort = Effort::quick};
  const Outputs outputs{.loss = Loss::gamma, .variance_power = 2};
  const ModelParts start{
      fitted.parts.schema, outputs, {{std::make_shared<const TreeMember>(Forest{.biases = {0}})}}};
  SearchGroup group(options.solver.run);
  const Fit trees = fit_trees(table, rows, options, group,
                              {.start = &start, .useless_inputs = fitted.useless_inputs});

  const HeldOut& held = trees.scored;
  if (held.rows.size() < rows.size()) return nullptr;
  const Criterion criterion(table, rows, options);
  const HeldOut even{held.rows, std::vector(held.rows.size(), 1.0)};
  constexpr double clear_lead = 2;
  if (!Lead(held.losses(table, criterion, outputs), even.losses(table, criterion, outputs))
           .exceeds(clear_lead))
    return nullptr;
  for (std::size_t i = 0; i < held.rows.size(); ++i)
    residuals[held.rows[i]].residual /= held.outputs[i];
  return trees.parts.members.front().member;
}

/// A least or greatest target that many rows have is taken for a limit, as 0 is for claims.
void find_limits(const Dataset& data, Scatter& scatter) {
  constexpr double least_share = 0.02;
  constexpr double fewest_rows = 10;
  const std::vector<double>& targets = data.target().values;
  const auto is_limit = [&](double value) {
    const auto count = static_cast<double>(std::ranges::count(targets, value));
    return count >= std::max(fewest_rows, least_share * static_cast<double>(targets.size()));
  };
  const auto [least, greatest] = std::ranges::minmax(targets);
  if (is_limit(least)) scatter.lowest = least;
  if (is_limit(greatest)) scatter.highest = greatest;
}

}  // namespace

void fit_scatter(const Dataset& data, const TrainOptions& options, Fit& fitted) {
  if (data.task() != Task::regression || !fitted.validation || !fitted.validation->held_out) return;
  if (!are_enough_to_replace(fitted.parts.scatter.residuals, fitted.scored.rows.size())) return;
  std::vector<Residual> residuals = held_out_residuals(fitted, data);
  std::erase_if(residuals, [](const Residual& entry) { return !std::isfinite(entry.residual); });
  Scatter scatter;
  // Exported quantiles would carry the trees past a budget of weights.
  if (!options.max_weights && !is_unfinished(fitted.search.reason))
    scatter.spread = fit_spread(data, fitted, options.solver.run, residuals);
  scatter.residuals = fit_bands(std::move(residuals));
  const std::vector<Trend>& trends = fitted.parts.adjustment.trends;
  if (std::ranges::all_of(trends, &Trend::is_flat) && !fitted.parts.exposure)
    find_limits(data, scatter);
  fitted.parts.scatter = std::move(scatter);
}

}  // namespace lasius::detail
