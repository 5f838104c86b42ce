#include "evaluation/trials.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

#include "core/bytes.hpp"
#include "core/checks.hpp"
#include "core/parallel.hpp"
#include "core/random.hpp"
#include "core/shared_callback.hpp"
#include "core/time_shares.hpp"
#include "data/stricter_splits.hpp"
#include "data/text/strings.hpp"
#include "evaluation/summary.hpp"
#include "metrics/measure.hpp"
#include "metrics/quantile_scores.hpp"

namespace lasius::detail {
namespace {

struct Outcome {
  Fold fold;
  Metrics<double> baseline;
  std::vector<double> baseline_predictions;
  std::vector<std::vector<double>> confusion;
  std::vector<ClassScore> class_scores;  ///< In place of the fold's probabilities.

  template <class Parcel>
  void transfer(Parcel&& parcel) {
    parcel(static_cast<Metrics<double>&>(fold), fold.train_rows, fold.test_indices,
           fold.predictions, fold.reason, fold.generations, fold.evaluations, fold.training_time,
           fold.prediction_time, fold.probabilities, baseline, baseline_predictions, confusion);
  }
};

using Outcomes = std::vector<std::optional<Outcome>>;

Goal goal_of(const Dataset& data, const Procedure& procedure) {
  Goal goal = goal_for(data.target(), procedure.costs, procedure.positive, procedure.threshold);
  goal.variance_power = procedure.variance_power;
  goal.exposure = procedure.exposure;
  return goal;
}

/// Sets the fold's answers and the time for them.
Measurement test_at_once(const Dataset& data, const Procedure& procedure, const Learnt& learnt,
                         Fold& fold) {
  const Rows rows = fold.test_indices;
  const Stopwatch watch;
  std::vector<double> outputs = learnt.outputs(rows);
  fold.prediction_time = watch.elapsed();

  const Column& target = data.target();
  const Goal goal = goal_of(data, procedure);
  Measurement measured = measure(data, rows, outputs, goal);
  if (const std::vector<double>& levels = procedure.quantile_levels; !levels.empty())
    measure_quantiles(data, rows, levels, learnt.quantiles(rows, outputs), measured.metrics);
  fold.predictions = predictions_of(target, outputs, goal);
  if (!target.labels.empty())
    fold.probabilities = probabilities_of(std::move(outputs), target.labels.size());
  return measured;
}

/// The same for classes, but with the outputs of only one block of rows at a time.
Measurement test_in_blocks(const Dataset& data, const Procedure& procedure, const Learnt& learnt,
                           Fold& fold) {
  const Goal goal = goal_of(data, procedure);
  const std::size_t classes = data.target().labels.size();
  const std::size_t block_rows = procedure.most_probabilities / classes + 1;
  const auto predicted_anew = [&](ScoredRowVisit visit) {
    fold.predictions.clear();
    fold.prediction_time = {};
    for (Rows rest = fold.test_indices; !rest.empty();) {
      const Rows block = rest.first(std::min(block_rows, rest.size()));
      const Stopwatch watch;
      const std::vector<double> outputs = learnt.outputs(block);
      fold.prediction_time += watch.elapsed();
      scored_rows(data, block, outputs)(visit);
      std::ranges::copy(predictions_of(data.target(), outputs, goal),
                        std::back_inserter(fold.predictions));
      rest = rest.subspan(block.size());
    }
  };
  return measure_classes(predicted_anew, classes, goal, ClassDetail::each_class);
}

Outcome run_trial(const Dataset& data, const Procedure& procedure, const RunOptions& run,
                  const Split& split) {
  const Stopwatch watch;
  const Learnt learnt = procedure.fit(data, split.train, run);
  Fold fold;
  fold.training_time = watch.elapsed();
  fold.train_rows = split.train.size();
  fold.test_indices = split.test;
  fold.reason = learnt.reason;
  fold.generations = learnt.generations;
  fold.evaluations = learnt.evaluations;
  const bool fits = split.test.size() * data.target().labels.size() <= procedure.most_probabilities;
  Measurement measured = (fits ? test_at_once : test_in_blocks)(data, procedure, learnt, fold);
  static_cast<Metrics<double>&>(fold) = measured.metrics;

  const Goal goal = goal_of(data, procedure);
  Metrics<double> baseline = measure_baseline(data, split.train, split.test, goal);
  if (const std::vector<double>& levels = procedure.quantile_levels; !levels.empty()) {
    measure_quantiles(data, split.test, levels,
                      constant_quantiles(data, split.train, levels, split.test.size()), baseline);
  }
  return {.fold = std::move(fold),
          .baseline = baseline,
          .baseline_predictions = baseline_predictions(data, split.train, split.test, goal),
          .confusion = std::move(measured.confusion),
          .class_scores = std::move(measured.class_scores)};
}

RunOptions options_of(std::size_t trial, RunOptions run) {
  run.seed = stream_key(run.seed, trial);
  return run;
}

Outcomes run_here(const Dataset& data, const Procedure& procedure, const Trials& trials) {
  const RunOptions& run = procedure.run;
  TimeShares time(run.time_limit, trials.count);
  SharedCallback callback(run);
  Outcomes outcomes(trials.count);
  Workers(run.threads).run([&] {
    parallel_for(trials.count, [&](std::size_t trial) {
      if (trial > 0 && (callback.stopped() || run.cancel.stop_requested())) return;
      RunOptions own = options_of(trial, run);
      own.time_limit = time.take();
      own.on_generation = callback.labelled([trial](Progress& progress) { progress.fold = trial; });
      outcomes[trial] = run_trial(data, procedure, own, trials.split(trial));
    });
  });
  return outcomes;
}

constexpr std::string_view trial_mark = "trial:";

Outcomes run_elsewhere(const Dataset& /*data*/, const Procedure& procedure, const Trials& trials) {
  std::size_t given = 0;
  const auto next = [&]() -> std::optional<std::string> {
    if (given == trials.count) return std::nullopt;
    const Split split = trials.split(given);
    Packer job;
    job(given++, split.train, split.test);
    return std::string(trial_mark) + job.bytes;
  };
  Outcomes outcomes(trials.count);
  procedure.dispatch(next, [&](std::size_t trial, const std::string& answer) {
    require(trial < given, "the number of an answer", trial, "that of a job");
    if (!answer.empty()) outcomes[trial].emplace().transfer(Unpacker(answer));
    return procedure.run.cancel.stop_requested() ? Next::stop : Next::proceed;
  });
  return outcomes;
}

void pool_folds(const Dataset& data, const Outcomes& outcomes, const Goal& goal, Report& report) {
  std::vector<std::size_t> rows;
  std::vector<double> predictions;
  std::vector<double> of_baseline;
  for (const Fold& fold : report.folds) {
    rows.insert(rows.end(), fold.test_indices.begin(), fold.test_indices.end());
    predictions.insert(predictions.end(), fold.predictions.begin(), fold.predictions.end());
  }
  for (const std::optional<Outcome>& outcome : outcomes)
    std::ranges::copy(outcome->baseline_predictions, std::back_inserter(of_baseline));
  pool(data, rows, predictions, report);
  pool(data, rows, of_baseline, report.baseline);
  if (data.task() == Task::regression) return;
  report.positive = goal.ranked_class(data.target().labels.size());
  report.class_scores = outcomes.front()->class_scores;
  if (report.class_scores.empty()) pool_classes(data, goal, report);
}

void note_time_limit(Report& report) {
  const auto cut = static_cast<std::size_t>(
      std::ranges::count(report.folds, StopReason::time_limit, &Fold::reason));
  if (cut == 0) return;
  report.notices.push_back(
      {.code = "unfinished-training",
       .text = fmt::format("the time limit ended {} of {} trainings before they had "
                           "converged, so the scores may be too poor",
                           cut, report.folds.size()),
       .count = cut,
       .remedies = {{"time_limit", "", "with more seconds lets them finish"}}});
}

void note_interruption(std::size_t planned, Report& report) {
  if (!report.interrupted) return;
  report.notices.push_back(
      {.code = "interrupted",
       .text = fmt::format("interrupted, so the scores cover {} of {} trainings",
                           report.folds.size(), planned),
       .count = planned - report.folds.size()});
}

/// Balanced accuracy and F1 pass over a class that no test row has.
void note_untested_classes(const Dataset& data, Report& report) {
  const Column& target = data.target();
  for (std::size_t c = 0; c < report.confusion.size(); ++c) {
    const bool tested = std::ranges::max(report.confusion[c]) > 0;
    if (tested || std::ranges::count(target.values, static_cast<double>(c)) == 0) continue;
    report.notices.push_back(
        {.code = "untested-class",
         .text = fmt::format("no test row has the class {}, so no score covers it",
                             in_quotes(target.labels[c])),
         .column = target.name});
  }
}

Report sum_up(const Dataset& data, Outcomes outcomes, const Goal& goal) {
  const auto unfinished = [](const std::optional<Outcome>& outcome) {
    return !outcome || was_interrupted(outcome->fold.reason);
  };
  Report report;
  report.interrupted = std::ranges::any_of(outcomes, unfinished);
  if (std::ranges::all_of(outcomes, unfinished)) {
    std::erase_if(outcomes, [](const std::optional<Outcome>& outcome) { return !outcome; });
    if (outcomes.empty()) return report;
    outcomes.resize(1);
  } else {
    std::erase_if(outcomes, unfinished);
  }
  std::vector<Metrics<double>> metrics;
  std::vector<Metrics<double>> baselines;
  for (std::optional<Outcome>& outcome : outcomes) {
    metrics.push_back(outcome->fold);
    report.folds.push_back(std::move(outcome->fold));
    baselines.push_back(outcome->baseline);
    const std::size_t classes = outcome->confusion.size();
    report.confusion.resize(classes, std::vector<double>(classes));
    for (std::size_t c = 0; c < classes; ++c) {
      std::ranges::transform(report.confusion[c], outcome->confusion[c],
                             report.confusion[c].begin(), std::plus{});
    }
  }
  static_cast<Metrics<Statistic>&>(report) = summarise(metrics);
  report.baseline = summarise(baselines);
  pool_folds(data, outcomes, goal, report);
  note_time_limit(report);
  return report;
}

/// `more` must outlive the result.
Trials followed_by(const Trials& trials, const ColumnSplits& more) {
  Trials all = trials;
  all.count += more.splits.size();
  all.split = [trials, &more](std::size_t trial) {
    return trial < trials.count ? trials.split(trial) : more.splits[trial - trials.count];
  };
  return all;
}

/// Takes the outcomes of these splits off the end, and pools them. Empty if one is unfinished.
std::optional<StricterScore> take_score(const Dataset& data, const ColumnSplits& splits,
                                        const Goal& goal, Outcomes& outcomes) {
  const auto first = outcomes.end() - std::ssize(splits.splits);
  const Outcomes own(std::make_move_iterator(first), std::make_move_iterator(outcomes.end()));
  outcomes.erase(first, outcomes.end());
  if (own.empty()) return std::nullopt;

  std::vector<std::size_t> rows;
  std::vector<double> outputs;
  for (const std::optional<Outcome>& outcome : own) {
    if (!outcome || was_interrupted(outcome->fold.reason)) return std::nullopt;
    const Fold& fold = outcome->fold;
    const std::vector<double>& answers =
        fold.probabilities.empty() ? fold.predictions : fold.probabilities;
    rows.insert(rows.end(), fold.test_indices.begin(), fold.test_indices.end());
    outputs.insert(outputs.end(), answers.begin(), answers.end());
  }
  return StricterScore{.column = splits.column,
                       .metrics = measure(data, rows, outputs, goal).metrics,
                       .baseline = own.size() == 1 ? own.front()->baseline
                                                   : measure_baseline(data, rows, rows, goal),
                       .rows = rows.size()};
}

}  // namespace

RowGroups shuffled_groups(const Dataset& data, std::uint64_t seed, std::size_t repeat) {
  constexpr std::uint64_t split_streams = ~std::uint64_t{0};  // no trial has this number
  RowGroups groups(data, rows_with_weight(data, all_rows(data)),
                   stream_key(seed, split_streams, repeat));
  if (groups.size() == 0 && data.rows() > 0) fail("every training row has the weight 0");
  if (groups.size() < 2) {
    fail("the table has fewer than two {}, so it cannot be split",
         data.roles().group.empty() ? "rows" : "groups");
  }
  return groups;
}

void require_repeats(std::string_view field, std::size_t count) {
  require(count >= 1 && count <= 100'000, field, count, "from 1 to 100,000");
}

bool is_trial(const std::string& job) { return job.starts_with(trial_mark); }

std::string answer_trial(const Dataset& data, const Procedure& procedure, const std::string& job) {
  const std::string bytes = job.substr(trial_mark.size());
  std::size_t trial = 0;
  Split split;
  Unpacker{bytes}(trial, split.train, split.test);
  const auto is_row = [&](std::size_t row) { return row < data.rows(); };
  if (!std::ranges::all_of(split.train, is_row) || !std::ranges::all_of(split.test, is_row))
    fail("the job is for another table");
  Packer answer;
  run_trial(data, procedure, options_of(trial, procedure.run), split).transfer(answer);
  return answer.bytes;
}

Report run_trials(const Dataset& data, const Procedure& procedure, const Trials& trials) {
  validate(procedure.run);
  const Stopwatch watch;
  const ColumnSplits by_ids =
      trials.are_shuffled ? splits_by_ids(data, id_folds, procedure.run.seed) : ColumnSplits{};
  const ColumnSplits by_time = trials.are_shuffled ? splits_by_time(data) : ColumnSplits{};
  const Trials all = followed_by(followed_by(trials, by_ids), by_time);
  Outcomes outcomes = (procedure.dispatch ? run_elsewhere : run_here)(data, procedure, all);
  if (std::ranges::none_of(outcomes, &std::optional<Outcome>::has_value)) return {};
  const Goal goal = goal_of(data, procedure);
  const std::optional<StricterScore> latest_rows = take_score(data, by_time, goal, outcomes);
  const std::optional<StricterScore> unseen_groups = take_score(data, by_ids, goal, outcomes);
  if (trials.apart != nullptr) {
    for_each_metric([](double& metric) { metric = gap; }, *trials.apart);
    if (outcomes.back()) *trials.apart = outcomes.back()->fold;
    outcomes.pop_back();
  }
  const std::size_t planned = outcomes.size();
  Report report = sum_up(data, std::move(outcomes), goal);
  report.unseen_groups = unseen_groups;
  report.latest_rows = latest_rows;
  note_interruption(planned, report);
  note_untested_classes(data, report);
  if (procedure.notices) {
    Workers(procedure.run.threads).run([&] {
      for (Notice& notice : procedure.notices(data)) report.notices.push_back(std::move(notice));
    });
  }
  report.classes = data.target().labels;
  report.elapsed = watch.elapsed();
  return report;
}

}  // namespace lasius::detail
