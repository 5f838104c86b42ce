#include "learners/blend/learner_choice.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <variant>

#include "continuous/method_list.hpp"
#include "core/checks.hpp"
#include "data/sparse.hpp"
#include "learners/blend/learners.hpp"
#include "learners/common/option_checks.hpp"
#include "learners/dense/dense_member.hpp"
#include "learners/lookup/lookup_member.hpp"

namespace lasius::detail {
namespace {

// Between these sizes, look-up networks take the places of dense ones, one after another.
constexpr double largest_dense_table = 700;
constexpr double smallest_lookup_table = 1'500;
constexpr std::size_t networks_of_a_blend = 4;

/// A dense network pays for inputs that are 0. A row with this many counts as one more row.
constexpr double zeros_worth_a_row = 200;

/// How many of a dense network's inputs are 0 in an average row, for labels and sparse columns.
double zeros_in_a_row(const Dataset& data) {
  double zeros = 0;
  for (const Column* column : input_columns(data)) {
    if (column->values.empty()) ++zeros;
    if (column->labels.size() > 1) zeros += static_cast<double>(column->labels.size() - 1);
  }
  return zeros;
}

/// The share of the networks that are look-up networks.
double lookup_share(const Dataset& data, std::size_t rows) {
  const double zeros = zeros_in_a_row(data);
  const double size = static_cast<double>(rows) * std::max(1.0, zeros / zeros_worth_a_row);
  const double share = (size - largest_dense_table) / (smallest_lookup_table - largest_dense_table);
  return std::clamp(share, 0.0, 1.0);
}

TrainOptions with_networks(TrainOptions options, std::size_t networks) {
  options.networks = networks;
  return options;
}

}  // namespace

std::string_view dense_option(const TrainOptions& options, Task task) {
  const auto* hybrid = std::get_if<Hybrid>(&options.solver.method);
  if (hybrid == nullptr && has_ants(options.solver)) return "another method than the hybrid";
  if (hybrid != nullptr && (hybrid->archive_size || hybrid->ants)) return "archive_size or ants";
  if (options.recipe == Recipe::paper) return "the recipe paper";
  if (has_no_hidden_layer(options)) return "a network without a hidden layer";
  if (task == Task::classification && options.loss == Loss::squared) return "a squared class loss";

  if (!options.decay.empty()) return "decay";
  if (options.solver.run.stop_at) return "stop_at";
  const bool has_own_descent = options.solver.local_search && !mini_batch_options(options.solver);
  return has_own_descent ? "another local search than adam" : "";
}

std::string_view lookup_option(const TrainOptions& options) {
  if (mini_batch_options(options.solver)) return "local_search is adam";
  return options.activation == Activation::hard_swish ? "activation is hard-swish" : "";
}

std::vector<ChosenLearner> choose_learners(const Dataset& data, std::size_t rows,
                                           const TrainOptions& options) {
  const Learner* dense = &learner_of(DenseMember::kind);
  const Learner* lookup = &learner_of(LookupMember::kind);
  const std::string_view dense_only = dense_option(options, data.task());
  const std::string_view lookup_only = lookup_option(options);
  if (!dense_only.empty() && !lookup_only.empty())
    fail<OptionError>("{}, which cannot be used with {}", lookup_only, dense_only);
  if (!dense_only.empty()) return {{dense, options}};
  if (!lookup_only.empty()) return {{lookup, options}};

  const std::size_t networks = options.networks.value_or(networks_of_a_blend);
  const auto lookups = static_cast<std::size_t>(
      std::round(lookup_share(data, rows) * static_cast<double>(networks)));
  if (lookups == 0) return {{dense, options}};
  if (lookups == networks) return {{lookup, options}};
  const double share = static_cast<double>(lookups) / static_cast<double>(networks);
  return {{dense, with_networks(options, networks - lookups), 1 - share},
          {lookup, with_networks(options, lookups), share}};
}

bool has_dense_networks(const std::vector<ChosenLearner>& chosen) {
  return chosen.front().learner->kind == DenseMember::kind;
}

}  // namespace lasius::detail
