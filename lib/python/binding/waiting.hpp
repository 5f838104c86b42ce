#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "python/binding/binding.hpp"

// Long work runs on a thread of its own, while its caller lets go of the GIL and listens for
// Ctrl-C.
namespace lasius::python {

/// Gives `work` these options, with a way to cancel it. `progress` is None, or is called now and
/// then with the generations so far and the best value. Work that cannot be cancelled is left to
/// end by itself, so it must own what it uses, and none of that may be Python's.
void wait_for(std::function<void(const RunOptions&)> work, RunOptions run,
              const py::object& progress);

/// The same for work that has a result.
template <class Work>
auto result_of(Work work, RunOptions run = {}, const py::object& progress = py::none()) {
  using Answer = decltype(work(run));
  const auto answer = std::make_shared<std::optional<Answer>>();
  wait_for(
      [answer, own = std::move(work)](const RunOptions& options) { answer->emplace(own(options)); },
      std::move(run), progress);
  return Answer(std::move(**answer));
}

}  // namespace lasius::python
