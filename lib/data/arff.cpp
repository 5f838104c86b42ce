// Weka's ARFF, dense and sparse.
#include <algorithm>
#include <charconv>

#include "core/checks.hpp"
#include "data/table_source.hpp"
#include "data/text.hpp"

namespace lasius::detail {
namespace {

/// The next line that is neither empty nor a comment, trimmed.
std::optional<std::string_view> next_content(LineReader& lines) {
  while (const auto line = lines.next()) {
    const std::string_view text = trim(*line);
    if (!text.empty() && text.front() != '%') return text;
  }
  return std::nullopt;
}

class ArffSource final : public TableSource {
 public:
  explicit ArffSource(LineReader& lines)
      : lines_(lines), words_(lines, ' ', Quoting::arff), commas_(lines, ',', Quoting::arff) {
    lines.commit();
    reading.format = "arff";
    while (auto line = next_content(lines)) {
      const std::string keyword = folded(words_.take_cell(*line));
      if (keyword == "@data") {
        if (columns.empty()) lines.fail("@data comes before any @attribute");
        return;
      }
      if (keyword == "@attribute") {
        declare(trim(*line));
      } else if (keyword != "@relation") {
        lines.fail("expected @attribute or @data, but found " + in_quotes(keyword));
      }
    }
    lines.fail("the file ends before @data");
  }

  bool next(std::vector<Cell>& cells) override {
    const auto line = next_content(lines_);
    if (!line) return false;
    if (line->starts_with('{')) {
      read_sparse(between_braces(*line), cells);
    } else {
      commas_.split(*line, cells);
    }
    return true;
  }

  [[nodiscard]] bool is_gap(const Cell& cell) const override {
    return !cell.quoted && (cell.text == "?" || cell.text.empty());
  }

 private:
  [[nodiscard]] std::string_view between_braces(std::string_view text) const {
    const std::size_t close = text.rfind('}');
    if (close == std::string_view::npos) lines_.fail("a { is never closed");
    return trim(text.substr(1, close - 1));
  }

  void declare(std::string_view text) {
    SourceColumn column;
    const std::size_t brace = text.find('{');
    if (text.find_first_of(" \t'\"") > brace) {  // a name may touch its labels
      column.name = text.substr(0, brace);
      text.remove_prefix(brace);
    } else {
      column.name = trim(words_.take_cell(text));
    }
    text = trim(text);
    if (text.starts_with('{')) {
      column.type = ColumnType::categorical;
      column.labels = declared_labels(between_braces(text));
    } else if (const std::string type = folded(words_.take_cell(text));
               type == "string" || type == "date") {
      column.type = ColumnType::categorical;
      column.unfit = type == "date" ? "a date" : "free text";
    } else if (type != "numeric" && type != "real" && type != "integer") {
      lines_.fail(
          fmt::format("attribute {} has the type {}, but must be numeric, a list of labels, "
                      "string or date",
                      in_quotes(column.name), in_quotes(type)));
    }
    if (columns.size() == most_columns)
      lines_.fail("the table is past the limit of 100,000 columns");
    columns.push_back(std::move(column));
  }

  std::vector<std::string> declared_labels(std::string_view list) {
    std::vector<Cell> cells;
    commas_.split(list, cells);
    std::vector<std::string> labels;
    for (const Cell& cell : cells) {
      if (!is_gap(cell)) labels.emplace_back(cell.text);
    }
    return labels;
  }

  /// "index value" pairs. What is left out is 0, or a categorical column's first label.
  void read_sparse(std::string_view text, std::vector<Cell>& cells) {
    cells.clear();
    for (const Column& column : columns) {
      cells.push_back(
          {column.labels.empty() ? "0" : std::string_view(column.labels.front()), true});
    }
    sparse_values_.resize(columns.size());
    while (!text.empty()) {
      std::size_t index = 0;
      const auto [stop, error] = std::from_chars(text.begin(), text.end(), index);
      if (error != std::errc{} || index >= columns.size()) {
        lines_.fail(fmt::format("expected an attribute's index, below {}, at {}", columns.size(),
                                in_quotes(text)));
      }
      text = trim({stop, text.end()});
      const bool was_quoted = text.starts_with('"') || text.starts_with('\'');
      sparse_values_[index] = commas_.take_cell(text);
      cells[index] = {trim(sparse_values_[index]), was_quoted};
      text = trim(text.substr(std::min<std::size_t>(1, text.size())));
    }
  }

  LineReader& lines_;
  CellSplitter words_;
  CellSplitter commas_;
  std::vector<std::string> sparse_values_;
};

}  // namespace

bool is_arff(LineReader& lines) {
  const std::string first = folded(next_content(lines).value_or(""));
  lines.rewind();
  return first.starts_with("@relation") || first.starts_with("@attribute");
}

std::unique_ptr<TableSource> open_arff(LineReader& lines) {
  return std::make_unique<ArffSource>(lines);
}

}  // namespace lasius::detail
