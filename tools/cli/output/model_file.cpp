#include "output/model_file.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "output/default_names.hpp"
#include "process/file_contents.hpp"

namespace lasius::cli {
namespace {

bool is_model_of(const std::string& path, const std::string& target) {
  try {
    return Model::load(path).target().name == target;
  } catch (const Error&) {
    return false;
  }
}

bool has_contents(const std::string& path) {
  return std::filesystem::is_regular_file(path) && !std::filesystem::is_empty(path);
}

/// A link such as /dev/stdout may be in a folder that takes no files.
std::string name_for_unfinished(const std::string& path) {
  const bool is_link = std::filesystem::is_symlink(path);
  const std::string file = is_link ? std::filesystem::canonical(path).string() : path;
  return free_numbered_name(file + ".unfinished");
}

}  // namespace

void ModelFile::check_for(const std::string& target) const {
  if (!is_default_) return;
  check_default_name(name_, fmt::format("a lasius model of '{}'", target),
                     [&] { return is_model_of(name_, target); });
}

std::string ModelFile::save(const Model& model, bool is_finished, Console& console) const {
  if (!is_finished && has_contents(name_)) {
    std::string other = name_for_unfinished(name_);
    model.save(other);
    console.notify(
        fmt::format("{} stays as it was, and the unfinished model is saved as {}", name_, other));
    return other;
  }
  if (is_default_) {
    const std::string contents = saved_contents([&](const auto& path) { model.save(path); });
    write_under_default_name(name_, contents, console);
  } else {
    model.save(name_);
  }
  return name_;
}

}  // namespace lasius::cli
