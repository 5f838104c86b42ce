// The list of methods and local searches. To add one, append its options to the variant in
// lasius/continuous.hpp, write its `declare` in a file of its own, and enter it twice below.
#include "continuous/method_list.hpp"

#include <utility>
#include <variant>
#include <vector>

#include "continuous/ants/racing_ants.hpp"
#include "core/checks.hpp"

namespace lasius {

std::vector<Method> all_methods() { return {Hybrid{}, AcoRg{}, AcoR{}, NoAnts{}}; }

std::vector<LocalSearch> all_local_searches() {
  return {Lbfgs{}, Scg{}, LevenbergMarquardt{}, Sqp{}, Adam{}, NoLocalSearch{}};
}

namespace detail {

// The parameters of a declaration point into `options`, and its functions hold copies.
// NOLINTBEGIN(readability-redundant-declaration): a joined build may have seen the definitions
MethodDeclaration declare(Hybrid& options);
MethodDeclaration declare(AcoRg& options);
MethodDeclaration declare(AcoR& options);
MethodDeclaration declare(NoAnts& options);

LocalSearchDeclaration declare(Lbfgs& options);
LocalSearchDeclaration declare(Scg& options);
LocalSearchDeclaration declare(LevenbergMarquardt& options);
LocalSearchDeclaration declare(Adam& options);
LocalSearchDeclaration declare(Sqp& options);
// NOLINTEND(readability-redundant-declaration)
LocalSearchDeclaration declare(NoLocalSearch& /*options*/) { return {.info = {.name = "none"}}; }

namespace {

template <class Variant>
auto declare_chosen(Variant& choice) {
  return std::visit([](auto& options) { return detail::declare(options); }, choice);
}

}  // namespace

MethodDeclaration declaration_of(Method method) {
  MethodDeclaration declaration = declare_chosen(method);
  declaration.info.parameters.clear();  // they point into the copy
  return declaration;
}

LocalSearch local_search_of(const SolverOptions& options) {
  return options.local_search.value_or(declaration_of(options.method).info.usual_local_search);
}

bool has_local_search(const SolverOptions& options) {
  return !std::holds_alternative<NoLocalSearch>(local_search_of(options));
}

bool has_ants(const SolverOptions& options) { return declaration_of(options.method).has_ants; }

std::optional<Adam> mini_batch_options(const SolverOptions& options) {
  LocalSearch choice = local_search_of(options);
  const LocalSearchDeclaration declaration = declare_chosen(choice);
  if (!declaration.for_mini_batches) return std::nullopt;
  return declaration.for_mini_batches();
}

std::unique_ptr<Ants<double>> make_ants(const MinimizeProblem& problem) {
  const SolverOptions& options = problem.options;
  const MethodDeclaration declaration = declaration_of(options.method);
  declaration.validate();
  if (options.objectives > 1 && !declaration.takes_several_objectives) {
    fail<OptionError>("method is {}, which takes only one objective", declaration.type_name);
  }
  std::unique_ptr<Ants<double>> ants = declaration.for_minimize(problem);
  return options.noisy ? racing_ants(std::move(ants)) : std::move(ants);
}

std::unique_ptr<Ants<float>> make_ants(const Method& method, const TrainingProblem& problem) {
  const MethodDeclaration declaration = declaration_of(method);
  declaration.validate();
  return declaration.for_training(problem);
}

std::unique_ptr<LocalOptimizer<double>> make_local_search(const SolverOptions& options,
                                                          const Box<double>& box) {
  if (!has_local_search(options)) return nullptr;
  LocalSearch choice = local_search_of(options);
  const LocalSearchDeclaration declaration = declare_chosen(choice);
  if (!declaration.for_minimize) {
    fail<OptionError>("local_search is {}, which is for training only", declaration.info.name);
  }
  return declaration.for_minimize(box);
}

std::unique_ptr<LocalOptimizer<float>> make_local_search(const SolverOptions& options,
                                                         const TrainingProblem& problem) {
  if (!has_local_search(options)) return nullptr;
  LocalSearch choice = local_search_of(options);
  return declare_chosen(choice).for_training(problem);
}

}  // namespace detail

MethodInfo method_info(Method& method) { return detail::declare_chosen(method).info; }

LocalSearchInfo local_search_info(LocalSearch& search) {
  return detail::declare_chosen(search).info;
}

}  // namespace lasius
