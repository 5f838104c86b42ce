#pragma once

#include <functional>
#include <optional>
#include <string>

#include "options/arguments.hpp"
#include "output/console.hpp"
#include "output/history.hpp"
#include "report/page.hpp"

namespace lasius::cli {

/// --report and --trace.
class ReportFiles {
 public:
  void declare(Arguments& arguments);
  /// For a command that makes no search, and so has no trace.
  void declare_report_alone(Arguments& arguments);

  /// Throws before any work if one cannot be written, or would replace one of `others`.
  void check(const std::vector<std::string>& others) const;

  [[nodiscard]] bool wants_page() const { return report_.has_value(); }

  /// Where a ProgressMonitor should record progress; null if nobody will read it.
  History* history() { return report_ || trace_ ? &history_ : nullptr; }

  /// The best value against time.
  [[nodiscard]] std::string progress_chart(const std::string& value_name) const;

  /// `make_page` is called only if a report is wanted.
  void write(const Console& console, std::uint64_t seed,
             const std::function<Page()>& make_page) const;

 private:
  std::optional<std::string> report_;
  std::optional<std::string> trace_;
  History history_;
};

}  // namespace lasius::cli
