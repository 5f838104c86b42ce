#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "lasius/internal/options.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming): CLI11's name
class App;
}

namespace lasius::cli {

/// What one command accepts. It wraps CLI11, which is slow to compile, so that one file includes
/// it.
class Arguments {
 public:
  using Reader = std::function<void(const Value&)>;

  explicit Arguments(CLI::App& app) : app_(&app) {}

  /// Starts a section of the help.
  void section(std::string title) { section_ = std::move(title); }

  /// A required argument. The form with a list takes one or more.
  void positional(const std::string& name, std::string& into, const std::string& help);
  void positional(const std::string& name, std::vector<std::string>& into, const std::string& help);

  void flag(const std::string& names, bool& into, const std::string& help);

  /// As flags, each in its section.
  void add(const Options& options);

  /// `read` gets each value that is given, in order.
  void option(const std::string& names, const std::string& placeholder, const std::string& help,
              const Reader& read);

  /// An option whose value has a type that Value can read.
  template <class T>
  void option(const std::string& names, const std::string& placeholder, T& into,
              const std::string& help) {
    option(names, placeholder, help, [&into](const Value& value) { value.read(into); });
  }

  /// An option that may stand without its value, which is then empty.
  void optional_value(const std::string& names, const std::string& placeholder,
                      std::optional<std::string>& into, const std::string& help);

  /// An option with a few named values.
  template <class T, class Into>
  void choice(const std::string& names, Into& into, const Choices<T>& choices,
              const std::string& help) {
    option(names, placeholder_of(choices), help,
           [&into, choices](const Value& value) { into = value.choose(choices); });
  }

 private:
  CLI::App* app_;
  std::string section_ = "Options";
};

}  // namespace lasius::cli
