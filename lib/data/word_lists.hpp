#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "data/columns.hpp"
#include "data/sparse.hpp"

// A model has a sparse numeric input for each word that it knows. Those follow the inputs of the
// user's columns, text after text, and have no names.
namespace lasius::detail {

/// The different words in each of some texts.
class WordLists {
 public:
  explicit WordLists(std::span<const std::string> texts);

  /// The commonest words that recur in these rows of the column with those texts.
  [[nodiscard]] std::vector<std::string> vocabulary(const Column& column, Rows rows) const;

  /// A row for each text, in which the words of `vocabulary` are the inputs from `first_input`.
  [[nodiscard]] SparseCells cells(std::span<const std::string> vocabulary,
                                  std::size_t first_input) const;

  [[nodiscard]] std::size_t different_words() const { return words_.size(); }

 private:
  [[nodiscard]] std::span<const std::uint32_t> words_in(std::size_t text) const {
    return std::span(lists_).subspan(starts_[text], starts_[text + 1] - starts_[text]);
  }

  std::vector<std::string> words_;
  TextIndex index_;
  std::vector<std::size_t> starts_{0};
  std::vector<std::uint32_t> lists_;
};

/// Those of one of the table's columns of text.
const WordLists& word_lists_of(const Dataset& data, const Column& column);

/// The cell of each word in a text that has this many known ones, so that all texts have one
/// length.
inline double word_cell(std::size_t known_words) {
  return 1 / std::sqrt(static_cast<double>(known_words));
}

/// The inputs, followed by those of their words.
std::vector<Column> with_word_inputs(std::vector<Column> inputs);

/// The inputs before those of words.
std::span<const Column> user_inputs(std::span<const Column> inputs);

/// For each input, the index of the user's column that it comes from.
std::vector<std::size_t> owners_of(std::span<const Column> inputs);

}  // namespace lasius::detail
