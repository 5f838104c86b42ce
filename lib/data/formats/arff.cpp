// Weka's ARFF, dense and sparse.
#include <algorithm>
#include <charconv>
#include <set>

#include "core/checks.hpp"
#include "data/formats/arff_line.hpp"
#include "data/formats/column_fitness.hpp"
#include "data/formats/date_pattern.hpp"
#include "data/formats/table_source.hpp"
#include "data/text/strings.hpp"
#include "data/text/wording.hpp"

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

bool starts_with_digit(std::string_view text) {
  return !text.empty() && text.front() >= '0' && text.front() <= '9';
}

class ArffSource final : public TableSource {
 public:
  explicit ArffSource(LineReader& lines)
      : lines_(lines), words_(lines, ' ', Quoting::arff), commas_(lines, ',', Quoting::arff) {
    reading.format = "arff";
    read_header();
    attributes_ = columns.size();
    if (has_row_weights()) add_weight_column();
    lines.commit();
    if (weighted_attributes_.count > 0) reading.notices.push_back(weighted_attributes_);
  }

  bool next(std::vector<Cell>& cells) override {
    const auto line = next_content(lines_);
    if (!line) return false;
    const ArffLine row = parse_arff_line(*line);
    if (row.values.starts_with('{')) {
      read_sparse(row, cells);
    } else {
      read_dense(row, cells);
    }
    if (!weight_column.empty()) cells.push_back({weight_of(row)});
    return true;
  }

  [[nodiscard]] bool is_gap(const Cell& cell) const override {
    return !cell.quoted && (cell.text == "?" || cell.text.empty());
  }

 private:
  void read_header() {
    while (auto line = next_content(lines_)) {
      const std::string keyword = folded(words_.take_cell(*line));
      if (keyword == "@data") {
        if (columns.empty()) lines_.fail("@data comes before any @attribute");
        return;
      }
      if (keyword == "@attribute") {
        declare(trim(*line));
      } else if (keyword != "@relation") {
        lines_.fail("expected @attribute or @data, but found " + in_quotes(keyword));
      }
    }
    lines_.fail("the file ends before @data");
  }

  /// Weka writes no weight of 1, so the first may come in any row. Returns to the first row.
  bool has_row_weights() {
    const std::size_t header_lines = lines_.line();
    bool found = false;
    while (!found) {
      const auto line = next_content(lines_);
      if (!line) break;
      found = line->find('{', 1) != std::string_view::npos && parse_arff_line(*line).weight;
    }
    lines_.rewind();
    while (lines_.line() < header_lines) lines_.next();
    return found;
  }

  void add_weight_column() {
    std::set<std::string> taken;
    for (const Column& column : columns) taken.insert(folded(column.name));
    weight_column = "instance_weight";
    while (taken.contains(weight_column)) weight_column += '_';
    columns.push_back({{.name = weight_column}});
  }

  [[nodiscard]] std::string_view weight_of(const ArffLine& row) const {
    if (!row.weight) return "1";
    if (parse_number(*row.weight).value_or(0) < 0)
      lines_.fail(fmt::format("the row's weight is {}, but must be 0 or more", *row.weight));
    return *row.weight;
  }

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
    const ArffLine declared = parse_arff_line(text);
    if (declared.weight) note_attribute_weight(column.name);
    text = declared.values;
    if (text.starts_with('{')) {
      column.type = ColumnType::categorical;
      column.labels = declared_labels(declared);
    } else if (const std::string type = folded(words_.take_cell(text)); type == "string") {
      column.type = ColumnType::categorical;
      column.fitness.objection = "free text";
      column.fitness.most_distinct_share = two_rows_a_label;
    } else if (type == "date") {
      declare_dates(trim(text), column);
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

  /// `text` is the dates' pattern, or empty for ISO 8601.
  void declare_dates(std::string_view text, SourceColumn& column) {
    const bool is_quoted = text.starts_with('"') || text.starts_with('\'');
    const std::string pattern = is_quoted ? words_.take_cell(text) : std::string(text);
    const auto understood = understand_pattern(pattern.empty() ? "yyyy-MM-dd" : pattern);
    column.type = ColumnType::categorical;
    column.fitness.objection = "a date in an unusual pattern";
    if (!understood) return;
    column.time_form = understood->form;
    if (!pattern.empty()) column.given_order = understood->order;
  }

  void note_attribute_weight(const std::string& name) {
    Notice& notice = weighted_attributes_;
    if (notice.count == 0)
      notice = {.code = "attribute-weights", .column = name, .line = lines_.line()};
    ++notice.count;
    notice.text = fmt::format("ignored the weight of {}, first that of {}",
                              amount_of(notice.count, "attribute"), in_quotes(notice.column));
  }

  std::vector<std::string> declared_labels(const ArffLine& list) {
    std::vector<Cell> cells;
    CellSplitter& splitter = list.commas > 0 ? commas_ : words_;
    splitter.split(between_braces(list.values), cells);
    std::vector<std::string> labels;
    for (const Cell& cell : cells) {
      if (!is_gap(cell)) labels.emplace_back(cell.text);
    }
    return labels;
  }

  /// Blanks part values only where the commas are too few, since files that are not Weka's own
  /// often have unquoted spaces in a label.
  void read_dense(const ArffLine& row, std::vector<Cell>& cells) {
    if (row.commas + 1 >= attributes_) {
      commas_.split(row.values, cells);
    } else {
      words_.split(with_blanks_for_commas(row.values), cells);
    }
    while (cells.size() > attributes_ && cells.back().text.empty() && !weight_column.empty())
      cells.pop_back();
    const bool too_many = cells.size() > attributes_ && !cells.back().text.empty();
    if (cells.size() < attributes_ || too_many) {
      lines_.fail(fmt::format("the row has {}, but the header declares {} attributes",
                              amount_of(cells.size(), "cell"), attributes_));
    }
  }

  /// Takes a value off a sparse row. Without commas, it ends at the next index.
  std::string take_sparse_value(std::string_view& text, bool has_commas) {
    if (!has_commas) {
      std::string_view rest = text;
      std::string word = words_.take_cell(rest);
      if (starts_with_digit(trim(rest))) {
        text = rest;
        return word;
      }
    }
    return commas_.take_cell(text);
  }

  /// What a sparse row leaves out is 0, or a categorical column's first label.
  [[nodiscard]] Cell absent_cell(std::size_t index) const {
    const SourceColumn& column = columns[index];
    if (column.reads_times())
      return {is_on_calendar(column.time_form.value_or(TimeForm::date)) ? "1970-01-01" : "00:00"};
    return {column.labels.empty() ? "0" : std::string_view(column.labels.front()), true};
  }

  /// "index value" pairs.
  void read_sparse(const ArffLine& row, std::vector<Cell>& cells) {
    std::string_view text = between_braces(row.values);
    cells.clear();
    for (std::size_t c = 0; c < attributes_; ++c) cells.push_back(absent_cell(c));
    sparse_values_.resize(attributes_);
    while (!text.empty()) {
      std::size_t index = 0;
      const auto [stop, error] = std::from_chars(text.begin(), text.end(), index);
      if (error != std::errc{} || index >= attributes_) {
        lines_.fail(fmt::format("expected an attribute's index, below {}, at {}", attributes_,
                                in_quotes(text)));
      }
      text = trim({stop, text.end()});
      const bool was_quoted = text.starts_with('"') || text.starts_with('\'');
      sparse_values_[index] = take_sparse_value(text, row.commas > 0);
      cells[index] = {trim(sparse_values_[index]), was_quoted};
      text = trim(text.substr(std::min<std::size_t>(1, text.size())));
    }
  }

  LineReader& lines_;
  CellSplitter words_;
  CellSplitter commas_;
  std::size_t attributes_ = 0;  ///< The columns, without that of the weights.
  Notice weighted_attributes_;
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
