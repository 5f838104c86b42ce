#include <map>

#include "core/parallel.hpp"
#include "lasius/system.hpp"
#include "python/binding/binding.hpp"

namespace lasius::python {

/// A message begins with the name of the bad field, which may have another in Python.
void translate_option_error(
    std::exception_ptr thrown) {  // NOLINT(performance-*): pybind11 sets the type
  const std::map<std::string, std::string> python_names{
      {"max_evaluations", "maxfev"}, {"class_weights", "class_weight"}, {"interval", "level"}};
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const OptionError& error) {
    const std::string message = error.what();
    const auto found = python_names.find(message.substr(0, message.find(' ')));
    if (found == python_names.end()) throw;
    throw Error(found->second + message.substr(found->first.size()));
  }
}

void warn_of(const std::vector<Notice>& notices) {
  if (notices.empty()) return;
  const py::object warn = py::module_::import("lasius._reporting").attr("warn");
  for (const Notice& notice : notices) call_python(warn, py::make_tuple(notice.code, notice.text));
}

/// What pickle's protocol 2 does by itself. The older ones would make an object of pybind11's base
/// class, which aborts the process.
py::tuple reduce_native(const py::object& object) {
  const py::type type = py::type::of(object);
  if (!py::hasattr(type, "__setstate__"))
    throw py::type_error(py::str("cannot pickle {}").format(type));
  const py::object make_empty = py::module_::import("copyreg").attr("__newobj__");
  return py::make_tuple(make_empty, py::make_tuple(type), object.attr("__getstate__")());
}

/// For each native class of the module. Those with py::pickle then take every protocol.
void guard_pickling(const py::module_& module) {
  for (const auto& [name, member] : py::dict(module.attr("__dict__"))) {
    if (!py::isinstance<py::type>(member) || PyExceptionClass_Check(member.ptr())) continue;
    member.attr("__reduce__") =
        py::cpp_function(reduce_native, py::name("__reduce__"), py::is_method(member));
  }
}

}  // namespace lasius::python

PYBIND11_MODULE(_core, module) {
  namespace python = lasius::python;
  auto& error = pybind11::register_exception<lasius::Error>(module, "Error", PyExc_ValueError);
  error.doc() = "Bad data, a bad option or a bad file. The message names the cause.";
  pybind11::register_exception_translator(python::translate_option_error);
  module.def("version", [] { return std::string(lasius::version()); });
  module.def("abandon_threads", lasius::detail::abandon_threads);
  python::bind_models(module);
  python::bind_search(module);
  python::bind_problems(module);
  python::bind_walks(module);
  python::guard_pickling(module);
}
