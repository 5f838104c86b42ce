#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "lasius/dataset.hpp"
#include "lasius/internal/transcript.hpp"
#include "lasius/run.hpp"

// Reading a file that must hold a model's columns, with their types. Other columns are kept as
// ignored text.
namespace lasius::detail {

/// The target is found under its own name, unless the roles name another column.
Dataset read_with_target(const std::filesystem::path& path, const Dialect& dialect,
                         std::span<const Column> inputs, const Column& target, Roles roles);

/// Who takes a table's rows while it is being read, so that they need not be kept.
struct TableParts {
  std::function<Next(Transcript)> take{};  ///< Empty: the table stays in one part.
  std::size_t cells_added_to_a_row = 0;    ///< By `take`, which makes the parts shorter.
};

/// As `read_transcript`. It returns the last part, which has the notices of the whole file,
/// or nothing if it was stopped.
std::optional<Transcript> read_in_parts(const std::filesystem::path& path, const Dialect& dialect,
                                        std::span<const Column> inputs,
                                        std::span<const std::string> copied,
                                        const TableParts& parts);

}  // namespace lasius::detail
