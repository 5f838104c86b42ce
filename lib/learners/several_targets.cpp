#include "learners/several_targets.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "core/checks.hpp"
#include "core/parallel.hpp"
#include "core/shared_callback.hpp"
#include "core/stop_rule.hpp"
#include "core/time_shares.hpp"
#include "data/text/strings.hpp"
#include "learners/lookup/epoch_descent.hpp"

namespace lasius::detail {
namespace {

/// Beside targets of the other kind, each takes only the options that suit it.
TrainOptions options_for(Task task, const Dataset& data, TrainOptions options) {
  const auto is_of_other_kind = [&](const std::string& name) {
    return data.column(name).holds_numbers() != (task == Task::regression);
  };
  if (std::ranges::none_of(data.roles().targets, is_of_other_kind)) return options;
  const TrainOptions usual;
  if (task == Task::regression) {
    options.positive = usual.positive;
    options.metric = usual.metric;
    options.class_weights = usual.class_weights;
  } else {
    options.quantiles = usual.quantiles;
  }
  return options;
}

}  // namespace

Trained train_several(const Dataset& data, const TrainOptions& options, TrainOne train_one) {
  const std::array<std::pair<bool, std::string_view>, 4> of_one_target{
      {{options.from.has_value(), "from"},
       {!options.checkpoint.empty(), "checkpoint"},
       {static_cast<bool>(options.dispatch), "dispatch"},
       {!options.costs.empty(), "costs"}}};
  for (const auto& [is_given, name] : of_one_target) {
    if (is_given) fail<OptionError>("{} cannot be used with several targets", name);
  }

  const Stopwatch watch;
  const std::vector<std::string>& targets = data.roles().targets;
  TimeShares time(options.solver.run.time_limit, targets.size());
  SharedCallback callback(options.solver.run);
  std::vector<std::optional<Trained>> results(targets.size());
  parallel_for(targets.size(), [&](std::size_t t) {
    const Dataset table = data.for_target(targets[t]);
    TrainOptions own = options_for(table.task(), data, options);
    own.solver.run.time_limit = time.take();
    own.solver.run.on_generation = callback.labelled([](Progress& /*progress*/) {});
    if (options.validate_on) own.validate_on = options.validate_on->for_target(targets[t]);
    Trained& part = results[t].emplace(train_one(table, own));
    std::ranges::copy(table.notices(), std::back_inserter(part.notices));
  });

  std::vector<Trained> parts;
  std::vector<Model> models;
  std::vector<Notice> notices;
  StopReason reason = StopReason::converged;
  for (std::optional<Trained>& result : results) {
    const Trained& part = parts.emplace_back(std::move(result).value());
    models.push_back(part.model);
    if (!was_interrupted(reason) && is_unfinished(part.reason)) reason = part.reason;
    for (Notice notice : part.notices) {
      notice.text = fmt::format("for {}, {}", in_quotes(part.model.target().name), notice.text);
      notices.push_back(std::move(notice));
    }
  }
  return {.model = Model::joined(models),
          .reason = reason,
          .elapsed = watch.elapsed(),
          .notices = std::move(notices),
          .by_target = std::move(parts)};
}

}  // namespace lasius::detail
