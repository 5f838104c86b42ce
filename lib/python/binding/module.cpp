#include "core/parallel.hpp"
#include "lasius/system.hpp"
#include "python/binding/binding.hpp"

namespace lasius::python {

RunOptions run_options_of(const py::dict& options) {
  RunOptions run;
  std::optional<double> seconds;
  read_option(options, "seed", run.seed);
  read_option(options, "threads", run.threads);
  read_option(options, "maxfev", run.max_evaluations);
  read_option(options, "maxiter", run.max_generations);
  read_option(options, "max_generations", run.max_generations);
  read_option(options, "stall", run.stall);
  read_option(options, "stop_at", run.stop_at);
  read_option(options, "time_limit", seconds);
  if (seconds) run.time_limit = Seconds(*seconds);
  return run;
}

void warn_of(const std::vector<Notice>& notices) {
  if (notices.empty()) return;
  const py::object warn = py::module_::import("lasius._reporting").attr("warn");
  for (const Notice& notice : notices) warn(notice.code, notice.text);
}

}  // namespace lasius::python

PYBIND11_MODULE(_core, module) {
  namespace python = lasius::python;
  pybind11::register_exception<lasius::Error>(module, "Error", PyExc_ValueError);
  module.def("version", [] { return std::string(lasius::version()); });
  module.def("abandon_threads", lasius::detail::abandon_threads);
  python::bind_tables(module);
  python::bind_search(module);
  python::bind_problems(module);
}
