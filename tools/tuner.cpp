#include "tuner.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "variable_spec.hpp"

namespace lasius::cli {

Tuner::Tuner(Colony& colony, EvaluationLog& log, Job job,
             std::function<void(const std::string&)> notify)
    : colony_(&colony), log_(&log), job_(std::move(job)), notify_(std::move(notify)) {
  const auto start = Clock::now();
  const bool has_answer = colony.result().evaluations > 0;
  job_.supervision.give_up = [this, start, has_answer] {
    const RunOptions& run = colony_->options().run;
    const bool late = run.time_limit && Clock::now() - start >= *run.time_limit;
    return run.cancel.stop_requested() || (late && (has_answer || runs_ > 0));
  };
}

Result<std::vector<double>> Tuner::run() {
  bool whole = true;
  while (whole && !colony_->done()) {
    if (Clock::now() >= next_save_) save();
    const Points points = colony_->ask();
    whole = run_new_points(points);
    // The checkpoint must not hear that the points which were never run have failed.
    if (!whole) save();
    std::vector<Evaluation> evaluations;
    for (const auto point : points) evaluations.push_back(evaluation_of(log_->entry(point)));
    colony_->tell(evaluations);
  }
  if (whole) save();
  return colony_->result();
}

bool Tuner::run_new_points(Points points) {
  std::vector<std::span<const double>> fresh;
  std::vector<CommandLine> commands;
  std::set<std::size_t> ids;
  for (const auto point : points) {
    const EvaluationLog::Entry& entry = log_->entry(point);
    if (entry.finished || !ids.insert(entry.id).second) continue;
    fresh.push_back(point);
    commands.push_back(filled(point, entry.id));
  }
  const std::size_t wanted = runs_ + fresh.size();
  const auto report = [&](std::size_t i, const Ended& ended) { take(fresh[i], ended); };
  if (job_.team.size > 0) {
    deal_commands(job_.team, commands, job_.supervision, report);
  } else {
    run_commands(commands, job_.supervision, report);
  }
  return runs_ == wanted;
}

CommandLine Tuner::filled(std::span<const double> point, std::size_t id) const {
  const Space& space = colony_->space();
  CommandLine command = job_.command;
  for (std::string& word : command) {
    for (std::size_t open = 0; (open = word.find('{', open)) != std::string::npos;) {
      const std::size_t close = word.find('}', open);
      const std::string name =
          close == std::string::npos ? "" : word.substr(open + 1, close - open - 1);
      const auto j =
          static_cast<std::size_t>(std::ranges::find(space, name, &Variable::name) - space.begin());
      if (j == space.size() && name != "id") {
        ++open;
        continue;
      }
      const std::string value =
          j < space.size() ? value_text(space[j], point[j]) : std::to_string(id);
      word.replace(open, name.size() + 2, value);
      open += value.size();
    }
  }
  return command;
}

void Tuner::take(std::span<const double> point, const Ended& ended) {
  constexpr std::size_t most_notices = 3;
  std::vector<double> numbers = read_numbers(ended.last_line);
  std::string failure = ended.failure;
  std::string evidence = ended.complaint;
  if (failure.empty() &&
      (numbers.size() <= job_.equalities ||
       std::ranges::any_of(numbers, [](double number) { return std::isnan(number); }))) {
    failure = "no number";
    evidence = fmt::format("its last line is '{}', but must hold numbers alone", ended.last_line);
  }
  if (!failure.empty()) numbers.clear();
  ++runs_;
  log_->finish(point, numbers, failure.empty() ? "ok" : failure, ended.time.count());
  if (!failure.empty() && failures_++ < most_notices) {
    notify_(fmt::format("evaluation {} failed ({}){}{:.200}", log_->entry(point).id, failure,
                        evidence.empty() ? "" : ": ", evidence));
  }
}

Evaluation Tuner::evaluation_of(EvaluationLog::Entry& entry) const {
  const bool remembered = !entry.finished || std::exchange(entry.told, true);
  const std::vector<double>& numbers = entry.numbers;
  if (numbers.size() <= job_.equalities) return {.value = NAN, .remembered = remembered};
  const auto equalities = numbers.end() - static_cast<std::ptrdiff_t>(job_.equalities);
  return {
      numbers.front(), {numbers.begin() + 1, equalities}, {equalities, numbers.end()}, remembered};
}

/// The log has every run, so saving may wait until it costs a twentieth of the time.
void Tuner::save() {
  if (!job_.checkpoint) return;
  const auto start = Clock::now();
  colony_->save(*job_.checkpoint);
  next_save_ = start + 20 * (Clock::now() - start);
}

}  // namespace lasius::cli
