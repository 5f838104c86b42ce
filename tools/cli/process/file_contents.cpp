#include "process/file_contents.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <array>

#include "process/descriptor.hpp"

namespace lasius::cli {

std::string contents_of(const std::filesystem::path& path, std::size_t most) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open()) fail_to("read " + path.string());
  return contents_of(file.number(), path, most);
}

std::string contents_of(int descriptor, const std::string& name, std::size_t most) {
  std::string text;
  std::array<char, 65'536> buffer{};
  while (text.size() < most) {
    const std::size_t wanted = std::min(buffer.size(), most - text.size());
    const ssize_t count =
        ::pread(descriptor, buffer.data(), wanted, static_cast<off_t>(text.size()));
    if (count < 0) fail_to("read " + name);
    if (count == 0) break;
    text.append(buffer.data(), static_cast<std::size_t>(count));
  }
  return text;
}

std::string saved_contents(const std::function<void(const std::filesystem::path&)>& save) {
  const Descriptor memory(::memfd_create("lasius", MFD_CLOEXEC));
  if (!memory.is_open()) fail_to("make a file in memory");
  const std::string path = fmt::format("/proc/self/fd/{}", memory.number());
  save(path);
  return contents_of(memory.number(), path);
}

}  // namespace lasius::cli
