#pragma once

#include <cstddef>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

namespace lasius {

/// An option that gives another outcome than the one that a notice reports.
struct Remedy {
  std::string option{};  ///< The name of its field, such as "decimal".
  std::string value{};   ///< Empty if the value is the user's to choose.
  std::string effect{};  ///< What the option then does, such as "takes them as numbers".
};

/// Something that was guessed, dropped, merged or replaced; or the cause of an Error. It prints,
/// converts and compares as its sentence.
struct Notice {
  std::string code{};     ///< The kind, such as "short-rows". Unlike the text, it never changes.
  std::string text{};     ///< What happened.
  std::string column{};   ///< The column that it is about, if there is one.
  std::size_t line = 0;   ///< The first line that it is about, from 1; or 0.
  std::size_t count = 0;  ///< How many rows or cells it is about; or 0.
  std::vector<Remedy> remedies{};

  /// The text, and then each remedy.
  [[nodiscard]] std::string sentence() const {
    std::string whole = text;
    for (const auto& [option, value, effect] : remedies)
      whole.append("; the option ")
          .append(option)
          .append(value.empty() ? "" : " = ")
          .append(value)
          .append(" ")
          .append(effect);
    return whole;
  }

  operator std::string() const { return sentence(); }
  bool operator==(std::string_view other) const { return sentence() == other; }
  bool operator==(const Notice& other) const { return sentence() == other.sentence(); }
  friend std::ostream& operator<<(std::ostream& out, const Notice& notice) {
    return out << notice.sentence();
  }
};

}  // namespace lasius
