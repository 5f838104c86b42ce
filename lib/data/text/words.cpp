#include "data/text/words.hpp"

#include <unicode/brkiter.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <string>

#include "core/checks.hpp"
#include "data/text/strings.hpp"

namespace lasius::detail {

struct WordSplitter::Rules {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* folding = icu::Normalizer2::getNFKCCasefoldInstance(status);
  std::unique_ptr<icu::BreakIterator> boundaries{
      icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status)};
};

WordSplitter::WordSplitter() : rules_(std::make_unique<Rules>()) {
  if (U_FAILURE(rules_->status) != 0)
    fail("ICU cannot split words: {}", u_errorName(rules_->status));
}

WordSplitter::~WordSplitter() = default;

void WordSplitter::split(std::string_view text, FunctionRef<void(std::string_view)> take) {
  constexpr std::size_t fewest_digits_of_a_code = 5;
  const icu::UnicodeString plain =
      rules_->folding->normalize(icu::UnicodeString::fromUTF8(text), rules_->status);
  icu::BreakIterator& boundaries = *rules_->boundaries;
  boundaries.setText(plain);
  std::string word;
  std::string pair;
  for (int begin = 0, end = 0; (end = boundaries.next()) != icu::BreakIterator::DONE; begin = end) {
    if (u_isUWhiteSpace(plain.char32At(begin)) != 0) continue;
    word.clear();
    plain.tempSubStringBetween(begin, end).toUTF8String(word);
    if (word.size() >= fewest_digits_of_a_code && is_digits(word)) std::ranges::fill(word, '0');
    take(word);
    if (!pair.empty()) take(pair.append(1, ' ').append(word));
    pair = word;
  }
}

}  // namespace lasius::detail
