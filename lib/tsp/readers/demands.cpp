#include "tsp/readers/demands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <vector>

#include "data/text/numbers.hpp"
#include "data/text/strings.hpp"
#include "tsp/readers/numbering.hpp"

namespace lasius::detail {
namespace {

constexpr std::array demand_words{
    "after",  "before",     "capacity",    "close",    "closes",   "deadline", "delivery",
    "demand", "demands",    "due",         "earliest", "latest",   "load",     "open",
    "opens",  "pickup",     "predecessor", "priority", "quantity", "ready",    "service",
    "time",   "precedence", "vehicle",     "volume",   "weight",   "window"};

constexpr std::array description_words{
    "address",  "alt",       "altitude", "area",      "city",  "code",    "customer",
    "ele",      "elevation", "fips",     "index",     "label", "lat",     "latitude",
    "lng",      "location",  "lon",      "longitude", "name",  "no",      "node",
    "nr",       "number",    "phone",    "place",     "point", "pop",     "population",
    "postcode", "stop",      "street",   "town",      "x",     "unnamed", "y",
    "zip",      "zipcode"};

/// The heading's words in lower case, without digits and without a unit in brackets.
std::vector<std::string> words_of_heading(std::string_view heading) {
  std::string text = folded(heading.substr(0, heading.find_first_of("([")));
  std::ranges::replace_if(
      text, [](char c) { return c < 'a' || c > 'z'; }, ' ');
  std::istringstream stream(text);
  std::vector<std::string> words;
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

/// The last word decides, as in delivery_address and customer_demand.
bool names_a_description(std::string_view heading) {
  const std::vector<std::string> words = words_of_heading(heading);
  if (words.empty()) return false;
  return words.back().ends_with("id") || std::ranges::count(description_words, words.back()) > 0;
}

/// Such as 12, 5 kg, 8:00-12:00 or [0, 90].
bool is_amount_or_time(std::string_view cell) {
  const std::size_t first_digit = cell.find_first_of("0123456789");
  if (first_digit == std::string_view::npos) return false;
  return first_digit == cell.find_first_not_of("([<>= ") || is_number(cell);
}

}  // namespace

void refuse_demand(const std::string& file, std::string_view part, const Notice& notice,
                   const InstanceOptions& options) {
  if (options.distance_only) return;
  Notice cause = notice;
  const std::string line = notice.line > 0 ? fmt::format("line {}: ", notice.line) : "";
  cause.text = fmt::format(
      "{}: {}lasius cannot heed {}, and so does not solve this problem: it seeks one tour, without "
      "loads, times or other conditions",
      file, line, part);
  cause.remedies = {{"distance_only", "", "ignores all but the distances"}};
  throw Error(std::move(cause));
}

bool names_a_demand(std::string_view heading) {
  const std::vector<std::string> words = words_of_heading(heading);
  const bool has_word = std::ranges::find_first_of(words, demand_words) != words.end();
  return has_word && !names_a_description(heading);
}

bool may_hold_demands(std::string_view heading, TextRows rows, std::size_t column) {
  if (names_a_demand(heading)) return true;
  if (names_a_description(heading)) return false;
  const std::vector<std::string_view> cells = filled_cells(rows, column);
  const bool counts_rows = column == 0 && is_numbering(cells);
  const auto amounts = std::ranges::count_if(cells, is_amount_or_time);
  return !counts_rows && 2 * amounts > std::ssize(cells);
}

}  // namespace lasius::detail
