#pragma once

#include <array>
#include <string>
#include <vector>

// Charts as inline SVG. Points that are not finite are left out.
namespace lasius {

using Point = std::array<double, 2>;

struct Axis {
  std::string title{};
  bool logarithmic = false;
  std::vector<std::string> labels{};  ///< If given, the values are indices into them.
  bool of_days = false;               ///< The values are days since 1970.
  std::vector<double> includes{};     ///< Values that it covers, whatever the points.
};

struct Series {
  enum class Look { line, dots, marks, guide };  ///< A guide is a dashed line to compare with.

  std::vector<Point> points{};
  Look look = Look::line;
  std::size_t colour = 0;
  std::string name{};  ///< For the legend.
};

/// Two charts of this width stand side by side.
inline constexpr int half_page_width = 440;

struct Chart {
  Axis x{};
  Axis y{};
  std::vector<Series> series{};
  int width = 880;
  int height = 300;
  std::size_t widest_label = 30;  ///< On the y axis, in characters.
  bool has_legend = true;
};

/// Empty if it has no points.
std::string draw(const Chart& chart);

/// Empty unless there are several names.
std::string legend_of(const std::vector<Series>& all);

/// Whether values span so many orders of magnitude that they need a logarithmic axis.
bool spans_decades(const std::vector<Series>& series);

/// A route through the points, to scale. `names` may be empty.
std::string draw_route(const std::vector<Point>& stops, const std::vector<std::string>& names,
                       bool closed);

}  // namespace lasius
