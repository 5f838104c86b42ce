#include <algorithm>
#include <map>
#include <string>

#include "core/checks.hpp"
#include "data/text.hpp"
#include "problems/instance_readers.hpp"

namespace lasius::detail {
namespace {

constexpr int most_cities = 10'000'000;
constexpr int most_matrix_cities = 20'000;

class TsplibReader {
 public:
  explicit TsplibReader(LineReader& lines) : words_(lines) { lines.commit(); }

  Tsp read() && {
    while (!words_.peek().empty()) {
      const std::string line(words_.line());
      const std::size_t colon = std::min(line.find_first_of(": \t"), line.size());
      const std::string key = folded(line.substr(0, colon));
      if (key == "eof") break;
      const std::string value =
          folded(line.substr(std::min(line.find_first_not_of(": \t", colon), line.size())));
      if (key.ends_with("_section")) {
        read_section(key);
      } else {
        read_keyword(key, value.substr(0, value.find_first_of(" \t")), line);
      }
    }
    if (weight_type_.empty()) words_.fail("the file has no EDGE_WEIGHT_TYPE");
    if (weight_type_ == "explicit" ? problem_.costs.empty() : !has_coordinates_) {
      words_.fail(fmt::format("the file ends without its {}", weight_type_ == "explicit"
                                                                  ? "EDGE_WEIGHT_SECTION"
                                                                  : "NODE_COORD_SECTION"));
    }
    return std::move(problem_);
  }

 private:
  void read_keyword(const std::string& key, const std::string& value, std::string_view line) {
    if (key == "type") {
      if (value != "tsp" && value != "atsp")
        words_.fail(fmt::format("the TYPE is {}, but must be TSP or ATSP", in_quotes(value)));
    } else if (key == "dimension") {
      const double size = parse_number(value).value_or(0);
      if (size_ != 0 || size < 1 || size > most_cities || size != static_cast<int>(size)) {
        words_.fail(fmt::format("DIMENSION is {}, but must be given once, from 1 to 10,000,000",
                                in_quotes(value)));
      }
      size_ = static_cast<int>(size);
    } else if (key == "edge_weight_type") {
      set_weight_type(value);
    } else if (key == "edge_weight_format") {
      layout_ = value;
    } else if (line.find(':') == std::string_view::npos) {
      words_.fail(parse_number(key)
                      ? fmt::format("there is more data than DIMENSION {} allows", size_)
                      : fmt::format("expected a keyword, but found {}", in_quotes(line)));
    }
  }

  void set_weight_type(const std::string& value) {
    using D = Distance;
    static const std::map<std::string, Distance> types{
        {"euc_2d", D::rounded},   {"euc_3d", D::rounded}, {"man_2d", D::manhattan},
        {"man_3d", D::manhattan}, {"max_2d", D::maximum}, {"max_3d", D::maximum},
        {"ceil_2d", D::ceiling},  {"att", D::att},        {"geo", D::geo},
        {"xray1", D::xray1},      {"xray2", D::xray2},    {"explicit", D::rounded}};
    if (!types.contains(value))
      words_.fail(fmt::format("EDGE_WEIGHT_TYPE {} has no known formula", in_quotes(value)));
    problem_.distance = types.at(weight_type_ = value);
  }

  void read_section(const std::string& key) {
    if (size_ == 0) words_.fail("DIMENSION must come before the data");
    if (key == "node_coord_section" || key == "display_data_section") {
      const bool coordinates = key.starts_with("node");
      auto points = read_points(
          coordinates && (weight_type_.ends_with("3d") || weight_type_.starts_with("xray")) ? 3
                                                                                            : 2);
      if (!has_coordinates_) problem_.points = std::move(points);
      has_coordinates_ = has_coordinates_ || coordinates;
    } else if (key == "edge_weight_section" && weight_type_ == "explicit") {
      read_matrix();
    } else if (key == "fixed_edges_section") {
      while (words_.peek() != "-1") {
        const int from = city();
        problem_.fixed_edges.emplace_back(from, city());
      }
      words_.line();
    } else {
      words_.fail(fmt::format("the section {} does not belong in this problem", in_quotes(key)));
    }
  }

  int city() { return words_.whole("a city's number", 1, size_) - 1; }

  std::vector<std::array<double, 3>> read_points(std::size_t axes) {
    std::map<int, std::array<double, 3>> early;  // those that come out of order
    std::vector<std::array<double, 3>> points;
    for (int count = 0; count < size_; ++count) {
      const int number = city();
      const auto [entry, is_new] = early.try_emplace(number);
      if (!is_new || number < std::ssize(points))
        words_.fail(fmt::format("city {} is listed twice", number + 1));
      for (std::size_t axis = 0; axis < axes; ++axis)
        entry->second.at(axis) = words_.number("a coordinate");
      for (; !early.empty() && early.begin()->first == std::ssize(points);
           early.erase(early.begin())) {
        points.push_back(early.begin()->second);
      }
    }
    return points;
  }

  void read_matrix() {
    if (size_ > most_matrix_cities) words_.fail("DIMENSION must be at most 20,000 for a matrix");
    const auto n = static_cast<std::size_t>(size_);
    const bool full = layout_ == "full_matrix";
    const bool diagonal = layout_.find("_diag_") != std::string::npos;
    if (!full && !((layout_.starts_with("upper_") || layout_.starts_with("lower_")) &&
                   (layout_.ends_with("_row") || layout_.ends_with("_col")))) {
      words_.fail(fmt::format("EDGE_WEIGHT_FORMAT is {}, which is no layout of a matrix",
                              in_quotes(layout_)));
    }
    std::vector<double> numbers;
    const std::size_t triangle = n * (diagonal ? n + 1 : n - 1) / 2;
    while (numbers.size() < (full ? n * n : triangle))
      numbers.push_back(words_.number("an edge's weight"));
    if (full) return problem_.costs.swap(numbers);
    // The upper triangle by columns is the lower one by rows.
    const bool upper = layout_.starts_with("upper") == layout_.ends_with("row");
    problem_.costs.assign(n * n, 0);
    auto number = numbers.begin();
    for (std::size_t row = 0; row < n; ++row) {
      for (std::size_t column = upper ? row : 0; column < (upper ? n : row + 1); ++column) {
        if (diagonal || column != row)
          problem_.costs[row * n + column] = problem_.costs[column * n + row] = *number++;
      }
    }
  }

  WordReader words_;
  Tsp problem_;
  int size_ = 0;
  std::string weight_type_;
  std::string layout_;
  bool has_coordinates_ = false;
};

}  // namespace

Tsp parse_tsplib(LineReader& lines) { return TsplibReader(lines).read(); }

}  // namespace lasius::detail
