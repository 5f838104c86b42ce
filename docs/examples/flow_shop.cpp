// A permutation flow shop: flow_shop FILE SECONDS. The file has the numbers of jobs and machines,
// and then for each job its time on each machine.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <lasius/lasius.hpp>
#include <numeric>

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  std::ifstream file(argv[1]);
  std::size_t jobs = 0;
  std::size_t machines = 0;
  file >> jobs >> machines;
  std::vector times(jobs, std::vector<int>(machines));
  for (std::vector<int>& of_job : times) {
    for (int& time : of_job) file >> time;
  }
  if (!file || jobs == 0 || machines == 0) return 2;

  // The state is the position in the order.
  const auto schedule = [&](lasius::Ant& ant) {
    std::vector<int> waiting(jobs);
    std::iota(waiting.begin(), waiting.end(), 0);
    std::vector<int> ends(machines);
    for (int position = 0; !waiting.empty(); ++position) {
      const int job = ant.choose(position, waiting);
      waiting.erase(std::ranges::find(waiting, job));
      int end = 0;
      for (std::size_t machine = 0; machine < machines; ++machine)
        end = ends[machine] = std::max(end, ends[machine]) + times[job][machine];
    }
    return ends.back();
  };
  const auto result = lasius::minimize(
      schedule, {.states = jobs, .choices = jobs},
      {.run = {.concurrent_calls = true, .time_limit = lasius::Seconds(std::stod(argv[2]))}});

  std::cout << result.value << " is the makespan of the order";
  for (const lasius::Step& step : result.best) std::cout << ' ' << step.choice + 1;
  std::cout << '\n';
}
