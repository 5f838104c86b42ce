#include "lasius/internal/value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace lasius {
namespace {

template <class Number>
bool parse(std::string_view text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size();
}

}  // namespace

void Value::reject(std::string_view rule) const {
  throw OptionError(fmt::format("{} is '{}', but must be {}", option, text, rule));
}

bool Value::spells(std::string_view name) const {
  return std::ranges::equal(text, name, [](char given, char wanted) {
    return given == wanted || (given == '_' && wanted == '-');
  });
}

std::vector<Value> Value::split(char separator) const {
  std::vector<Value> parts;
  if (items) {
    for (const std::string& item : *items) parts.push_back({option, item});
    return parts;
  }
  parts.push_back({option, ""});
  for (const char c : text) {
    if (c == separator) {
      parts.push_back({option, ""});
    } else {
      parts.back().text += c;
    }
  }
  return parts;
}

void Value::read(std::size_t& into) const {
  if (parse(text, into)) return;
  constexpr double largest_exact = 0x1p53;
  double number = 0;  // as in 1e6
  if (!parse(text, number) || number < 0 || number > largest_exact ||
      number != std::floor(number)) {
    reject("a whole number, 0 or more");
  }
  into = static_cast<std::size_t>(number);
}

void Value::read(double& into) const {
  if (!parse(text, into) || !std::isfinite(into)) reject("a finite number");
}

void Value::read(Seconds& into) const {
  double seconds = 0;
  if (!parse(text, seconds) || !std::isfinite(seconds) || seconds < 0) {
    reject("a number of seconds, 0 or more");
  }
  into = Seconds(seconds);
}

}  // namespace lasius
