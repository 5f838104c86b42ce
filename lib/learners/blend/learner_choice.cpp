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
#include "learners/dense/plan.hpp"
#include "learners/lookup/lookup_member.hpp"

namespace lasius::detail {
namespace {

// Between these sizes, look-up networks take the places of dense ones, one after another.
constexpr double largest_dense_table = 700;
constexpr double smallest_lookup_table = 1'500;
constexpr std::size_t networks_of_a_blend = 4;

/// A dense network pays for inputs that are 0. A row with this many counts as one more row.
constexpr double zeros_worth_a_row = 200;

/// How many of a dense network's inputs are 0 in an average row, for labels, words and sparse
/// columns.
double zeros_in_a_row(const Dataset& data) {
  double zeros = 0;
  for (const Column* column : input_columns(data)) {
    if (column->values.empty()) ++zeros;
    if (column->type == ColumnType::text) {
      zeros += static_cast<double>(word_lists_of(data, *column).different_words());
      continue;
    }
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
  if (!Monotone::of(options).empty()) return "increasing or decreasing is set";
  return options.activation == Activation::hard_swish ? "activation is hard-swish" : "";
}

std::string_view network_option(const TrainOptions& options, Task task) {
  if (const std::string_view dense_only = dense_option(options, task); !dense_only.empty())
    return dense_only;
  if (mini_batch_options(options.solver)) return "adam";
  if (!options.hidden.empty()) return "hidden";
  if (options.activation) return "activation";
  if (options.networks) return "networks";
  const bool copies_networks = options.design_from && !options.design_from->designs().empty() &&
                               options.design_from->trees() == 0;
  return copies_networks ? "design_from" : "";
}

bool lists_only_trees(const TrainOptions& options) {
  return !options.learners.empty() &&
         std::ranges::count(options.learners, LearnerKind::networks) == 0;
}

bool may_have(LearnerKind kind, const TrainOptions& options, Task task) {
  const std::string_view of_networks = network_option(options, task);
  const bool validates = options.validation_folds != 0U;
  if (options.learners.empty())
    return kind == LearnerKind::networks || (of_networks.empty() && validates);

  if (lists_only_trees(options) && (!of_networks.empty() || options.designs))
    fail<OptionError>("learners has no networks, so it cannot be used with {}",
                      options.designs ? "designs" : of_networks);
  const auto lists = [&](LearnerKind listed) {
    return std::ranges::count(options.learners, listed) > 0;
  };
  if (lists(LearnerKind::trees)) {
    require(validates, "validation_folds", 0, "at least 1 for trees, which stop by held-out rows");
    const bool has_own_loss = task == Task::classification && options.loss == Loss::squared;
    if (has_own_loss || recipe_of(options) == Recipe::paper)
      fail<OptionError>("trees cannot be used with a squared class loss or the recipe paper");
  }
  return lists(kind);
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
