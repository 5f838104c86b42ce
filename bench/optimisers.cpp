// The default method of `minimize` beside pagmo and NLopt.
#include "peers/optimisers.hpp"

#include <fmt/core.h>

#include <array>

#include "core/parallel.hpp"
#include "core/stop_rule.hpp"
#include "lasius/lasius.hpp"
#include "support/machine.hpp"
#include "support/problems.hpp"
#include "support/report.hpp"

namespace lasius::bench {
namespace {

using test::Landscape;

constexpr std::size_t seeds = 9;

Optimiser ours(const Method& method) {
  return [=](Referee& referee, unsigned seed) {
    minimize(
        [&](std::span<const double> x) { return referee(x); },
        Bounds(referee.problem.lower, referee.problem.upper),
        {.method = method, .run = {.seed = seed, .threads = 1, .max_evaluations = referee.budget}});
  };
}

double error_of(const Optimiser& optimiser, Referee referee, std::size_t seed) {
  try {
    optimiser(referee, static_cast<unsigned>(seed));
  } catch (const Referee::Whistle&) {
    return std::max(referee.error, referee.goal);
  }
  return std::max(referee.error, referee.goal);
}

/// A solver with the settings to try; it is credited with the best of them on each problem.
struct Candidate {
  std::string name;
  std::vector<Optimiser> settings;
  bool is_peer = true;

  [[nodiscard]] Samples errors(const std::function<BoxProblem(std::size_t seed)>& problem,
                               std::size_t budget, double goal = 1e-8) const {
    std::vector<Samples> tried(settings.size(), {std::vector<double>(seeds)});
    detail::Workers(0).run([&] {
      detail::parallel_for(seeds * tried.size(), [&](std::size_t i) {
        tried[i / seeds].values[i % seeds] =
            error_of(settings[i / seeds], {problem(i % seeds), budget, goal}, i % seeds);
      });
    });
    for (Samples& samples : tried) std::ranges::sort(samples.values);
    return std::ranges::min(tried, {},
                            [](const Samples& samples) { return samples.values[seeds / 2]; });
  }
};

std::vector<Candidate> candidates() {
  return {{"lasius", {ours(Hybrid{})}, false},
          {"cmaes", {cmaes()}},
          {"sade", {sade()}},
          {"gaco", {gaco(false), gaco(true)}}};
}

std::vector<std::string> headings(const char* first, const std::vector<Candidate>& field) {
  std::vector<std::string> names{first};
  for (const Candidate& candidate : field) names.push_back(candidate.name);
  return names;
}

/// lasius's default is a portfolio, so it is also set against whichever peer is best on each
/// function.
std::vector<std::string> with_best_peer(std::vector<std::string> names) {
  names.emplace_back("best peer");
  return names;
}

BoxProblem boxed(const Landscape& landscape, std::size_t size) {
  return {std::vector(size, -landscape.reach()), std::vector(size, landscape.reach()),
          [=](std::span<const double> x) { return Evaluation{landscape(x)}; }};
}

void measure_suite(Sheet& sheet) {
  std::vector<Candidate> field = candidates();
  field.push_back({"ACO_R", {ours(AcoR{})}, false});
  std::vector<Row> rows;
  std::vector<double> totals(field.size() + 1);
  for (const auto& kind : Landscape::suite()) {
    for (const std::size_t size : {10U, 30U}) {
      rows.push_back({fmt::format("{}, {}", kind.name, size)});
      double best_peer = 0;
      for (std::size_t e = 0; e < field.size(); ++e) {
        const Samples errors = field[e].errors(
            [&](std::size_t seed) {
              return boxed({kind, size, seed}, size);
            },
            10'000 * size);
        const auto solved = static_cast<double>(std::ranges::count(errors.values, 1e-8));
        rows.back().emplace_back(solved);
        totals[e] += solved;
        if (field[e].is_peer) best_peer = std::max(best_peer, solved);
      }
      rows.back().emplace_back(best_peer);
      totals.back() += best_peer;
    }
  }
  rows.push_back({"total"});
  rows.back().insert(rows.back().end(), totals.begin(), totals.end());
  sheet.table("Runs of 9 that reach 1e-8 in 10,000 evaluations a variable",
              with_best_peer(headings("function", field)), rows);
}

void measure_cec2014(Sheet& sheet, unsigned dimensions, std::size_t budget) {
  const std::vector<Candidate> field = candidates();
  std::vector<std::vector<double>> medians(field.size());
  std::vector<double> best_peers;
  std::vector<Row> rows;
  for (unsigned number = 1; number <= 30; ++number) {
    rows.push_back({std::to_string(number)});
    double& best_peer = best_peers.emplace_back(HUGE_VAL);
    for (std::size_t e = 0; e < field.size(); ++e) {
      const double median =
          field[e]
              .errors([&](std::size_t) { return cec2014(number, dimensions); }, budget)
              .median();
      // Runs that end in the same local minimum tie.
      rows.back().emplace_back(medians[e].emplace_back(std::stod(fmt::format("{:.7e}", median))),
                               4);
      if (field[e].is_peer) best_peer = std::min(best_peer, medians[e].back());
    }
    rows.back().emplace_back(best_peer, 4);
  }
  Row ranks{"mean rank"};
  Row held{"lasius no worse on"};
  Row won{"lasius better on"};
  const std::vector<Standing> standings = compare(medians);
  for (const Standing& standing : standings) ranks.emplace_back(standing.mean_rank);
  medians.push_back(best_peers);
  for (const std::vector<double>& rival : medians) {
    const auto count = [&](auto holds) {
      return std::inner_product(rival.begin(), rival.end(), medians[0].begin(), 0.0, std::plus{},
                                holds);
    };
    held.emplace_back(count(std::greater_equal{}));
    won.emplace_back(count(std::greater{}));
  }
  rows.insert(rows.end(), {ranks, held, won});
  sheet.table(
      fmt::format("CEC 2014, {} variables, {} evaluations: median error of 9", dimensions, budget),
      with_best_peer(headings("function", field)), rows);
}

void measure_gradients(Sheet& sheet) {
  std::vector<Row> rows;
  const auto suite = Landscape::suite();
  for (const auto& kind : std::span(suite).first(4)) {
    for (const std::size_t size : {10U, 30U}) {
      std::array<Samples, 2> calls;
      for (unsigned seed = 0; seed < 5; ++seed) {
        const Landscape landscape(kind, size, seed);
        const SmoothFunction function = [&](auto x, auto gradient) {
          return landscape.at(x, gradient);
        };
        const auto result =
            minimize(function, landscape.bounds(), {.run = {.seed = seed, .stop_at = 1e-8}});
        calls[0].values.push_back(static_cast<double>(result.evaluations));
        calls[1].values.push_back(
            static_cast<double>(nlopt_lbfgs_calls(function, size, kind.reach, seed)));
      }
      rows.push_back({fmt::format("{}, {}", kind.name, size), calls[0].median(), calls[1].median(),
                      calls[0].quantile(1), calls[1].quantile(1)});
    }
  }
  sheet.table("Evaluations to reach 1e-8 with a gradient: median and most of 5",
              {"function", "lasius", "NLopt", "lasius, most", "NLopt, most"}, rows);
}

void measure_constraints(Sheet& sheet) {
  std::vector<Row> rows;
  for (const auto& design : {test::pressure_vessel(), test::coil_spring(), test::welded_beam()}) {
    double hits = 0;
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
      const auto result = minimize(design.evaluate, design.space,
                                   {.run = {.seed = seed, .max_evaluations = 50'000}});
      if (result.feasible && std::abs(result.value / design.best_known - 1) <= 1e-4) ++hits;
    }
    rows.push_back({design.name, hits});
  }
  sheet.table("Seeds of 50 within 0.01% of the best known, at 50,000 evaluations",
              {"design", "lasius"}, rows);

  const std::vector field{candidates().front(), candidates().back()};
  std::array<double, 2> solved{};
  rows.clear();
  for (unsigned number = 1; number <= 24; ++number) {
    rows.push_back({std::to_string(number)});
    for (std::size_t e = 0; e < field.size(); ++e) {
      const double median = field[e]
                                .errors([&](std::size_t) { return cec2006(number); }, 200'000, 1e-4)
                                .values[seeds / 2];
      rows.back().emplace_back(median);
      if (median <= 1e-4) ++solved.at(e);
    }
  }
  rows.push_back({"within 1e-4", solved[0], solved[1]});
  sheet.table("CEC 2006, 200,000 evaluations: median error of 9, inf if infeasible",
              headings("problem", field), rows);
}

void measure_overhead(Sheet& sheet) {
  constexpr std::size_t budget = 30'000;
  std::vector<Row> rows;
  for (const std::size_t size : {100U, 1'000U}) {
    // Rough, so that no solver finishes, and so cheap that the solver's own time is all there is.
    const BoxProblem problem{std::vector(size, -5.0), std::vector(size, 5.0),
                             [](std::span<const double> x) {
                               double sum = 0;
                               for (std::size_t j = 0; j < x.size(); j += x.size() / 20)
                                 sum += std::abs(std::round(9 * x[j]));
                               return Evaluation{sum + std::abs(x[1])};
                             }};
    const auto timed = [&](const Optimiser& optimiser) {
      return [&, optimiser] {
        const detail::Stopwatch watch;
        error_of(optimiser, {problem, budget, -1}, 0);
        return 1e6 * watch.elapsed().count() / budget;
      };
    };
    const auto times =
        interleave(5, {timed(ours(Hybrid{})), timed(ours(AcoR{})), timed(gaco(false))});
    reset_peak_memory();
    timed(ours(Hybrid{}))();
    rows.push_back({static_cast<double>(size), times[0], times[1], times[2], times[2] / times[0],
                    times[2] / times[1], peak_megabytes()});
  }
  sheet.table(
      "The solver's own microseconds an evaluation",
      {"variables", "default", "ACO_R", "gaco", "gaco / default", "gaco / ACO_R", "peak MB"}, rows);
}

}  // namespace

void measure(Sheet& sheet) {
  sheet.version("pagmo", pagmo_version());
  sheet.version("NLopt", nlopt_version());
  measure_suite(sheet);
  measure_cec2014(sheet, 10, 100'000);
  measure_cec2014(sheet, 30, 100'000);
  measure_cec2014(sheet, 10, 1'000);
  measure_gradients(sheet);
  measure_constraints(sheet);
  measure_overhead(sheet);
}

}  // namespace lasius::bench
