#include "report/chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "report/page.hpp"
#include "report/time_text.hpp"

namespace lasius {
namespace {

/// The page's style sheet defines the colours --c0 to --c4.
constexpr std::size_t palette_size = 5;

// The layout of a chart, in pixels.
constexpr double top_margin = 8;
constexpr double right_margin = 16;
constexpr double bottom_margin = 42;  ///< For the ticks' texts and the title of the x axis.
constexpr double y_title_width = 30;
constexpr double tick_character_width = 8;
constexpr double y_tick_spacing = 40;
constexpr double x_tick_spacing = 70;
constexpr double date_tick_spacing = 90;

/// The least of 1, 2, 5 or 10 times a power of ten that is at least `rough`.
double round_step(double rough) {
  const double power = std::pow(10, std::floor(std::log10(rough)));
  for (const double factor : {1.0, 2.0, 5.0}) {
    if (rough <= factor * power) return factor * power;
  }
  return 10 * power;
}

/// From values to pixels along one axis.
class AxisScale {
 public:
  AxisScale(const Axis& axis, const std::vector<Series>& all, std::size_t part) : axis_(axis) {
    for (const Series& series : all) {
      for (const Point& point : series.points) {
        const double value = transformed(point.at(part));
        if (!std::isfinite(value)) continue;
        least_ = std::min(least_, value);
        most_ = std::max(most_, value);
      }
    }
    for (const double value : axis.includes) {
      least_ = std::min(least_, transformed(value));
      most_ = std::max(most_, transformed(value));
    }
    // Points keep clear of the frame. The lower bounds give a width to an axis with one value.
    constexpr double share_of_range = 0.04;
    constexpr double half_a_label = 0.5;
    const double for_numbers =
        std::max({share_of_range * (most_ - least_), 1e-9 * std::abs(most_), 1e-300});
    const double margin = axis.labels.empty() ? for_numbers : half_a_label;
    least_ -= margin;
    most_ += margin;
  }

  [[nodiscard]] bool empty() const { return !(least_ < most_ && std::isfinite(most_ - least_)); }
  void set_pixels(double from, double to) { pixels_ = {from, to}; }
  [[nodiscard]] double pixel_of(double value) const {
    return std::lerp(pixels_[0], pixels_[1], (transformed(value) - least_) / (most_ - least_));
  }

  /// Round values, at most about `count` of them, with their texts.
  [[nodiscard]] std::vector<std::pair<double, std::string>> ticks(double count) const {
    constexpr double most_labels = 20;
    constexpr std::size_t most_ticks = 30;  // ends the loop if a step is lost in rounding
    double step = round_step((most_ - least_) / count);
    if (axis_.logarithmic) step = std::max(step, 1.0);
    if (!axis_.labels.empty()) step = std::ceil((most_ - least_) / most_labels);
    std::vector<std::pair<double, std::string>> marks;
    const double first = std::ceil(least_ / step);
    for (std::size_t tick = 0; tick < most_ticks; ++tick) {
      const double index = first + static_cast<double>(tick);
      if (!(index * step <= most_)) break;
      const double value = (axis_.logarithmic ? std::pow(10, index * step) : index * step) + 0.0;
      marks.emplace_back(value, text_of(value, step));
    }
    return marks;
  }

 private:
  [[nodiscard]] std::string text_of(double value, double step) const {
    if (!axis_.labels.empty()) return axis_.labels.at(static_cast<std::size_t>(value));
    if (!axis_.of_days) return fmt::format("{:.11g}", value);
    const std::string time = time_text(value * seconds_a_day);
    return step >= 1 ? time.substr(0, time.find(' ')) : time.substr(time.find('-') + 1);
  }

  [[nodiscard]] double transformed(double value) const {
    return axis_.logarithmic ? std::log10(value) : value;
  }

  const Axis& axis_;
  double least_ = HUGE_VAL;
  double most_ = -HUGE_VAL;
  Point pixels_{};
};

/// Points that fall on one pixel are drawn once, which bounds the page's size.
std::string draw_series(const Series& series, const AxisScale& x, const AxisScale& y) {
  const bool line = series.look == Series::Look::line || series.look == Series::Look::guide;
  std::string path;
  std::set<Point> drawn;
  for (const Point& point : series.points) {
    const Point at{x.pixel_of(point[0]), y.pixel_of(point[1])};
    if (!std::isfinite(at[0] + at[1]) ||
        !drawn.insert({std::round(at[0]), std::round(at[1])}).second)
      continue;
    path += fmt::format("{}{:.1f} {:.1f}{}", line && !path.empty() ? 'L' : 'M', at[0], at[1],
                        path.empty() || !line ? "h0" : "");
  }
  if (series.look == Series::Look::guide)
    return fmt::format(R"(<path class="guide" d="{}"/>)", path);
  const char* look = series.look == Series::Look::dots
                         ? R"(class="dots" stroke-width="5" opacity=".55")"
                         : R"(class="dots" stroke-width="10")";
  return fmt::format(R"svg(<path {} style="color:var(--c{})" d="{}"/>)svg",
                     line ? R"(class="line" stroke-width="2" stroke-linecap="round")" : look,
                     series.colour % palette_size, path);
}

}  // namespace

std::string legend_of(const std::vector<Series>& all) {
  constexpr std::size_t widest_name = 40;
  std::string keys;
  std::set<std::string> named{""};
  for (const Series& series : all) {
    if (!named.insert(series.name).second) continue;
    keys += fmt::format(
        R"svg(<span class="key"><span style="color:var(--c{})">&#9679;</span> {}</span>)svg",
        series.colour % palette_size, isolated(shortened(series.name, widest_name)));
  }
  return named.size() > 2 ? "<p>" + keys + "</p>" : "";
}

std::string draw(const Chart& chart) {
  AxisScale x(chart.x, chart.series, 0);
  AxisScale y(chart.y, chart.series, 1);
  if (x.empty() || y.empty()) return "";
  const double bottom = chart.height - bottom_margin;
  auto rows = y.ticks(bottom / y_tick_spacing);
  std::size_t longest = 0;
  for (auto& [value, text] : rows) {
    text = shortened(text, chart.widest_label);
    longest = std::max(longest, display_width(text));
  }
  const double left = y_title_width + tick_character_width * static_cast<double>(longest);
  const double right = chart.width - right_margin;
  x.set_pixels(left, right);
  y.set_pixels(bottom, top_margin);

  std::string svg = fmt::format(
      R"(<svg width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img" aria-label="{2} against {3}">)",
      chart.width, chart.height, escaped(chart.y.title), escaped(chart.x.title));
  for (const auto& [value, text] : rows) {
    svg += fmt::format(
        R"(<path class="grid" d="M{0} {1:.1f}H{2}"/><text x="{3}" y="{1:.1f}" dy="4" text-anchor="end">{4}</text>)",
        left, y.pixel_of(value), right, left - 8, escaped(text));
  }
  for (const auto& [value, text] :
       x.ticks((right - left) / (chart.x.of_days ? date_tick_spacing : x_tick_spacing))) {
    svg += fmt::format(
        R"(<path class="grid" d="M{0:.1f} 8V{1}"/><text x="{0:.1f}" y="{2}" text-anchor="middle">{3}</text>)",
        x.pixel_of(value), bottom, bottom + 16, escaped(fmt::format("{:.14}", text)));
  }
  svg += fmt::format(
      R"svg(<text x="{}" y="{}" text-anchor="middle">{}</text><text transform="translate(12 {})rotate(-90)" text-anchor="middle">{}</text>)svg",
      (left + right) / 2, bottom + 35, escaped(chart.x.title), bottom / 2, escaped(chart.y.title));
  for (const Series& series : chart.series) svg += draw_series(series, x, y);
  return svg + "</svg>" + (chart.has_legend ? legend_of(chart.series) : "");
}

bool spans_decades(const std::vector<Series>& series) {
  double least = HUGE_VAL;
  double most = 0;
  for (const Series& one : series) {
    for (const Point& point : one.points) {
      least = std::fmin(least, point[1]);
      most = std::fmax(most, point[1]);
    }
  }
  // At this ratio, the least value is within a pixel of zero on a linear axis.
  constexpr double widest_linear_ratio = 300;
  return least > 0 && most > widest_linear_ratio * least;
}

/// Whole steps on a fine grid take a few bytes a city, and stay sharp when the page is zoomed.
std::string draw_route(const std::vector<Point>& stops, const std::vector<std::string>& names,
                       bool closed) {
  constexpr double grid = 8'000;
  constexpr double grid_steps_per_pixel = 9.5;
  constexpr double frame_aspect = 1.2;  // the map is at most grid / 1.2 high
  // More names or dots than these would hide the route.
  constexpr std::size_t most_names = 60;
  constexpr std::size_t most_dots = 1'500;
  constexpr double name_offset = 90;

  const auto [west, east] =
      std::ranges::minmax(stops, {}, [](const Point& point) { return point[0]; });
  const auto [south, north] =
      std::ranges::minmax(stops, {}, [](const Point& point) { return point[1]; });
  const double scale =
      grid / std::max({east[0] - west[0], (north[1] - south[1]) * frame_aspect, 1e-300});
  const bool labelled = !names.empty() && stops.size() <= most_names;
  std::string path;
  std::string dots;
  std::string labels;
  Point last{};
  for (std::size_t i = 0; i < stops.size(); ++i) {
    const Point at{std::round((stops[i][0] - west[0]) * scale),
                   std::round((north[1] - stops[i][1]) * scale)};
    path += fmt::format("{}{} {}", i == 0 ? 'm' : ' ', at[0] - last[0], at[1] - last[1]);
    if (stops.size() <= most_dots) dots += fmt::format("M{} {}h0", at[0], at[1]);
    if (labelled)
      labels += fmt::format(R"(<text class="names" x="{}" y="{}">{}</text>)", at[0],
                            at[1] - name_offset, escaped(names[i]));
    last = at;
  }
  const double margin = labelled ? 450 : 100;
  // The line gets thinner with the usual distance between stops.
  const double stroke = std::clamp(900 / std::sqrt(static_cast<double>(stops.size())), 9.0, 22.0);
  const double width = (east[0] - west[0]) * scale + 2 * margin;
  return fmt::format(
      R"svg(<svg width="{:.0f}" viewBox="{} {} {:.0f} {:.0f}" role="img" aria-label="the route" style="color:var(--c0);font-size:125px" text-anchor="middle">)svg"
      R"svg(<path class="line" stroke-width="{:.1f}" d="{}{}"/><path class="dots" stroke-width="{:.0f}" style="color:var(--ink)" d="{}"/>{}</svg>)svg",
      width / grid_steps_per_pixel, -margin, -margin, width,
      (north[1] - south[1]) * scale + 2 * margin, stroke, path, closed ? "z" : "", 3 * stroke, dots,
      labels);
}

}  // namespace lasius
