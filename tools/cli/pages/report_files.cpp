#include "pages/report_files.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "lasius/system.hpp"
#include "options/flags.hpp"
#include "output/compressed_file.hpp"
#include "output/csv.hpp"
#include "report/chart.hpp"

namespace lasius::cli {

void ReportFiles::declare_report_alone(Arguments& arguments) {
  arguments.section("Output");
  arguments.option("--report", "FILE.html", report_, "Write a page with plots");
}

void ReportFiles::declare(Arguments& arguments) {
  declare_report_alone(arguments);
  arguments.option("--trace", "FILE.csv", trace_,
                   "Write the best value by generation, evaluations and time");
}

void ReportFiles::check(const std::vector<std::string>& others) const {
  if (report_) check_output(*report_, others);
  if (trace_) check_output(*trace_, others);
  if (trace_ && trace_ == report_) Value{"--trace", *trace_}.reject("another file than the report");
}

std::string ReportFiles::progress_chart(const std::string& value_name) const {
  Chart chart{.x = {"seconds"}, .y = {value_name}};
  std::map<std::string, std::size_t> colours;
  for (const ProgressCurve& curve : history_) {
    const std::string method = curve.label.substr(0, curve.label.find(", "));
    Series& series = chart.series.emplace_back(
        Series{.colour = colours.emplace(method, colours.size()).first->second, .name = method});
    // A best value holds until the next.
    for (const Progress& point : curve.points) {
      if (!series.points.empty())
        series.points.push_back({point.elapsed.count(), series.points.back()[1]});
      series.points.push_back({point.elapsed.count(), point.best_value});
    }
  }
  chart.y.logarithmic = spans_decades(chart.series);
  return draw(chart);
}

void ReportFiles::write(const Console& console, std::uint64_t seed,
                        const std::function<Page()>& make_page) const {
  if (report_) replace_file(*report_, make_page().finish(console.command_line(), seed));
  if (!trace_) return;
  std::string text = "generation,evaluations,seconds,best,search\n";
  for (const ProgressCurve& curve : history_) {
    for (const Progress& point : curve.points) {
      text += fmt::format("{},{},{:.6f},{},{}\n", point.generation, point.evaluations,
                          point.elapsed.count(), point.best_value, csv_cell(curve.label));
    }
  }
  replace_text(*trace_, text);
}

}  // namespace lasius::cli
