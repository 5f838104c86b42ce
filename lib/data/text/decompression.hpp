#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace lasius::detail {

/// Gives the next piece of a file, which lasts until the next call. It is empty at the end.
using NextBytes = std::function<std::string_view()>;

/// Decompresses a file. Throws Error if it is damaged, or if any of it would go unread.
class Decompressor {
 public:
  virtual ~Decompressor() = default;

  /// Fills the front of `buffer` and returns how much of it; 0 at the end.
  virtual std::size_t read(std::span<char> buffer) = 0;
};

/// For gzip, bzip2, xz, zstd, or a zip archive of one file, as the file's `head` shows. Null for
/// any other file. `packed` gives the file from its start.
std::unique_ptr<Decompressor> decompressor_for(std::string_view head, const NextBytes& packed,
                                               const std::string& name);

}  // namespace lasius::detail
