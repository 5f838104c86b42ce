#include "python/binding/waiting.hpp"

#include <atomic>
#include <chrono>
#include <cmath>
#include <future>
#include <thread>

namespace lasius::python {
namespace {

using namespace std::chrono_literals;

constexpr auto time_between_looks = 50ms;
constexpr auto time_to_wind_up = 500ms;

struct Standing {
  std::atomic<std::size_t> generations = 0;
  std::atomic<double> best_value = NAN;
};

bool ends_within(const std::future<void>& ending, std::chrono::milliseconds time) {
  const Unlocked unlocked;
  return ending.wait_for(time) == std::future_status::ready;
}

}  // namespace

void wait_for(std::function<void(const RunOptions&)> work, RunOptions run,
              const py::object& progress) {
  const std::stop_source stop;
  const auto standing = std::make_shared<Standing>();
  run.cancel = stop.get_token();
  if (!progress.is_none()) {
    run.on_generation = [standing](const Progress& now) {
      ++standing->generations;
      standing->best_value = now.best_value;
      return Next::proceed;
    };
  }
  std::packaged_task<void(const RunOptions&)> task(std::move(work));
  std::future<void> ending = task.get_future();
  std::thread(std::move(task), std::move(run)).detach();

  try {
    for (bool has_ended = false; !has_ended;) {
      has_ended = ends_within(ending, time_between_looks);
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      if (progress.is_none()) continue;
      call_python(progress,
                  py::make_tuple(standing->generations.load(), standing->best_value.load()));
    }
  } catch (const py::error_already_set&) {
    stop.request_stop();
    ends_within(ending, time_to_wind_up);
    throw;
  }
  ending.get();
}

}  // namespace lasius::python
