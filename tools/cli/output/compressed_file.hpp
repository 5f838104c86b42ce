#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace lasius::cli {

/// The name without an ending such as .gz or .zip.
std::filesystem::path uncompressed_name(const std::filesystem::path& path);

using WriteText = std::function<void(std::string_view)>;

/// Replaces a file in one step with what `fill` writes, compressed as its name's ending says.
/// Throws Error.
void replace_text(const std::filesystem::path& path,
                  const std::function<void(const WriteText&)>& fill);

inline void replace_text(const std::filesystem::path& path, std::string_view text) {
  replace_text(path, [&](const WriteText& write) { write(text); });
}

}  // namespace lasius::cli
