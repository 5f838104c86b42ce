#pragma once

#include <cstddef>
#include <map>

#include "process/children.hpp"
#include "tuning/digest.hpp"

namespace lasius::cli {

/// The digest of each script or executable that a command names, by the place of its word.
using ProgramFiles = std::map<std::size_t, Digest>;

/// Other files do not count, since the program may write them. Throws Error.
ProgramFiles program_files_of(const CommandLine& command);

}  // namespace lasius::cli
