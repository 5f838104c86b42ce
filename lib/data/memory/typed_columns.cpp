// A column of text comes as labels, so each distinct cell is read only once.
#include "data/memory/typed_columns.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <string>
#include <utility>

#include "core/checks.hpp"
#include "data/columns.hpp"
#include "data/formats/column_builder.hpp"
#include "data/formats/column_fitness.hpp"
#include "data/formats/column_guess.hpp"
#include "data/formats/decimal_guess.hpp"
#include "data/formats/first_rows.hpp"
#include "data/formats/gap_words.hpp"
#include "data/text/column_names.hpp"

namespace lasius::detail {
namespace {

/// `by_label` has a row for each of the column's labels, and becomes the column.
Column relabelled(Column column, Column by_label) {
  for (double& cell : column.values) {
    if (!std::isnan(cell)) cell = by_label.values[label_index(cell)];
  }
  by_label.values = std::move(column.values);
  return by_label;
}

Column numbers_as_labels(Column column) {
  ColumnBuilder builder(SourceColumn{std::move(column)}, /*likely_rows=*/0);
  builder.convert_to_labels();
  return std::move(builder).finish();
}

/// The cells of a column of labels in its first rows, but for gaps and the words for them.
std::vector<std::string_view> first_cells(const Column& column, std::size_t rows) {
  std::vector<std::string_view> cells;
  for (const double cell : std::span(column.values).first(std::min(rows, column.values.size()))) {
    if (std::isnan(cell)) continue;
    const std::string_view text = trim_cell(column.labels[label_index(cell)]);
    if (!spells_gap(text)) cells.push_back(text);
  }
  return cells;
}

/// As 20210531 is. As seconds, such numbers would all be of one summer in 1970.
bool has_dates_as_digits(const Column& column) {
  const auto fits = [](double cell) {
    return std::isnan(cell) || (cell > 1900'00'00 && cell < 2200'00'00);
  };
  return column.holds_numbers() && !column.is_time() && std::ranges::all_of(column.values, fits);
}

/// In memory, a type does what an option does for a file.
[[noreturn]] void refuse_in_memory(const std::string& name, Notice problem) {
  const bool labels_help = std::ranges::count(problem.remedies, "categorical", &Remedy::option) > 0;
  std::erase_if(problem.remedies,
                [](const Remedy& remedy) { return remedy.option != "date_order"; });
  problem.text = fmt::format("column {}: {}{}", in_quotes(name), problem.text,
                             labels_help ? "; the dtype category takes it as labels" : "");
  problem.column = name;
  throw Error(std::move(problem));
}

/// Reads each label as a cell of `source`.
Column parsed(Column column, SourceColumn source, const Dialect& dialect,
              std::vector<Notice>& notices) {
  if (source.guess.doubt) refuse_in_memory(source.name, *source.guess.doubt);
  source.given_order = dialect.date_order;
  source.notation.missing = column.notation.missing;
  if (dialect.decimal) {
    source.decimal.sign = *dialect.decimal;
    source.decimal.is_open = false;
  }
  const ListedGaps listed(source.notation.missing);
  ColumnBuilder builder(source, column.labels.size());
  for (const std::string& label : column.labels) {
    std::string_view text = trim_cell(label);
    if (const std::optional<bool> truth = truth_of_label(text)) text = *truth ? "1" : "0";
    if (listed.contains(text, source.decimal.sign)) {
      builder.add_gap();
    } else if (spells_gap(text) || spells_missing_number(text)) {
      builder.add_gap();
      notices.push_back({.code = "gap-words",
                         .text = fmt::format("in column {}, took {} as a gap",
                                             in_quotes(source.name), in_quotes(text)),
                         .column = source.name});
    } else if (!builder.column().holds_numbers() || !builder.add_number(text)) {
      std::optional<Notice> problem = builder.add_other(text);
      if (!problem) continue;
      problem->text = in_quotes(text) + ' ' + problem->text;
      refuse_in_memory(source.name, *problem);
    }
  }
  if (const std::optional<Notice> problem = builder.settle())
    refuse_in_memory(source.name, *problem);
  for (Notice& notice : builder.notices()) notices.push_back(std::move(notice));
  return relabelled(std::move(column), std::move(builder).finish());
}

}  // namespace

std::size_t sampled_rows_for(std::size_t columns) {
  return std::max(cells_for_types / columns, rows_for_layout);
}

Column with_sorted_labels(Column column) {
  ColumnBuilder builder(
      SourceColumn{{.name = column.name, .type = column.type, .notation = column.notation}},
      column.labels.size());
  for (const std::string& label : column.labels) builder.add_label(label);
  return relabelled(std::move(column), std::move(builder).finish());
}

Column with_listed_gaps(Column column, const std::optional<std::vector<std::string>>& missing) {
  if (!missing) return column;
  column.notation.missing = missing;
  const ListedGaps listed(missing);
  if (column.type != ColumnType::categorical) return column;
  Column by_label{.name = column.name, .type = column.type, .notation = column.notation};
  for (const std::string& label : column.labels) {
    const bool is_gap = listed.contains(label);
    by_label.values.push_back(is_gap ? gap : static_cast<double>(by_label.labels.size()));
    if (!is_gap) by_label.labels.push_back(label);
  }
  return relabelled(std::move(column), std::move(by_label));
}

Column with_given_type(Column column, ColumnType type, const Dialect& dialect,
                       std::vector<Notice>& notices) {
  const Column wanted{
      .name = column.name, .type = type, .notation = {.missing = column.notation.missing}};
  if (type == ColumnType::ignored || (type == ColumnType::numeric && column.is_time())) {
    column.type = type;
    return column;
  }
  return as_input(std::move(column), wanted, dialect, notices);
}

Column with_guessed_type(Column column, std::size_t sampled_rows, const Dialect& dialect,
                         std::vector<Notice>& notices) {
  const auto has_digit = [](const std::string& label) {
    return label.find_first_of("0123456789") != std::string::npos;
  };
  if (std::ranges::none_of(column.labels, has_digit)) return column;
  SourceColumn source{{.name = column.name}};
  guess_column(first_cells(column, sampled_rows), source);
  if (source.time_form) source.settle_as_times();
  if (source.type == ColumnType::categorical && !source.guess.doubt) return column;
  // Ids that are too long for a double stay text.
  const auto is_long_code = [](const std::string& label) {
    return label.size() > std::numeric_limits<double>::digits10 && is_digits(label);
  };
  if (is_named_as_subject(column.name) && std::ranges::any_of(column.labels, is_long_code))
    return column;
  return parsed(std::move(column), std::move(source), dialect, notices);
}

Column with_guessed_use(Column column, bool is_first, std::size_t sampled_rows,
                        std::vector<Notice>& notices) {
  const bool is_text = column.type == ColumnType::categorical;
  if (column.is_time() || (!is_text && !numbers_may_be_unfit(column.name, is_first))) return column;
  const std::size_t rows = std::min(column.values.size(), sampled_rows);
  const auto first = std::span(column.values).first(rows);
  const Column spelt =
      is_text ? Column{} : numbers_as_labels({.values = {first.begin(), first.end()}});

  Column judged{.name = column.name, .type = column.type};
  const Fitness fitness =
      judge_fitness(judged, is_first, first_cells(is_text ? column : spelt, rows), rows);
  if (fitness.is_fit()) return column;
  if (has_repeated_cells(column, fitness))
    return is_text ? std::move(column) : numbers_as_labels(std::move(column));
  if (fitness.is_text) {
    column.type = ColumnType::text;
    notices.push_back(text_notice(column.name));
    return column;
  }
  column.type = ColumnType::ignored;
  Notice& notice = notices.emplace_back(left_out_notice(column.name, fitness));
  notice.text += fmt::format("; the dtype {} keeps it", is_text ? "category" : "float");
  return column;
}

Column as_input(Column column, const Column& input, const Dialect& dialect,
                std::vector<Notice>& notices) {
  column.name = input.name;
  column = with_listed_gaps(std::move(column), input.notation.missing);
  if (column.is_time() && !input.is_time() && !input.unused && !has_only_gaps(column))
    fail("column {} holds times, and did not in training", in_quotes(input.name));
  if (column.notation.is_duration && input.is_time() && !input.unused)
    fail("column {} holds durations, and held times in training", in_quotes(input.name));
  if (input.is_time() && !input.unused && has_dates_as_digits(column))
    column = numbers_as_labels(std::move(column));
  if (is_of_same_kind(column, input) || input.unused) return column;
  if (input.type == ColumnType::categorical) return numbers_as_labels(std::move(column));
  if (input.type == ColumnType::text) {
    if (column.holds_numbers()) column = numbers_as_labels(std::move(column));
    column.type = ColumnType::text;
    return column;
  }
  SourceColumn source{{.name = input.name}};
  guess_decimal(first_cells(column, cells_for_types), source);
  source.settle_as(input);
  keep_trained_decimals({&source, 1});
  return parsed(std::move(column), std::move(source), dialect, notices);
}

}  // namespace lasius::detail
