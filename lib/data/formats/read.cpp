// Which columns of a file become what.
#include "data/formats/read.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <sstream>
#include <utility>

#include "core/checks.hpp"
#include "data/formats/decimal_guess.hpp"
#include "data/formats/table_reader.hpp"
#include "data/formats/task_guess.hpp"
#include "data/sparse.hpp"
#include "data/text/strings.hpp"

namespace lasius {
namespace detail {
namespace {

/// Has the order column read as times or numbers, as far as its cells in the file looked like
/// those.
void settle_as_order(const SourceColumn& guessed, bool is_input, SourceColumn& column) {
  column.is_sparse = false;
  if (guessed.time_form) {
    column.settle_as_times();
  } else if (guessed.holds_numbers() || guessed.guess.may_turn_categorical) {
    column.settle(ColumnType::numeric);
  } else {
    return;
  }
  column.verbatim = column.unused = false;
  column.only_orders = !is_input;
}

/// Returns the columns that now have a use other than as inputs.
std::set<std::size_t> apply_types(const ReadOptions& options, TableReader& reader) {
  std::set<std::size_t> used;
  const auto set_type = [&](const std::string& name, std::string_view option, ColumnType type) {
    const std::size_t index = reader.find(name, option);
    reader.columns()[index].settle(type);
    reader.columns()[index].is_sparse = false;
    return index;
  };
  for (const auto& name : options.categorical) {
    const std::size_t index = set_type(name, "categorical", ColumnType::categorical);
    reader.columns()[index].time_form.reset();
  }
  for (const auto& name : options.text) {
    const std::size_t index = set_type(name, "text", ColumnType::text);
    reader.columns()[index].time_form.reset();
  }
  for (const auto& name : options.numeric) set_type(name, "numeric", ColumnType::numeric);
  for (const auto& name : options.ignore) {
    const std::size_t index = set_type(name, "ignore", ColumnType::ignored);
    reader.columns()[index].unused = true;
    used.insert(index);
  }
  if (!options.group.empty()) used.insert(set_type(options.group, "group", ColumnType::ignored));
  if (!reader.usual_weight().empty()) {
    const bool weighs = options.weight.empty();
    used.insert(set_type(reader.usual_weight(), "weight",
                         weighs ? ColumnType::numeric : ColumnType::ignored));
  }
  if (!options.weight.empty()) used.insert(set_type(options.weight, "weight", ColumnType::numeric));
  return used;
}

/// The order column is an input too, unless it has another use. It cannot be the target.
std::set<std::size_t> apply_types_and_order(const ReadOptions& options, TableReader& reader) {
  if (options.order.empty()) return apply_types(options, reader);
  const std::size_t order = reader.find(options.order, "order");
  SourceColumn& column = reader.columns()[order];
  const SourceColumn guessed = column;
  std::set<std::size_t> used = apply_types(options, reader);
  const bool is_input = !used.contains(order);
  const bool is_typed_by_user = is_input && column.type != guessed.type;
  if (!is_typed_by_user) settle_as_order(guessed, is_input, column);
  used.insert(order);
  return used;
}

/// Why a column cannot be taken as the target unasked; empty if it can.
std::string doubt_about_target(const SourceColumn& column, const ReadOptions& options) {
  const bool has_labels = options.dialect.missing && column.type == ColumnType::categorical;
  if (column.blank && !has_labels) return "is empty";
  if (column.time_form && is_on_calendar(*column.time_form)) return "holds dates";
  if (column.type == ColumnType::text) return "holds free text";
  return column.fitness.is_fit() ? "" : "looks like " + column.fitness.objection;
}

/// The last column that has no other use. There is none, with a notice, if that one is in doubt.
std::optional<std::size_t> last_column(const ReadOptions& options, TableReader& reader,
                                       const std::set<std::size_t>& used) {
  const std::vector<SourceColumn>& columns = reader.columns();
  std::size_t last = columns.size() - 1;
  while (last > 0 && (used.contains(last) || columns[last].fitness.filler)) --last;
  const std::string doubt = doubt_about_target(columns[last], options);
  if (doubt.empty() || last == 0) return last;
  reader.notify({.code = "unclear-target",
                 .text = fmt::format("the table has no target, since its last column, {}, {}",
                                     in_quotes(columns[last].name), doubt),
                 .column = columns[last].name,
                 .remedies = {{"target", "", "names the column to predict"}}});
  return std::nullopt;
}

/// The named columns, else the format's own, else the last.
std::vector<std::size_t> choose_targets(const ReadOptions& options, TableReader& reader,
                                        const std::set<std::size_t>& used) {
  if (options.target.empty()) {
    const std::optional<std::size_t> target =
        reader.usual_target() ? reader.usual_target() : last_column(options, reader, used);
    return target ? std::vector{*target} : std::vector<std::size_t>{};
  }
  if (const std::optional<std::size_t> target = reader.find(options.target)) return {*target};
  std::vector<std::size_t> targets;
  std::istringstream names(options.target);
  for (std::string name; std::getline(names, name, ',');)
    targets.push_back(reader.find(name, "target"));
  return targets;
}

void settle_as_target(const ReadOptions& options, SourceColumn& column) {
  column.is_target = true;
  column.fitness.accept();
  // Hours and minutes are an amount to predict, and a date is a label.
  const bool is_duration = column.time_form && !is_on_calendar(*column.time_form) &&
                           options.task != Task::classification;
  if (is_duration || options.task == Task::regression) column.settle(ColumnType::numeric);
  column.notation.is_duration = is_duration;
}

/// Only inputs are read as times. In any other use, a date is a label.
void settle_times(std::vector<SourceColumn>& columns, const std::set<std::size_t>& used) {
  for (std::size_t c = 0; c < columns.size(); ++c) {
    if (columns[c].time_form && !used.contains(c)) columns[c].settle_as_times();
  }
}

/// A column that merely counts may be all there is to learn from.
void keep_last_input(std::vector<SourceColumn>& columns, const std::set<std::size_t>& used) {
  for (std::size_t c = 0; c < columns.size(); ++c) {
    if (!used.contains(c) && (columns[c].fitness.is_fit() || columns[c].fitness.is_text)) return;
  }
  const auto counting = std::ranges::find_if(columns, [](const SourceColumn& column) {
    return column.fitness.counts_rows && !column.fitness.is_fit();
  });
  if (counting != columns.end()) counting->fitness.accept();
}

std::vector<const Column*> numeric_inputs(TableReader& reader, const std::set<std::size_t>& used) {
  std::vector<const Column*> inputs;
  for (std::size_t c = 0; c < reader.columns().size(); ++c) {
    const Column& column = reader.builder(c).column();
    const bool is_input = !used.contains(c) && reader.columns()[c].fitness.is_fit();
    if (is_input && column.holds_numbers()) inputs.push_back(&column);
  }
  return inputs;
}

/// Makes classes of a numeric target that has been read, if the options or its values say so.
void settle_task(const ReadOptions& options, TableReader& reader, std::size_t target,
                 const std::set<std::size_t>& used) {
  ColumnBuilder& builder = reader.builder(target);
  const SourceColumn& column = builder.column();
  if (!column.holds_numbers()) return;
  if (options.task) {
    if (options.task == Task::classification) builder.convert_to_labels();
    return;
  }

  const auto names_target = [&](const std::string& name) {
    return reader.find(name, "numeric") == target;
  };
  if (std::ranges::any_of(options.numeric, names_target) || !builder.may_be_classes()) return;
  if (!holds_classes(column, numeric_inputs(reader, used))) {
    reader.notify(
        {.code = "task-guess",
         .text = fmt::format("took the whole values of {} as numbers", in_quotes(column.name)),
         .column = column.name,
         .remedies = {{"task", "classification", "takes them as classes"}}});
    return;
  }
  builder.convert_to_labels();
  if (column.labels.size() <= most_usual_classes) return;
  reader.notify({.code = "task-guess",
                 .text = fmt::format("took the {} whole values of {} as classes",
                                     column.labels.size(), in_quotes(column.name)),
                 .column = column.name,
                 .remedies = {{"task", "regression", "takes them as numbers"}}});
}

/// Gives the expected columns their types, and makes plain text of the others.
void expect_columns(std::span<const Column> expected, const Roles& roles, TableReader& reader) {
  reader.keep_empty_rows();
  for (SourceColumn& column : reader.columns()) {
    const SourceColumn guessed = column;
    column.settle(ColumnType::ignored);
    column.verbatim = true;
    if (column.name == roles.order) settle_as_order(guessed, /*is_input=*/false, column);
  }
  const std::vector<std::optional<std::size_t>> places = reader.match(expected);
  for (std::size_t w = 0; w < expected.size(); ++w) {
    if (!places[w]) continue;
    SourceColumn& column = reader.columns()[*places[w]];
    const std::string& name = expected[w].name;
    column.settle_as(expected[w]);
    if (has_target(roles, name) || name == roles.weight || name == roles.order)
      column.is_sparse = column.unused = false;
  }
  keep_trained_decimals(reader.columns());
}

/// Where the target stands among the inputs in a file without a header: at the number that it is
/// given by, or at which it stood in such a file in training, or else last.
std::size_t target_place(const Column& target, const Roles& roles, std::size_t inputs) {
  constexpr std::string_view unnamed = "column";
  std::string_view number = roles.target.empty() ? target.name : roles.target;
  if (number.starts_with(unnamed)) number.remove_prefix(unnamed.size());
  const double from_one = parse_number(number).value_or(0);
  const bool is_place = from_one >= 1 && from_one <= static_cast<double>(inputs);
  return is_place ? static_cast<std::size_t>(from_one) - 1 : inputs;
}

}  // namespace

Dataset read_with_target(const std::filesystem::path& path, const Dialect& dialect,
                         std::span<const Column> inputs, const Column& target, Roles roles) {
  std::vector<Column> expected(inputs.begin(), inputs.end());
  const std::size_t place = target_place(target, roles, inputs.size());
  expected.insert(expected.begin() + static_cast<std::ptrdiff_t>(place), target);
  const std::vector<Column> likely = expected;
  TableReader reader(LineReader(path, dialect.encoding), dialect, likely);
  const auto exact_name = [&](const std::string& name, std::string_view role) {
    return name.empty() ? name : reader.columns()[reader.find(name, role)].name;
  };
  if (roles.weight.empty()) roles.weight = reader.usual_weight();
  roles = {exact_name(roles.target, "target"), exact_name(roles.weight, "weight"),
           exact_name(roles.group, "group"), exact_name(roles.order, "order")};
  if (roles.target.empty()) roles.target = target.name;
  expected[place].name = roles.target;
  if (!roles.weight.empty()) expected.push_back({.name = roles.weight});
  expect_columns(expected, roles, reader);
  reader.read(std::nullopt);
  return std::move(reader).finish(roles);
}

std::optional<Transcript> read_in_parts(const std::filesystem::path& path, const Dialect& dialect,
                                        std::span<const Column> inputs,
                                        std::span<const std::string> copied,
                                        const TableParts& parts) {
  TableReader reader(LineReader(path, dialect.encoding), dialect, inputs);
  expect_columns(inputs, {}, reader);
  for (const std::string& name : copied) reader.copy(reader.find(name, "the column"));
  if (!reader.read(std::nullopt, parts)) return std::nullopt;
  std::vector<WrittenColumn> copies = reader.take_copies();
  return Transcript{std::move(reader).finish({}), std::move(copies)};
}

}  // namespace detail

Transcript read_transcript(const std::filesystem::path& path, std::span<const Column> inputs,
                           std::span<const std::string> copied, const Dialect& dialect) {
  return detail::read_in_parts(path, dialect, inputs, copied, {}).value();
}

Dataset read_dataset_like(const std::filesystem::path& path, const Dataset& example,
                          const Dialect& dialect) {
  std::vector<Column> expected;
  for (const Column& column : detail::stored_columns(example)) {
    if (column.type == ColumnType::ignored) continue;
    expected.push_back(detail::without_values(column));
  }
  const std::vector<Column> likely = expected;
  detail::TableReader reader(detail::LineReader(path, dialect.encoding), dialect, likely);
  Roles roles{.target = example.roles().target,
              .weight = example.roles().weight,
              .targets = example.roles().targets};
  if (const std::string& order = example.roles().order; !order.empty()) {
    const std::optional<std::size_t> found = reader.find(order);
    if (!found) reader.refuse_without(order);
    roles.order = reader.columns()[*found].name;
  }
  if (!roles.weight.empty() && !reader.find(roles.weight)) {
    reader.notify({.code = "absent-weights",
                   .text = fmt::format("gave each row the weight 1, since the column {} is missing",
                                       detail::in_quotes(roles.weight)),
                   .column = roles.weight});
    std::erase_if(expected, [&](const Column& column) { return column.name == roles.weight; });
    roles.weight.clear();
  }
  if (roles.weight.empty() && !reader.usual_weight().empty()) {
    roles.weight = reader.usual_weight();
    expected.push_back({.name = roles.weight});
  }
  detail::expect_columns(expected, roles, reader);
  reader.read(std::nullopt);
  return std::move(reader).finish(roles);
}

Dataset read_dataset(const std::filesystem::path& path, const ReadOptions& options) {
  detail::TableReader reader(detail::LineReader(path, options.dialect.encoding), options.dialect,
                             {});
  std::set<std::size_t> used = detail::apply_types_and_order(options, reader);
  const std::vector<std::size_t> targets = detail::choose_targets(options, reader, used);
  Roles roles{.weight = options.weight.empty() ? reader.usual_weight() : options.weight,
              .group = options.group,
              .order = options.order};
  for (const std::size_t target : targets) {
    detail::SourceColumn& column = reader.columns()[target];
    detail::require(used.insert(target).second, "target", detail::in_quotes(column.name),
                    "a column that has no other use");
    detail::settle_as_target(options, column);
    roles.targets.push_back(column.name);
  }
  if (!targets.empty()) reader.keep_empty_rows();
  detail::settle_times(reader.columns(), used);
  reader.read(targets.empty() ? std::nullopt : std::optional(targets.front()));
  detail::keep_last_input(reader.columns(), used);
  for (const std::size_t target : targets) detail::settle_task(options, reader, target, used);
  return std::move(reader).finish(roles);
}

}  // namespace lasius
