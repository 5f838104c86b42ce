// The rows in a window at an input's end are predicted as if they lay further in. Their targets
// then show the rise to the end, with all else equal.
#include "learners/adjustment/outer_slope.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/line_fit.hpp"
#include "data/calendar.hpp"
#include "data/word_lists.hpp"

namespace lasius::detail {
namespace {

struct OuterSlope {
  double outer = 0;  ///< The slope from the predictions further in to the outer rows' targets.
  double error = 0;  ///< The standard error of `outer`.
  double inner = 0;  ///< The slope of the predictions, one window further in.
  /// The regression of each row's inner slope on its prediction: large values often grow faster.
  StraightLine by_answer{};

  /// Whether the inner rows have foretold the outer ones, and the curve is not levelling off.
  [[nodiscard]] bool is_kept_up() const {
    constexpr double least_ratio = 0.65;
    return outer / inner > least_ratio;
  }
};

/// The standard errors by which a slope must differ to count.
constexpr double significance = 4;

struct MeanRise {
  double mean;
  double error;
};

class InputEnd {
 public:
  InputEnd(const Runner& model, const Outputs& outputs, const Dataset& data,
           const InputCells& cells, std::size_t input, Rows rows, double given)
      : model_(model),
        outputs_(outputs),
        data_(data),
        cells_(cells),
        input_(input),
        rows_(rows),
        given_(given),
        edge_(number_of(rows.front())),
        range_(std::abs(edge_ - number_of(rows.back()))),
        side_(edge_ > number_of(rows.back()) ? 1 : -1),
        is_whole_(std::ranges::all_of(
            rows, [&](std::size_t row) { return number_of(row) == std::floor(number_of(row)); })) {}

  /// Narrower windows show whether the slope lasts to the very end, as long as their rows can tell.
  [[nodiscard]] std::optional<OuterTrend> trend() const {
    constexpr double widest_window = 0.25;  // as a share of the range
    constexpr int halvings = 3;

    constexpr double steepest_ratio = 4;  // beyond it, the end is a step
    constexpr double least_doubt = 0.05;  // as a share of the slope
    std::optional<OuterSlope> found = slope_within(widest_window);
    if (!found) found = slope_within(2 * widest_window);
    if (!found || !std::isfinite(ranges_of_reach * range_)) return std::nullopt;

    OuterSlope slope = *found;
    double last_ratio = slope.outer / slope.inner;
    bool goes_on = std::abs(slope.outer) > significance * slope.error && slope.is_kept_up();
    const bool is_settled =
        std::max(std::abs(slope.outer), std::abs(slope.inner)) > significance * slope.error;
    for (int halving = 1; goes_on && halving <= halvings; ++halving) {
      const std::optional<OuterSlope> finer = slope_within(std::ldexp(widest_window, -halving));
      if (!finer || significance * finer->error > std::abs(slope.outer)) break;
      last_ratio = finer->outer / finer->inner;
      const double noise = 2 * std::max(finer->error, least_doubt * std::abs(slope.outer));
      if (std::abs(finer->outer - slope.outer) < noise) continue;
      goes_on = finer->outer / slope.outer > 0 && finer->is_kept_up();
      slope = *finer;
    }
    goes_on = goes_on && std::abs(last_ratio) < steepest_ratio;
    const double share_in_doubt =
        goes_on ? least_doubt + std::min(std::abs(1 - 1 / last_ratio), 1.0) : 1;
    // The line rests on all rows, so only clear evidence overrules it.
    const bool keeps_line =
        given_ != 0 && std::abs(slope.outer - given_) <= significance * slope.error;
    const double total = keeps_line ? given_ : (goes_on ? slope.outer : 0);
    const double doubted = keeps_line
                               ? std::hypot(slope.outer - given_, least_doubt * given_)
                               : share_in_doubt * std::max(std::abs(slope.outer), std::abs(given_));
    Trend trend{.input = input_,
                .start = edge_,
                .side = side_,
                .reach = ranges_of_reach * range_,
                .slope = total - given_,
                .doubt = std::hypot(doubted, slope.error)};
    if (total != 0) let_rows_differ(found->by_answer, trend);
    return OuterTrend{trend, is_settled};
  }

 private:
  /// Where the rows' slopes differ much, the trend follows their answers as far as those tell.
  void let_rows_differ(const StraightLine& by_answer, Trend& trend) const {
    constexpr double least_spread = 0.3;  // beside the slope
    constexpr double least_correlation = 0.7;
    const bool is_share = outputs_.is_logarithmic();
    if (is_share || !(by_answer.deviation > least_spread * std::abs(trend.slope + given_))) return;
    const bool tells = std::abs(by_answer.correlation) > least_correlation;
    const double explained = tells ? std::min(std::pow(by_answer.correlation, 2), 1.0) : 0;
    trend.doubt = std::hypot(trend.doubt, by_answer.deviation * std::sqrt(1 - explained));
    if (!tells) return;
    trend.growth = by_answer.slope;
    trend.level = by_answer.centre;
  }

  [[nodiscard]] double number_of(std::size_t row) const { return cells_.at(input_, row); }

  /// Times are compared at one place in their cycles.
  [[nodiscard]] double lag_for(double width) const {
    constexpr double week = 7 * seconds_in_day;
    constexpr double year = 52 * week;
    double unit = width;
    for (const double cycle : {seconds_in_day, week, year}) {
      if (cells_.inputs()[input_].is_time() && range_ >= 2 * cycle) unit = cycle;
    }
    return std::max(std::floor(width / unit), 1.0) * unit;
  }

  [[nodiscard]] std::vector<std::size_t> rows_within(double width) const {
    constexpr std::size_t most_rows = 128;
    const auto is_within = [&](std::size_t row) {
      return std::abs(edge_ - number_of(row)) < width;
    };
    const auto count =
        static_cast<std::size_t>(std::ranges::partition_point(rows_, is_within) - rows_.begin());
    std::vector<std::size_t> sample;
    for (std::size_t i = 0; i < count; i += ceil_div(count, most_rows)) sample.push_back(rows_[i]);
    return sample;
  }

  /// The model's answers if the rows lay further in by this much.
  [[nodiscard]] std::vector<double> answers_for(Rows rows, double inward) const {
    const std::size_t columns = user_inputs(cells_.inputs()).size();
    std::vector<double> moved;
    for (const std::size_t row : rows) {
      for (std::size_t input = 0; input < columns; ++input)
        moved.push_back(cells_.user_cell(input, row) - (input == input_ ? side_ * inward : 0));
    }
    std::vector<std::size_t> all(rows.size());
    std::iota(all.begin(), all.end(), 0);
    return model_.outputs({cells_, moved}, all);
  }

  [[nodiscard]] MeanRise rise_between(Rows rows, std::span<const double> from,
                                      std::span<const double> to) const {
    const Outputs& scale = outputs_;
    const RowWeights weights(data_);
    const double total = total_weight(weights, rows);
    std::vector<WeightedValue> rises;
    double level = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const double rise = scale.loss == Loss::log_squared
                              ? scale.stabilised(to[i]) - scale.stabilised(from[i])
                              : to[i] - from[i];
      rises.push_back({rise, weights[rows[i]] / total});
      level += rises.back().weight * std::midpoint(from[i], to[i]);
    }
    const Clipping clipping = scale.loss == Loss::absolute ? Clipping::outliers : Clipping::none;
    const NumericFit fit = fit_numeric(rises, Scaling::standard, clipping);
    const double deviation = fit.scale.factor > 0 ? 1 / fit.scale.factor : 0;
    const double unit = scale.variance_power ? level : 1;
    return {fit.mean / unit, deviation / std::sqrt(static_cast<double>(rows.size() - 1)) / unit};
  }

  [[nodiscard]] std::optional<OuterSlope> slope_within(double window) const {
    const double width = is_whole_ ? std::max(std::floor(window * range_), 1.0) : window * range_;
    const std::vector<std::size_t> rows = rows_within(width);
    const double lag = lag_for(width);
    if (rows.size() < fewest_outer_rows || !(width + lag <= range_)) return std::nullopt;
    std::vector<double> targets;
    targets.reserve(rows.size());
    for (const std::size_t row : rows) targets.push_back(data_.target().values[row]);

    const std::vector<double> lagged = answers_for(rows, lag);
    const MeanRise outer = rise_between(rows, lagged, targets);
    const std::vector<double> far = answers_for(rows, width + lag);
    const std::vector<double> near = lag == width ? lagged : answers_for(rows, width);
    const MeanRise inner = rise_between(rows, far, near);
    if (!std::isfinite((outer.mean + outer.error + inner.mean) / lag)) return std::nullopt;
    const std::vector<double> own = answers_for(rows, 0);
    LineFit by_answer;
    for (std::size_t i = 0; i < rows.size(); ++i)
      by_answer.add(own[i], (near[i] - far[i]) / lag, 1);
    return OuterSlope{outer.mean / lag + given_, outer.error / lag, inner.mean / lag + given_,
                      by_answer.line()};
  }

  const Runner& model_;
  const Outputs& outputs_;
  const Dataset& data_;
  const InputCells& cells_;
  std::size_t input_;
  Rows rows_;
  double given_;
  double edge_;
  double range_;
  double side_;
  bool is_whole_;
};

}  // namespace

std::optional<OuterTrend> trend_at_end(const Runner& model, const Outputs& outputs,
                                       const Dataset& data, const InputCells& cells,
                                       std::size_t input, Rows rows, double given) {
  return InputEnd(model, outputs, data, cells, input, rows, given).trend();
}

}  // namespace lasius::detail
