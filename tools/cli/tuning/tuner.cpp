#include "tuning/tuner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "tuning/placeholders.hpp"
#include "tuning/tuning_checkpoint.hpp"

namespace lasius::cli {

Tuner::Tuner(Colony& colony, EvaluationLog& log, Job job,
             std::function<void(const std::string&)> notify)
    : colony_(&colony),
      log_(&log),
      job_(std::move(job)),
      notify_(std::move(notify)),
      began_with_value_(!std::isnan(colony.result().value) || !log.runs().empty()) {
  job_.policy.time_left = [this] { return time_left(); };
  job_.policy.give_up = [this] {
    const std::optional<Seconds> left = time_left();
    const bool late = left && *left <= Seconds(0);
    return late || gave_up() || colony_->options().run.cancel.stop_requested();
  };
}

std::optional<Seconds> Tuner::time_left() const {
  // Even the shortest limit leaves a quick program the time for one result.
  constexpr Seconds least_for_first_run{0.5};
  std::optional<Seconds> limit = colony_->options().run.time_limit;
  if (!limit) return std::nullopt;
  if (runs_ == 0 && !began_with_value_) limit = std::max(*limit, least_for_first_run);
  return *limit - (Clock::now() - start_);
}

Result<std::vector<double>> Tuner::run() {
  if (job_.checkpoint) log_->keep_journal(*job_.checkpoint);
  if (colony_->options().asynchronous) {
    run_asynchronously();
  } else {
    run_generations();
  }
  log_->drop_journal();
  return colony_->result();
}

void Tuner::run_generations() {
  bool all_ran = true;
  while (all_ran && !colony_->done()) {
    if (Clock::now() >= next_save_) save(/*closing=*/false);
    const auto points = colony_->ask();
    std::vector<Entry*> entries;
    for (const auto point : points) entries.push_back(&log_->claim(point));
    note_idle_workers(entries.size());
    all_ran = run_unfinished(entries);
    // The checkpoint must not hear that the points which were never run have failed.
    if (!all_ran) save(/*closing=*/true);
    std::vector<Evaluation> evaluations;
    evaluations.reserve(entries.size());
    for (Entry* entry : entries) evaluations.push_back(evaluation_of(*entry));
    colony_->tell(evaluations);
  }
  if (all_ran) save(/*closing=*/true);
}

void Tuner::note_idle_workers(std::size_t generation_size) {
  const std::size_t workers = job_.workers.count > 0 ? job_.workers.count : job_.policy.at_a_time;
  const auto* hybrid = std::get_if<Hybrid>(&colony_->options().method);
  if (workers == 1 || generation_size > 1 || hybrid == nullptr || hybrid->ants) return;
  if (std::exchange(has_noted_idle_workers_, true)) return;
  notify_(
      fmt::format("to spend few runs, the search often tries one point at a time; --async or "
                  "--method hybrid:ants={0} keeps all {0} workers busy",
                  workers));
}

bool Tuner::run_unfinished(std::span<Entry* const> entries) {
  std::set<std::size_t> started;
  auto rest = entries.begin();
  const auto next = [&]() -> Entry* {
    while (rest != entries.end()) {
      Entry* entry = *rest++;
      if (!entry->finished && started.insert(entry->id).second) return entry;
    }
    return nullptr;
  };
  run_entries(next, [](Entry& /*entry*/) {});
  return std::ranges::all_of(entries, &Entry::finished);
}

void Tuner::run_asynchronously() {
  for (Entry* entry : log_->untold()) tell_finished(*entry);
  save(/*closing=*/false);
  run_entries([this] { return next_to_run(); },
              [this](Entry& entry) {
                tell_finished(entry);
                if (Clock::now() >= next_save_) save(/*closing=*/false);
              });
  save(/*closing=*/true);
  colony_->ask_one();  // so that it learns of the time limit or of Ctrl-C
}

Tuner::Entry* Tuner::next_to_run() {
  constexpr std::size_t most_asked_again = 100;  // a small space may have no other point left
  while (asked_again_.size() < most_asked_again) {
    const std::optional<std::vector<double>> point = colony_->ask_one();
    if (!point) break;
    Entry& entry = log_->claim(*point);
    if (entry.finished) {
      colony_->tell_one(*point, evaluation_of(entry));
    } else if (running_ids_.insert(entry.id).second) {
      return &entry;
    } else {
      asked_again_.emplace(entry.id, *point);
    }
  }
  return nullptr;
}

void Tuner::tell_finished(Entry& entry) {
  entry.claimed = true;
  running_ids_.erase(entry.id);
  colony_->tell_one(entry.point, evaluation_of(entry));
  while (const auto again = asked_again_.extract(entry.id)) {
    colony_->tell_one(again.mapped(), evaluation_of(entry));
  }
}

void Tuner::run_entries(const std::function<Entry*()>& next,
                        const std::function<void(Entry&)>& done) {
  std::vector<Entry*> started;
  const auto next_command = [&]() -> std::optional<CommandLine> {
    Entry* entry = next();
    if (entry == nullptr) return std::nullopt;
    started.push_back(entry);
    return fill_placeholders(job_.command, colony_->space(), entry->point, entry->id);
  };
  const std::size_t earlier = runs_;
  const auto report = [&](std::size_t i, const ProcessOutcome& ended) {
    record_run(*started[i], earlier + i, ended);
    done(*started[i]);
  };
  if (job_.workers.count > 0) {
    run_commands_remotely(job_.workers, next_command, job_.policy, report);
  } else {
    run_commands(next_command, job_.policy, report);
  }
}

void Tuner::record_run(Entry& entry, std::size_t place, const ProcessOutcome& ended) {
  constexpr std::size_t most_notices = 3;
  std::vector<double> numbers = job_.output.read(ended.last_line);
  std::string failure = ended.failure;
  std::string evidence = ended.last_error_line;
  if (failure.empty() && numbers.empty()) {
    failure = "no number";
    evidence =
        fmt::format("its last line is '{}', but must hold {}", ended.last_line, job_.output.rule());
  }
  if (failure.empty() && numbers_a_run_ == 0) numbers_a_run_ = numbers.size();
  if (failure.empty() && job_.output.residuals && numbers.size() != numbers_a_run_) {
    failure = "other count";
    evidence = fmt::format("it gave {} residuals, and the first run {}", numbers.size() - 1,
                           numbers_a_run_ - 1);
  }
  if (!failure.empty()) numbers.clear();
  ++runs_;
  log_->finish(entry, numbers, failure.empty() ? "ok" : failure, ended.time.count());
  if (failure.empty()) return check_success(numbers);

  // Counted by their order of starting, so that the outcome does not depend on the threads.
  if (!began_with_value_ && place < job_.max_failures) ++first_failures_;
  last_failure_ = fmt::format("({}){}{:.200}", failure, evidence.empty() ? "" : ": ", evidence);
  if (failures_++ < most_notices) {
    notify_(fmt::format("evaluation {} failed {}", entry.id, last_failure_));
  }
}

void Tuner::check_success(std::span<const double> numbers) {
  if (std::ranges::any_of(numbers, [](double number) { return std::isinf(number); })) {
    last_failure_ = "(it printed an infinite number)";
  }
  const std::size_t added = job_.output.residuals ? 1 : 0;  // their sum of squares
  for (const std::size_t count : job_.earlier_counts) {
    if (count == numbers.size()) continue;
    throw Error(fmt::format(
        "the program prints {} numbers, but a run in --history has {}, so they cannot be compared",
        numbers.size() - added, count - added));
  }
}

Evaluation Tuner::evaluation_of(Entry& entry) const {
  Evaluation evaluation = job_.output.evaluation_of(entry.numbers);
  // A run counts against the budget once: when it has ended, and the colony first hears of it.
  evaluation.remembered = !entry.finished || entry.told;
  if (entry.finished) entry.told = true;
  return evaluation;
}

void Tuner::save(bool closing) {
  if (!job_.checkpoint) return;
  const auto start = Clock::now();
  save_tuning(*job_.checkpoint, *colony_,
              {job_.command, job_.program_files, job_.output.equalities, job_.output.residuals,
               log_->share(closing)});
  // The log has every run, so saving may wait until it costs a twentieth of the time.
  constexpr int interval_in_saving_times = 20;
  next_save_ = start + interval_in_saving_times * (Clock::now() - start);
}

}  // namespace lasius::cli
