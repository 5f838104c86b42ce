#include "output/default_names.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "lasius/system.hpp"
#include "process/file_contents.hpp"

namespace lasius::cli {

std::string free_numbered_name(const std::string& name) {
  for (std::size_t number = 1;; ++number) {
    std::string numbered = fmt::format("{}.{}", name, number);
    if (!std::filesystem::exists(std::filesystem::symlink_status(numbered))) return numbered;
  }
}

void check_default_name(const std::string& name, std::string_view replaceable,
                        const std::function<bool()>& is_replaceable) {
  if (!std::filesystem::exists(name)) return;
  if (std::filesystem::is_regular_file(name) && is_replaceable()) return;
  throw OptionError(
      fmt::format("{} exists and is not {}, so it is left as it is; name the output with -o", name,
                  replaceable));
}

void write_under_default_name(const std::string& name, std::string_view contents,
                              Console& console) {
  if (std::filesystem::is_regular_file(name) && contents_of(name) != contents) {
    const std::string kept = free_numbered_name(name);
    std::filesystem::copy_file(name, kept);
    console.notify(fmt::format("the earlier {0} is kept as {1}; -o {0} replaces it without a copy",
                               name, kept));
  }
  replace_file(name, contents);
}

}  // namespace lasius::cli
