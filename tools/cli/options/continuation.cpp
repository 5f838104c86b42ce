#include "options/continuation.hpp"

#include <fmt/core.h>

#include <vector>

namespace lasius::cli {
namespace {

/// A column that is no input of the model has been read as ignored, whatever its flag.
void check_types(const Dataset& data, const char* flag, const std::vector<std::string>& names,
                 ColumnType wanted) {
  for (const std::string& name : names) {
    const Column& column = data.column(name);
    const ColumnType type = column.holds_numbers() ? ColumnType::numeric : column.type;
    if (type == wanted || type == ColumnType::ignored) continue;
    throw OptionError(fmt::format("{} names '{}', which the model of --from takes as {}", flag,
                                  name,
                                  type == ColumnType::numeric ? "numbers"
                                  : type == ColumnType::text  ? "free text"
                                                              : "labels"));
  }
}

}  // namespace

Dataset read_to_continue(const Model& model, const std::string& path, const ReadOptions& flags) {
  if (flags.task && flags.task != model.task()) {
    throw OptionError(
        fmt::format("the model of --from is a {}, so it takes no other task, and no loss for one",
                    model.task() == Task::regression ? "regression" : "classifier"));
  }
  Dataset data = model.read_labelled(path, {flags.target, flags.weight, flags.group, flags.order},
                                     flags.dialect);
  check_types(data, "--ignore", flags.ignore, ColumnType::ignored);
  check_types(data, "--categorical", flags.categorical, ColumnType::categorical);
  check_types(data, "--numeric", flags.numeric, ColumnType::numeric);
  check_types(data, "--text", flags.text, ColumnType::text);
  return data;
}

}  // namespace lasius::cli
