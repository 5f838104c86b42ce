#include "lasius/internal/solve_methods.hpp"

#include <functional>

#include "options/settings.hpp"

namespace lasius {
namespace {

/// What the presets take: the weight of the elitist deposit, the ranks that deposit in the
/// rank-based system, and the lower bound of ANTS.
struct Parameters {
  double weight = 24;
  std::size_t ranks = 6;
  double bound = 0;
};

using Preset = std::function<GraphMethod(const Parameters&)>;

Preset preset_named(const Value& name) {
  using G = GraphMethod;
  const auto plain = [](GraphMethod (*make)()) -> Preset {
    return [=](const Parameters&) { return make(); };
  };
  return name.choose<Preset>(
      {{"default", nullptr},
       {"focused", nullptr},
       {"max-min", plain(G::max_min)},
       {"mmas", plain(G::max_min)},
       {"acs", plain(G::ant_colony_system)},
       {"ant-system", plain(G::ant_system)},
       {"elitist", [](const Parameters& given) { return G::elitist(given.weight); }},
       {"rank-based", [](const Parameters& given) { return G::rank_based(given.ranks); }},
       {"ants", [](const Parameters& given) { return G::ants_with_bound(given.bound); }},
       {"iteration-best", plain(G::iteration_best)},
       {"global-best", plain(G::global_best)}});
}

std::vector<Setting> settings_for(GraphMethod& method, Parameters& parameters,
                                  const std::string& name) {
  std::vector<Setting> settings{{{"ants"}, method.ants},
                                {{"alpha", "trail_power"}, method.trail_power},
                                {{"beta", "heuristic_power"}, method.heuristic_power},
                                {{"rho", "evaporation"}, method.evaporation},
                                {{"q0", "greed"}, method.greed},
                                {{"floor"}, method.floor},
                                {{"reset_after"}, method.reset_after},
                                {{"xi", "local_evaporation"}, method.local_evaporation},
                                {{"wave"}, method.wave}};
  if (name == "elitist") settings.push_back({{"weight"}, parameters.weight});
  if (name == "rank-based") settings.push_back({{"ranks"}, parameters.ranks});
  if (name == "ants") settings.push_back({{"lower_bound"}, parameters.bound});
  return settings;
}

}  // namespace

Choices<TourSearch> tour_searches() {
  return {{"deep", TourSearch::deep},
          {"or-opt", TourSearch::or_opt},
          {"2-opt", TourSearch::two_opt},
          {"none", TourSearch::none}};
}

SolveMethod read_solve_method(const Value& value) {
  SolveMethod chosen{.name = value.text};
  const Preset preset = preset_named(leading_name(value));
  Parameters parameters;
  std::optional<std::string> local;
  // A preset is made from its parameters, and then takes the other settings.
  for (int pass = 0; pass < 2; ++pass) {
    std::vector<Setting> settings{{{"ants"}, chosen.ants}};
    if (preset)
      settings = settings_for(chosen.textbook.emplace(preset(parameters)), parameters,
                              leading_name(value).text);
    settings.insert(settings.end(),
                    {{{"local", "local_search"}, local}, {{"candidates"}, chosen.candidates}});
    apply_settings(value, settings);
  }
  if (local)
    chosen.local_search = Value{"local in " + value.option, *local}.choose(tour_searches());
  return chosen;
}

GraphMethod read_walk_method(const Value& value) {
  const std::string name = leading_name(value).text;
  if (name == "focused") value.reject("default or a textbook method");
  const Preset preset = preset_named(leading_name(value));
  Parameters parameters;
  GraphMethod method;
  for (int pass = 0; pass < 2; ++pass) {
    if (preset) method = preset(parameters);
    std::vector<Setting> settings = settings_for(method, parameters, name);
    if (!preset) settings.push_back({{"guides"}, method.guides});
    apply_settings(value, settings);
  }
  return method;
}

std::vector<Notice> SolveMethod::notices() const {
  if (!textbook || textbook->evaporation > 0) return {};
  // Trails with limits start at the upper one, and Ant Colony System weighs its deposit by rho.
  const bool frozen = textbook->floor != 0.0 || textbook->local_evaporation > 0;
  if (!frozen) return {};
  return {{.code = "no-evaporation",
           .text = "with rho at 0, the trails of " + name +
                   " never change, so the ants learn nothing"}};
}

TspOptions SolveMethod::for_tours(const RunOptions& run) const {
  TspOptions options{.method = Focused{ants},
                     .local_search = local_search.value_or(TourSearch::deep),
                     .run = run,
                     .candidates = candidates};
  if (textbook) options.method = *textbook;
  return options;
}

QapOptions SolveMethod::for_assignments(const RunOptions& run) const {
  if (ants || candidates || name.starts_with("focused")) {
    Value{"method", name}.reject(
        "default or a textbook method, without candidates, for an assignment problem");
  }
  if (local_search == TourSearch::two_opt || local_search == TourSearch::or_opt)
    throw OptionError("2-opt and or-opt are for tours, and this is an assignment problem");
  return {.method = textbook,
          .local_search =
              local_search == TourSearch::none ? AssignmentSearch::none : AssignmentSearch::tabu,
          .run = run};
}

}  // namespace lasius
