// Reinelt's TSPLIB format: lines of "KEYWORD: value", and sections of numbers. Keywords and values
// are compared in lower case.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "core/checks.hpp"
#include "data/text/strings.hpp"
#include "data/text/word_reader.hpp"
#include "tsp/problem/distance.hpp"
#include "tsp/readers/demands.hpp"
#include "tsp/readers/edge_data.hpp"
#include "tsp/readers/edge_weights.hpp"
#include "tsp/readers/readers.hpp"

namespace lasius::detail {
namespace {

constexpr int most_cities = 10'000'000;
constexpr int most_matrix_cities = 20'000;  // 3.2 GB of costs.
/// Each unused keyword or section gets a notice, and no real file comes near this many.
constexpr std::size_t most_unused_parts = 100;
/// Keywords that are no part of TSPLIB, but put no constraint on a tour.
constexpr std::array describing_keywords{
    "author",  "best_known",    "best_solution", "date",   "description", "license",
    "optimal", "optimal_value", "optimum",       "source", "version"};

/// Such as CAPACITY, from a line that starts with it.
std::string_view keyword_of(std::string_view line) {
  return line.substr(0, line.find_first_of(": \t"));
}

/// What follows the keyword and its colon.
std::string_view after_keyword(std::string_view line) {
  const std::size_t start = line.find_first_not_of(": \t", keyword_of(line).size());
  return line.substr(std::min(start, line.size()));
}

class TsplibReader {
 public:
  TsplibReader(LineReader& lines, const InstanceOptions& options)
      : words_(lines), file_(lines.name()), options_(options) {
    lines.commit();
  }

  Tsp read() && {
    while (!words_.peek().empty()) {
      const std::string line(words_.line());
      const std::string key = folded(keyword_of(line));
      if (key == "eof") break;
      const std::string value = folded(after_keyword(line));
      if (key.ends_with("_section")) {
        read_section(key, keyword_of(line));
      } else {
        read_keyword(key, value.substr(0, value.find_first_of(" \t")), line);
      }
    }
    if (type_ != "hcp") require_weights();
    if (edges_) keep_listed_edges();
    if (problem_.cities() == 0) words_.fail("the file ends without its EDGE_DATA_SECTION");
    return std::move(problem_);
  }

 private:
  /// Whether costs follow from the coordinates.
  [[nodiscard]] bool has_formula() const {
    return !weight_type_.empty() && weight_type_ != "explicit";
  }

  void require_weights() const {
    if (weight_type_.empty()) words_.fail("the file has no EDGE_WEIGHT_TYPE");
    if (weight_type_ != "explicit" && !has_coordinates_)
      words_.fail("the file ends without its NODE_COORD_SECTION");
    const bool weighted_list = edges_ && std::ranges::all_of(*edges_, [](const ListedEdge& edge) {
                                 return edge.weight.has_value();
                               });
    if (weight_type_ == "explicit" && problem_.costs.empty() && !weighted_list)
      words_.fail("the file ends without its EDGE_WEIGHT_SECTION");
  }

  /// `part` is as in "the keyword 'CAPACITY'".
  void pass_over(std::string_view part, bool may_demand, Notice notice) {
    if (may_demand) refuse_demand(file_, part, notice, options_);
    notice.text = fmt::format("{} is not used", part);
    problem_.notices.push_back(std::move(notice));
  }

  void set_type(const std::string& value) {
    static const std::set<std::string> tours{"tsp", "atsp", "hcp"};
    static const std::set<std::string> routings{"cvrp", "acvrp", "dcvrp", "cvrptw",
                                                "vrp",  "vrptw", "tsptw"};
    type_ = value;
    if (routings.contains(value)) {
      pass_over("the TYPE " + in_quotes(value), /*may_demand=*/true,
                {.code = "unused-constraints", .line = words_.line_number()});
    } else if (!tours.contains(value)) {
      words_.fail(fmt::format("the TYPE is {}, but must be TSP, ATSP or HCP", in_quotes(value)));
    }
  }

  void read_keyword(const std::string& key, const std::string& value, std::string_view line) {
    if (key == "type") {
      set_type(value);
    } else if (key == "dimension") {
      const double size = parse_number(value).value_or(0);
      if (dimension_ != 0 || size < 1 || size > most_cities || size != static_cast<int>(size)) {
        words_.fail(fmt::format("DIMENSION is {}, but must be given once, from 1 to 10,000,000",
                                in_quotes(value)));
      }
      dimension_ = static_cast<int>(size);
    } else if (key == "edge_weight_type") {
      set_weight_type(value);
    } else if (key == "edge_weight_format") {
      weight_format_ = value;
    } else if (key == "edge_data_format") {
      edge_format_ = value;
    } else if (key == "node_coord_type") {
      three_coordinates_ = value == "threed_coords";
    } else if (line.find(':') == std::string_view::npos) {
      words_.fail(parse_number(key)
                      ? fmt::format("there is more data than DIMENSION {} allows", dimension_)
                      : fmt::format("expected a keyword, but found {}", in_quotes(line)));
    } else if (key != "name" && key != "comment" && key != "display_data_type") {
      note_unused_keyword(key, keyword_of(line));
    }
  }

  void note_unused_keyword(const std::string& key, std::string_view as_written) {
    if (unused_keywords_.size() >= most_unused_parts) return;
    const bool is_new = unused_keywords_.insert(key).second;
    if (!is_new) return;
    const bool may_demand = std::ranges::count(describing_keywords, key) == 0;
    pass_over("the keyword " + in_quotes(as_written), may_demand,
              {.code = "unused-keyword", .line = words_.line_number()});
  }

  void set_weight_type(const std::string& value) {
    using D = Distance;
    static const std::map<std::string, Distance> types{
        {"euc_2d", D::rounded},   {"euc_3d", D::rounded}, {"man_2d", D::manhattan},
        {"man_3d", D::manhattan}, {"max_2d", D::maximum}, {"max_3d", D::maximum},
        {"ceil_2d", D::ceiling},  {"att", D::att},        {"geo", D::geo},
        {"geom", D::geom},        {"xray1", D::xray1},    {"xray2", D::xray2},
        {"explicit", D::rounded}};
    if (!types.contains(value))
      words_.fail(fmt::format("EDGE_WEIGHT_TYPE {} has no known formula", in_quotes(value)));
    weight_type_ = value;
    problem_.distance = types.at(value);
  }

  void read_section(const std::string& key, std::string_view as_written) {
    if (dimension_ == 0) words_.fail("DIMENSION must come before the data");
    if (key == "node_coord_section") {
      read_coordinates();
    } else if (key == "display_data_section") {
      auto points = read_points(2);
      if (!has_coordinates_) problem_.points = std::move(points);
    } else if (key == "edge_data_section") {
      edges_ = read_edge_data(words_, edge_format_, dimension_);
    } else if (key == "edge_weight_section" && weight_type_ == "explicit") {
      read_matrix();
    } else if (key == "fixed_edges_section") {
      read_fixed_edges();
    } else if (key == "edge_weight_section") {
      words_.fail("an EDGE_WEIGHT_SECTION needs the EDGE_WEIGHT_TYPE EXPLICIT before it");
    } else {
      skip_section(as_written);
    }
  }

  void read_fixed_edges() {
    while (words_.peek() != "-1") {
      const int from = read_city();
      const int to = read_city();
      problem_.fixed_edges.emplace_back(from, to);
    }
    words_.line();
  }

  void skip_section(std::string_view name) {
    const std::size_t line = words_.line_number();
    std::size_t count = 0;
    for (; parse_number(words_.peek()); words_.line()) ++count;
    if (++unused_sections_ > most_unused_parts)
      words_.fail("the file has more than 100 unknown sections");
    const bool may_demand = folded(name) != "tour_section";
    pass_over("the section " + in_quotes(name), may_demand,
              {.code = "unused-section", .line = line, .count = count});
  }

  void read_coordinates() {
    const std::size_t line = words_.line_number();
    const bool spatial = weight_type_.ends_with("3d") || weight_type_.starts_with("xray");
    const bool had_points = std::exchange(has_coordinates_, true);
    auto points = read_points(spatial || three_coordinates_ ? 3 : 2);
    if (had_points) words_.fail("the file has a second NODE_COORD_SECTION");
    problem_.points = std::move(points);
    const bool planar = !spatial && has_formula();
    if (!planar || !three_coordinates_) return;
    const double first_height = problem_.points.front()[2];
    const bool is_level = std::ranges::all_of(
        problem_.points, [&](const Coordinates& point) { return point[2] == first_height; });
    pass_over("the third coordinate (the EDGE_WEIGHT_TYPE has two)", !is_level,
              {.code = "unused-coordinate", .line = line, .count = problem_.points.size()});
    for (Coordinates& point : problem_.points) point[2] = 0;
  }

  /// Makes a matrix in which all other edges are missing. Those of a graph without weights cost 1.
  void keep_listed_edges() {
    std::vector<ListedEdge> edges = std::move(edges_).value_or(std::vector<ListedEdge>{});
    // Fixed edges go first, so that a listed weight replaces theirs.
    std::vector<ListedEdge> fixed;
    fixed.reserve(problem_.fixed_edges.size());
    for (const auto& [from, to] : problem_.fixed_edges) fixed.push_back({from, to});
    edges.insert(edges.begin(), fixed.begin(), fixed.end());
    if (dimension_ > most_matrix_cities)
      words_.fail("DIMENSION must be at most 20,000 with an EDGE_DATA_SECTION");
    if (std::ssize(edges) + 1 < dimension_)
      words_.fail(fmt::format("{} edges cannot connect {} cities", edges.size(), dimension_));
    const auto n = static_cast<std::size_t>(dimension_);
    require_memory(static_cast<double>(n * n * sizeof(double)), "the matrix of costs");
    const bool has_weights = !problem_.costs.empty() || (has_coordinates_ && has_formula());
    const bool directed = type_ == "atsp" || type_ == "acvrp";
    std::vector<double> costs(n * n, HUGE_VAL);
    const auto admit = [&](int from, int to, std::optional<double> weight) {
      costs[static_cast<std::size_t>(from) * n + static_cast<std::size_t>(to)] =
          weight.value_or(has_weights ? edge_cost(problem_, n, from, to) : 1);
    };
    for (const auto& [from, to, weight] : edges) {
      admit(from, to, weight);
      if (!directed) admit(to, from, weight);
    }
    problem_.costs = std::move(costs);
  }

  int read_city() { return words_.whole("a city's number", 1, dimension_) - 1; }

  std::vector<std::array<double, 3>> read_points(std::size_t axes) {
    std::map<int, std::array<double, 3>> early;  // those that come out of order
    std::vector<std::array<double, 3>> points;
    for (int count = 0; count < dimension_; ++count) {
      const int number = read_city();
      const auto [entry, is_new] = early.try_emplace(number);
      if (!is_new || number < std::ssize(points))
        words_.fail(fmt::format("city {} is listed twice", number + 1));
      for (std::size_t axis = 0; axis < axes; ++axis)
        entry->second.at(axis) = words_.number("a coordinate");
      while (!early.empty() && early.begin()->first == std::ssize(points)) {
        points.push_back(early.begin()->second);
        early.erase(early.begin());
      }
    }
    return points;
  }

  void read_matrix() {
    if (dimension_ > most_matrix_cities)
      words_.fail("DIMENSION must be at most 20,000 for a matrix");
    problem_.costs =
        read_edge_weights(words_, weight_format_, static_cast<std::size_t>(dimension_));
  }

  WordReader words_;
  std::string file_;
  InstanceOptions options_;
  Tsp problem_;
  int dimension_ = 0;
  std::string weight_type_;
  std::string weight_format_;
  std::string type_;
  std::string edge_format_;
  std::optional<std::vector<ListedEdge>> edges_;
  std::set<std::string> unused_keywords_;
  std::size_t unused_sections_ = 0;
  bool three_coordinates_ = false;
  bool has_coordinates_ = false;
};

}  // namespace

Tsp parse_tsplib(LineReader& lines, const InstanceOptions& options) {
  return TsplibReader(lines, options).read();
}

}  // namespace lasius::detail
