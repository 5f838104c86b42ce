#include "data/text/numbers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "data/text/strings.hpp"

namespace lasius::detail {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::array<std::string_view, 5> currencies{"$", "\u20ac", "\u00a3", "\u00a5", "\u20b9"};

/// Removes `affix` from the start of the text, or else from its end. False if it is at neither.
bool strip(std::string& text, std::string_view affix) {
  const bool leads = text.starts_with(affix);
  if (!leads && !text.ends_with(affix)) return false;
  text = std::string(
      trim(std::string_view(text).substr(leads ? affix.size() : 0, text.size() - affix.size())));
  return true;
}

std::string with_plain_signs(std::string_view text) {
  std::string plain = folded(text);
  for (const auto& [wide, narrow] : {std::pair("\u2212", "-"), {"\u2013", "-"}, {"\u2019", "'"}}) {
    for (std::size_t at = 0; (at = plain.find(wide)) != std::string::npos;)
      plain.replace(at, std::string_view(wide).size(), narrow);
  }
  return plain;
}

/// Takes the signs between groups out of the whole part, if they are all in place.
bool ungroup(std::string& whole, char decimal) {
  constexpr std::size_t group_digits = 3;
  constexpr std::size_t indian_group_digits = 2;  // before the last group, as in 12,34,567

  const std::size_t first = whole.find_first_not_of(digits);
  if (first == std::string::npos) return true;
  if (first == 0 || first > group_digits || whole[0] == '0') return false;
  const char sign = whole[first];
  const char other_decimal = decimal == '.' ? ',' : '.';
  if (sign != ' ' && sign != '\'' && sign != other_decimal) return false;

  const std::size_t last = whole.rfind(sign);
  for (std::size_t at = first; at < last;) {
    const std::size_t next = whole.find(sign, at + 1);
    const std::size_t length = next - at - 1;
    const bool is_indian = length == indian_group_digits && sign == ',';
    if (length != group_digits && !is_indian) return false;
    at = next;
  }
  if (whole.size() - last - 1 != group_digits) return false;
  std::erase(whole, sign);
  return true;
}

}  // namespace

std::optional<double> parse_formatted(std::string_view text, char decimal) {
  if (const double value = parse_decimal(text, decimal); !std::isnan(value)) return value;
  if (decimal == '.') {
    if (const auto plain = parse_number(text)) return plain;
  }
  constexpr std::size_t longest_number = 64;  // so that long text costs no copies
  if (text.size() > longest_number) return std::nullopt;
  std::string rest = with_plain_signs(text);
  const bool bracketed = rest.starts_with('(') && rest.ends_with(')');
  if (bracketed) rest = rest.substr(1, rest.size() - 2);
  const auto take_minus = [&] { return rest.starts_with('-') && strip(rest, "-"); };
  bool negative = bracketed || take_minus() || (rest.ends_with('-') && strip(rest, "-"));
  const bool percent = rest.ends_with('%') && strip(rest, "%");
  for (const std::string_view currency : currencies) {
    if (strip(rest, currency)) negative = negative || take_minus();
  }
  if (!negative && rest.starts_with('+')) rest.erase(0, 1);

  const std::size_t point = std::min({rest.find(decimal), rest.find('e'), rest.size()});
  std::string plain = rest.substr(0, point);
  if (!ungroup(plain, decimal)) return std::nullopt;
  if (point < rest.size() && rest[point] == decimal) rest[point] = '.';
  const std::optional<double> value = parse_number(plain + rest.substr(point));
  if (!value) return std::nullopt;
  return (negative ? -*value : *value) / (percent ? 100 : 1);
}

Quantity split_unit(std::string_view text) {
  constexpr std::size_t longest_unit = 12;
  const std::size_t end = std::min(text.find_first_not_of("0123456789+-.,' "), text.size());
  const Quantity parts{trim(text.substr(0, end)), trim_cell(text.substr(end))};
  if (parts.unit.empty() || parts.unit.size() > longest_unit) return {text, {}};
  const bool is_word = static_cast<unsigned char>(parts.unit.front()) >= 'A';
  const bool has_inner_digit = parts.unit.find_first_of(digits) < parts.unit.size() - 1;
  const bool is_quantity = is_word && !has_inner_digit && is_number(parts.number);
  return is_quantity ? parts : Quantity{text, {}};
}

bool is_same_unit(std::string_view one, std::string_view other) {
  const auto singular = [](std::string_view unit) {
    constexpr std::size_t shortest_plural = 3;  // ms is no plural of m
    const bool is_plural = unit.size() >= shortest_plural && unit.ends_with('s');
    return unit.substr(0, unit.size() - (is_plural ? 1 : 0));
  };
  return singular(one) == singular(other);
}

std::string_view currency_in(std::string_view text) {
  for (const std::string_view currency : currencies) {
    if (text.find(currency) != std::string_view::npos) return currency;
  }
  return {};
}

bool spells_missing_number(std::string_view text) {
  static constexpr std::array<std::string_view, 15> spellings{
      "-",   "--",      "---",     "\u2013", "\u2014", ".",   "..",  "none",
      "nil", "missing", "unknown", "na",     "n.a.",   "n.a", "-nan"};
  const std::string name = folded(text);
  return spells_gap(name) || std::ranges::find(spellings, name) != spellings.end();
}

std::optional<double> infinity_in(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  const std::string name = folded(text.substr(is_negative || text.starts_with('+') ? 1 : 0));
  if (name != "inf" && name != "infinity" && name != "\u221e") return std::nullopt;
  return is_negative ? -HUGE_VAL : HUGE_VAL;
}

bool is_broken_number(std::string_view text) {
  if (infinity_in(text)) return true;
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  const std::string name = folded(text);
  const bool has_digit = name.find_first_of(digits) != std::string::npos;
  const bool has_other_text = name.find_first_not_of("0123456789.,e+") != std::string::npos;
  const bool is_label = name.starts_with('e') || name.ends_with('+');  // such as e5 or 65+
  return has_digit && !has_other_text && !is_label;
}

}  // namespace lasius::detail
