// Flow shops, job shops and weighted tardiness. A walk's state is the position in the sequence.
#include <algorithm>
#include <fstream>
#include <numeric>

#include "walks/problem.hpp"

namespace lasius::bench {
namespace {

/// Moves one item, or swaps two.
void shift_or_swap(Numbers& order, detail::Random& random) {
  const auto one = order.begin() + static_cast<long>(random.below(order.size()));
  auto other = order.begin() + static_cast<long>(random.below(order.size() - 1));
  if (other >= one) ++other;
  if (random.uniform() < 0.5) return std::iter_swap(one, other);
  if (one < other) std::rotate(one, one + 1, other + 1);
  if (other < one) std::rotate(other, one, one + 1);
}

/// Each job comes `repeats` times.
WalkProblem sequence_of(std::string name, double best_known, int jobs, int repeats,
                        const std::function<double(const Numbers&)>& cost) {
  Numbers first(static_cast<std::size_t>(jobs) * repeats);
  for (int place = 0; place < jobs * repeats; ++place) first[place] = place % jobs;
  const auto walk = [=](Ant& ant) {
    Numbers order(first.size());
    Numbers open(first.begin(), first.begin() + jobs);
    Numbers left(open.size(), repeats);
    for (int place = 0; place < jobs * repeats; ++place) {
      order[place] = ant.choose(place, open);
      if (--left[order[place]] == 0) open.erase(std::ranges::find(open, order[place]));
    }
    return cost(order);
  };
  return {std::move(name),
          best_known,
          {.states = first.size(), .choices = static_cast<std::size_t>(jobs)},
          walk,
          first,
          shift_or_swap,
          cost};
}

/// By Taillard's generator.
WalkProblem flow_shop(const std::string& name, int jobs, int machines, long seed,
                      double best_known) {
  std::vector<Numbers> times(jobs, Numbers(machines));
  for (int cell = 0; cell < jobs * machines; ++cell) {
    seed = 16'807 * seed % 2'147'483'647;
    times[cell % jobs][cell / jobs] = static_cast<int>(1 + 99 * seed / 2'147'483'647);
  }
  return sequence_of("flow shop " + name, best_known, jobs, 1, [=](const Numbers& order) {
    Numbers ends(machines);
    for (const int job : order) {
      for (int machine = 0, end = 0; machine < machines; ++machine)
        end = ends[machine] = std::max(end, ends[machine]) + times[job][machine];
    }
    return ends.back();
  });
}

WalkProblem job_shop(const std::filesystem::path& data, const std::string& name,
                     double best_known) {
  std::ifstream file(data / "jobshop" / (name + ".txt"));
  for (std::string comment; file.peek() == '#';) std::getline(file, comment);
  int jobs = 0;
  int machines = 0;
  file >> jobs >> machines;
  std::vector<std::vector<std::pair<int, int>>> operations(jobs);
  for (auto& own : operations) {
    own.resize(machines);
    for (auto& [machine, time] : own) file >> machine >> time;
  }
  return sequence_of("job shop " + name, best_known, jobs, machines, [=](const Numbers& order) {
    Numbers done(jobs);
    Numbers job_ends(jobs);
    Numbers machine_ends(machines);
    for (const int job : order) {
      const auto [machine, time] = operations[job][done[job]++];
      job_ends[job] = machine_ends[machine] = std::max(job_ends[job], machine_ends[machine]) + time;
    }
    return std::ranges::max(job_ends);
  });
}

/// Made as Potts and Van Wassenhove make theirs, with due dates in this range of the total time.
WalkProblem tardiness(int jobs, double earliest, double latest) {
  detail::Random random(jobs);
  Numbers times(jobs);
  Numbers weights(jobs);
  Numbers dues(jobs);
  for (int& time : times) time = static_cast<int>(1 + random.below(100));
  for (int& weight : weights) weight = static_cast<int>(1 + random.below(10));
  for (int& due : dues)
    due = static_cast<int>(std::reduce(times.begin(), times.end()) *
                           random.uniform(earliest, latest));
  return sequence_of("tardiness of " + std::to_string(jobs), NAN, jobs, 1,
                     [=](const Numbers& order) {
                       int end = 0;
                       int cost = 0;
                       for (const int job : order)
                         cost += weights[job] * std::max((end += times[job]) - dues[job], 0);
                       return cost;
                     });
}

}  // namespace

std::vector<WalkProblem> sequencing_problems(const std::filesystem::path& data) {
  return {flow_shop("ta051", 50, 20, 1'539'989'115, 3'850),
          flow_shop("ta021", 20, 20, 479'340'445, 2'297),
          job_shop(data, "ft10", 930),
          job_shop(data, "ta01", 1'231),
          tardiness(100, 0.1, 0.7),
          tardiness(150, 0.3, 0.7)};
}

}  // namespace lasius::bench
