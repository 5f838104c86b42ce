#include "output/method_comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "report/text_table.hpp"

namespace lasius::cli {
namespace {

/// `errors` has a list for each method.
std::string add_comparison(std::span<const MethodScores> first_table, const std::string& measure,
                           const std::vector<std::vector<double>>& errors, Json& json) {
  if (errors.front().size() < 2) return "";
  const std::vector<Standing> standings = compare(errors);
  Json entry{{"metric", measure}, {"datasets", errors.front().size()}};
  std::vector<TextRow> rows{{"by " + measure, "wins", "mean rank"}};
  for (std::size_t m = 0; m < standings.size(); ++m) {
    const std::string& method = first_table[m].method;
    const Standing& standing = standings[m];
    entry["methods"].push_back({{"method", method},
                                {"wins", standing.wins},
                                {"mean_rank", standing.mean_rank},
                                {"p_values", standing.p_values}});
    rows.front().push_back("p against " + method);
    rows.push_back(
        {method, fmt::format("{:.3g}", standing.wins), fmt::format("{:.2f}", standing.mean_rank)});
    for (std::size_t rival = 0; rival < standings.size(); ++rival) {
      rows.back().push_back(rival == m ? "-" : fmt::format("{:.3g}", standing.p_values[rival]));
    }
  }
  json["comparisons"].push_back(entry);
  return '\n' + align(rows, 1);
}

}  // namespace

std::string add_comparisons(std::span<const MethodScores> results, std::size_t methods,
                            Json& json) {
  const std::size_t complete_tables = results.size() / methods;
  std::string text;
  for (const bool of_classes : {true, false}) {
    const auto example = std::ranges::find(
        results, of_classes, [](const MethodScores& s) { return s.scoring.of_classes; });
    if (methods < 2 || example == results.end()) continue;
    std::vector measures{example->scoring.headline<Statistic>()};
    // A regression's MSE has the target's units, so it cannot be compared across tables.
    if (of_classes) measures.push_back({"mse", "MSE", &Metrics<Statistic>::mse});
    for (const auto& measure : measures) {
      std::vector<std::vector<double>> errors(methods);
      for (std::size_t i = 0; i < complete_tables * methods; ++i) {
        const double value = (results[i].report.*measure.field).mean;
        if (results[i].scoring.of_classes != of_classes || std::isnan(value)) continue;
        errors[i % methods].push_back(measure.more_is_better ? -value : value);
      }
      text += add_comparison(results, measure.key, errors, json);
    }
  }
  return text.empty() ? "" : text + "p is that of Wilcoxon's two-sided signed-rank test.\n";
}

}  // namespace lasius::cli
