#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "lasius/mlp.hpp"
#include "report/text_table.hpp"

// The names and formats of the metrics.
namespace lasius {

template <class T>
struct Measure {
  const char* key;
  const char* title;
  T Metrics<T>::*field;
  bool is_share = false;
  bool more_is_better = is_share;

  [[nodiscard]] std::string format(double value, int digits = 4) const {
    if (std::isnan(value)) return "-";
    const bool is_negligible = more_is_better && std::abs(value) < 5e-5;  // as in a baseline's R²
    return is_share ? fmt::format("{:.1f}", 100 * value)
                    : number_text(is_negligible ? 0 : value, digits);
  }
};

/// Which measures apply, and which of them the training was after.
struct Scoring {
  Scoring(const Dataset& data, const TrainOptions& options)
      : of_classes(data.task() == Task::classification),
        with_costs(!options.costs.empty()),
        metric(options.metric),
        is_after_median(options.loss == Loss::absolute),
        with_deviance(options.loss ? options.loss == Loss::poisson || options.loss == Loss::gamma ||
                                         options.loss == Loss::tweedie
                                   : !options.exposure.empty()),
        quantiles(options.quantiles.size()) {}

  bool of_classes;
  bool with_costs;
  Metric metric;
  bool is_after_median;
  bool with_deviance;
  std::size_t quantiles;

  template <class T>
  [[nodiscard]] std::vector<Measure<T>> measures() const {
    using M = Metrics<T>;
    if (!of_classes) {
      std::vector<Measure<T>> list{{"r2", "R²", &M::r2, false, true},
                                   {"rmse", "RMSE", &M::rmse},
                                   {"mae", "MAE", &M::mae},
                                   {"mse", "MSE", &M::mse}};
      if (with_deviance) list.push_back({"deviance", "deviance", &M::deviance});
      if (quantiles > 0) list.push_back({"pinball", "pinball", &M::pinball});
      if (quantiles > 1) list.push_back({"coverage", "coverage %", &M::coverage, true});
      return list;
    }
    std::vector<Measure<T>> list{
        {"accuracy", "accuracy %", &M::accuracy, true},
        {"balanced_accuracy", "balanced %", &M::balanced_accuracy, true},
        {"macro_f1", "macro F1 %", &M::macro_f1, true},
        {"roc_auc", "ROC AUC", &M::roc_auc, false, true},
        {"average_precision", "avg. precision", &M::average_precision, false, true},
        {"log_loss", "log loss", &M::log_loss},
        {"mse", "MSE", &M::mse}};
    if (with_costs) list.push_back({"cost", "cost", &M::cost});
    return list;
  }

  /// The measure that the training was after, or else the first.
  template <class T>
  [[nodiscard]] Measure<T> headline() const {
    const std::vector<Measure<T>> all = measures<T>();
    if (with_costs) return all.back();
    std::string_view key;
    if (metric == Metric::f1) key = "macro_f1";
    if (metric == Metric::balanced_accuracy) key = "balanced_accuracy";
    if (metric == Metric::roc_auc) key = "roc_auc";
    if (is_after_median) key = "mae";
    if (with_deviance) key = "deviance";
    const auto asked = std::ranges::find(all, key, &Measure<T>::key);
    return asked != all.end() ? *asked : all.front();
  }
};

}  // namespace lasius
