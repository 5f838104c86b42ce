#include <algorithm>
#include <map>
#include <optional>

#include "continuous/objective_calls.hpp"
#include "core/bytes.hpp"
#include "lasius/mpi.hpp"

namespace lasius::mpi {
namespace {

using detail::Packer;
using detail::Unpacker;
using Found = Result<std::vector<double>>;

template <class Carrier>
void carry(Carrier&& carrier, Evaluation& found, std::vector<double>& gradient) {
  carrier(found.value, found.at_most_zero, found.equal_zero, found.remembered, found.objectives,
          found.residuals, gradient);
}

std::string job_of(std::span<const double> point) {
  Packer job;
  job(std::vector(point.begin(), point.end()));
  return job.bytes;
}

std::string evaluate(const detail::ObjectiveCalls& calls, const std::string& job) {
  std::vector<double> point;
  Unpacker{job}(point);
  std::vector<double> gradient(calls.has_gradient() ? point.size() : 0);
  Evaluation found;
  if (const std::span<const double> only(point); calls.takes_batches()) {
    calls.at_points({&only, 1}, {&found, 1});
  } else {
    found = calls.at_point(point, gradient);
  }
  Packer answer;
  carry(answer, found, gradient);
  return answer.bytes;
}

/// MPI_THREAD_SINGLE, which MPI_Init gives, allows the process no second thread.
template <class Options>
Options within_thread_level(Options options) {
  int level = MPI_THREAD_SINGLE;
  MPI_Query_thread(&level);
  if (level == MPI_THREAD_SINGLE) options.run.threads = 1;
  return options;
}

Found lead_search(Colony& colony, const Dispatch& dispatch) {
  while (!colony.done()) {
    std::vector<std::string> jobs;
    for (const std::span<const double> point : colony.ask()) jobs.push_back(job_of(point));
    std::vector<Evaluation> found(jobs.size());
    std::vector<double> gradients;
    dispatch(in_turn(jobs), [&](std::size_t i, const std::string& answer) {
      std::vector<double> gradient;
      carry(Unpacker{answer}, found[i], gradient);
      gradients.resize(jobs.size() * gradient.size());
      std::ranges::copy(gradient, gradients.data() + i * gradient.size());
      return Next::proceed;
    });
    colony.tell(found, gradients);
  }
  return colony.result();
}

Found lead_asynchronously(Colony& colony, const Dispatch& dispatch) {
  std::map<std::size_t, std::vector<double>> under_way;
  std::size_t jobs = 0;
  const auto next = [&]() -> std::optional<std::string> {
    const std::optional<std::vector<double>> point = colony.ask_one();
    if (!point) return std::nullopt;
    under_way[jobs++] = *point;
    return job_of(*point);
  };
  dispatch(next, [&](std::size_t job, const std::string& answer) {
    Evaluation found;
    std::vector<double> unused_gradient;
    carry(Unpacker{answer}, found, unused_gradient);
    colony.tell_one(under_way.extract(job).mapped(), found);
    return Next::proceed;
  });
  return colony.result();
}

/// Gives the other ranks the result of rank 0, with its solution as `best`.
template <class Solution, class Item>
void broadcast(MPI_Comm ranks, Result<Solution>& result, std::vector<Item>& best) {
  const auto transfer = [&](auto&& packer) {
    packer(best, result.value, result.feasible, result.reason, result.generations,
           result.evaluations, result.failed_evaluations, result.elapsed, result.standard_error,
           result.standard_errors);
  };
  Packer packed;
  transfer(packed);
  int size = static_cast<int>(packed.bytes.size());
  MPI_Bcast(&size, 1, MPI_INT, 0, ranks);
  packed.bytes.resize(static_cast<std::size_t>(size));
  MPI_Bcast(packed.bytes.data(), size, MPI_BYTE, 0, ranks);
  transfer(Unpacker(packed.bytes));
}

Found search(MPI_Comm ranks, const Objective& objective, const std::function<Colony&()>& colony) {
  Found result;
  const auto lead = [&](const Dispatch& dispatch) {
    Colony& own = colony();
    result = own.options().asynchronous ? lead_asynchronously(own, dispatch)
                                        : lead_search(own, dispatch);
  };
  share_work(ranks, lead, [&](const std::string& job) { return evaluate({objective}, job); });
  broadcast(ranks, result, result.best);
  return result;
}

}  // namespace

Found minimize(MPI_Comm ranks, const Objective& objective, const Space& space,
               const SolverOptions& options) {
  std::optional<Colony> colony;
  return search(ranks, objective,
                [&]() -> Colony& { return colony.emplace(space, within_thread_level(options)); });
}

Found run(MPI_Comm ranks, Colony* colony, const Objective& objective) {
  return search(ranks, objective, [&]() -> Colony& {
    if (colony == nullptr) throw OptionError("rank 0 needs a colony");
    return *colony;
  });
}

Result<Path> minimize_walk(MPI_Comm ranks, const Walk& walk, const Graph& graph,
                           const GraphOptions& options) {
  Result<Path> result;
  const auto lead = [&](const Dispatch& dispatch) {
    int size = 0;
    MPI_Comm_size(ranks, &size);
    GraphOptions own = within_thread_level(options);
    own.method.guides = own.method.guides.value_or(std::max(size - 1, 1));
    own.dispatch = dispatch;
    result = lasius::minimize(walk, graph, own);
  };
  std::function<std::string(const std::string&)> worker;
  share_work(ranks, lead, [&](const std::string& job) {
    if (!worker) worker = walk_worker(walk, graph, options.method);
    return worker(job);
  });
  broadcast(ranks, result, result.best);
  return result;
}

}  // namespace lasius::mpi
