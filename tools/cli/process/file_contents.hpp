#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace lasius::cli {

/// The file's bytes, or its first `most`. Throws Error.
std::string contents_of(const std::filesystem::path& path, std::size_t most = std::string::npos);

/// Reads through a descriptor of a regular file, which keeps its position and its lock.
std::string contents_of(int descriptor, const std::string& name,
                        std::size_t most = std::string::npos);

/// The bytes that `save` writes to the path that it is given, which is that of a file in memory.
std::string saved_contents(const std::function<void(const std::filesystem::path&)>& save);

}  // namespace lasius::cli
