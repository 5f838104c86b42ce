#include "data/formats/short_rows.hpp"

namespace lasius::detail {

Notice wrong_width(std::size_t cells, std::size_t columns, std::size_t line) {
  return {.code = "row-width",
          .text = fmt::format("the row has {}, but the table has {}", amount_of(cells, "cell"),
                              amount_of(columns, "column")),
          .line = line};
}

void ShortRows::add(std::size_t cells, std::size_t line) {
  last_is_shortest_ = cells < fewest_cells_;
  if (cells == columns_) return;
  rows_.add(line);
  gaps_ += columns_ - cells;
  if (!last_is_shortest_) return;
  fewest_cells_ = cells;
  shortest_line_ = line;
}

void ShortRows::finish(const LineReader& lines, std::optional<std::size_t> target,
                       Reading& reading) const {
  if (rows_.count == 0) return;
  const bool lacks_much = fewest_cells_ == 1 || (target && *target >= fewest_cells_);
  if (last_is_shortest_ || (rows_.count == 1 && lacks_much)) {
    Notice cause = wrong_width(fewest_cells_, columns_, shortest_line_);
    if (last_is_shortest_) cause.text += ", so the file may be cut short";
    cause.text += "; if the other cells are empty, write their separators";
    refuse_file(lines, cause);
  }
  Notice notice = rows_.notice(
      "short-rows", fmt::format("took {} as gaps, at the end of {}",
                                amount_of(gaps_, "absent cell"), amount_of(rows_.count, "row")));
  notice.count = gaps_;
  reading.notices.push_back(notice);
}

}  // namespace lasius::detail
