#pragma once

#include <vector>

#include "data/word_lists.hpp"

namespace lasius::detail {

/// The columns of a model, without values. They say how cells are read.
struct Schema {
  std::vector<Column> inputs{};  ///< With those of words, as `with_word_inputs` adds them.
  Column target{};
};

/// Throws Error if these rows leave nothing to learn.
Schema schema_of(const Dataset& data, Rows rows);

}  // namespace lasius::detail
