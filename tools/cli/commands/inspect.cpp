#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "commands/commands.hpp"
#include "options/flags.hpp"
#include "output/console.hpp"
#include "report/text_table.hpp"
#include "report/time_text.hpp"

namespace lasius::cli {
namespace {

/// The key `time` tells times from other numbers.
std::string_view type_name(const Column& column) {
  return name_of(column.holds_numbers() ? ColumnType::numeric : column.type);
}

std::string role_name(const Column& column, const Roles& roles) {
  if (column.name == roles.target || std::ranges::count(roles.targets, column.name) > 0)
    return "target";
  if (column.name == roles.weight) return "weight";
  if (column.name == roles.group) return "group";
  if (column.type != ColumnType::ignored) return "input";
  return column.name == roles.order ? "order" : "none";
}

std::string describe_values(const Column& column) {
  if (column.labels.empty()) {
    double least = NAN;
    double most = NAN;
    for (const double value : column.values) {
      least = std::fmin(least, value);
      most = std::fmax(most, value);
    }
    if (std::isnan(least)) return "";
    if (column.is_time())
      return fmt::format("times from {} to {}", time_text(least), time_text(most));
    const auto shown = [](double number) {
      const bool stands_for_infinity = std::abs(number) == std::numeric_limits<double>::max();
      return stands_for_infinity ? std::copysign(HUGE_VAL, number) : number;
    };
    return fmt::format("{:g} to {:g}", shown(least), shown(most));
  }
  constexpr std::size_t most_shown = 4;
  const auto shown = std::span(column.labels).first(std::min(column.labels.size(), most_shown));
  return fmt::format("{} {}: {:.30}{}", column.labels.size(),
                     column.type == ColumnType::text ? "texts" : "labels", fmt::join(shown, ", "),
                     shown.size() < column.labels.size() ? ", ..." : "");
}

/// Adds the rows of each class to `json`, and returns them as text.
std::string add_classes(const Column& target, Json& json) {
  if (target.labels.empty()) return "";
  std::vector<std::size_t> sizes(target.labels.size());
  for (const double cell : target.values) ++sizes[static_cast<std::size_t>(cell)];
  std::vector<TextRow> classes{{"class", "rows"}};
  for (std::size_t c = 0; c < sizes.size(); ++c) {
    // The labels differ, so they are appended without a search for their key.
    json["classes"].get_ref<Json::object_t&>().emplace_back(target.labels[c], sizes[c]);
    classes.push_back({target.labels[c], std::to_string(sizes[c])});
  }
  return '\n' + align(classes, 1);
}

/// Adds the guesses to `json`, and returns them as text.
std::string add_layout(const Reading& reading, Json& json) {
  json["format"] = reading.format;
  const Dialect& dialect = reading.dialect;
  if (reading.format != "csv") return "format " + reading.format;
  const std::string separator(1, *dialect.separator);
  const std::string decimal(1, *dialect.decimal);
  json.update({{"separator", separator},
               {"header", *dialect.header},
               {"decimal", decimal},
               {"skip", *dialect.skip}});
  const std::string blank = separator == " " ? "space" : "tab";
  return fmt::format("format csv, read as with --separator '{}' --header {} --decimal {} --skip {}",
                     separator > " " ? separator : blank, *dialect.header ? "yes" : "no", decimal,
                     *dialect.skip);
}

class Inspect final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {
        "inspect",
        "Show how a table is understood",
        {"lasius inspect iris.arff", "lasius inspect labor.arff --target duration --ignore class"}};
  }

  void declare(Arguments& arguments) override {
    arguments.positional("DATA", path_, "A table; - for standard input");
    arguments.add(options_of(table_));
  }

  Exit run(Console& console) override {
    const Dataset data = read_dataset(path_, table_);
    console.notify(data.notices());
    Json json{{"rows", data.rows()},       {"target", nullptr},       {"task", nullptr},
              {"classes", Json::object()}, {"inputs", data.inputs()}, {"columns", Json::array()}};
    std::string purpose = "no target";
    std::string classes;
    if (!data.roles().targets.empty())
      purpose = fmt::format("{} targets", data.roles().targets.size());
    if (!data.roles().target.empty()) {
      const std::string_view task = name_of(data.task());
      json.update({{"target", data.target().name}, {"task", task}});
      purpose = fmt::format("{} of '{}'", task, printable(data.target().name));
      classes = add_classes(data.target(), json);
    }
    const std::string layout = add_layout(data.reading(), json);

    std::vector<TextRow> columns{{"#", "column", "type", "role", "missing", "values"}};
    for (const Column& column : data.columns()) {
      const auto missing =
          std::ranges::count_if(column.values, [](double cell) { return std::isnan(cell); });
      const std::string role = role_name(column, data.roles());
      json["columns"].push_back({{"name", column.name},
                                 {"type", type_name(column)},
                                 {"time", column.is_time()},
                                 {"missing", missing},
                                 {"role", role}});
      columns.push_back({std::to_string(columns.size()), column.name,
                         std::string(name_of(column.type)), role, std::to_string(missing),
                         describe_values(column)});
    }
    console.result(json, fmt::format("{} rows, {} inputs; {}\n{}\n\n{}{}", data.rows(),
                                     data.inputs(), purpose, layout, align(columns, 6), classes));
    return Exit::done;
  }

 private:
  std::string path_;
  ReadOptions table_;
};

}  // namespace

std::unique_ptr<Command> inspect_command() { return std::make_unique<Inspect>(); }

}  // namespace lasius::cli
