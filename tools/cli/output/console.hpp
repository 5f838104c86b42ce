#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lasius/notice.hpp"
#include "report/json.hpp"

namespace lasius::cli {

/// Results go to standard output; notices and progress go to standard error.
class Console {
 public:
  /// What --json and --quiet set.
  struct Style {
    bool json = false;
    bool quiet = false;
  };

  explicit Console(std::span<char*> arguments);

  /// As a shell would take it.
  [[nodiscard]] const std::string& command_line() const { return command_line_; }

  [[nodiscard]] bool wants_json() const { return style.json; }
  [[nodiscard]] bool shows_progress() const;

  /// Whether results go to a terminal.
  [[nodiscard]] static bool is_terminal();

  /// Writes whichever form was asked for. The JSON gains the key `notices`. Throws Error if it
  /// cannot be written.
  void result(Json json, std::string_view text) const;

  /// Writes part of a result to standard output. Returns whether anybody still reads it.
  static bool write(std::string_view text, bool last = false);

  /// Tells which flags the running command has. Advice names no others.
  void offer_flags(std::vector<std::string> flags) { flags_ = std::move(flags); }

  /// The notice's text, and the flag for each of its remedies that this command has.
  [[nodiscard]] std::string advise(const Notice& notice) const;

  /// The library's message, with this command's flags for the names of options, as --max-weights
  /// for max_weights. From the first quote on it may hold the user's words, which stay.
  [[nodiscard]] std::string with_flags(std::string_view message) const;

  /// `subject`, if there is one, says which of several files the notices are about.
  void notify(std::span<const Notice> notices, std::string_view subject = {});
  /// Prints a notice that the command has worded itself.
  void notify(std::string_view text, std::string_view subject = {});

  /// The notices so far, as they were printed.
  [[nodiscard]] const std::vector<std::string>& notices() const { return notices_; }

  Style style;

 private:
  std::string command_line_ = "lasius";
  std::vector<std::string> flags_;
  std::vector<std::string> notices_;
};

/// In ASCII, with bytes that are no UTF-8 replaced. It is on one line unless it has an `indent`.
std::string json_text(const Json& json, int indent = -1);

void print_error(std::string_view message);

}  // namespace lasius::cli
