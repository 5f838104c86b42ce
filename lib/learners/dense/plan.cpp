#include "learners/dense/plan.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <variant>

#include "continuous/method_list.hpp"
#include "core/checks.hpp"
#include "core/stop_rule.hpp"
#include "learners/common/option_checks.hpp"
#include "learners/dense/recipes.hpp"

namespace lasius::detail {
namespace {

/// A search keeps about 64 floats for each weight, in its archive and its local search.
constexpr double search_bytes_a_weight = 256;

// Abdelbar and Salama's stop rule.
constexpr std::size_t paper_generations = 5'000;
constexpr std::size_t paper_stall = 100;
/// A descent that has not gained for this many generations has converged.
constexpr std::size_t short_stall = 15;

/// On a table with more rows, one validation split is enough.
constexpr std::size_t most_rows_for_folds = 5'000;
constexpr std::size_t usual_folds = 4;
/// Rows x networks. A larger table gains less from averaging, and pays more for it.
constexpr std::size_t averaging_budget = 30'000;

Encoding encoding_of(const Schema& schema, const Dataset& data, Rows rows,
                     const TrainOptions& options, std::span<const std::size_t> useless_inputs) {
  const RecipeSettings& recipe = settings_of(recipe_of(options));
  Clipping clipping = recipe.clipping;
  // A model without a hidden layer is asked for because it extrapolates.
  if (has_no_hidden_layer(options) && clipping == Clipping::far) clipping = Clipping::outliers;
  Encoding encoding = fit_encoding({schema.inputs, data}, rows, RowWeights(data),
                                   options.scaling.value_or(recipe.scaling), clipping);
  for (const std::size_t input : useless_inputs) encoding[input].scales.clear();
  return encoding;
}

std::vector<std::size_t> widths_of(const TrainOptions& options, const TableShape& table) {
  std::vector<std::size_t> widths{table.inputs};
  if (options.hidden.empty()) widths.push_back(settings_of(recipe_of(options)).hidden_width(table));
  if (!has_no_hidden_layer(options)) {
    widths.insert(widths.end(), options.hidden.begin(), options.hidden.end());
  }
  widths.push_back(table.outputs);
  return widths;
}

Loss loss_of(const TrainOptions& options, Task task) {
  if (task == Task::regression) return options.loss.value_or(Loss::squared);
  // Alone, Levenberg-Marquardt takes the one loss that it can follow.
  const bool needs_squares =
      !has_ants(options.solver) &&
      std::holds_alternative<LevenbergMarquardt>(local_search_of(options.solver));
  const Loss usual = needs_squares ? Loss::squared : settings_of(recipe_of(options)).class_loss;
  return options.loss.value_or(usual);
}

std::vector<Network> networks_of(const TrainOptions& options, const Encoding& encoding,
                                 const Outputs& outputs, std::size_t rows) {
  std::span<const Activation> in_turn = settings_of(recipe_of(options)).activations;
  if (options.activation) in_turn = {&*options.activation, 1};
  const std::vector<std::size_t> widths =
      widths_of(options, {rows, width_of(encoding), outputs.count});
  std::vector<Network> networks;
  for (const Activation activation : in_turn)
    networks.emplace_back(widths, activation, outputs.head());
  require_memory(static_cast<double>(networks.front().weight_count()) * search_bytes_a_weight,
                 "the network");
  return networks;
}

/// The limit on generations with a local search. With more rows, a descent gains for longer.
std::size_t short_generations(std::size_t rows) {
  constexpr double fewest = 100;
  constexpr double most = 500;
  constexpr double generations_a_root_row = 4;
  const double generations = generations_a_root_row * std::sqrt(static_cast<double>(rows));
  return static_cast<std::size_t>(std::clamp(generations, fewest, most));
}

SolverOptions solver_of(const TrainOptions& options, std::size_t rows) {
  SolverOptions solver = options.solver;
  RunOptions& run = solver.run;
  solver.local_search = local_search_of(solver);

  const bool descends = has_local_search(solver);
  const bool short_limits = descends && settings_of(recipe_of(options)).short_limits;
  const bool counted = run.max_evaluations || run.max_generations;
  const bool fills_time_limit = run.time_limit && run.stall == 0U;
  if (short_limits && !counted && !fills_time_limit) run.max_generations = short_generations(rows);
  if (!has_budget(run)) run.max_generations = paper_generations;
  if (!run.stall) run.stall = short_limits ? short_stall : paper_stall;
  return solver;
}

std::size_t folds_of(const TrainOptions& options, std::size_t rows) {
  const bool has_choice = options.decay.size() > 1;
  const bool validates = has_choice || !settings_of(recipe_of(options)).decays.empty();
  if (options.validate_on) return 1;
  const std::size_t usual = rows <= most_rows_for_folds ? usual_folds : 1;
  return options.validation_folds.value_or(validates ? usual : 0);
}

std::size_t members_of(const TrainOptions& options, std::size_t rows) {
  const std::size_t most_by_recipe = settings_of(recipe_of(options)).most_networks;
  const std::size_t usual = std::clamp<std::size_t>(averaging_budget / rows, 1, most_by_recipe);
  return options.networks.value_or(usual);
}

/// The recipes' decays suit rows of weight 1 or more, and would swamp the loss of lighter ones.
double decay_unit_of(const Dataset& data, Rows rows) {
  const RowWeights weights(data);
  const auto counted =
      std::ranges::count_if(rows, [&](std::size_t row) { return weights[row] > 0; });
  const double mean = total_weight(weights, rows) / static_cast<double>(counted);
  return mean < 1 ? mean : 1;
}

std::vector<double> decays_of(const TrainOptions& options, bool validates, double unit) {
  const RecipeSettings& recipe = settings_of(recipe_of(options));
  std::vector<double> decays = options.decay;
  std::ranges::sort(decays, std::greater{});
  if (!decays.empty()) return decays;
  if (validates) decays.assign(recipe.decays.begin(), recipe.decays.end());
  if (decays.empty()) decays.push_back(recipe.unvalidated_decay);
  for (double& decay : decays) decay *= unit;
  return decays;
}

}  // namespace

Recipe recipe_of(const TrainOptions& options) {
  const bool published = declaration_of(options.solver.method).info.published;
  return options.recipe.value_or(published ? Recipe::paper : Recipe::tuned);
}

TrainingPlan::TrainingPlan(const Dataset& data, Rows rows, const TrainOptions& options,
                           std::span<const std::size_t> useless_inputs)
    : schema(schema_of(data, rows)),
      outputs(fit_outputs(data, rows, loss_of(options, data.task()), options.tweedie_power)),
      encoding(encoding_of(schema, data, rows, options, useless_inputs)),
      networks(networks_of(options, encoding, outputs, rows.size())),
      solver(solver_of(options, rows.size())),
      criterion(data, rows, options),
      folds(folds_of(options, rows.size())),
      members(members_of(options, rows.size())),
      decays(decays_of(options, folds > 0, decay_unit_of(data, rows))) {
  // The folds must try the kind of network that is kept.
  if (members == 1) networks.resize(1);
}

void TrainingPlan::go_on_from(const ModelParts& start, const TrainOptions& options) {
  const auto& dense = static_cast<const DenseMember&>(*start.members.front().member);
  schema = start.schema;
  outputs = start.outputs;
  encoding = dense.encoding;
  members = dense.networks.size();
  networks.clear();
  for (const TrainedNetwork& member : dense.networks) {
    networks.push_back(member.network);
    anchors.push_back(member.weights);
  }
  // A few new rows should hardly move what many have taught.
  constexpr std::array stronger_decays{1'000.0, 300.0, 100.0};
  if (options.decay.empty() && decays.size() > 1) {
    decays.insert(decays.begin(), stronger_decays.begin(), stronger_decays.end());
  }
}

bool TrainingPlan::has_local_search() const { return detail::has_local_search(solver); }

std::vector<Notice> TrainingPlan::notices(const Dataset& data, Rows rows) const {
  std::vector<Notice> found = clipping_notices(encoding, {schema.inputs, data}, rows);
  if (has_local_search()) return found;
  const MethodDeclaration method = declaration_of(solver.method);
  for (const Notice& notice : method.notices_without_local_search) found.push_back(notice);
  return found;
}

}  // namespace lasius::detail
