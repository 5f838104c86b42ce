#include "output/solutions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "output/csv.hpp"
#include "report/text_table.hpp"

namespace lasius::cli {
namespace {

using Solved = Result<std::vector<int>>;

std::vector<int> from_one(std::vector<int> numbers) {
  for (int& number : numbers) ++number;
  return numbers;
}

/// The cities' names in the solution's order; empty if they have none.
std::vector<std::string> names_in(const Instance& instance, const Solved& result) {
  std::vector<std::string> names;
  const auto* tsp = std::get_if<Tsp>(&instance);
  if (tsp == nullptr || tsp->names.empty()) return names;
  for (const int city : result.best) names.push_back(tsp->names[static_cast<std::size_t>(city)]);
  return names;
}

/// A whole cost is written without a decimal point.
Json cost_json(double cost) {
  constexpr double largest_integer = 1e18;  // within 64 bits
  const bool is_whole = cost == std::floor(cost) && std::abs(cost) < largest_integer;
  return is_whole ? Json(std::llround(cost)) : Json(cost);
}

Json run_json(const Solved& run) {
  return {{"cost", cost_json(run.value)},         {"feasible", run.feasible},
          {"solutions_built", run.evaluations},   {"generations", run.generations},
          {"stop_reason", to_string(run.reason)}, {"seconds", run.elapsed.count()}};
}

double mean_of(const MethodRuns& method_runs, double (*part)(const Solved&)) {
  double sum = 0;
  for (const Solved& run : method_runs.runs) sum += part(run);
  return sum / static_cast<double>(method_runs.runs.size());
}

double cost_in(const Solved& run) { return run.value; }
double solutions_in(const Solved& run) { return static_cast<double>(run.evaluations); }
double seconds_in(const Solved& run) { return run.elapsed.count(); }

}  // namespace

const Solved& MethodRuns::best() const { return *std::ranges::min_element(runs, {}, cost_in); }

const MethodRuns& best_of(std::span<const MethodRuns> all) {
  return *std::ranges::min_element(
      all, {}, [](const MethodRuns& method_runs) { return method_runs.best().value; });
}

std::vector<TextRow> comparison_rows(std::span<const MethodRuns> all) {
  std::vector<TextRow> rows{{"method", "runs", "best", "mean", "worst", "solutions", "seconds"}};
  for (const MethodRuns& method_runs : all) {
    rows.push_back({method_runs.method, std::to_string(method_runs.runs.size()),
                    fmt::format("{:.15g}", method_runs.best().value),
                    fmt::format("{:.10g}", mean_of(method_runs, cost_in)),
                    fmt::format("{:.15g}", std::ranges::max(method_runs.runs, {}, cost_in).value),
                    fmt::format("{:.0f}", mean_of(method_runs, solutions_in)),
                    fmt::format("{:.2f}", mean_of(method_runs, seconds_in))});
  }
  return rows;
}

std::string describe(const Instance& instance) {
  const auto* tsp = std::get_if<Tsp>(&instance);
  if (tsp == nullptr) return fmt::format("An assignment of {} items", std::get<Qap>(instance).size);
  const char* trip = tsp->is_path() ? "path" : "round trip";
  if (!tsp->costs.empty())
    return fmt::format("A {} through {} cities, by a matrix of costs", trip, tsp->cities());
  return fmt::format("A {} through {} points{}", trip, tsp->points.size(),
                     tsp->distance == Distance::great_circle ? ", in kilometres" : "");
}

Json to_json(const Instance& instance, std::span<const MethodRuns> all) {
  const Solved& best = best_of(all).best();
  Json json = run_json(best);
  json.update({{"method", best_of(all).method}, {"solution", from_one(best.best)}});
  if (const auto* tsp = std::get_if<Tsp>(&instance)) json["open"] = tsp->is_path();
  if (const auto names = names_in(instance, best); !names.empty()) json["names"] = names;
  for (const MethodRuns& method_runs : all) {
    Json entry{{"method", method_runs.method},
               {"best_cost", method_runs.best().value},
               {"mean_cost", mean_of(method_runs, cost_in)}};
    for (const Solved& run : method_runs.runs) entry["runs"].push_back(run_json(run));
    json["results"].push_back(entry);
  }
  return json;
}

std::string to_text(const Instance& instance, std::span<const MethodRuns> all) {
  constexpr std::size_t most_shown = 200;
  const Solved& best = best_of(all).best();
  std::string text = describe(instance) + ".\n";
  if (all.size() > 1 || all.front().runs.size() > 1)
    text += '\n' + align(comparison_rows(all), 1) + '\n';
  if (!best.feasible) return text;
  text += fmt::format(
      "Cost {:.15g}, after {} and {:.2f} s ({}).\n", best.value,
      best.reason == StopReason::converged
          ? "trying every order"
          : fmt::format("{} solution{}", best.evaluations, best.evaluations == 1 ? "" : "s"),
      best.elapsed.count(), to_string(best.reason));
  if (best.best.size() > most_shown) return text + "-o writes the solution to a file.\n";
  const auto names = names_in(instance, best);
  const std::string order = names.empty() ? fmt::format("{}", fmt::join(from_one(best.best), " "))
                                          : fmt::format("{}", fmt::join(names, " -> "));
  return text + printable(order) + '\n';
}

std::string solution_file(const Instance& instance, const Solved& result,
                          const std::filesystem::path& name) {
  const std::vector<int> numbers = from_one(result.best);
  const bool is_tour = std::holds_alternative<Tsp>(instance);
  if (name.extension() == ".csv") {
    const auto names = names_in(instance, result);
    std::string text =
        fmt::format("{}{}\n", is_tour ? "stop,city" : "item,place", names.empty() ? "" : ",name");
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      text += fmt::format("{},{}{}\n", i + 1, numbers[i],
                          names.empty() ? "" : ',' + csv_cell(names[i]));
    }
    return text;
  }
  if (!is_tour)
    return fmt::format("{} {:.17g}\n{}\n", numbers.size(), result.value, fmt::join(numbers, " "));
  // TSPLIB's TOUR always returns to its start, so a path must not pass for one.
  const char* type = std::get<Tsp>(instance).is_path() ? "PATH" : "TOUR";
  return fmt::format(
      "NAME : {0}\nCOMMENT : Length = {1:.15g}\nTYPE : {2}\nDIMENSION : "
      "{3}\n{2}_SECTION\n{4}\n-1\nEOF\n",
      printable(name.filename().string()), result.value, type, numbers.size(),
      fmt::join(numbers, "\n"));
}

}  // namespace lasius::cli
