#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lasius/internal/spellings.hpp"

// For the command and for Python, and not installed.
namespace lasius {

template <class T>
using Choices = std::vector<std::pair<std::string_view, T>>;

template <Spelt Enum>
Choices<Enum> choices_of() {
  Choices<Enum> choices;
  for (const auto& [name, value] : spellings<Enum>) choices.emplace_back(name, value);
  return choices;
}

/// The text given for an option. What cannot be read throws OptionError with option, text and rule.
struct LASIUS_API Value {
  std::string option;
  std::string text;
  /// Set if it was given as a list, whose items may then hold any sign.
  std::optional<std::vector<std::string>> items{};

  [[noreturn]] void reject(std::string_view rule) const;

  [[nodiscard]] std::vector<Value> split(char separator) const;

  void read(std::string& into) const { into = text; }
  void read(bool& into) const { into = choose<bool>({{"yes", true}, {"no", false}}); }
  void read(std::size_t& into) const;
  void read(double& into) const;
  void read(Seconds& into) const;

  template <Spelt Enum>
  void read(Enum& into) const {
    into = choose(choices_of<Enum>());
  }

  template <class T>
  void read(std::optional<T>& into) const {
    read(into.emplace());
  }

  /// Appends the items of a comma list.
  template <class T>
  void read(std::vector<T>& into) const {
    for (const Value& item : split(',')) item.read(into.emplace_back());
  }

  template <class T>
  [[nodiscard]] T choose(const Choices<T>& choices) const {
    std::string names;
    for (const auto& [name, choice] : choices) {
      if (spells(name)) return choice;
      names.append(names.empty() ? "one of " : ", ").append(name);
    }
    reject(names);
  }

  /// An underscore may stand for a hyphen, as in scikit-learn's roc_auc.
  [[nodiscard]] bool spells(std::string_view name) const;
};

}  // namespace lasius
