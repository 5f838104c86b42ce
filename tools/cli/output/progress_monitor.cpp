#include "output/progress_monitor.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <utility>

#include "process/interruption.hpp"
#include "report/printable.hpp"

namespace lasius::cli {
namespace {

constexpr Seconds refresh_interval{0.1};

}  // namespace

ProgressMonitor::ProgressMonitor(const Console& console, History* history)
    : history_(history), shows_progress_(console.shows_progress()), stop_(interruption()) {}

ProgressMonitor::~ProgressMonitor() { clear_line(); }

void ProgressMonitor::attach(RunOptions& run, const std::string& label) {
  run.cancel = stop_.get_token();
  if (!shows_progress_ && history_ == nullptr) return;
  const std::size_t first_curve = history_ != nullptr ? history_->size() : 0;
  run.on_generation = [this, label, first_curve](const Progress& progress) {
    if (history_ != nullptr && progress.search == 0) record(label, first_curve, progress);
    if (shows_progress_) show(label, progress);
    return Next::proceed;
  };
}

void ProgressMonitor::record(const std::string& label, std::size_t first_curve,
                             const Progress& progress) {
  // Folds run side by side, so a later one may be the first to report.
  for (std::size_t fold = history_->size() - first_curve; fold <= progress.fold; ++fold) {
    history_->push_back({fold == 0 ? label : fmt::format("{}, fold {}", label, fold + 1)});
  }
  (*history_)[first_curve + progress.fold].add(progress);
}

void ProgressMonitor::show(const std::string& label, const Progress& progress) {
  const auto now = std::chrono::steady_clock::now();
  if (now - last_shown_ < refresh_interval) return;
  last_shown_ = now;
  line_shown_ = true;
  const std::string design =
      progress.design > 0 ? fmt::format("design {}, ", progress.design + 1) : "";
  // Wrapping is turned off around the text, so that a narrow terminal keeps it on one line.
  fmt::print(stderr, "\r\033[?7l{}: {}generation {}, best {:.6g}, {:.1f} s\033[K\033[?7h",
             printable(label), design, progress.generation, progress.best_value,
             progress.elapsed.count());
}

void ProgressMonitor::clear_line() {
  if (std::exchange(line_shown_, false)) static_cast<void>(std::fputs("\r\033[K", stderr));
}

}  // namespace lasius::cli
