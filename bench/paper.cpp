// Abdelbar and Salama's Table III: both methods under 10-fold cross-validation on a folder of
// tables.
#include <array>
#include <map>
#include <set>

#include "peers/literal_colony.hpp"
#include "support/report.hpp"
#include "support/training.hpp"

namespace lasius::bench {
namespace {

namespace fs = std::filesystem;

/// A column of the table: a figure for each data set.
using Figures = std::map<std::string, Samples>;

const std::array<std::pair<const char*, const char*>, 2> methods{{{"R", "acor"}, {"Rg", "acor_g"}}};

/// NaN if paper.csv is absent or lacks the data set.
double published(const fs::path& table, const std::string& column) {
  const fs::path file = table.parent_path() / "paper.csv";
  if (!fs::exists(file)) return NAN;
  const Dataset paper = read_dataset(file, {.task = Task::regression});
  const Column& names = paper.column("dataset");
  for (std::size_t row = 0; row < paper.rows(); ++row) {
    if (names.labels[static_cast<std::size_t>(names.values[row])] == table.stem()) {
      return paper.column(column).values[row];
    }
  }
  return NAN;
}

void run_table(const fs::path& path, Figures& figures) {
  const Dataset data = read_dataset(path);
  for (const auto& [name, key] : methods) {
    const bool guided = std::string(name) == "Rg";
    const Report report =
        cross_validate(data, {.solver = {.method = guided ? Method(AcoRg{}) : Method(AcoR{})}});
    double generations = 0;
    for (const Fold& fold : report.folds) generations += static_cast<double>(fold.generations);
    const auto add = [&, suffix = std::string(" ") + name](const char* figure, double value) {
      figures[figure + suffix].values.push_back(value);
    };
    add("MSE", report.mse.mean);
    add("paper's MSE", published(path, std::string("mse_") + key));
    add("generations", generations / 10);
    add("paper's generations", published(path, std::string("generations_") + key));
    add("accuracy", 100 * report.accuracy.mean);
    add("seconds", report.elapsed.count());
    add("literal seconds",
        generations * LiteralColony(nine_tenths(data), guided).seconds_a_generation(0.1));
  }
}

/// Each measure for both methods, then their means, wins and mean ranks. A tie is half a win.
void print(Sheet& sheet, const std::set<fs::path>& tables, Figures& figures,
           const std::string& title, const std::vector<std::string>& measures) {
  std::vector<std::string> columns{"table"};
  std::vector<Row> rows;
  rows.reserve(tables.size() + 3);
  for (const fs::path& table : tables) rows.push_back({table.stem().string()});
  rows.insert(rows.end(), {{"mean"}, {"wins"}, {"mean rank"}});
  for (const std::string& measure : measures) {
    for (std::size_t m = 0; m < 2; ++m) {
      const Samples& own = figures[columns.emplace_back(measure + ' ' + methods.at(m).first)];
      const Samples& rival = figures[measure + ' ' + methods.at(1 - m).first];
      double wins = 0;
      for (std::size_t t = 0; t < tables.size(); ++t) {
        rows[t].emplace_back(own.values[t]);
        const double lead = (rival.values[t] - own.values[t]) * (measure == "accuracy" ? -1 : 1);
        wins += lead == 0 ? 0.5 : static_cast<double>(lead > 0);
      }
      rows[tables.size()].emplace_back(own.mean());
      rows[tables.size() + 1].emplace_back(wins);
      rows[tables.size() + 2].emplace_back(2 - wins / static_cast<double>(tables.size()));
    }
  }
  sheet.table(title, columns, rows);
}

}  // namespace

void measure(Sheet& sheet) {
  const auto tables = tables_in(sheet.data(fs::exists(sheet.data("uci")) ? "uci" : ""));
  Figures figures;
  for (const fs::path& table : tables) run_table(table, figures);
  print(sheet, tables, figures, "Test error of ACO_R and ACO_Rg",
        {"MSE", "paper's MSE", "accuracy"});
  print(sheet, tables, figures, "Effort", {"generations", "paper's generations", "seconds"});
  const auto total = [&](const std::string& measure) {
    return (figures[measure + " R"].mean() + figures[measure + " Rg"].mean()) *
           static_cast<double>(tables.size());
  };
  sheet.table(
      "The whole paper; the literal time is its cost a generation times the generations run",
      {"seconds", "literal seconds", "ratio"},
      {{total("seconds"), total("literal seconds"), total("literal seconds") / total("seconds")}});
}

}  // namespace lasius::bench
