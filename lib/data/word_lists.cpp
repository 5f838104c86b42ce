#include "data/word_lists.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "data/text/words.hpp"

namespace lasius::detail {

WordLists::WordLists(std::span<const std::string> texts) {
  WordSplitter splitter;
  std::vector<std::size_t> last_text;  // of each word
  for (std::size_t text = 0; text < texts.size(); ++text) {
    splitter.split(texts[text], [&](std::string_view word) {
      const auto [place, is_new] = index_.insert(word, words_.size());
      if (is_new) words_.emplace_back(word);
      last_text.resize(words_.size(), texts.size());
      if (std::exchange(last_text[place], text) != text)
        lists_.push_back(static_cast<std::uint32_t>(place));
    });
    starts_.push_back(lists_.size());
  }
}

std::vector<std::string> WordLists::vocabulary(const Column& column, Rows rows) const {
  constexpr std::size_t fewest_rows = 2;
  constexpr std::size_t most_words = 20'000;
  std::vector<std::size_t> counts(words_.size());
  for (const std::size_t row : rows) {
    if (std::isnan(column.values[row])) continue;
    for (const std::uint32_t word : words_in(label_index(column.values[row]))) ++counts[word];
  }
  std::vector<std::size_t> kept;
  for (std::size_t word = 0; word < counts.size(); ++word) {
    if (counts[word] >= fewest_rows) kept.push_back(word);
  }
  std::ranges::sort(kept, [&](std::size_t one, std::size_t other) {
    return counts[one] != counts[other] ? counts[one] > counts[other] : words_[one] < words_[other];
  });
  std::vector<std::string> known;
  for (const std::size_t word : std::span(kept).first(std::min(kept.size(), most_words)))
    known.push_back(words_[word]);
  return known;
}

SparseCells WordLists::cells(std::span<const std::string> vocabulary,
                             std::size_t first_input) const {
  constexpr std::size_t unknown = 0;  // no word is the first input
  std::vector<std::size_t> input_of_word(words_.size(), unknown);
  for (std::size_t known = 0; known < vocabulary.size(); ++known) {
    if (const auto word = index_.find(vocabulary[known]))
      input_of_word[*word] = first_input + known;
  }
  SparseCells all;
  std::vector<SparseCell> row;
  for (std::size_t text = 0; text + 1 < starts_.size(); ++text) {
    row.clear();
    for (const std::uint32_t word : words_in(text)) {
      if (input_of_word[word] != unknown) row.push_back({input_of_word[word], 0});
    }
    const double value = word_cell(row.size());
    for (SparseCell& cell : row) cell.value = value;
    all.add_row(row);
  }
  return all;
}

std::vector<Column> with_word_inputs(std::vector<Column> inputs) {
  std::size_t words = 0;
  for (const Column& input : inputs) words += input.words.size();
  inputs.resize(inputs.size() + words);
  return inputs;
}

std::span<const Column> user_inputs(std::span<const Column> inputs) {
  const auto is_named = [](const Column& input) { return !input.name.empty(); };
  return {inputs.begin(), std::ranges::partition_point(inputs, is_named)};
}

std::vector<std::size_t> owners_of(std::span<const Column> inputs) {
  const std::size_t columns = user_inputs(inputs).size();
  std::vector<std::size_t> owners(columns);
  std::iota(owners.begin(), owners.end(), 0);
  for (std::size_t column = 0; column < columns; ++column)
    owners.insert(owners.end(), inputs[column].words.size(), column);
  return owners;
}

}  // namespace lasius::detail
