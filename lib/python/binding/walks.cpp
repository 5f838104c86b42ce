// A user's walk. It runs on the caller's thread, which keeps the GIL.
#include <pybind11/stl/filesystem.h>

#include "lasius/internal/solve_methods.hpp"
#include "python/binding/options.hpp"

namespace lasius::python {
namespace {

using Steps = std::vector<std::pair<int, int>>;

Path path_of(const Steps& steps) {
  Path path;
  for (const auto& [state, choice] : steps) path.push_back({state, choice});
  return path;
}

Steps steps_of(const Path& path) {
  Steps steps;
  for (const auto& [state, choice] : path) steps.emplace_back(state, choice);
  return steps;
}

/// Python may keep it past its walk.
struct LentAnt {
  [[nodiscard]] Ant& get() const {
    if (ant == nullptr) throw Error("an ant can be used only during its walk");
    return *ant;
  }

  Ant* ant = nullptr;
};

/// Quickly for a list of ints, which every step has.
std::vector<int> whole_numbers(const py::handle& given) {
  std::vector<int> numbers;
  numbers.reserve(py::len_hint(given));
  for (const py::handle item : given) {
    // Python's False and True may be the two choices. NumPy's are no integers.
    if ((numbers.size() == 2 || !PyLong_Check(item.ptr())) &&
        std::string_view(Py_TYPE(item.ptr())->tp_name).find("bool") != std::string_view::npos)
      throw OptionError("an ant needs the numbers of the choices, not a mask of True and False");
    const long number = PyLong_AsLong(item.ptr());
    if (number == -1 && PyErr_Occurred() != nullptr) throw py::error_already_set();
    if (!std::in_range<int>(number))
      throw OptionError(std::to_string(number) + " is outside the graph");
    numbers.push_back(static_cast<int>(number));
  }
  return numbers;
}

template <bool BySum>
int choose(const LentAnt& lent, const py::handle& state, const py::handle& allowed,
           const std::optional<std::vector<double>>& heuristic) {
  const bool is_one = PyLong_Check(state.ptr()) || !py::isinstance<py::iterable>(state);
  const std::vector<int> states = whole_numbers(is_one ? py::make_tuple(state) : state);
  const std::vector<int> choices = whole_numbers(allowed);
  const auto looks = heuristic ? std::span(*heuristic) : std::span<const double>();
  return BySum ? lent.get().choose_by_sum(states, choices, looks)
               : lent.get().choose(states, choices, looks);
}

/// `walk` returns a cost, or a cost and a solution.
Built<py::object> call_walk(const py::function& walk, Ant& ant) {
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  const auto lent = std::make_shared<LentAnt>(LentAnt{&ant});
  const std::unique_ptr<LentAnt, void (*)(LentAnt*)> loan(lent.get(),
                                                          [](LentAnt* own) { own->ant = nullptr; });
  const py::object answer = call_python(walk, py::make_tuple(lent));
  if (answer.is_none()) return {NAN, answer};
  const bool is_pair = py::isinstance<py::tuple>(answer) && py::len(answer) == 2;
  const py::object cost = is_pair ? answer[py::int_(0)] : answer;
  if (PyNumber_Check(cost.ptr()) == 0)
    throw Error("a walk must return its cost, or a tuple of its cost and its solution");
  return {py::float_(cost), is_pair ? py::object(answer[py::int_(1)]) : py::none()};
}

Graph graph_of(const py::buffer& heuristic, const py::dict& given) {
  Graph graph{.heuristic = items_of<double>(heuristic)};
  read_option(given, "states", graph.states);
  read_option(given, "choices", graph.choices);
  read_option(given, "symmetric", graph.symmetric);
  read_option(given, "candidates", graph.candidates);
  read_option(given, "dead_end_penalty", graph.dead_end_penalty);
  if (const auto trails = value_of(given, "trails")) {
    graph.trails = trails->choose<Trails>({{"connections", Trails::connections},
                                           {"components", Trails::components},
                                           {"both", Trails::both}});
  }
  return graph;
}

/// `origin` is the path of the result that `start` came from, if there is one.
py::dict minimize_walk(const py::function& walk, const py::buffer& heuristic, const Steps& start,
                       const std::optional<Path>& origin, const py::dict& given,
                       const py::object& progress) {
  GraphOptions options{.run = run_options_of(given), .start = path_of(start)};
  if (origin && *origin == options.start) options.start = *origin;
  options.run.threads = 1;
  if (const auto method = value_of(given, "method")) options.method = read_walk_method(*method);
  if (const auto path = value_of(given, "checkpoint")) options.checkpoint = path->text;
  read_option(given, "resume", options.resume);
  if (!progress.is_none()) {
    options.run.on_generation = [&](const Progress& now) {
      call_python(progress, py::make_tuple(now.generation, now.best_value));
      return Next::proceed;
    };
  }
  const auto result =
      minimize([&](Ant& ant) { return call_walk(walk, ant); }, graph_of(heuristic, given), options);
  py::dict found = describe(result, steps_of(result.best));
  found["origin"] = result.best;
  found["solution"] = result.solution.value_or(py::none());
  return found;
}

}  // namespace

void bind_walks(py::module_& module) {
  using namespace py::literals;
  const py::class_<Path> opaque(module, "Origin");
  py::class_<LentAnt, std::shared_ptr<LentAnt>>(module, "Ant",
                                                "One ant of minimize_walk, during its walk.")
      .def("choose", choose<false>, "state"_a, "allowed"_a, "heuristic"_a = py::none(),
           "Draws one of the allowed choices, and records a step from the state, or from each of a "
           "list.\n"
           "The heuristic says how good each of them looks.")
      .def("choose_by_sum", choose<true>, "states"_a, "allowed"_a, "heuristic"_a = py::none(),
           "Draws by the trails of all these states, but records a step from the last alone.")
      .def(
          "choose_start",
          [](const LentAnt& lent, const py::handle& allowed) {
            return lent.get().choose_start(whole_numbers(allowed));
          },
          "allowed"_a, "Draws with equal chances, and records a step from the state -1.")
      .def(
          "random",
          [](const LentAnt& lent, std::int64_t count) {
            if (count < 1) throw OptionError("random needs a count of at least 1");
            return lent.get().random(static_cast<std::size_t>(count));
          },
          "count"_a, "A number below the count, which is no step.")
      .def(
          "inherit", [](const LentAnt& lent) { return steps_of(lent.get().inherit()); },
          "The guide's steps without a few, which the walk must put back before it calls replace.")
      .def(
          "replace",
          [](const LentAnt& lent, const Steps& steps) { lent.get().replace(path_of(steps)); },
          "steps"_a, "Puts these pairs of a state and a choice in place of the steps so far.")
      .def(
          "path", [](const LentAnt& lent) { return steps_of(lent.get().path()); },
          "The steps so far.")
      .def(
          "dead_end", [](const LentAnt& lent) { lent.get().dead_end(); },
          "Says that the walk cannot keep a constraint.");
  module.def("minimize_walk", minimize_walk);
}

}  // namespace lasius::python
