#include "report/score_plots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "report/page.hpp"

namespace lasius {
namespace {

constexpr std::size_t most_curves = 5;
constexpr int small_plot_size = 290;

Series guide_between(Point from, Point to) {
  return {.points = {from, to}, .look = Series::Look::guide};
}

/// `points_of` gives a class's curve.
Chart class_chart(const ScoredClasses& classes, std::span<const std::size_t> shown, Axis x, Axis y,
                  const std::function<std::vector<Point>(const ClassScore&)>& points_of) {
  Chart chart{.x = std::move(x),
              .y = std::move(y),
              .width = small_plot_size,
              .height = small_plot_size,
              .has_legend = false};
  for (const std::size_t c : shown) {
    chart.series.push_back({.points = points_of(classes.scores[c]),
                            .colour = chart.series.size(),
                            .name = classes.labels[c]});
  }
  return chart;
}

std::string roc_plot(const ScoredClasses& classes, std::span<const std::size_t> shown) {
  Chart chart =
      class_chart(classes, shown, {"false positive rate"}, {"recall"}, [](const ClassScore& score) {
        std::vector<Point> points{{0, 0}};
        for (const Cut& cut : score.cuts) points.push_back({cut.false_positive_rate, cut.recall});
        return points;
      });
  chart.series.push_back(guide_between({0, 0}, {1, 1}));
  return figure("ROC curve", draw(chart));
}

std::string precision_plot(const ScoredClasses& classes, std::span<const std::size_t> shown) {
  Chart chart = class_chart(classes, shown, {"recall"}, {"precision"}, [](const ClassScore& score) {
    std::vector<Point> points;
    for (const Cut& cut : score.cuts) {
      if (cut.recall == 0) continue;
      if (points.empty()) points.push_back({0, cut.precision});
      points.push_back({cut.recall, cut.precision});
    }
    return points;
  });
  for (const std::size_t c : shown) {
    const double by_chance = classes.scores[c].cuts.back().precision;
    chart.series.push_back(guide_between({0, by_chance}, {1, by_chance}));
  }
  return figure("Precision-recall curve", draw(chart));
}

std::string calibration_plot(const ScoredClasses& classes, std::span<const std::size_t> shown) {
  double highest = 0;
  Chart chart = class_chart(classes, shown, {"predicted probability"}, {"share of the class"},
                            [&](const ClassScore& score) {
                              std::vector<Point> points;
                              for (const auto& [probability, frequency] : score.calibration) {
                                points.push_back({probability, frequency});
                                highest = std::max({highest, probability, frequency});
                              }
                              return points;
                            });
  for (std::size_t s = 0; s < shown.size(); ++s) {
    chart.series.push_back(
        {.points = chart.series[s].points, .look = Series::Look::dots, .colour = s});
  }
  chart.series.push_back(guide_between({0, 0}, {highest, highest}));
  return figure("Calibration curve", draw(chart));
}

}  // namespace

std::string class_plots(const ScoredClasses& classes) {
  constexpr std::size_t most_rows = 30;
  std::vector<std::size_t> shown =
      classes.positive ? std::vector{*classes.positive} : classes.most_telling(most_curves);
  std::erase_if(shown, [&](std::size_t c) { return classes.scores[c].cuts.empty(); });
  std::string html;
  if (!shown.empty()) {
    html = side_by_side(roc_plot(classes, shown) + precision_plot(classes, shown) +
                            calibration_plot(classes, shown),
                        /*are_wide=*/false);
    std::vector<Series> keys;
    keys.reserve(shown.size());
    for (const std::size_t c : shown)
      keys.push_back({.colour = keys.size(), .name = classes.labels[c]});
    html += legend_of(keys);
    std::string subject = "each class";
    if (classes.scores.size() > most_curves) subject = "the classes with the least F1, each";
    if (shown.size() == 1) subject = fmt::format("'{}'", classes.labels[shown.front()]);
    html +=
        paragraph(fmt::format("The curves are of {} against the rest. The dashed lines are chance, "
                              "and perfect calibration.",
                              subject));
  }
  return html + html_table(classes.rows(most_rows)) + paragraph(classes.caption(most_rows));
}

std::string mistakes_of(const std::vector<std::string>& classes,
                        const std::vector<std::vector<double>>& confusion) {
  constexpr std::size_t most_classes = 40;
  constexpr std::size_t most_mistakes = 20;
  if (classes.size() <= most_classes) return confusion_table(classes, confusion);
  struct Mistake {
    double weight;
    std::size_t actual;
    std::size_t predicted;
  };
  std::vector<Mistake> mistakes;
  for (std::size_t actual = 0; actual < classes.size(); ++actual) {
    for (std::size_t predicted = 0; predicted < classes.size(); ++predicted) {
      const double weight = confusion[actual][predicted];
      if (actual != predicted && weight > 0) mistakes.push_back({weight, actual, predicted});
    }
  }
  if (mistakes.empty()) return paragraph("No row was given a wrong class.");
  std::ranges::stable_sort(mistakes, std::greater{}, &Mistake::weight);
  mistakes.resize(std::min(mistakes.size(), most_mistakes));
  std::vector<TextRow> rows{{"actual", "predicted", "rows"}};
  for (const auto& [weight, actual, predicted] : mistakes) {
    rows.push_back({classes[actual], shortened(classes[predicted], widest_class_name),
                    fmt::format("{:.7g}", weight)});
  }
  return html_table(rows) + paragraph("These are the commonest mistakes.");
}

std::string number_plots(std::span<const Point> answers) {
  constexpr int height = 400;
  if (answers.empty()) return "";
  Series dots{.points = {answers.begin(), answers.end()}, .look = Series::Look::dots};
  Series residuals{.look = Series::Look::dots};
  for (const auto& [actual, predicted] : answers)
    residuals.points.push_back({predicted, actual - predicted});
  const auto [least, most] =
      std::ranges::minmax(answers, {}, [](const Point& point) { return point[0]; });
  const auto [lowest, highest] =
      std::ranges::minmax(answers, {}, [](const Point& point) { return point[1]; });
  const Chart against_actual{
      .x = {"actual"},
      .y = {"predicted"},
      .series = {dots, guide_between({least[0], least[0]}, {most[0], most[0]})},
      .width = half_page_width,
      .height = height};
  const Chart misses{.x = {"predicted"},
                     .y = {"actual - predicted"},
                     .series = {residuals, guide_between({lowest[1], 0}, {highest[1], 0})},
                     .width = half_page_width,
                     .height = height};
  return side_by_side(
      figure("Predicted against actual", draw(against_actual)) + figure("Residuals", draw(misses)),
      /*are_wide=*/true);
}

std::string validation_plot(const ValidationCurve& curve) {
  if (curve.errors.size() < 2) return "";
  const bool by_decay = !curve.decays.empty();
  Series line;
  for (std::size_t k = by_decay ? 0 : 1; k < curve.errors.size(); ++k) {  // epoch 0 is the start
    line.points.push_back({by_decay ? curve.decays[k] : static_cast<double>(k), curve.errors[k]});
  }
  const Point least =
      std::ranges::min(line.points, {}, [](const Point& point) { return point[1]; });
  const Series mark{.points = {least}, .look = Series::Look::marks, .colour = 1};
  const Axis x =
      by_decay ? Axis{"weight decay", curve.decays.back() > 0} : Axis{"epoch of the first network"};
  return draw({.x = x, .y = {"held-out error"}, .series = {line, mark}}) +
         paragraph("The dot marks the least error.");
}

}  // namespace lasius
