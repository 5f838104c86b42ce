#pragma once

#include <Eigen/Core>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "continuous/search/ants.hpp"
#include "continuous/search/box.hpp"
#include "continuous/search/local_optimizer.hpp"
#include "lasius/continuous.hpp"
#include "lasius/internal/method_info.hpp"
#include "lasius/notice.hpp"

// All that the rest of the library knows of a method or a local search. Each has a `declare`
// function in its own file, which continuous/method_list.cpp lists.
namespace lasius::detail {

/// Fills in the gradients of solutions that were scored without them. Few ants ever guide another,
/// so a problem that can do this skips most gradients and gets the same search.
template <class Real>
using Differentiate = std::function<void(Batch<Real>)>;

/// Fills the lower triangle of the Gauss-Newton matrix at a point.
using Curvature = std::function<void(std::span<const float> point, Eigen::MatrixXd& matrix)>;

/// What training offers beyond values and gradients. A factory copies what it keeps.
struct TrainingProblem {
  const Box<float>& box;  ///< Its step scales are 1.
  Differentiate<float> differentiate{};
  Curvature curvature{};  ///< Empty unless the loss is a squared error.
};

/// What `minimize` knows of its objective in advance. A factory copies what it keeps.
struct MinimizeProblem {
  const Box<double>& box;
  const SolverOptions& options;
};

/// The factories may assume that `validate` has passed.
struct MethodDeclaration {
  MethodInfo info;
  std::string_view type_name;      ///< The name of the options' struct, for messages.
  std::function<void()> validate;  ///< Throws OptionError for a bad parameter.
  std::function<std::unique_ptr<Ants<double>>(const MinimizeProblem&)> for_minimize;
  std::function<std::unique_ptr<Ants<float>>(const TrainingProblem&)> for_training;
  /// Whether its ants join every generation of `minimize`, whatever their share of the budget.
  bool ants_always = false;
  bool takes_several_objectives = false;
  /// What to tell a user who trains with these parameters and no local search.
  std::vector<Notice> notices_without_local_search{};
  bool has_ants = true;  ///< If false, the method only builds starts for the local search.
};

/// The factories throw OptionError for a bad parameter, or a problem that does not suit. One that
/// is for training only has no `for_minimize`.
struct LocalSearchDeclaration {
  LocalSearchInfo info;
  std::function<std::unique_ptr<LocalOptimizer<double>>(const Box<double>&)> for_minimize{};
  std::function<std::unique_ptr<LocalOptimizer<float>>(const TrainingProblem&)> for_training{};
  /// In place of `for_training`, if it works on batches of rows: gives the checked options.
  std::function<Adam()> for_mini_batches{};
};

}  // namespace lasius::detail
