#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <string_view>

#include "core/json.hpp"

// What the model file and the checkpoint share: a JSON object with a format and a version.
namespace lasius::detail {

struct JsonFormat {
  std::string_view noun;  ///< The format is "lasius-" and this.
  int version;

  /// An object with the format and the version, to add the rest to.
  [[nodiscard]] Json begin() const;

  /// Checks the text's format and version, and lets `read` take it apart. Whatever is absent or of
  /// the wrong type becomes an Error, whose message does not name the file.
  void parse(std::string_view text, const std::function<void(const Json&)>& read) const;

  /// Throws "the model is damaged: PROBLEM" unless the condition holds.
  void expect(bool holds, std::string_view problem) const;
};

/// One line. Bytes that are not UTF-8 are replaced.
std::string to_text(const Json& json);

}  // namespace lasius::detail
