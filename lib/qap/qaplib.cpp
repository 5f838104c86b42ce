// QAPLIB: the size, perhaps the optimum beside it, and then two matrices.
#include <fmt/format.h>

#include <cmath>
#include <filesystem>

#include "core/checks.hpp"
#include "data/text/strings.hpp"
#include "data/text/word_reader.hpp"
#include "qap/qaplib.hpp"

namespace lasius::detail {
namespace {

constexpr int most_assigned_items = 10'000;
/// Collections put the optimum beside the size, or a bound and the best known cost.
constexpr std::size_t most_figures_beside_size = 2;

bool has_qaplib_shape(LineReader& lines) {
  WordReader words(lines);
  const double size = parse_number(words.peek()).value_or(0);
  if (size < 1 || size > most_assigned_items || size != std::floor(size)) return false;
  words.number("the size");
  const std::size_t figures = words.left_on_line();
  if (figures == 0 || figures > most_figures_beside_size) return false;
  words.line();

  // A table of points starts with two or three numbers too, but goes on in the same way.
  const std::size_t first_line = words.line_number();
  if (!parse_number(words.peek())) return false;
  const std::string ending = std::filesystem::path(lines.name()).extension();
  const bool after_blank = words.line_number() > first_line + 1;
  const bool same_width = words.left_on_line() == figures + 1;
  const bool has_qaplib_ending = ending == ".dat" || ending == ".qap";
  if (has_qaplib_ending && !same_width) return true;
  const bool rows_are_that_wide = has_qaplib_ending && size == static_cast<double>(figures + 1);
  if (same_width && !after_blank && !rows_are_that_wide) return false;

  std::size_t numbers = 0;
  for (; !words.peek().empty(); words.line()) numbers += words.left_on_line();
  return static_cast<double>(numbers) == 2 * size * size;
}

}  // namespace

bool is_qaplib_with_optimum(LineReader& lines) {
  const bool fits = has_qaplib_shape(lines);
  lines.rewind();
  return fits;
}

Qap parse_qaplib(LineReader& lines) {
  lines.commit();
  WordReader words(lines);
  Qap problem{.size = static_cast<std::size_t>(words.whole("the size", 1, most_assigned_items))};
  // The matrices themselves may start beside the size, but then with a whole row at least.
  const std::size_t figures = words.left_on_line();
  const bool may_be_row = figures >= problem.size;
  std::vector<double> beside;
  if (figures <= most_figures_beside_size) {
    while (beside.size() < figures) beside.push_back(words.number("the optimum"));
  }
  const std::size_t first_line = words.line_number();

  const std::size_t entries = problem.size * problem.size;
  std::vector<double>& numbers = problem.flows;
  while (numbers.size() < 2 * entries) {
    const bool needs_those_beside =
        may_be_row && numbers.size() + beside.size() == 2 * entries && words.peek().empty();
    if (needs_those_beside) {
      numbers.insert(numbers.begin(), beside.begin(), beside.end());
      beside.clear();
    } else {
      numbers.push_back(words.number("a number of a matrix"));
    }
  }
  if (!words.peek().empty())
    words.fail(fmt::format("there is more than two matrices of size {}", problem.size));
  problem.distances.assign(numbers.begin() + static_cast<std::ptrdiff_t>(entries), numbers.end());
  problem.flows.resize(entries);
  if (!beside.empty()) {
    problem.notices.push_back(
        {.code = "stated-optimum",
         .text = fmt::format("took {} beside the size for a known cost or bound, which is not used",
                             fmt::join(beside, " and ")),
         .line = first_line,
         .count = beside.size()});
  }
  return problem;
}

}  // namespace lasius::detail
