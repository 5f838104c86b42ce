#include "data/formats/separator_guess.hpp"

#include <algorithm>
#include <set>

#include "data/formats/first_rows.hpp"
#include "data/formats/layout_guess.hpp"

namespace lasius::detail {
namespace {

double separator_score(LineReader& lines, char separator, std::size_t skip) {
  // A wrong separator can unbalance the quotes. So can a stray quote, which is then met again, so
  // the rows before the fault still count for something.
  constexpr double credit_after_fault = 0.5;
  FirstRows first;
  try {
    first.read_unmarked(lines, separator, skip);
  } catch (const Error&) {
    return credit_after_fault * tabularity(first.rows);
  }
  return tabularity(first.rows, /*short_rows=*/separator != ' ');
}

}  // namespace

char guess_separator(LineReader& lines, std::size_t skip) {
  // The candidates come from the rarest inside a cell to the commonest, so a later one must be
  // better by a margin. Spaces occur in any text, and must make nearly all rows even.
  constexpr double margin = 0.1;
  constexpr double further_margin_for_space = 0.15;
  constexpr double least_score_for_space = 0.9;

  char best = ',';
  double to_beat = 0;
  for (const char separator : {'\t', ';', '|', ','}) {
    const double score = separator_score(lines, separator, skip);
    if (score <= to_beat) continue;
    best = separator;
    to_beat = score + margin;
  }
  const double for_space = std::max(least_score_for_space, to_beat + further_margin_for_space);
  return separator_score(lines, ' ', skip) > for_space ? ' ' : best;
}

RowShape guess_row_shape(LineReader& lines, char separator, std::size_t skip) {
  FirstRows unmarked;
  unmarked.read_unmarked(lines, separator, skip);
  if (unmarked.rows.empty()) return {.narrowest = 1, .widest = 1};

  const Layout layout = guess_layout(unmarked.rows, unmarked.after_blank, {}, {});
  RowShape shape{.narrowest = layout.width,
                 .widest = std::max(layout.width, layout.names.size()),
                 .numeric = layout.numeric,
                 .all_marked = unmarked.all_marked};
  for (const TextRow& row : TextRows(unmarked.rows).subspan(layout.body)) {
    if (row.size() > 1) shape.narrowest = std::min(shape.narrowest, row.size());
  }

  // A header is beyond doubt only if it stands above numbers, and repeats no name.
  const bool has_numbers = std::ranges::count(layout.numeric, true) > 0;
  if (layout.header && has_numbers) {
    const TextRow& names = unmarked.rows[*layout.header];
    shape.plain_header = std::set(names.begin(), names.end()).size() == names.size();
  }
  return shape;
}

}  // namespace lasius::detail
