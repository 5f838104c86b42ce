// libFuzzer targets for every parser. LASIUS_FUZZ names one; .ci/fuzz builds and runs them.
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <functional>
#include <map>
#include <numeric>
#include <string>

#include "lasius/lasius.hpp"
#include "options/linear_spec.hpp"
#include "options/variable_spec.hpp"

namespace {

using namespace lasius;

/// What was read is also used, since a parser may let through what the rest cannot bear.
RunOptions briefly() { return {.threads = 1, .max_evaluations = 3}; }

void try_table(const std::string& path, const std::string& /*text*/) {
  try {
    mine(read_baskets(path), {.min_count = 2, .max_length = 2, .threads = 1});
  } catch (const Error&) {
    // It may still be a table.
  }
  const Dataset data = read_dataset(path);
  if (data.inputs() > 50) return;
  static_cast<void>(
      train(data, {.hidden = {1}, .solver = {.run = briefly()}, .decay = {1}, .networks = 1})
          .model.predict(data));
}

void try_model(const std::string& path, const std::string& /*text*/) {
  const Model model = Model::load(path);
  static_cast<void>(model.predict(std::vector<double>(model.inputs().size())));
  static_cast<void>(export_c(model));
}

void try_checkpoint(const std::string& path, const std::string& /*text*/) {
  Colony colony = Colony::load(path, {.threads = 1});
  colony.resume({.threads = 1, .max_evaluations = colony.result().evaluations + 60});
  colony.run(
      [](std::span<const double> x, std::span<double>) { return std::reduce(x.begin(), x.end()); });
}

void try_tour(const std::string& path, const std::string& /*text*/) {
  const auto instance = read_instance(path);
  if (const auto* tsp = std::get_if<Tsp>(&instance)) {
    minimize(*tsp, {.run = briefly()});
    minimize(*tsp, {.method = GraphMethod{}, .run = briefly()});
  }
}

void try_assignment(const std::string& path, const std::string& /*text*/) {
  minimize(read_qaplib(path), {.run = briefly()});
}

void try_variable(const std::string& /*path*/, const std::string& text) {
  const std::size_t gap = text.find('\n');
  const Space space{cli::read_variable({"--var", text.substr(0, gap)})};
  SolverOptions options{.run = briefly()};
  if (gap != std::string::npos)
    options.start = {cli::read_point({"--start", text.substr(gap + 1)}, space)};
  minimize(
      [&](std::span<const double> x) {
        return static_cast<double>(cli::value_text(space[0], x[0]).size());
      },
      space, options);
}

void try_linear(const std::string& /*path*/, const std::string& text) {
  const Space space{Variable::real("x", -1, 1), Variable::log("y", 0.1, 9),
                    Variable::integer("n", 0, 9), Variable::ordered("k", {1, 2, 5})};
  minimize([](std::span<const double> x) { return std::reduce(x.begin(), x.end()); }, space,
           {.run = {.threads = 1, .max_evaluations = 30},
            .linear_constraints = cli::read_linear_constraints({"--linear", text}, space)});
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const auto target =
      std::map<std::string, std::function<void(const std::string&, const std::string&)>>{
          {"table", try_table},  {"model", try_model},           {"checkpoint", try_checkpoint},
          {"tour", try_tour},    {"assignment", try_assignment}, {"variable", try_variable},
          {"linear", try_linear}}
          .at(std::getenv("LASIUS_FUZZ"));
  static const int file = ::memfd_create("input", 0);
  if (::ftruncate(file, 0) != 0 || ::pwrite(file, bytes, size, 0) < 0) std::abort();
  try {
    target("/proc/self/fd/" + std::to_string(file), {bytes, bytes + size});
  } catch (const Error&) {
    return 0;  // a refusal is a right answer
  }
  return 0;
}
