#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "lasius/error.hpp"
#include "lasius/objective.hpp"
#include "lasius/run.hpp"
#include "lasius/space.hpp"

// Minimising a function of numbers. docs/minimizing.md is the guide, and docs/algorithms.md has the
// equations.
namespace lasius {

/// The default: ants that need no tuning, with a local search beside them.
struct Hybrid {
  /// The most solutions kept, at least 4. Unset: chosen from the variables and the budget, or 100
  /// for several objectives. Setting this or `local_search` turns the surrogate models off.
  std::optional<std::size_t> archive_size{};
  /// Every generation then has a multiple of this many ants. Set it to the number of points that
  /// you can evaluate at once. Unset: whatever spends the fewest evaluations.
  std::optional<std::size_t> ants{};
};

/// ACO_R (Socha and Dorigo), with the settings of Abdelbar and Salama. Each ant picks a guide from
/// an archive of the best solutions, and draws each dimension from a Gaussian around it.
struct AcoR {
  std::size_t archive_size = 90;  ///< R, at least 2. Larger is slower and more thorough.
  std::size_t ants = 5;           ///< m: solutions built in a generation, and evaluated together.
  double locality = 0.05;         ///< q: rank a guides with weight exp(-(a-1)^2 / (2 (qR)^2)).
  double spread = 0.68;           ///< xi: a step's deviation over the archive's mean distance.
};

/// ACO_Rg (Abdelbar and Salama): ACO_R whose steps go down the guide's gradient. Only the sign of
/// each component is used, so any hint of the uphill direction will do.
struct AcoRg {
  std::size_t archive_size = 90;  ///< R: the solutions kept, at least 2.
  std::size_t ants = 5;           ///< m: solutions built in a generation, and evaluated together.
  double locality = 0.05;         ///< q: the smaller, the more often the best solutions guide.
  double spread = 0.68;           ///< xi: a step's deviation over the archive's mean distance.
  double plain_share = 0.05;      ///< rho: the chance that a dimension ignores the gradient.
  /// A guided step's deviation is at least this times |x|. That keeps a search moving, and keeps it
  /// from converging finely.
  double step_floor = 0.05;
};

/// The local search alone, which starts again from a random point whenever a descent ends. It shows
/// what the ants add.
struct NoAnts {};

using Method = std::variant<Hybrid, AcoR, AcoRg, NoAnts>;

struct NoLocalSearch {};

/// Limited-memory BFGS (Nocedal), held within the bounds.
struct Lbfgs {
  /// The most steps in one descent. Unset: it goes on while it gains.
  std::optional<std::size_t> steps{};
  /// How many steps it remembers, from 1 to 1,000. Unset: by the number of variables.
  std::optional<std::size_t> memory{};
};

/// Scaled conjugate gradient (Moller). It keeps no history, and takes two gradients a step.
struct Scg {
  std::optional<std::size_t> steps{};  ///< The most in one descent. Unset: while it gains.
};

/// For objectives that give residuals, and for networks with squared error and at most 2,000
/// weights.
struct LevenbergMarquardt {
  std::optional<std::size_t> steps{};  ///< The most in one descent. Unset: while it gains.
};

/// For training only: AdamW (Loshchilov and Hutter) on batches of rows, for networks whose first
/// layer looks each cell up. A generation is an epoch. Large tables get it by default.
struct Adam {
  std::optional<std::size_t> epochs{};  ///< The most passes over the rows. Unset: by their number.
  std::optional<std::size_t> batch{};   ///< The rows of a step. Unset: by their number.
  std::optional<double> rate{};         ///< The learning rate at its peak. Unset: 0.01.
  /// How strongly the weights shrink. It grows while the held-out loss fails to fall. Unset: 0.1.
  std::optional<double> weight_decay{};
  std::optional<double> dropout{};  ///< The chance that a unit is off for a row. Unset: 0.
};

/// Sequential quadratic programming (Han and Powell), which steps along linearised constraints. It
/// takes finite differences, and is for `minimize` with up to 100 real variables.
struct Sqp {
  std::optional<std::size_t> steps{};  ///< The most in one descent. Unset: while it gains.
};

/// It descends from the ants' points, and its results compete for the archive. Without a gradient
/// it takes finite differences.
using LocalSearch = std::variant<NoLocalSearch, Lbfgs, Scg, LevenbergMarquardt, Adam, Sqp>;

struct SolverOptions {
  Method method{};
  /// Unset: NoLocalSearch for AcoR and AcoRg. Hybrid chooses: steps on a model at small
  /// budgets, Sqp for constraints, LevenbergMarquardt for residuals, Adam in training on a large
  /// table, and else Lbfgs.
  std::optional<LocalSearch> local_search{};
  /// With no limit on evaluations, generations or time, `minimize` has a budget of 10,000
  /// evaluations a variable.
  RunOptions run{};
  /// Points that are evaluated first. Like the fields below, it is not for training.
  std::vector<std::vector<double>> start{};
  /// Seeks the greatest value. Values, gradients and `stop_at` keep their own sign.
  bool maximize = false;
  /// How far from 0 an `Evaluation::equal_zero` may be in a feasible solution.
  double equality_tolerance = 1e-4;
  /// Says that an evaluation takes milliseconds or more. Hybrid then begins with its models at any
  /// budget, as it does anyway at small and middling ones.
  bool costly = false;
  /// Says that one point may give different values. Some points are then repeated, and the result's
  /// value is a mean of repeats, with its standard error.
  bool noisy = false;
  /// Above 1, each Evaluation has this many `objectives`, and Colony::front gives the answer. A
  /// Result then has the point that is best in the first.
  std::size_t objectives = 1;
  /// Makes `minimize` and Colony::run work as `ask_one` does, so that no thread or MPI rank waits
  /// for another's evaluation. The result then depends on timing, and gradients are not used.
  bool asynchronous = false;
  /// They hold, but for rounding, at every point that is evaluated. A start that breaks one is
  /// moved to a near point that does not. Throws OptionError if no point is found that meets them
  /// all.
  std::vector<LinearConstraint> linear_constraints{};
};

/// A point that no other is known to beat in one objective without being worse in another.
struct FrontPoint {
  std::vector<double> point{};
  std::vector<double> values{};  ///< Of the objectives.
};

/// Searches `space` for the least value. The objective sees legal, finite points only. Throws
/// OptionError before any evaluation if an option is bad or the method needs a gradient that it
/// lacks. What the objective throws reaches the caller.
LASIUS_API Result<std::vector<double>> minimize(const Objective& objective, const Space& space,
                                                const SolverOptions& options = {});

/// The search of `minimize`, for callers who evaluate the points themselves, or who save it: while
/// not `done`, `ask` and `tell`. One thread at a time may use a colony. One that was moved from
/// can only be assigned to or destroyed.
class LASIUS_API Colony {
 public:
  /// Throws OptionError as `minimize` does. The time limit counts from here.
  explicit Colony(const Space& space, const SolverOptions& options = {});
  Colony(Colony&& other) noexcept;
  Colony& operator=(Colony&& other) noexcept;
  ~Colony();

  /// Opens a checkpoint and calls `resume(run)`. Throws Error if the file is missing, damaged or
  /// from a newer version.
  static Colony load(const std::filesystem::path& path, const RunOptions& run = {});
  /// Replaces the file in one step. It may be called at any time, also from `on_generation`, but
  /// not from the objective. Throws Error.
  void save(const std::filesystem::path& path) const;
  /// Goes on under new options, also after the search has ended. The seed stays, and so do
  /// `max_evaluations`, `max_generations`, `stall` and `stop_at` where `run` leaves them unset;
  /// a time limit lifts a default budget that is spent. Counts go on, and the clock starts anew.
  void resume(const RunOptions& run);

  [[nodiscard]] bool done() const;

  /// The points to evaluate next, valid until `tell`. Asking again gives the same ones; a colony
  /// that is done gives none.
  std::span<const std::span<const double>> ask();

  /// Takes a value for each point asked, in order. `gradients` holds their gradients, one after
  /// another: give them every time or never. Throws OptionError, and changes nothing, if a length
  /// is wrong or gradients are needed and absent.
  void tell(std::span<const double> values, std::span<const double> gradients = {});
  void tell(std::span<const Evaluation> evaluations, std::span<const double> gradients = {});

  /// One point to evaluate, however many others are under way. Unset if the search is done, or if
  /// those under way will spend the budget. `save` and `resume` forget which are under way.
  std::optional<std::vector<double>> ask_one();
  /// Takes the result at a point from `ask` or `ask_one`, in any order, or at any other point. Mark
  /// an earlier search's results as `remembered`, and they cost no budget. `on_generation` may run
  /// after each. Throws OptionError for an illegal point, or if the search needs gradients.
  void tell_one(const std::vector<double>& point, const Evaluation& evaluation);

  /// Asks, evaluates and tells until it is done, as `minimize` does. If the objective throws, the
  /// colony keeps what was evaluated and can go on.
  Result<std::vector<double>> run(const Objective& objective);

  /// The best so far. It may be called at any time.
  [[nodiscard]] Result<std::vector<double>> result() const;
  /// The Pareto front so far, in the order of the first objective. Its points are feasible if
  /// `result` is.
  [[nodiscard]] std::vector<FrontPoint> front() const;
  [[nodiscard]] const Space& space() const;
  /// The options in force.
  [[nodiscard]] const SolverOptions& options() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Compares the objective's gradient at `point` with finite differences, within the bounds. Throws
/// Error naming each variable whose component is wrong, and OptionError for an illegal point.
LASIUS_API void check_gradient(const Objective& objective, const Space& space,
                               const std::vector<double>& point);

}  // namespace lasius
