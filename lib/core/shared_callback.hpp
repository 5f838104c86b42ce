#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <utility>

#include "lasius/run.hpp"

namespace lasius::detail {

/// One on_generation for searches that run side by side. They enter it one at a time, and once it
/// has asked for a stop, all of them stop.
class SharedCallback {
 public:
  using Callback = decltype(RunOptions::on_generation);

  /// `run` must outlive it.
  explicit SharedCallback(const RunOptions& run) : callback_(&run.on_generation) {}

  /// One search's callback, which has `label` complete its progress. Empty if the shared one is.
  Callback labelled(std::function<void(Progress&)> label) {
    if (!*callback_) return {};
    return [this, label = std::move(label)](Progress progress) {
      const std::scoped_lock lock(mutex_);
      label(progress);
      if (!stopped_ && (*callback_)(progress) == Next::stop) stopped_ = true;
      return stopped_ ? Next::stop : Next::proceed;
    };
  }

  [[nodiscard]] bool stopped() const { return stopped_; }

 private:
  const Callback* callback_;
  std::mutex mutex_;
  std::atomic<bool> stopped_ = false;
};

}  // namespace lasius::detail
