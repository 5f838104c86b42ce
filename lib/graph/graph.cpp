#include "lasius/graph.hpp"

#include <utility>

#include "core/checks.hpp"
#include "core/parallel.hpp"
#include "graph/guided_search.hpp"
#include "graph/methods.hpp"
#include "graph/path_search.hpp"

namespace lasius {
namespace detail {
namespace {

/// Each ant builds its solution from nothing.
Result<Path> search_without_guides(const Walk& walk, GraphTrails& trails,
                                   const GraphOptions& options, StopRule& stop) {
  if (!options.checkpoint.empty() || options.dispatch)
    fail<OptionError>("checkpoint and dispatch need guides, which the textbook methods lack");
  const auto construct = [&](std::span<AntTask> batch) {
    const AntTask& only = batch.front();
    AntState ant(&trails);
    ant.walked.decisions.reserve(only.solution->path.capacity());
    ant.walked.path.swap(only.solution->path);
    if (only.first && !options.start.empty()) {
      ant.walk_along(walk, options.start);
    } else {
      ant.walk_freely(walk, only.random);
    }
    const Walked& walked = ant.walked;
    if (walked.replaced || walked.used_random || walked.kept || !walked.feasible)
      ant.walked.path = Origin::path_of(walked);
    *only.solution = static_cast<AntSolution&&>(ant.walked);
  };
  return search_paths({.tables = trails.tables(),
                       .choices = trails.graph.choices,
                       .construct = construct,
                       .concurrent = options.run.concurrent_calls},
                      options.method, stop);
}

}  // namespace
}  // namespace detail

Result<Path> minimize(const Walk& walk, const Graph& graph, const GraphOptions& options) {
  constexpr std::size_t default_generations = 1'000;
  detail::validate(options.method);
  if (options.resume && options.checkpoint.empty()) throw OptionError("resume needs a checkpoint");
  detail::StopRule stop(detail::with_generations(options.run, default_generations));
  detail::GraphTrails trails(graph, options.method);
  const auto search = detail::has_guides(options.method) ? detail::search_with_guides
                                                         : detail::search_without_guides;
  Result<Path> result;
  detail::Workers(options.run.threads).run([&] { result = search(walk, trails, options, stop); });
  return result;
}

std::function<std::string(const std::string& job)> walk_worker(const Walk& walk, const Graph& graph,
                                                               const GraphMethod& method) {
  struct Worker {
    Worker(const Graph& given, GraphMethod rule) : method(std::move(rule)), trails(given, method) {}

    GraphMethod method;
    detail::GraphTrails trails;
  };
  return [walk, worker = std::make_shared<Worker>(graph, method)](const std::string& job) {
    std::string answer;
    detail::Workers(1).run([&] { answer = detail::answer_guide_job(walk, worker->trails, job); });
    return answer;
  };
}

}  // namespace lasius
