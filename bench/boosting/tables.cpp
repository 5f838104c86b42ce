// The three efforts beside four boosters with their defaults, on real tables and one thread.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

#include "boosting/boosters.hpp"
#include "boosting/own_runs.hpp"
#include "boosting/real_tables.hpp"
#include "boosting/targets.hpp"

namespace lasius::bench {
namespace {

enum Candidate : std::size_t { own, quick, thorough, catboost, lightgbm, xgboost, hist_boosting };
constexpr std::array candidates{own, quick, thorough, catboost, lightgbm, xgboost, hist_boosting};
constexpr std::array candidate_names{"lasius",   "quick",   "thorough", "CatBoost",
                                     "LightGBM", "XGBoost", "HistGB"};

struct Contest {
  std::string table;
  std::array<Fit, candidates.size()> fits;
  CommandRun command;
};

using Contests = std::vector<Contest>;
using Quantity = double Fit::*;

/// One candidate's figure divided by another's, for each table.
std::vector<double> ratios(const Contests& contests, Quantity quantity, Candidate one,
                           Candidate other) {
  std::vector<double> result;
  for (const Contest& contest : contests)
    result.push_back(contest.fits.at(one).*quantity / contest.fits.at(other).*quantity);
  return result;
}

double mean_ratio(const Contests& contests, Quantity quantity, Candidate one, Candidate other) {
  double sum = 0;
  for (const double ratio : ratios(contests, quantity, one, other)) sum += std::log(ratio);
  return std::exp(sum / static_cast<double>(contests.size()));
}

/// Unlike the mean, it is not moved by a table on which a learner breaks down.
double median_ratio(const Contests& contests, Quantity quantity, Candidate one, Candidate other) {
  const std::vector<double> all = ratios(contests, quantity, one, other);
  return std::isnan(all.front()) ? unmeasured : Samples{all}.median();
}

double wins(const Contests& contests, Candidate one, Candidate other) {
  double count = 0;
  for (const double ratio : ratios(contests, &Fit::loss, one, other)) {
    if (std::isnan(ratio)) return unmeasured;
    if (ratio < 1) ++count;
  }
  return count;
}

/// The columns "table" and one for each candidate, and then `more`.
std::vector<std::string> columns_with(const std::vector<std::string>& more) {
  std::vector<std::string> columns{"table"};
  for (const char* name : candidate_names) columns.emplace_back(name);
  for (const std::string& name : more) columns.push_back(name);
  return columns;
}

/// The cells of those columns, and lasius's figure divided by CatBoost's.
Row contest_row(const Contest& contest, Quantity quantity, int digits) {
  Row row{contest.table};
  for (const Fit& fit : contest.fits) row.push_back(figure(fit.*quantity, digits));
  row.push_back(figure(contest.fits[own].*quantity / contest.fits[catboost].*quantity, 4));
  return row;
}

void show_contests(Sheet& sheet, const Contests& contests) {
  std::vector<Row> losses;
  std::vector<Row> costs;
  for (const Contest& contest : contests) {
    losses.push_back(contest_row(contest, &Fit::loss, loss_digits));
    costs.push_back(contest_row(contest, &Fit::cpu_seconds, 3));
    costs.back().emplace_back(contest.command.cpu_seconds);
    costs.back().emplace_back(contest.command.peak_megabytes);
  }
  sheet.table("Test log loss or RMSE; HistGB target-encodes a column of more than 255 labels",
              columns_with({"lasius / CatBoost"}), losses);
  sheet.table("CPU seconds of fitting a table in memory, and the whole `lasius train` command",
              columns_with({"lasius / CatBoost", "command s", "command peak MB"}), costs);
}

void show_means(Sheet& sheet, const Contests& contests) {
  for (const Candidate peer : {catboost, lightgbm}) {
    std::vector<Row> rows;
    for (const Candidate candidate : candidates) {
      if (candidate == peer) continue;
      rows.push_back({candidate_names.at(candidate),
                      figure(mean_ratio(contests, &Fit::loss, candidate, peer), 4),
                      figure(mean_ratio(contests, &Fit::cpu_seconds, candidate, peer)),
                      figure(median_ratio(contests, &Fit::loss, candidate, peer), 4),
                      figure(median_ratio(contests, &Fit::cpu_seconds, candidate, peer)),
                      figure(wins(contests, candidate, peer))});
    }
    sheet.table(
        fmt::format("Against {}: geometric means and medians of the ratios, and wins out of {}",
                    candidate_names.at(peer), contests.size()),
        {"learner", "loss", "CPU time", "median loss", "median CPU time", "wins"}, rows);
  }
}

void judge(Sheet& sheet, const Contests& contests) {
  const double loss = mean_ratio(contests, &Fit::loss, own, catboost);
  const double time = mean_ratio(contests, &Fit::cpu_seconds, own, catboost);
  const double worst_time = std::ranges::max(ratios(contests, &Fit::cpu_seconds, own, catboost));
  double peak = 0;
  for (const Contest& contest : contests) peak = std::max(peak, contest.command.peak_megabytes);
  const double share_won = wins(contests, own, catboost) / static_cast<double>(contests.size());
  const double worst_loss = std::ranges::max(ratios(contests, &Fit::loss, own, catboost));
  show_targets(sheet, {at_most("loss against CatBoost's, geometric mean", loss, 0.92),
                       at_least("share of the tables better than CatBoost", share_won, 0.9),
                       at_most("loss against CatBoost's, worst table", worst_loss, 1.05),
                       at_most("CPU time against CatBoost's, geometric mean", time, 1.0 / 20),
                       below("CPU time against CatBoost's, worst table", worst_time, 1),
                       at_most("peak MB, worst table", peak, most_megabytes),
                       at_most("quick: loss against LightGBM's",
                               mean_ratio(contests, &Fit::loss, quick, lightgbm), 0.96),
                       at_most("quick: CPU time against LightGBM's",
                               mean_ratio(contests, &Fit::cpu_seconds, quick, lightgbm), 0.6),
                       at_most("thorough: loss against CatBoost's",
                               mean_ratio(contests, &Fit::loss, thorough, catboost), 0.9),
                       at_most("thorough: CPU time against CatBoost's",
                               mean_ratio(contests, &Fit::cpu_seconds, thorough, catboost), 1)});
}

}  // namespace

void measure(Sheet& sheet) {
  const std::vector<RealTable> tables = real_tables(sheet);
  if (tables.empty()) return;
  const std::array peers{Booster(sheet, "catboost"), Booster(sheet, "lightgbm"),
                         Booster(sheet, "xgboost"), Booster(sheet, "sklearn")};
  Contests contests;
  for (const RealTable& table : tables) {
    fmt::print(stderr, "Fitting {}\n", table.name);
    const Split split(table.task, ".csv");
    write_split(table, split);
    const std::array fits{fit_in_memory(split),
                          fit_in_memory(split, {.effort = Effort::quick}),
                          fit_in_memory(split, {.effort = Effort::thorough}, /*seeds=*/1),
                          peers[0].fit(split),
                          peers[1].fit(split),
                          peers[2].fit(split),
                          peers[3].fit(split)};
    contests.push_back({table.name, fits, run_train_command(split)});
  }
  show_contests(sheet, contests);
  show_means(sheet, contests);
  judge(sheet, contests);
}

}  // namespace lasius::bench
