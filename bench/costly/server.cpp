// Lets another program be the objective of a default search, over standard input and output.
//   costly-server SEED BUDGET OBJECTIVES NOISY SPEC...
// Each SPEC is as in `lasius minimize --var`. It prints "ask" and a point, and reads the
// objectives. At the end it prints "found" and the result's point, or "found" and the values of
// each point of the front, and then "seconds" and its own CPU time.
#include <fmt/format.h>

#include <cstdio>
#include <ctime>
#include <iostream>
#include <string>
#include <vector>

#include "lasius/continuous.hpp"
#include "options/variable_spec.hpp"

namespace {

void serve(const std::vector<std::string>& words) {
  constexpr std::size_t first_spec = 4;
  const lasius::SolverOptions options{.run = {.seed = std::stoul(words.at(0)),
                                              .threads = 1,
                                              .max_evaluations = std::stoul(words.at(1))},
                                      .noisy = words.at(3) == "1",
                                      .objectives = std::stoul(words.at(2))};
  lasius::Space space;
  for (const std::string& spec : std::span(words).subspan(first_spec)) {
    space.push_back(lasius::cli::read_variable({"SPEC", spec}));
  }
  const auto ask = [&](std::span<const double> point) {
    std::cout << fmt::format("ask {}\n", fmt::join(point, " ")) << std::flush;
    std::vector<double> values(options.objectives);
    for (double& value : values) {
      if (!(std::cin >> value)) throw lasius::Error("the objective gave no number");
    }
    if (values.size() == 1) return lasius::Evaluation{.value = values.front()};
    return lasius::Evaluation{.objectives = values};
  };
  lasius::Colony colony(space, options);
  colony.run(ask);
  for (const auto& [point, values] : colony.front()) {
    std::cout << fmt::format("found {}\n",
                             fmt::join(options.objectives == 1 ? point : values, " "));
  }
  std::cout << "seconds " << static_cast<double>(std::clock()) / CLOCKS_PER_SEC << '\n';
}

}  // namespace

int main(int count, char** arguments) {
  try {
    serve({arguments + 1, arguments + count});
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
