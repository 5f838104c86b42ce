#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <variant>
#include <vector>

#include "lasius/error.hpp"
#include "lasius/run.hpp"
#include "lasius/space.hpp"

// Minimising a function of numbers. docs/algorithms.md has the equations.
namespace lasius {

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
  std::size_t archive_size = 90;  ///< As in AcoR, like the next three.
  std::size_t ants = 5;
  double locality = 0.05;
  double spread = 0.68;
  double plain_share = 0.05;  ///< rho: the chance that a dimension ignores the gradient.
  /// A guided step's deviation is at least this times |x|. That keeps a search moving, and keeps it
  /// from converging finely.
  double step_floor = 0.05;
};

using Method = std::variant<AcoR, AcoRg>;

struct SolverOptions {
  Method method{};
  /// With no limit on evaluations, generations or time, the budget is 10,000 evaluations a
  /// variable.
  RunOptions run{};
};

/// Returns the value at a point, or NaN where it cannot be evaluated.
using Objective = std::function<double(std::span<const double> x)>;

/// Also fills `gradient`, which is empty when only the value is wanted.
using GradientObjective =
    std::function<double(std::span<const double> x, std::span<double> gradient)>;

/// Searches `space` for the least value. The objective sees legal, finite points only. Throws
/// OptionError before any evaluation if an option is bad or the method needs a gradient that it
/// lacks. What the objective throws reaches the caller.
LASIUS_API Result<std::vector<double>> minimize(const Objective& objective, const Space& space,
                                                const SolverOptions& options = {});
LASIUS_API Result<std::vector<double>> minimize(const GradientObjective& objective,
                                                const Space& space,
                                                const SolverOptions& options = {});

/// The loop of `minimize`, for callers who evaluate the points themselves: while not `done`, `ask`
/// and `tell`. One thread at a time may use a colony.
class LASIUS_API Colony {
 public:
  /// Throws OptionError as `minimize` does. The time limit counts from here.
  explicit Colony(const Space& space, const SolverOptions& options = {});
  Colony(Colony&& other) noexcept;
  Colony& operator=(Colony&& other) noexcept;
  ~Colony();

  [[nodiscard]] bool done() const;

  /// The points to evaluate next, valid until `tell`. Asking again gives the same ones; a colony
  /// that is done gives none.
  std::span<const std::span<const double>> ask();

  /// Takes a value for each point asked, in order. `gradients` holds their gradients, one after
  /// another. Throws OptionError, and changes nothing, if a length is wrong or the method needs
  /// gradients and gets none.
  void tell(std::span<const double> values, std::span<const double> gradients = {});

  /// The best so far. It may be called at any time.
  [[nodiscard]] Result<std::vector<double>> result() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lasius
