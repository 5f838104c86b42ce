// A job shop: job_shop FILE SECONDS, in JSPLIB's format. After any comments come the numbers of
// jobs and machines, and then for each job its pairs of a machine and a time.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <lasius/lasius.hpp>
#include <numeric>

namespace {

struct Operation {
  std::size_t machine = 0;
  int time = 0;
};

struct Shop {
  std::size_t machines = 0;
  std::vector<std::vector<Operation>> jobs;

  /// Each step starts a job's next operation as early as it can. The solution has the starts, job
  /// by job.
  lasius::Built<std::vector<int>> operator()(lasius::Ant& ant) const {
    std::vector<int> open(jobs.size());
    std::iota(open.begin(), open.end(), 0);
    std::vector<std::size_t> done(jobs.size());
    std::vector<int> job_ends(jobs.size());
    std::vector<int> machine_ends(machines);
    std::vector<int> starts(jobs.size() * machines);
    for (int position = 0; !open.empty(); ++position) {
      const int job = ant.choose(position, open);
      const auto [machine, time] = jobs[job][done[job]];
      const int start = std::max(job_ends[job], machine_ends[machine]);
      starts[job * machines + done[job]] = start;
      job_ends[job] = machine_ends[machine] = start + time;
      if (++done[job] == machines) std::erase(open, job);
    }
    return {static_cast<double>(std::ranges::max(job_ends)), std::move(starts)};
  }
};

std::istream& operator>>(std::istream& in, Shop& shop) {
  for (std::string comment; in.peek() == '#';) std::getline(in, comment);
  std::size_t jobs = 0;
  in >> jobs >> shop.machines;
  shop.jobs.assign(jobs, std::vector<Operation>(shop.machines));
  for (std::vector<Operation>& job : shop.jobs) {
    for (auto& [machine, time] : job) {
      if (in >> machine >> time && machine >= shop.machines) in.setstate(std::ios::failbit);
    }
  }
  return in;
}

}  // namespace

int main(int argc, char** argv) {
  Shop shop;
  if (argc < 3 || !(std::ifstream(argv[1]) >> shop)) return 2;
  const auto result = lasius::minimize(
      shop, {.states = shop.jobs.size() * shop.machines, .choices = shop.jobs.size()},
      {.run = {.concurrent_calls = true, .time_limit = lasius::Seconds(std::stod(argv[2]))}});
  if (!result.solution) return 1;

  std::cout << result.value << " is the makespan\n";
  auto start = result.solution->begin();
  for (std::size_t job = 0; job < shop.jobs.size(); ++job) {
    std::cout << "job " << job + 1 << ", as machine@start:";
    for (const Operation& operation : shop.jobs[job])
      std::cout << ' ' << operation.machine << '@' << *start++;
    std::cout << '\n';
  }
}
