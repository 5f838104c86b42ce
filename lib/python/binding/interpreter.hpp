#pragma once

#include <pybind11/pybind11.h>
#include <unistd.h>

// While Python exits, it ends any other thread that asks for the GIL, by unwinding its stack. That
// aborts the process in a destructor, and elsewhere frees Python's objects without the GIL. So all
// that may ask for the GIL goes through here, where such a thread sleeps until the process ends.
namespace lasius::python {

namespace py = pybind11;

/// `call` uses only Python's C API, which throws nothing, so only the exit can unwind through it.
template <class Call>
[[gnu::noinline]] void sleep_if_exiting(const Call& call) {
  struct Sleeper {
    ~Sleeper() {
      if (has_returned) return;
      while (true) ::pause();
    }
    bool has_returned = false;
  } sleeper;
  call();
  sleeper.has_returned = true;
}

/// Lets go of the GIL while it lives. Use it in place of py::gil_scoped_release.
class Unlocked {
 public:
  Unlocked() = default;
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked() {
    sleep_if_exiting([this] { PyEval_RestoreThread(thread_); });
  }

 private:
  PyThreadState* thread_ = PyEval_SaveThread();
};

/// Calls a function that is written in Python, which lets go of the GIL now and then.
inline py::object call_python(const py::handle& function, const py::tuple& arguments) {
  PyObject* answer = nullptr;
  sleep_if_exiting([&] { answer = PyObject_CallObject(function.ptr(), arguments.ptr()); });
  if (answer == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(answer);
}

}  // namespace lasius::python
