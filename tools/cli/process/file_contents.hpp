#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace lasius::cli {

/// The file's bytes, or its first `most`. Throws Error.
std::string contents_of(const std::filesystem::path& path, std::size_t most = std::string::npos);

/// The same through a descriptor of a regular file, which keeps its position and its lock.
std::string contents_of(int descriptor, const std::string& name,
                        std::size_t most = std::string::npos);

/// What `save` writes, for what can be saved only to a path. It gets that of a file in memory.
std::string saved_contents(const std::function<void(const std::filesystem::path&)>& save);

}  // namespace lasius::cli
