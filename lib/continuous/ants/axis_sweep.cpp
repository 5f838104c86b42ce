// After P. Baudis and P. Posik, "Global line search algorithm hybridized with quadratic
// interpolation and its extension to separable functions" (Brent-STEP, 2015). A goal lies just
// below the best value.
//
//   (1)  if a parabola through three neighbouring places dips below the goal, its vertex is next
//   (2)  otherwise the middle of the interval that needs the least curvature to reach the goal:
//        (sqrt(f_1 - goal) + sqrt(f_2 - goal))^2 / width^2
#include "continuous/ants/axis_sweep.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace lasius::detail {
namespace {

constexpr std::size_t fruitless_axes = 4;
/// The goal is below the best value by this share of the median's distance from it.
constexpr double goal_share = 1e-3;
/// Coordinates closer than this count as equal.
constexpr double closest_places = 1e-6;

}  // namespace

void AxisSweep::begin(const Sample& origin) {
  best_ = origin;
  axis_ = 0;
  has_gained_ = false;
  begin_axis();
}

bool AxisSweep::is_done() const {
  return axis() >= frame_->size() || (axis_ >= fruitless_axes && !has_gained_);
}

void AxisSweep::begin_axis() {
  while (axis() < frame_->size() && frame_->spacing(axis(), best_.x[axis()]) > 0) ++axis_;
  spent_ = 0;
  if (is_done()) return;
  places_ = {best_.x[axis()]};
  values_ = {best_.score.value};
}

/// The coordinates to try next on this axis, the most promising first.
std::vector<double> AxisSweep::next_places() const {
  std::vector<double> sorted = values_;
  std::ranges::sort(sorted);
  const double goal = sorted.front() - goal_share * (sorted[sorted.size() / 2] - sorted.front());
  std::vector<std::pair<double, double>> ranked;  // a difficulty, and its place
  if (places_.front() > closest_places) ranked.emplace_back(-HUGE_VAL, 0);
  if (places_.back() < 1 - closest_places) ranked.emplace_back(-HUGE_VAL, 1);
  for (std::size_t i = 1; i < places_.size(); ++i) {
    const double width = places_[i] - places_[i - 1];
    const double climb = std::sqrt(values_[i - 1] - goal) + std::sqrt(values_[i] - goal);
    ranked.emplace_back(climb / width, std::midpoint(places_[i - 1], places_[i]));  // (2)
    if (i + 1 == places_.size() || values_[i] >= std::min(values_[i - 1], values_[i + 1])) continue;

    const double next_width = places_[i + 1] - places_[i];
    const double slope_before = (values_[i] - values_[i - 1]) / width;
    const double slope_after = (values_[i + 1] - values_[i]) / next_width;
    const double curvature = (slope_after - slope_before) / (width + next_width);
    const double slope = slope_before + curvature * width;
    const double step = -slope / (2 * curvature);
    const double dip = values_[i] + slope * step / 2 - goal;
    if (dip < 0 && std::abs(step) > closest_places)
      ranked.emplace_back(dip, places_[i] + step);  // (1)
  }
  std::erase_if(ranked, [](const auto& entry) { return std::isnan(entry.first); });
  std::ranges::sort(ranked);
  std::vector<double> places(ranked.size());
  std::ranges::transform(ranked, places.begin(), &std::pair<double, double>::second);
  return places;
}

void AxisSweep::build(const SearchState<double>& state, Batch<double> ants) const {
  std::vector<double> places = next_places();
  for (const std::vector<double>& point : state.under_way) {
    const double taken = frame_->to_unit(point.data())[axis()];
    std::erase_if(places, [&](double place) { return std::abs(place - taken) < closest_places; });
  }
  Eigen::VectorXd x = best_.x;
  for (std::size_t a = 0; a < ants.size(); ++a) {
    x[axis()] = a < places.size() ? places[a] : state.stream(a).uniform();
    frame_->to_point(x, ants[a]->point.data());
  }
}

void AxisSweep::learn(Batch<double> ants) {
  constexpr double rounding = 1e-12;
  for (const Solution<double>* ant : ants) {
    const Sample sample = sample_of(*ant, *frame_);
    const double place = sample.x[axis()];
    Eigen::VectorXd step = sample.x - best_.x;
    step[axis()] = 0;
    const auto after = std::ranges::lower_bound(places_, place - closest_places);
    const bool is_known = after != places_.end() && *after < place + closest_places;
    const bool is_off_axis = step.norm() > rounding;  // as a late result may be
    if (is_off_axis || is_known) continue;
    const bool is_usable = sample.score.feasible() && std::isfinite(sample.score.value);
    const double value = is_usable ? sample.score.value : std::ranges::max(values_);
    values_.insert(values_.begin() + (after - places_.begin()), value);
    places_.insert(after, place);
    if (value >= best_.score.value) continue;
    has_gained_ = true;
    best_ = sample;
  }
  spent_ += ants.size();
  if (spent_ < axis_length) return;
  ++axis_;
  begin_axis();
}

void AxisSweep::transfer(Record& record) {
  record.version(1);
  record.array("best", best_.x);
  record.score("score", best_.score);
  record.count("axis", axis_);
  record.count("spent", spent_);
  record.choice("gained", has_gained_);
  record.list("places", places_);
  record.list("values", values_);
  const auto is_finite = [](double value) { return std::isfinite(value); };
  const bool is_sound = !places_.empty() && places_.size() == values_.size() &&
                        std::ranges::all_of(places_, is_finite) &&
                        std::ranges::all_of(values_, is_finite);
  record.expect(is_sound && !is_done(), "its sweep is misshapen");
}

}  // namespace lasius::detail
