#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "lasius/error.hpp"

// For the command, and not installed.
namespace lasius {

/// As `replace_file`, for contents that `fill` gives piece by piece to the function that it is
/// passed. If it throws, an old file stays as it was.
LASIUS_API void replace_file_in_pieces(
    const std::filesystem::path& path,
    const std::function<void(const std::function<void(std::string_view)>& write)>& fill);

}  // namespace lasius
