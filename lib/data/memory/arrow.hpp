#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "lasius/dataset.hpp"

// Tables of polars, pyarrow and others, through the C stream interface of Apache Arrow. Its
// specification fixes the layout of these three structs.
namespace lasius::detail {

struct ArrowSchema {
  const char* format;
  const char* name;
  const char* metadata;
  std::int64_t flags;
  std::int64_t n_children;
  ArrowSchema** children;
  ArrowSchema* dictionary;
  void (*release)(ArrowSchema*);
  void* private_data;
};

struct ArrowArray {
  std::int64_t length;
  std::int64_t null_count;
  std::int64_t offset;
  std::int64_t n_buffers;
  std::int64_t n_children;
  const void** buffers;
  ArrowArray** children;
  ArrowArray* dictionary;
  void (*release)(ArrowArray*);
  void* private_data;
};

struct ArrowArrayStream {
  int (*get_schema)(ArrowArrayStream*, ArrowSchema*);
  int (*get_next)(ArrowArrayStream*, ArrowArray*);
  const char* (*get_last_error)(ArrowArrayStream*);
  void (*release)(ArrowArrayStream*);
  void* private_data;
};

struct ArrowColumn {
  /// Text, booleans and dictionaries are labels, and durations are seconds.
  Column column;
  bool is_guessed = false;  ///< Whether it has text or whole numbers, whose type says too little.
  std::string problem{};    ///< Why it has no cells, if its type is none for a table's column.
};

struct ArrowTable {
  std::size_t rows = 0;
  std::vector<ArrowColumn> columns{};
};

/// Reads the stream to its end, and leaves its release to the caller. Throws Error if it fails, or
/// is no table.
ArrowTable read_arrow(ArrowArrayStream& stream);

}  // namespace lasius::detail
