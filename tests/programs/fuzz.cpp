// libFuzzer targets for every parser. LASIUS_FUZZ names one; .ci/fuzz builds and runs them.
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <functional>
#include <map>
#include <numeric>
#include <string>

#include "lasius/internal/methods.hpp"
#include "lasius/internal/options.hpp"
#include "lasius/internal/solve_methods.hpp"
#include "lasius/lasius.hpp"
#include "options/linear_spec.hpp"
#include "options/variable_spec.hpp"
#include "support/six_places.hpp"
#include "tuning/history_table.hpp"
#include "tuning/log_text.hpp"
#include "tuning/placeholders.hpp"
#include "tuning/tuning_checkpoint.hpp"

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
  for (const Model& model : Model::load(path).by_target()) {
    const std::vector<double> row(model.inputs().size());
    static_cast<void>(model.predict(row, {.threads = 1}));
    static_cast<void>(model.predict(row, {.threads = 1, .contributions = row.size() < 6}));
    static_cast<void>(export_c(model));
  }
}

/// A model reads new rows by the notation of its own.
void try_rows(const std::string& path, const std::string& /*text*/) {
  static const Model model = Model::load("tests/data/version3/model-text.json");
  static_cast<void>(model.predict(model.read(path), {.threads = 1}));
}

/// A search replaces its checkpoint, so that must be a real file.
std::filesystem::path copy_to_resume(const std::string& text) {
  auto copy = std::filesystem::temp_directory_path() / ("lasius-fuzz-" + std::to_string(getpid()));
  replace_file(copy, text);
  return copy;
}

void try_walk(const std::string& /*path*/, const std::string& text) {
  minimize(test::order_six, test::six_places,
           {.run = {.threads = 1, .max_generations = 8, .time_limit = Seconds(1)},
            .checkpoint = copy_to_resume(text),
            .resume = true});
}

void try_designs(const std::string& /*path*/, const std::string& text) {
  static const Dataset iris = read_dataset("tests/data/iris.arff");
  train(iris, {.hidden = {3},
               .solver = {.run = {.threads = 1}},
               .validation_folds = 2,
               .networks = 2,
               .designs = 2,
               .checkpoint = copy_to_resume(text),
               .resume = true,
               .learners = {LearnerKind::networks}});
}

/// What `lasius minimize` reads, apart from its colony.
void try_tuning(const std::string& path, const std::string& text) {
  const Space space{Variable::real("x", -1, 1), Variable::categorical("kind", {"a", "b"})};
  cli::fill_placeholders({text}, space, std::vector{0.5, 1.0}, 1);
  const cli::RunOutput output{.equalities = 1};
  static_cast<void>(output.evaluation_of(output.read(text)));
  if (cli::starts_as_log(text)) cli::split_log(text);
  if (text.starts_with('{')) cli::load_notes(copy_to_resume(text));
  std::string name = "lasius";
  std::array arguments{name.data()};
  cli::Console console(arguments);
  cli::read_history_table(path, space, {}, console);
}

/// The first line names an option, and the rest is its value.
void try_option(const std::string& /*path*/, const std::string& text) {
  const std::size_t gap = text.find('\n');
  const Value value{text.substr(0, gap), text.substr(gap + 1)};
  if (value.option == "method") read_method(value);
  if (value.option == "solve") read_solve_method(value);
  if (value.option == "walk") read_walk_method(value);
  TrainOptions training;
  ReadOptions reading;
  for (const Options& options : {options_of(training), options_of(reading)}) {
    for (const Option& option : options) {
      if (option.name == value.option) option.read(value);
    }
  }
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
          {"table", try_table},
          {"model", try_model},
          {"checkpoint", try_checkpoint},
          {"tour", try_tour},
          {"assignment", try_assignment},
          {"variable", try_variable},
          {"linear", try_linear},
          {"rows", try_rows},
          {"walk", try_walk},
          {"designs", try_designs},
          {"tuning", try_tuning},
          {"option", try_option}}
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
