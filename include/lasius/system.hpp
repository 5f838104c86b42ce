#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>

#include "lasius/error.hpp"

// The build, the CPU and safe output. Any thread may call these functions.
namespace lasius {

/// The library's version, as "major.minor.patch".
LASIUS_API std::string_view version();

/// The kernel set in use: "baseline", "avx2" or "avx512". It is the widest that the CPU runs,
/// unless the environment variable LASIUS_ISA names another. Throws OptionError if that one is
/// unknown or the CPU lacks it.
LASIUS_API std::string_view instruction_set();

/// How many threads a call uses when `RunOptions::threads` is unset.
LASIUS_API std::size_t default_threads();

/// Replaces a file in one step: a failure or a crash leaves the old one whole. A symbolic link is
/// followed and permissions and the owner are kept. A device or a pipe is written directly, and an
/// open descriptor such as /dev/stdout is written where it stands. Throws Error.
LASIUS_API void replace_file(const std::filesystem::path& path, std::string_view contents);

/// Throws Error if `replace_file` could not write `path` now, and changes nothing. Call it before a
/// long run.
LASIUS_API void check_writable(const std::filesystem::path& path);

}  // namespace lasius
