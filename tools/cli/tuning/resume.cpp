#include "tuning/resume.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tuning/tuning_checkpoint.hpp"

namespace lasius::cli {
namespace {

/// Reports a flag whose value is not the one in the checkpoint at `path`.
struct DifferenceReport {
  void operator()(std::string_view flag, bool given) const {
    if (given)
      throw OptionError(fmt::format("{} differs from that of the checkpoint {}", flag, path));
    console.notify(fmt::format("{} stays as it is in the checkpoint {}", flag, path));
  }

  const std::string& path;
  Console& console;
};

/// Empty if nothing has changed.
std::string change_of_program(const Tuner::Job& job, const TuningNotes& saved) {
  if (!same_command(job.command, saved.command)) {
    const std::string earlier = fmt::format("{}", fmt::join(saved.command, " "));
    return fmt::format("the command differs from '{:.200}'", earlier);
  }
  for (const auto& [place, digest] : job.program_files) {
    const auto earlier = saved.program_files.find(place);
    if (earlier != saved.program_files.end() && earlier->second != digest)
      return fmt::format("the file {} differs from the one", job.command[place]);
  }
  return "";
}

}  // namespace

Colony resume_colony(const std::string& path, const SearchFlags& flags, Console& console) {
  const DifferenceReport report{path, console};
  Colony colony = Colony::load(path, flags.options.run);
  if (!flags.space.empty() && !std::ranges::is_permutation(flags.space, colony.space()))
    report("--var", /*given=*/true);

  const SolverOptions& saved = colony.options();
  SolverOptions asked = flags.options_for(colony.space());
  // Residuals or constraints choose their local search once they have been seen.
  const bool was_chosen_by_results =
      saved.local_search && (std::holds_alternative<LevenbergMarquardt>(*saved.local_search) ||
                             std::holds_alternative<Sqp>(*saved.local_search));
  if (was_chosen_by_results && !asked.local_search) asked.local_search = saved.local_search;
  if (asked.maximize != saved.maximize) report("--maximize", asked.maximize);
  if (asked.noisy != saved.noisy) report("--noisy", asked.noisy);
  if (asked.asynchronous != saved.asynchronous) report("--async", asked.asynchronous);
  if (asked.objectives != saved.objectives) report("--objectives", asked.objectives != 1);
  if (asked.run.seed != saved.run.seed) report("--seed", asked.run.seed != 0);
  if (!same_method(asked, saved)) report("--method", flags.method.has_value());
  if (asked.start != saved.start) report("--start", !flags.starts.empty());
  if (asked.linear_constraints != saved.linear_constraints)
    report("--linear", !flags.linear.empty());
  if (asked.equality_tolerance != saved.equality_tolerance)
    report("--equality-tolerance", flags.equality_tolerance.has_value());
  return colony;
}

EvaluationLog::Share resume_job(const std::string& path, const SearchFlags& flags, Tuner::Job& job,
                                Console& console) {
  const std::optional<TuningNotes> saved = load_notes(path);
  if (!saved) {
    console.notify(
        path + " does not record the command or --equalities, so they are taken to be unchanged");
    return {};
  }
  const std::string change = change_of_program(job, *saved);
  if (!change.empty() && !flags.trusts_old_values) {
    throw OptionError(
        fmt::format("{} that gave the values in the checkpoint {}; take a new --checkpoint, or "
                    "give --trust-old-values if they still hold",
                    change, path));
  }
  const DifferenceReport report{path, console};
  if (job.output.residuals != saved->residuals) report("--residuals", flags.residuals);
  job.output.residuals = saved->residuals;
  if (job.output.equalities != saved->equalities)
    report("--equalities", flags.equalities.has_value());
  job.output.equalities = saved->equalities;
  return saved->log;
}

}  // namespace lasius::cli
