#pragma once

#include <optional>
#include <string>

#include "output/console.hpp"
#include "process/file_lock.hpp"

namespace lasius::cli {

/// --checkpoint and --resume.
class CheckpointFlags {
 public:
  /// Fills in the file that a flag leaves out, and keeps other runs from the checkpoint. Returns
  /// whether to resume. Throws if the flags would replace an earlier search.
  bool prepare(Console& console);

  std::optional<std::string> checkpoint;
  std::optional<std::string> resume;  ///< Empty if the flag stands without a file.

 private:
  std::optional<ReplacedFileLock> lock_;
};

}  // namespace lasius::cli
