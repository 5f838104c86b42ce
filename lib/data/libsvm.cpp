// LIBSVM: a label, then INDEX:VALUE for each input that is not 0.
#include <algorithm>
#include <charconv>

#include "core/checks.hpp"
#include "data/table_source.hpp"
#include "data/text.hpp"

namespace lasius::detail {
namespace {

struct SparseRow {
  std::string_view label;
  std::vector<std::pair<std::size_t, std::string_view>> entries;
  std::string_view fault;  ///< The first word that is not INDEX:VALUE.
};

bool next_sparse_row(LineReader& lines, SparseRow& row) {
  std::string_view rest;
  const auto take_word = [&] {
    const std::string_view word(rest.begin(), std::ranges::find_if(rest, is_blank));
    rest = trim(rest.substr(word.size()));
    return word;
  };
  while (rest.empty()) {
    const auto line = lines.next();
    if (!line) return false;
    rest = trim(line->substr(0, line->find('#')));
  }
  row.label = take_word();
  row.entries.clear();
  for (row.fault = {}; !rest.empty() && row.fault.empty();) {
    const std::string_view word = take_word();
    std::size_t index = 0;
    const auto [colon, error] = std::from_chars(word.begin(), word.end(), index);
    if (error == std::errc{} && colon != word.end() && *colon == ':') {
      row.entries.emplace_back(index, std::string_view(colon + 1, word.end()));
    } else if (!word.starts_with("qid:")) {
      row.fault = word;
    }
  }
  return true;
}

class LibsvmSource final : public TableSource {
 public:
  LibsvmSource(LineReader& lines, std::span<const Column> expected) : lines_(lines) {
    // The width shows only at the end, so the file is read twice.
    std::size_t last = 0;
    bool worded = false;
    for (; next_sparse_row(lines, row_); ++likely_rows) {
      if (!row_.fault.empty())
        lines.fail("expected INDEX:VALUE, but found " + in_quotes(row_.fault));
      worded = worded || (!parse_number(row_.label) && !spells_gap(row_.label));
      for (const auto& [index, value] : row_.entries) {
        if (index >= most_columns)
          lines.fail(fmt::format("index {} is past the limit of 100,000 columns", index));
        first_ = std::min(first_, index);
        last = std::max(last, index);
      }
    }
    for (const Column& column : expected) {
      const double index =
          column.name.starts_with('x') ? parse_number(column.name.substr(1)).value_or(1) : 1;
      if (index < 0 || index >= most_columns) continue;
      first_ = std::min(first_, static_cast<std::size_t>(index));
      last = std::max(last, static_cast<std::size_t>(index));
    }
    require_memory(8 * static_cast<double>(likely_rows) * static_cast<double>(last), lines.name());
    columns.push_back(
        {{.name = "label", .type = worded ? ColumnType::categorical : ColumnType::numeric}});
    for (std::size_t index = first_; index <= last; ++index)
      columns.push_back({{.name = fmt::format("x{}", index)}});
    target = 0;
    reading.format = "libsvm";
    lines.rewind();
    lines.commit();
  }

  bool next(std::vector<Cell>& cells) override {
    if (!next_sparse_row(lines_, row_)) return false;
    cells.assign(columns.size(), {"0"});
    cells.front() = {row_.label};
    for (const auto& [index, value] : row_.entries) cells[index - first_ + 1] = {value};
    return true;
  }

  [[nodiscard]] bool is_gap(const Cell& cell) const override { return spells_gap(cell.text); }

 private:
  LineReader& lines_;
  SparseRow row_;
  std::size_t first_ = 1;
};

}  // namespace

bool is_libsvm(LineReader& lines) {
  bool sparse = false;
  SparseRow row;
  for (int count = 0; count < 20 && !sparse && next_sparse_row(lines, row); ++count) {
    if (!row.fault.empty() || row.label.find_first_of(",;|") != std::string_view::npos) break;
    sparse = !row.entries.empty() && (parse_number(row.label) || row.entries.size() > 1) &&
             std::ranges::all_of(row.entries, [](const auto& entry) {
               return parse_number(entry.second).has_value();
             });
  }
  lines.rewind();
  return sparse;
}

std::unique_ptr<TableSource> open_libsvm(LineReader& lines, std::span<const Column> expected) {
  return std::make_unique<LibsvmSource>(lines, expected);
}

}  // namespace lasius::detail
