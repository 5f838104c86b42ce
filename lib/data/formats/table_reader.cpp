#include "data/formats/table_reader.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <utility>

#include "core/checks.hpp"
#include "data/columns.hpp"
#include "data/formats/column_fitness.hpp"
#include "data/formats/footers.hpp"
#include "data/formats/layout_guess.hpp"
#include "data/formats/short_rows.hpp"
#include "data/text/numbers.hpp"
#include "data/text/strings.hpp"
#include "data/text/wording.hpp"

namespace lasius::detail {
namespace {

/// Asking for the memory limit takes a system call.
constexpr std::size_t rows_between_memory_checks = 1'024;

constexpr std::size_t most_labels = 1'000'000;

/// A class costs more than a label, since each pair of classes is counted when rows are scored.
constexpr std::size_t most_classes = 10'000;

std::size_t label_limit(bool is_target) { return is_target ? most_classes : most_labels; }

Notice too_many_labels(bool is_target) {
  if (is_target) {
    return {.code = "too-many-labels",
            .text = "is past the limit of 10,000 labels in a target",
            .remedies = {{"target", "", "names another column"}}};
  }
  return {.code = "too-many-labels",
          .text = "is past the limit of 1,000,000 labels in a column",
          .remedies = {{"ignore", "", "leaves the column out"}}};
}

std::size_t rows_of_a_part(const TableParts& parts, std::size_t dense_columns) {
  constexpr std::size_t cells_of_a_part = 1U << 20U;
  constexpr std::size_t fewest_rows = 256;
  constexpr std::size_t most_rows = 32'768;
  if (!parts.take) return std::numeric_limits<std::size_t>::max();
  const std::size_t rows = cells_of_a_part / (dense_columns + parts.cells_added_to_a_row);
  return std::clamp(rows, fewest_rows, most_rows);
}

/// A column of many numbers and a word or two was probably meant to be numeric.
std::optional<Notice> word_among_numbers(const Column& column) {
  constexpr std::size_t most_words = 2;
  constexpr std::size_t fewest_numbers = 5;
  std::size_t words = 0;
  for (const std::string& label : column.labels) {
    if (!is_number(label) && ++words > most_words) return std::nullopt;
  }
  if (words == 0 || column.labels.size() - words < fewest_numbers) return std::nullopt;
  const std::string& word = *std::ranges::find_if_not(column.labels, is_number);
  return Notice{.code = "word-among-numbers",
                .text = fmt::format("read the numbers of column {} as labels, since it also has {}",
                                    in_quotes(column.name), in_quotes(word)),
                .column = column.name,
                .remedies = {{"missing", "", "makes that word a gap"}}};
}

/// What stood for a gap in training still does, besides what is given now.
Dialect with_trained_gaps(Dialect dialect, std::span<const Column> expected) {
  if (expected.empty() || !expected.front().notation.missing) return dialect;
  std::vector<std::string> words = *expected.front().notation.missing;
  if (dialect.missing) words.insert(words.end(), dialect.missing->begin(), dialect.missing->end());
  dialect.missing = std::move(words);
  return dialect;
}

}  // namespace

TableReader::TableReader(LineReader lines, const Dialect& dialect, std::span<const Column> expected)
    : lines_(std::move(lines)),
      dialect_(with_trained_gaps(dialect, expected)),
      source_(open_table(lines_, dialect_, expected)),
      listed_gaps_(dialect_.missing) {
  if (columns().size() > most_columns)
    fail("{}: the table is past the limit of 100,000 columns", lines_.name());
  rename_repeats();
  for (const SourceColumn& column : columns()) named_.push_back({.name = column.name});
  index_ = ColumnIndex(named_);
}

std::size_t TableReader::find(std::string_view name, std::string_view option) const {
  const std::optional<std::size_t> named = index_.find(name);
  return named ? *named : find_column(named_, name, option);
}

std::optional<std::size_t> TableReader::find(std::string_view name) const {
  return index_.find(name);
}

std::vector<std::optional<std::size_t>> TableReader::match(std::span<const Column> wanted) {
  std::vector<std::optional<std::size_t>> places = match_columns(wanted, named_);
  const bool has_known_header = source_->reading.dialect.header == true &&
                                std::ranges::any_of(places, &std::optional<std::size_t>::has_value);
  if (has_known_header) source_->guesses_skip = false;
  std::vector<bool> is_wanted(named_.size());
  for (std::size_t w = 0; w < wanted.size(); ++w) {
    if (places[w] && !wanted[w].unused) is_wanted[*places[w]] = true;
    if (!places[w] && !wanted[w].unused) refuse_without(wanted[w].name);
  }
  for (const auto& [first, repeat] : repeats_) {
    const bool is_known = std::ranges::count(places, std::optional(repeat)) > 0;
    if (!is_wanted[first] || is_known) continue;
    refuse_file(lines_, {.code = "repeated-column",
                         .text = fmt::format("columns {} and {} are both named {}", first + 1,
                                             repeat + 1, in_quotes(named_[first].name)),
                         .column = named_[first].name});
  }
  return places;
}

void TableReader::notify(Notice notice) { source_->reading.notices.push_back(std::move(notice)); }

void TableReader::refuse_without(const std::string& column) const {
  Notice cause{.code = "absent-column",
               .text = fmt::format("the column {} is missing", in_quotes(column)),
               .column = column};
  if (source_->guesses_header && source_->reading.dialect.header == false) {
    cause.text += ", and the table seems to have no header";
    cause.remedies = {{"header", "yes", "reads its first row as names"}};
  } else if (source_->guesses_header && std::ranges::any_of(named_, is_number, &Column::name)) {
    cause.remedies = {{"header", "no", "reads the first row as data"}};
  }
  suggest_skip(cause);
  refuse_file(lines_, cause);
}

/// A problem near the top may come from lines that are not part of the table.
void TableReader::suggest_skip(Notice& problem) const {
  if (!source_->guesses_skip || rows_ > longest_preamble) return;
  problem.remedies.push_back({"skip", "", "leaves out lines above the table and its header"});
}

void TableReader::copy(std::size_t column) {
  copied_columns_.push_back(column);
  copies_.push_back({.name = named_[column].name});
}

void TableReader::rename_repeats() {
  constexpr std::size_t most_notices = 20;
  TextIndex taken(columns().size());
  std::size_t number = 0;
  std::size_t renamed = 0;
  for (Column& column : columns()) {
    const std::string name = column.name;
    ++number;
    while (!taken.insert(column.name, number).second) column.name += fmt::format("_{}", number);
    if (column.name == name) continue;
    repeats_.emplace_back(*taken.find(name) - 1, number - 1);
    ++renamed;
    if (renamed > most_notices) continue;
    notify({.code = "renamed-column",
            .text = fmt::format("{} names more than one column; column {} is called {}",
                                in_quotes(name), number, in_quotes(column.name)),
            .column = column.name});
  }
  if (renamed <= most_notices) return;
  notify({.code = "renamed-column",
          .text = fmt::format("renamed {} in the same way",
                              amount_of(renamed - most_notices, "more column"))});
}

void TableReader::choose_dense_columns() {
  for (std::size_t c = 0; c < columns().size(); ++c) {
    SourceColumn& column = columns()[c];
    if (column.is_target || !listed_gaps_.empty()) column.is_sparse = false;
    if (!column.is_sparse) dense_columns_.push_back(c);
  }
  if (dense_columns_.size() < columns().size()) sparse_.emplace();
}

void TableReader::make_builders(std::size_t most_rows) {
  const std::size_t likely_rows = std::min(source_->likely_rows, most_rows);
  const double cells =
      static_cast<double>(likely_rows) * static_cast<double>(dense_columns_.size());
  if (source_->knows_rows) require_memory(cells * sizeof(double), lines_.name());
  // The row count may be an estimate, so it may claim no more than half of the memory.
  const bool fits_easily = cells * sizeof(double) < memory_limit() / 2;
  const std::size_t reserved = fits_easily ? likely_rows : 0;
  builders_.reserve(columns().size());
  for (SourceColumn& column : columns()) {
    if (column.type != ColumnType::categorical) column.labels.clear();
    if (column.guess.doubt && column.type != ColumnType::ignored)
      refuse_column(column.name, *column.guess.doubt);
    if (!column.given_order) column.given_order = dialect_.date_order;
    column.notation.missing = dialect_.missing;
    builders_.emplace_back(column, column.is_sparse ? 0 : reserved);
  }
}

void TableReader::settle_cells() {
  for (ColumnBuilder& builder : builders_) {
    if (const auto problem = builder.settle()) refuse_column(builder.column().name, *problem);
  }
}

Transcript TableReader::take_part() {
  settle_cells();
  std::vector<Column> columns;
  columns.reserve(builders_.size());
  for (ColumnBuilder& builder : builders_) columns.push_back(builder.take_rows());
  std::vector<WrittenColumn> copies;
  copies.reserve(copies_.size());
  for (WrittenColumn& copy : copies_) copies.push_back({copy.name, std::exchange(copy.cells, {})});
  if (!sparse_) return {Dataset(std::move(columns)), std::move(copies)};
  return {sparse_dataset(std::move(columns), std::exchange(*sparse_, {}), {}), std::move(copies)};
}

bool TableReader::read(std::optional<std::size_t> target, const TableParts& parts) {
  target_ = target;
  choose_dense_columns();
  const std::size_t part_rows = rows_of_a_part(parts, dense_columns_.size());
  make_builders(part_rows);
  ShortRows short_rows(builders_.size());
  const auto take_row = [&](const std::vector<Cell>& row) {
    const bool part_is_full = rows_ > 0 && rows_ % part_rows == 0;
    if (part_is_full && parts.take(take_part()) == Next::stop) return false;
    add_row(row);
    if (rows_++ % rows_between_memory_checks != 0) return true;
    const std::size_t cells = std::min(rows_, part_rows) * dense_columns_.size();
    require_memory(static_cast<double>(cells * sizeof(double)), lines_.name());
    return true;
  };
  const std::vector<Cell> empty_row(builders_.size());
  std::size_t empty_rows = 0;
  std::vector<Cell> row;
  while (true) {
    const bool has_row = source_->next(row);
    for (std::size_t i = 0; source_->counts_empty_rows && i < source_->empty_rows; ++i) {
      ++empty_rows;
      if (!take_row(empty_row)) return false;
    }
    if (!has_row) break;
    short_rows.add(std::min(row.size(), builders_.size()), lines_.line());
    if (row.size() != builders_.size()) fit_width(row);
    if (!take_row(row)) return false;
  }
  if (rows_ == 0) fail("{}: the table has no rows", lines_.name());
  short_rows.finish(lines_, target, source_->reading);
  if (empty_rows > 0 && !target) {
    notify({.code = "empty-rows",
            .text = "the table has " + amount_of(empty_rows, "empty row"),
            .count = empty_rows});
  }
  settle_cells();
  keep_repeated_codes();
  return true;
}

/// The first rows cannot tell an id from one of many labels, but the whole column can.
void TableReader::keep_repeated_codes() {
  for (std::size_t c = 0; c < columns().size(); ++c) {
    SourceColumn& column = columns()[c];
    ColumnBuilder& builder = builders_[c];
    if (column.fitness.is_fit() || !has_repeated_cells(builder.column(), column.fitness)) continue;
    column.fitness.accept();
    column.guess.is_open = false;
    if (builder.column().holds_numbers()) builder.convert_to_labels();
  }
}

void TableReader::fit_width(std::vector<Cell>& cells) {
  const std::size_t width = builders_.size();
  if (cells.size() > width) long_rows_.add(lines_.line());
  while (cells.size() > width && cells.back().text.empty()) cells.pop_back();
  if (cells.size() < width && source_->drops_last_gaps) cells.resize(width);
  if (cells.size() == width) return;
  Notice problem = wrong_width(cells.size(), width, lines_.line());
  suggest_skip(problem);
  refuse_file(lines_, std::move(problem));
}

void TableReader::add_sparse_cells(const std::vector<Cell>& cells) {
  sparse_row_.clear();
  for (const std::size_t c : source_->named_columns) {
    if (columns()[c].is_sparse) sparse_row_.push_back({c, parse_decimal(cells[c].text, '.')});
  }
  sparse_->add_row(sparse_row_);
}

void TableReader::add_row(const std::vector<Cell>& cells) {
  if (sparse_) add_sparse_cells(cells);
  const bool any_listed = !listed_gaps_.empty();
  for (const std::size_t i : dense_columns_) {
    ColumnBuilder& builder = builders_[i];
    const SourceColumn& column = builder.column();
    if (any_listed && column.name != source_->weight_column &&
        listed_gaps_.contains(cells[i].text, column.decimal.sign)) {
      builder.add_gap();
    } else if (!column.holds_numbers() || !builder.add_number(cells[i].text)) {
      add_other_cell(i, cells[i]);
    }
  }
  for (std::size_t i = 0; i < copies_.size(); ++i)
    copies_[i].cells.emplace_back(cells[copied_columns_[i]].as_written());
}

/// Whether a cell that is neither a number nor listed is a gap. It is counted if that is a guess.
bool TableReader::take_as_gap(std::size_t index, const Cell& cell) {
  const SourceColumn& column = builders_[index].column();
  const bool by_source = source_->is_gap(cell);
  if (by_source && (cell.text.empty() || !source_->guesses_gaps)) return true;
  if (column.holds_numbers()) {
    const bool needs_no_number = !column.fitness.is_fit() && !column.fitness.most_distinct_share;
    if (!needs_no_number && !spells_gap(cell.text) && !spells_missing_number(cell.text))
      return false;
  } else if (!by_source || column.verbatim ||
             std::ranges::count(column.gap_like_labels, cell.text) > 0) {
    return false;
  }
  if (!column.unused) guessed_gaps_.add(index, cell.text, lines_.line());
  return true;
}

/// Any cell but a number in a numeric column.
void TableReader::add_other_cell(std::size_t index, const Cell& cell) {
  ColumnBuilder& builder = builders_[index];
  const SourceColumn& column = builder.column();
  if (take_as_gap(index, cell)) return builder.add_gap();
  if (const auto problem = builder.add_other(cell.text)) refuse_cell(index, cell, *problem);
  const bool is_target = column.is_target;
  const bool is_used = column.type == ColumnType::categorical && column.fitness.is_fit();
  if (is_used && column.labels.size() > label_limit(is_target))
    refuse_cell(index, cell, too_many_labels(is_target));
}

void TableReader::refuse_cell(std::size_t index, const Cell& cell, Notice problem) const {
  problem.column = named_[index].name;
  problem.line = lines_.line();
  problem.text = fmt::format("column {} ({}): {} {}", index + 1, in_quotes(problem.column),
                             in_quotes(cell.text), problem.text);
  if (rows_ == 0 && source_->guesses_header && source_->reading.dialect.header == false)
    problem.remedies.insert(problem.remedies.begin(), {"header", "yes", "reads the row as names"});
  if (problem.code == "not-a-number" || problem.code == "not-a-time") suggest_skip(problem);
  refuse_file(lines_, std::move(problem));
}

void TableReader::refuse_column(const std::string& name, Notice problem) const {
  problem.column = name;
  problem.text = fmt::format("in column {}, {}", in_quotes(name), problem.text);
  refuse_file(lines_, std::move(problem));
}

Column TableReader::finish_column(std::size_t index, bool is_target) {
  const SourceColumn& source = columns()[index];
  ColumnBuilder& builder = builders_[index];
  for (Notice& notice : builder.notices()) notify(std::move(notice));
  Column column = std::move(builder).finish();
  if (source.only_orders) column.type = ColumnType::ignored;
  if (source.fitness.is_fit()) {
    if (column.type == ColumnType::categorical && column.labels.size() > label_limit(is_target)) {
      Notice cause = too_many_labels(is_target);
      cause.text = fmt::format("column {} {}", in_quotes(column.name), cause.text);
      cause.column = column.name;
      refuse_file(lines_, std::move(cause));
    }
    if (!source.guess.is_open) return column;
    if (const auto doubt = word_among_numbers(column)) notify(*doubt);
    return column;
  }
  guessed_gaps_.forget(index);
  if (source.fitness.is_text) {
    column.type = ColumnType::text;
    notify(text_notice(source.name));
    return column;
  }
  const bool numeric = column.holds_numbers();
  column.type = ColumnType::ignored;
  if (source.fitness.filler && has_only_gaps(column)) return column;
  Notice notice = left_out_notice(source.name, source.fitness);
  notice.remedies = {{numeric ? "numeric" : "categorical", "", "keeps it"}};
  if (!numeric) notice.remedies.push_back({"text", "", "learns from its words"});
  notify(std::move(notice));
  return column;
}

Dataset TableReader::finish(const Roles& roles) && {
  for (const Notice& notice : lines_.notices()) notify(notice);
  if (long_rows_.count > 0) {
    notify(long_rows_.notice("long-rows", "ignored empty cells past the last column, in " +
                                              amount_of(long_rows_.count, "row")));
  }
  std::vector<Column> built;
  built.reserve(builders_.size());
  for (std::size_t c = 0; c < builders_.size(); ++c)
    built.push_back(finish_column(c, has_target(roles, named_[c].name)));
  bool has_sum = false;
  for (Column& column : built) {
    if (!has_target(roles, column.name) || !column.holds_numbers() || !ends_in_sum(column.values))
      continue;
    column.values.back() = gap;
    has_sum = true;
  }
  if (has_sum) {
    notify({.code = "skipped-line",
            .text = "took the last row for the sum of the others, and not as a target",
            .count = 1});
  }
  guessed_gaps_.report(built, target_, source_->reading);
  try {
    if (sparse_) {
      return sparse_dataset(std::move(built), std::move(*sparse_), roles,
                            std::move(source_->reading));
    }
    return Dataset(std::move(built), roles, std::move(source_->reading));
  } catch (const OptionError&) {
    throw;
  } catch (const Error& error) {
    fail("{}: {}", lines_.name(), error.what());
  }
}

}  // namespace lasius::detail
