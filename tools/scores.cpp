#include "scores.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "text_table.hpp"

namespace lasius::cli {
namespace {

template <class T>
struct Measure {
  const char* key;
  const char* title;
  T Metrics<T>::*field;
  bool is_share;
};

template <class T>
std::vector<Measure<T>> measures(bool of_classes) {
  using M = Metrics<T>;
  if (of_classes) {
    return {{"accuracy", "accuracy %", &M::accuracy, true},
            {"balanced_accuracy", "balanced %", &M::balanced_accuracy, true},
            {"macro_f1", "macro F1 %", &M::macro_f1, true},
            {"log_loss", "log loss", &M::log_loss, false},
            {"mse", "MSE", &M::mse, false}};
  }
  return {{"rmse", "RMSE", &M::rmse, false},
          {"mae", "MAE", &M::mae, false},
          {"r2", "R²", &M::r2, false},
          {"mse", "MSE", &M::mse, false}};
}

Json to_json(const Metrics<Statistic>& metrics, double Statistic::*part, bool of_classes) {
  Json json;
  for (const auto& measure : measures<Statistic>(of_classes)) {
    json[measure.key] = metrics.*measure.field.*part;
  }
  return json;
}

Json to_json(const Fold& fold, bool of_classes) {
  Json json;
  for (const auto& measure : measures<double>(of_classes)) json[measure.key] = fold.*measure.field;
  json.update({{"train_rows", fold.train_rows},
               {"test_rows", fold.test_rows},
               {"generations", fold.generations},
               {"evaluations", fold.evaluations},
               {"stop_reason", to_string(fold.reason)},
               {"training_seconds", fold.training_time.count()},
               {"prediction_seconds", fold.prediction_time.count()}});
  return json;
}

/// What a fold cost, on average.
struct Effort {
  explicit Effort(const Report& report) {
    const auto folds = static_cast<double>(report.folds.size());
    for (const Fold& fold : report.folds) {
      generations += static_cast<double>(fold.generations) / folds;
      training += fold.training_time / folds;
      prediction += fold.prediction_time / folds;
    }
  }

  double generations = 0;
  Seconds training{};
  Seconds prediction{};
};

std::string cell(const Statistic& statistic, bool is_share, bool with_spread) {
  if (std::isnan(statistic.mean)) return "-";
  const auto number = [&](double value, int digits) {
    return is_share ? fmt::format("{:.1f}", 100 * value) : fmt::format("{:.{}g}", value, digits);
  };
  return number(statistic.mean, 4) + (with_spread ? " ±" + number(statistic.stddev, 2) : "");
}

TextRow row_of(const Scored& scored, const std::string& method, const Metrics<Statistic>& metrics) {
  TextRow row{scored.dataset, method};
  for (const auto& measure : measures<Statistic>(!scored.classes.empty())) {
    row.push_back(cell(metrics.*measure.field, measure.is_share, scored.report.folds.size() > 1));
  }
  return row;
}

std::string table_of(std::span<const Scored> results, bool of_classes) {
  std::vector<TextRow> rows{{"dataset", "method"}};
  for (const auto& measure : measures<double>(of_classes)) rows.front().emplace_back(measure.title);
  rows.front().insert(rows.front().end(), {"generations", "train ms", "predict ms"});
  for (std::size_t i = 0; i < results.size(); ++i) {
    const Scored& scored = results[i];
    if (scored.classes.empty() == of_classes) continue;
    const Effort effort(scored.report);
    TextRow& row = rows.emplace_back(row_of(scored, scored.method, scored.report));
    row.insert(row.end(), {fmt::format("{:.0f}", effort.generations),
                           fmt::format("{:.1f}", 1e3 * effort.training.count()),
                           fmt::format("{:.2f}", 1e3 * effort.prediction.count())});
    if (i + 1 == results.size() || results[i + 1].dataset != scored.dataset) {
      rows.push_back(row_of(scored, "baseline", scored.report.baseline));
    }
  }
  return rows.size() > 1 ? align(rows, 2) : "";
}

}  // namespace

Json to_json(const Scored& scored) {
  const Report& report = scored.report;
  const bool of_classes = !scored.classes.empty();
  const Effort effort(report);
  Json json{{"dataset", scored.dataset}, {"method", scored.method}};
  json.update(to_json(report, &Statistic::mean, of_classes));
  json.update({{"stddev", to_json(report, &Statistic::stddev, of_classes)},
               {"baseline", to_json(report.baseline, &Statistic::mean, of_classes)},
               {"generations", effort.generations},
               {"seconds", report.elapsed.count()},
               {"training_seconds", effort.training.count()},
               {"prediction_seconds", effort.prediction.count()}});
  if (of_classes) json.update({{"classes", scored.classes}, {"confusion", report.confusion}});
  for (const Fold& fold : report.folds) json["folds"].push_back(to_json(fold, of_classes));
  return json;
}

std::string to_text(std::span<const Scored> results) {
  const std::string classes = table_of(results, true);
  const std::string numbers = table_of(results, false);
  return classes + (classes.empty() || numbers.empty() ? "" : "\n") + numbers;
}

}  // namespace lasius::cli
