#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "lasius/internal/value.hpp"

// Each option, declared once for the command and for Python. Not installed.
namespace lasius {

struct Option {
  std::string name;  ///< As in C++ and in Python. The command's flag has hyphens.
  std::string section;
  std::string placeholder;  ///< What its value looks like.
  std::string help;
  std::function<void(const Value&)> read;
};

using Options = std::vector<Option>;

/// An option that reads into `field`, which must outlive it.
template <class Field>
Option option_for(Field& field, std::string name, std::string placeholder, std::string help) {
  return {std::move(name), "", std::move(placeholder), std::move(help),
          [&field](const Value& value) { value.read(field); }};
}

/// As in "ymd|dmy|mdy".
template <class Choice>
std::string placeholder_of(const Choices<Choice>& choices) {
  std::string names;
  for (const auto& entry : choices) names.append(names.empty() ? "" : "|").append(entry.first);
  return names;
}

/// Each list of options reads into the argument, which must outlive the list.
LASIUS_API Options options_of(RunOptions& run);
LASIUS_API Options options_of(Dialect& dialect);
/// Includes the options of the dialect.
LASIUS_API Options options_of(ReadOptions& table);
/// Includes the run's options. The method and the files of a training are left to the caller.
LASIUS_API Options options_of(TrainOptions& training);

/// The list must have an option of this name.
LASIUS_API Option& option_named(Options& options, std::string_view name);

}  // namespace lasius
