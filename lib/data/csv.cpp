// Delimited text.
#include <algorithm>

#include "core/checks.hpp"
#include "data/csv_guess.hpp"
#include "data/table_source.hpp"
#include "data/text.hpp"

namespace lasius::detail {
namespace {

constexpr std::size_t rows_for_separator = 50;
constexpr std::size_t cells_for_types = 200'000;

bool next_row(LineReader& lines, CellSplitter& splitter, std::vector<Cell>& cells) {
  while (const auto line = lines.next()) {
    splitter.split(*line, cells);
    if (std::ranges::any_of(cells, [](const Cell& cell) { return !cell.text.empty(); }))
      return true;
  }
  return false;
}

/// At least `rows` rows and `cell_count` cells from the top, if the file has them.
std::vector<TextRow> read_sample(LineReader& lines, char separator, std::size_t rows,
                                 std::size_t cell_count) {
  CellSplitter splitter(lines, separator, Quoting::csv);
  std::vector<TextRow> sample;
  std::vector<Cell> cells;
  lines.rewind();
  for (std::size_t seen = 0;
       (sample.size() < rows || seen < cell_count) && next_row(lines, splitter, cells);
       seen += cells.size()) {
    TextRow& row = sample.emplace_back();
    for (const Cell& cell : cells) row.emplace_back(cell.text);
  }
  return sample;
}

/// The separator that gives the most rows of one width. Commas and spaces also occur inside cells,
/// so a later candidate must be clearly better.
char guess_separator(LineReader& lines) {
  char best = ',';
  double to_beat = 0;
  for (const char separator : {'\t', ';', '|', ',', ' '}) {
    try {
      const double score = consistency(read_sample(lines, separator, rows_for_separator, 0));
      if (score > to_beat && (separator != ' ' || (to_beat == 0 && score > 0.9))) {
        best = separator;
        to_beat = score + 0.1;
      }
    } catch (const Error&) {
      continue;  // a wrong separator can unbalance the quotes; a true fault is met again
    }
  }
  return best;
}

class CsvSource final : public TableSource {
 public:
  CsvSource(LineReader& lines, char separator, std::optional<bool> has_header,
            std::span<const Column> expected)
      : lines_(lines), splitter_(lines, separator, Quoting::csv) {
    const auto sample = read_sample(lines, separator, rows_for_separator, cells_for_types);
    if (sample.empty()) fail("{}: the file is empty", lines.name());
    const bool header = has_header ? *has_header : guess_header(sample, expected);
    const TextRow& first = sample.front();
    const Sample body = Sample(sample).subspan(header ? 1 : 0);
    for (std::size_t i = 0; i < first.size(); ++i) {
      Column column{.name = fmt::format("column{}", i + 1), .type = guess_type(body, i)};
      if (header && !first[i].empty()) column.name = first[i];
      if (!header && first.size() == expected.size()) column.name = expected[i].name;
      columns_.push_back(std::move(column));
    }
    lines.rewind();
    lines.commit();
    std::vector<Cell> skipped;
    if (header) next_row(lines_, splitter_, skipped);
  }

  bool next(std::vector<Cell>& cells) override { return next_row(lines_, splitter_, cells); }

  [[nodiscard]] bool is_gap(const Cell& cell) const override { return spells_gap(cell.text); }

 private:
  LineReader& lines_;
  CellSplitter splitter_;
};

}  // namespace

std::unique_ptr<TableSource> open_csv(LineReader& lines, const Dialect& dialect,
                                      std::span<const Column> expected) {
  const char separator = dialect.separator ? *dialect.separator : guess_separator(lines);
  return std::make_unique<CsvSource>(lines, separator, dialect.header, expected);
}

}  // namespace lasius::detail
