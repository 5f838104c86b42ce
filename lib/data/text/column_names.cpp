#include "data/text/column_names.hpp"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <vector>

#include "data/text/strings.hpp"

namespace lasius::detail {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> list) {
  return std::ranges::find(list, word) != list.end();
}

/// The words of a name such as customer_id or customerId, in lower case. There is at least one,
/// and the last may be empty.
std::vector<std::string> words_of(std::string_view name) {
  std::string spaced;
  for (const char c : name) {
    const bool is_capital = c >= 'A' && c <= 'Z';
    const bool follows_small_letter = !spaced.empty() && spaced.back() >= 'a';
    if (is_capital && follows_small_letter) spaced += ' ';
    const bool is_punctuation = std::string_view("_-.:/").find(c) != std::string_view::npos;
    spaced += is_punctuation ? ' ' : c;
  }
  std::vector<std::string> words{""};
  for (const char c : folded(spaced)) {
    if (c != ' ') {
      words.back() += c;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  return words;
}

}  // namespace

bool is_named_by_pandas(std::string_view name) { return words_of(name).front() == "unnamed"; }

bool is_named_as_id(std::string_view name) {
  const std::vector<std::string> words = words_of(name);
  return words.front() == "id" || is_one_of(words.back(), {"id", "uuid", "guid", "rowid"});
}

bool is_named_as_code(std::string_view name) {
  return is_named_as_subject(name) ||
         is_one_of(words_of(name).back(), {"code", "no", "nr", "number", "key", "zip", "zipcode",
                                           "postcode", "plz", "fips", "phone", "sku", "account"});
}

bool is_named_as_date(std::string_view name) {
  return folded(name) == "year" ||
         is_one_of(words_of(name).back(), {"date", "datetime", "timestamp"});
}

bool is_named_as_time(std::string_view name) {
  return is_one_of(words_of(name).back(), {"t", "time", "step", "period", "hour", "day", "days",
                                           "week", "month", "quarter", "year", "age"});
}

bool is_named_as_row_number(std::string_view name) {
  return is_one_of(folded(name), {"index", "idx", "row", "no", "no.", "nr", "#", "rownames"});
}

bool is_named_as_class(std::string_view name) {
  return is_one_of(words_of(name).back(), {"class", "label", "category", "type", "kind", "species",
                                           "cluster", "code", "id", "digit"});
}

bool is_named_as_subject(std::string_view name) {
  return is_named_as_id(name) ||
         is_one_of(folded(name), {"patient", "subject", "participant", "person", "user", "customer",
                                  "client", "speaker", "student"});
}

bool is_named_as_text(std::string_view name) {
  return is_one_of(words_of(name).back(), {"comment", "comments", "note", "notes", "remark",
                                           "remarks", "description", "text"});
}

}  // namespace lasius::detail
