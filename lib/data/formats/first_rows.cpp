#include "data/formats/first_rows.hpp"

#include <algorithm>

#include "data/formats/footers.hpp"
#include "data/text/numbers.hpp"

namespace lasius::detail {

void FirstRows::read(RowReader reader, std::size_t width, std::size_t least_cells) {
  // Bounds the time and memory that a very wide table takes, for each separator that is tried.
  constexpr std::size_t most_cells_for_layout = 1'200'000;

  std::size_t cells_read = 0;
  const auto needs_more = [&] {
    if (cells_read < least_cells) return true;
    return rows.size() < rows_for_layout && cells_read < most_cells_for_layout;
  };

  std::vector<Cell> cells;
  std::size_t last_footers = 0;
  while (needs_more()) {
    if (!reader.next(cells)) {
      whole = true;
      const bool leaves_a_table = last_footers + 1 < rows.size();
      if (leaves_a_table) rows.resize(rows.size() - last_footers);
      return;
    }
    rows.push_back(text_of(cells));
    after_blank.push_back(reader.after_blank());
    cells_read += cells.size();
    last_footers = is_footer(cells, width) ? last_footers + 1 : 0;
  }
}

void FirstRows::read_unmarked(LineReader& lines, char separator, std::size_t skip) {
  read(RowReader(lines, separator, skip));
  if (!rows.empty()) return;
  read(RowReader(lines, separator, skip, {.all_marked = true}));
  all_marked = rows.size() > 1 && tabularity(rows) >= 1;
  if (!all_marked) rows.clear();
}

double tabularity(TextRows rows, bool short_rows) {
  // A separator that gives even rows wins over one that gives ragged ones.
  constexpr double credit_for_other_width = 0.9;
  // Between separators that give even rows, the one that leaves numbers whole wins.
  constexpr double credit_for_numbers = 0.5;

  if (rows.empty()) return 0;
  const TextRows second_half = rows.subspan(rows.size() / 2);
  const std::size_t width = usual_width(second_half);

  const TextRow& first = rows.front();
  const auto is_wider_than_first = [&](const TextRow& row) { return row.size() > first.size(); };
  const bool widths_may_differ = short_rows && std::ranges::none_of(first, is_number) &&
                                 std::ranges::none_of(rows, is_wider_than_first);

  double score = 0;
  for (const TextRow& row : second_half) {
    if (row.size() == 1) continue;
    if (row.size() != width && !widths_may_differ) continue;
    const auto numbers = static_cast<double>(std::ranges::count_if(row, is_number));
    const double share_of_numbers = numbers / static_cast<double>(row.size());
    score += row.size() == width ? 1 : credit_for_other_width;
    score += credit_for_numbers * share_of_numbers;
  }
  return score / static_cast<double>(second_half.size());
}

}  // namespace lasius::detail
