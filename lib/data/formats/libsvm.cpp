// LIBSVM: a label unless the row is to be predicted, then INDEX:VALUE for each input that is not 0.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "core/checks.hpp"
#include "data/formats/table_source.hpp"
#include "data/sparse.hpp"
#include "data/text/numbers.hpp"
#include "data/text/strings.hpp"
#include "data/text/wording.hpp"

namespace lasius::detail {
namespace {

constexpr std::string_view label_name = "label";

struct SparseEntry {
  std::size_t index = 0;
  std::string_view value;
};

struct SparseRow {
  std::string_view label;  ///< Empty if the row has none.
  std::vector<SparseEntry> entries;
  bool has_query = false;       ///< Whether it has a qid: word.
  std::string_view fault;       ///< The first word that is not INDEX:VALUE.
  std::size_t blank_lines = 0;  ///< Those between the row and the one before.
};

std::optional<SparseEntry> parse_entry(std::string_view word) {
  std::size_t index = 0;
  const auto [colon, error] = std::from_chars(word.begin(), word.end(), index);
  if (error != std::errc{} || colon == word.end() || *colon != ':') return std::nullopt;
  return SparseEntry{index, {colon + 1, word.end()}};
}

bool next_sparse_row(LineReader& lines, SparseRow& row) {
  std::string_view rest;
  row.blank_lines = 0;
  while (rest.empty()) {
    const auto line = lines.next();
    if (!line) return false;
    if (trim(*line).empty()) ++row.blank_lines;
    rest = trim(line->substr(0, line->find('#')));
  }
  row.label = row.fault = {};
  row.entries.clear();
  row.has_query = false;
  for (bool first = true; !rest.empty() && row.fault.empty(); first = false) {
    const std::string_view word(rest.begin(), std::ranges::find_if(rest, is_blank));
    rest = trim(rest.substr(word.size()));
    if (const auto entry = parse_entry(word)) {
      row.entries.push_back(*entry);
    } else if (word.starts_with("qid:")) {
      row.has_query = true;
    } else if (first) {
      row.label = word;
    } else {
      row.fault = word;
    }
  }
  return true;
}

struct IndexUse {
  std::size_t rows = 0;
  std::size_t last_line = 0;
  bool has_other_than_numbers = false;
};

/// What only the whole file shows.
struct SparseSurvey {
  std::size_t rows = 0;
  std::size_t labelled_rows = 0;
  std::size_t query_rows = 0;
  std::size_t blank_lines = 0;
  bool worded = false;  ///< Whether some label is no number.
  std::size_t first_index = 1;
  std::size_t last_index = 0;
  std::vector<IndexUse> uses{};

  void include(std::size_t index) {
    first_index = std::min(first_index, index);
    last_index = std::max(last_index, index);
  }
};

SparseSurvey survey_sparse_rows(LineReader& lines) {
  SparseSurvey survey{.uses = std::vector<IndexUse>(most_columns)};
  for (SparseRow row; next_sparse_row(lines, row); ++survey.rows) {
    if (!row.fault.empty()) lines.fail("expected INDEX:VALUE, but found " + in_quotes(row.fault));
    survey.labelled_rows += row.label.empty() ? 0 : 1;
    survey.query_rows += row.has_query ? 1 : 0;
    survey.blank_lines += row.blank_lines;
    survey.worded = survey.worded || (!parse_number(row.label) && !spells_gap(row.label));
    for (const auto& [index, value] : row.entries) {
      if (index >= most_columns)
        lines.fail(fmt::format("index {} is past the limit of 100,000 columns", index));
      IndexUse& use = survey.uses[index];
      if (std::exchange(use.last_line, lines.line()) == lines.line())
        lines.fail(fmt::format("the row has index {} twice", index));
      ++use.rows;
      if (std::isnan(parse_decimal(value, '.'))) use.has_other_than_numbers = true;
      survey.include(index);
    }
  }
  return survey;
}

class LibsvmSource final : public TableSource {
 public:
  LibsvmSource(LineReader& lines, std::span<const Column> expected) : lines_(lines) {
    // The width shows only at the end, so the file is read twice.
    SparseSurvey survey;
    lines.read_ahead([&] { survey = survey_sparse_rows(lines); });
    // Only a model asks for inputs alone.
    const bool needs_labels =
        expected.empty() ||
        std::ranges::find(expected, label_name, &Column::name) != expected.end();
    if (needs_labels && survey.labelled_rows == 0) {
      lines.fail_at(0,
                    "the labels are absent, since no LIBSVM row has one before its INDEX:VALUE "
                    "pairs; such rows can only be predicted");
    }
    SparseSurvey known{.first_index = most_columns};
    for (const Column& column : expected) {
      const double index =
          column.name.starts_with('x') ? parse_number(column.name.substr(1)).value_or(1) : 1;
      if (index >= 0 && index < most_columns) known.include(static_cast<std::size_t>(index));
    }
    if (!expected.empty()) {
      note_unknown_indices(survey, known);
      survey.include(known.first_index);
      survey.include(known.last_index);
    }
    likely_rows = survey.rows;
    knows_rows = true;
    first_ = survey.first_index;
    columns.push_back({{.name = std::string(label_name),
                        .type = survey.worded ? ColumnType::categorical : ColumnType::numeric}});
    const double most_sparse_rows = sparse_share * static_cast<double>(survey.rows);
    for (std::size_t index = first_; index <= survey.last_index; ++index) {
      const IndexUse& use = survey.uses[index];
      SourceColumn column{{.name = fmt::format("x{}", index)}};
      column.is_sparse =
          static_cast<double>(use.rows) < most_sparse_rows && !use.has_other_than_numbers;
      columns.push_back(std::move(column));
    }
    target = 0;
    reading.format = "libsvm";
    report_unused(survey);
  }

  bool next(std::vector<Cell>& cells) override {
    if (!next_sparse_row(lines_, row_)) return false;
    const Cell zero{"0"};
    cells.resize(columns.size(), zero);
    for (const std::size_t column : named_columns) cells[column] = zero;
    named_columns.clear();
    cells.front() = {row_.label};
    for (const auto& [index, value] : row_.entries) {
      const std::size_t column = index - first_ + 1;
      named_columns.push_back(column);
      cells[column] = {value};
    }
    return true;
  }

  [[nodiscard]] bool is_gap(const Cell& cell) const override { return spells_gap(cell.text); }

 private:
  void note_unknown_indices(const SparseSurvey& found, const SparseSurvey& known) {
    const bool below = found.first_index < std::min<std::size_t>(known.first_index, 1);
    if (!below && found.last_index <= known.last_index) return;
    reading.notices.push_back(
        {.code = "unknown-indices",
         .text = fmt::format("ignored indices such as {}, since the training rows had "
                             "only {} to {}",
                             below ? found.first_index : found.last_index, known.first_index,
                             known.last_index)});
  }

  void report_unused(const SparseSurvey& survey) {
    if (const std::size_t rows = survey.query_rows; rows > 0) {
      reading.notices.push_back({.code = "query-ids",
                                 .text = "ignored the qid of " + amount_of(rows, "row"),
                                 .count = rows});
    }
    // Without a label, a row of zeros looks like a blank line.
    if (const std::size_t blank = survey.blank_lines; blank > 0 && survey.labelled_rows == 0) {
      reading.notices.push_back({.code = "blank-lines",
                                 .text = fmt::format("skipped {}; write a row of zeros as 1:0",
                                                     amount_of(blank, "blank line")),
                                 .count = blank});
    }
  }

  LineReader& lines_;
  SparseRow row_;
  std::size_t first_ = 1;
};

}  // namespace

bool is_libsvm(LineReader& lines) {
  // Rows of zeros have no INDEX:VALUE, so the first row may not tell.
  constexpr int rows_to_try = 20;
  bool sparse = false;
  bool headed = false;  // below a column's name, 12:30 is a time
  SparseRow row;
  for (int count = 0; count < rows_to_try && !sparse && next_sparse_row(lines, row); ++count) {
    if (!row.fault.empty() || row.label.find_first_of(",;|") != std::string_view::npos) break;
    const bool worded = !row.label.empty() && !parse_number(row.label);
    headed = headed || (worded && row.entries.empty());
    const bool could_be_time = row.label.empty() ? headed : worded && row.entries.size() == 1;
    sparse = !row.entries.empty() && !could_be_time &&
             std::ranges::all_of(row.entries, [](const SparseEntry& entry) {
               return parse_number(entry.value).has_value();
             });
  }
  lines.rewind();
  return sparse;
}

std::unique_ptr<TableSource> open_libsvm(LineReader& lines, std::span<const Column> expected) {
  return std::make_unique<LibsvmSource>(lines, expected);
}

}  // namespace lasius::detail
