#pragma once

#include <cmath>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "lasius/dispatch.hpp"
#include "lasius/error.hpp"
#include "lasius/run.hpp"

// Combinatorial problems, each written as one ant's walk. docs/combinatorial.md is the guide.
namespace lasius {

/// A choice, and the state in which it was made.
struct Step {
  static constexpr int no_state = -1;  ///< The state of a step that `Ant::choose_start` records.

  int state = 0;
  int choice = 0;

  bool operator==(const Step&) const = default;
};

class Walk;

namespace detail {
struct AntState;
struct Keeper;
struct Origin;
}  // namespace detail

/// A list of steps. One that a search returns also remembers how its walk went, so that it replays
/// exactly for as long as its steps stay the same.
class Path : public std::vector<Step> {
 public:
  using vector::vector;
  Path() = default;
  Path(std::vector<Step> steps) : vector(std::move(steps)) {}

 private:
  friend detail::Origin;

  std::shared_ptr<const detail::Origin> origin_;
};

/// What pheromone is laid on.
enum class Trails {
  connections,  ///< Each pair of a state and a choice.
  components,   ///< Each choice, whatever the state.
  both,         ///< The two multiply.
};

/// The construction graph: the states that an ant can be in, and the choices that it can make.
struct Graph {
  std::size_t states = 1;
  std::size_t choices = 0;
  /// eta: how good each choice looks, finite and 0 or more. One for each choice, or for each state
  /// and choice, row after row. Empty: all alike.
  std::vector<double> heuristic{};
  Trails trails = Trails::connections;
  bool symmetric = false;  ///< The steps (a, b) and (b, a) share one trail.
  /// An ant keeps to this many of a state's best-looking choices while one is allowed. 0: to all.
  std::size_t candidates = 0;
  /// Added to the cost for each `Ant::dead_end`. Unset: such an ant is discarded.
  std::optional<double> dead_end_penalty{};
};

/// One ant, valid during its walk and on its thread. Its functions throw OptionError for a state or
/// choice outside the graph, or when nothing is allowed. A step that only follows a guide does not
/// look at the other choices or the heuristic.
class LASIUS_API Ant {
 public:
  /// Draws one of `allowed` by trail and heuristic, and records the step. A `heuristic` for each of
  /// `allowed`, which may depend on the walk so far, multiplies the graph's.
  int choose(int state, std::span<const int> allowed, std::span<const double> heuristic = {});
  /// Draws one of `allowed` by the sum over several related states, such as all items taken so far,
  /// and records a step from each state.
  int choose(std::span<const int> states, std::span<const int> allowed,
             std::span<const double> heuristic = {});
  /// The summation rule (Merkle and Middendorf, 2000): draws by that sum, such as over all
  /// positions so far, but records a step from the last state alone.
  int choose_by_sum(std::span<const int> states, std::span<const int> allowed,
                    std::span<const double> heuristic = {});
  /// Draws one of `allowed` with equal chances, and records it as a step from `Step::no_state`.
  int choose_start(std::span<const int> allowed);

  /// A number below `count` from the ant's own stream. It is no step, and lays no trail.
  std::size_t random(std::size_t count);

  /// Ruin and recreate, for a walk that can add to a partial solution, and that calls `replace`.
  /// Gives the guide's steps without a few runs of related choices, which the walk must put back.
  /// Choices are related by the graph's heuristic, and one that recurs, such as a depot, is always
  /// kept. A first ant gets no steps, and one that follows a path gets all. Call it before any
  /// choice.
  const Path& inherit();

  /// Says that the walk cannot keep a constraint. Return at once, or go on and pay the penalty.
  void dead_end();
  /// Puts a solution improved by local search in place of the steps so far. Return its cost.
  void replace(Path path);
  [[nodiscard]] const Path& path() const;

 private:
  friend detail::AntState;
  friend detail::Keeper;
  void keep(std::shared_ptr<void> solution);
  static std::shared_ptr<void> kept_by(const Walk& walk, const Path& path);

  explicit Ant(detail::AntState& state) : state_(&state) {}

  detail::AntState* state_;
};

/// A function that walks one ant, and returns the cost of its solution: less is better, and NaN
/// discards it.
class Walk {
 public:
  /// Holds a copy of any `double walk(Ant&)`.
  template <class Function>
  Walk(Function walk) : walk_(std::move(walk)) {}

 private:
  friend detail::AntState;

  std::function<double(Ant&)> walk_;
};

/// The costs that a generation's ants found, as a pheromone update needs them. Its spans are valid
/// during the call that gets it.
struct Harvest {
  std::size_t generation = 0;
  std::span<const double> costs{};    ///< The best first; ties are in random order. Never empty.
  std::span<const double> earlier{};  ///< The costs of up to 1,000 earlier ants, the latest last.
  double best_cost = 0;               ///< The least cost since the start or the last reset.
  std::size_t best_steps = 0;         ///< The length of that best path.
};

/// How much each solution adds to the trails of its steps. All amounts start at 0.
struct Deposits {
  std::span<double> ants{};  ///< In the order of `Harvest::costs`.
  double best = 0;           ///< For the solution of `Harvest::best_cost`.
};

/// An algorithm, as its parts. Start from a preset and change any of them. As it stands it is the
/// default, in which a walk's ants follow guides. Without guides, and for tours and assignments, it
/// has rank-based deposits, which suit costs of any sign, with MAX-MIN's limits and resets.
struct LASIUS_API GraphMethod {
  std::size_t ants = 24;       ///< In a generation, for each guide.
  double trail_power = 1;      ///< alpha
  double heuristic_power = 2;  ///< beta
  double greed = 0;            ///< q0: the chance of taking the best-rated choice outright.
  double evaporation = 0.1;    ///< rho, from 0 to 1. At 0, trails with limits never change.
  /// Sets the deposits. `deposit` and `level` run on one thread at a time. For tours with
  /// `max_min`'s slow trails, they run beside later ants, and skip generations that are too late
  /// to matter: the last ones, and those that a reset has overtaken.
  std::function<void(const Harvest&, Deposits&)> deposit = by_rank(6);
  /// tau_0 and tau_max: the level that trails start at, and their upper limit. Unset: where those
  /// of the best solution would settle if it got all deposits.
  std::function<double(const Harvest&)> level{};
  /// tau_min / tau_max: holds trails between the level and this share of it. Unset: 1 / (2 x the
  /// choices), or less on a long path, so that an ant leaves that in about three steps. 0: no
  /// limits.
  std::optional<double> floor{};
  /// Resets the trails after this many generations without progress. 0: never.
  std::size_t reset_after = 200;
  /// xi, of Ant Colony System's local update. If above 0, each step that an ant takes moves its
  /// trail this share of the way back to the start, and `evaporation` applies only to trails that
  /// get a deposit.
  double local_evaporation = 0;
  /// With `local_evaporation`, how many ants walk between local updates. The textbook has 1.
  std::size_t wave = 1;
  /// How many solutions a walk's ants follow, and change in a few steps. Each is work for one core.
  /// `evaporation` and `reset_after` do not apply to them. 0: each ant builds from nothing, as in
  /// the presets. Unset: by the budget, or 0 if `deposit`, `level` or `local_evaporation` is
  /// changed.
  std::optional<std::size_t> guides{};

  /// The presets up to `max_min` deposit 1 / cost, so a cost below 0 throws OptionError.
  static GraphMethod ant_system();
  static GraphMethod iteration_best();
  static GraphMethod global_best();
  /// All ants deposit, and the best solution `weight` times.
  static GraphMethod elitist(double weight = 24);
  static GraphMethod ant_colony_system();
  static GraphMethod max_min();

  /// The best solution deposits `ranks`, and the ant of rank r, from 1, ranks - r.
  static GraphMethod rank_based(std::size_t ranks = 6);
  /// Maniezzo's ANTS: each ant deposits (mean - cost) / (mean - lower_bound), with the mean of the
  /// last `window` costs.
  static GraphMethod ants_with_bound(double lower_bound, std::size_t window = 100);

 private:
  static std::function<void(const Harvest&, Deposits&)> by_rank(std::size_t ranks);
};

struct GraphOptions {
  GraphMethod method{};
  /// An evaluation is one walk. With no other limit, the budget is 1,000 generations.
  RunOptions run{};
  Path start{};  ///< A solution that the first ant follows, as in `replay`. No result is worse.

  // These need guides.

  /// Saves the search there every few seconds and at its end. The file must not exist, unless
  /// `resume`.
  std::filesystem::path checkpoint{};
  /// Goes on from the checkpoint, if there is one. Count limits include the earlier walks.
  bool resume = false;
  /// Has each guide's walks done elsewhere, by the function that `walk_worker` gives.
  Dispatch dispatch{};
};

/// The result is feasible if its walk met no dead end; such a walk beats any that did. Throws
/// OptionError for a bad graph or option. What the walk throws reaches the caller.
LASIUS_API Result<Path> minimize(const Walk& walk, const Graph& graph,
                                 const GraphOptions& options = {});

/// Runs the walk along `path`, and returns its cost. That of a search's result is the one that it
/// reported. Steps from elsewhere pay no penalty for dead ends, and a walk that calls `replace`
/// gets them in whatever order it allows. Throws OptionError if the walk cannot take them, unless
/// `replace` then restores them.
LASIUS_API double replay(const Walk& walk, const Path& path);

/// Answers the jobs of `GraphOptions::dispatch`, one at a time. The graph must outlive it.
LASIUS_API std::function<std::string(const std::string& job)> walk_worker(
    const Walk& walk, const Graph& graph, const GraphMethod& method = {});

/// What a walk may return in place of its cost.
template <class Solution>
struct Built {
  double cost = 0;
  Solution solution{};
};

template <class Solution>
struct WalkResult : Result<Path> {
  std::optional<Solution> solution{};  ///< Of `best`. Unset if every walk failed.
};

namespace detail {

/// Lets a path carry the solution that its walk built.
struct Keeper {
  static void keep(Ant& ant, std::shared_ptr<void> solution) { ant.keep(std::move(solution)); }
  /// The walk is replayed if it ran in another process.
  static std::shared_ptr<void> kept_by(const Walk& walk, const Path& path) {
    return Ant::kept_by(walk, path);
  }
};

/// It leaves out generic functions, whose bodies might not compile for an Ant.
template <class Function>
using CostOfWalk = std::invoke_result_t<decltype(std::function(std::declval<Function>())), Ant&>;

}  // namespace detail

/// For a plain function. If that returns a `Built`, the result is a `WalkResult`.
template <class Function, class Cost = detail::CostOfWalk<Function>>
auto minimize(Function walk, const Graph& graph, const GraphOptions& options = {}) {
  if constexpr (std::is_convertible_v<Cost, double>) {
    return minimize(Walk(std::move(walk)), graph, options);
  } else {
    using Solution = decltype(Cost::solution);
    const Walk keeping = [&](Ant& ant) {
      Cost built = walk(ant);
      detail::Keeper::keep(ant, std::make_shared<Solution>(std::move(built.solution)));
      return built.cost;
    };
    WalkResult<Solution> result{minimize(keeping, graph, options)};
    if (std::isnan(result.value)) return result;
    result.solution =
        *std::static_pointer_cast<Solution>(detail::Keeper::kept_by(keeping, result.best));
    return result;
  }
}

/// For a function that returns a `Built`.
template <class Function, class Cost = detail::CostOfWalk<Function>,
          class = decltype(Cost::solution)>
Cost replay(Function walk, const Path& path) {
  std::optional<Cost> built;
  const double cost = replay(Walk([&](Ant& ant) { return built.emplace(walk(ant)).cost; }), path);
  return {cost, std::move(built).value().solution};
}

}  // namespace lasius
