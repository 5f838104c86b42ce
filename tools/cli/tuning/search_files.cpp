#include "tuning/search_files.hpp"

#include <filesystem>

#include "lasius/internal/value.hpp"

namespace lasius::cli {
namespace {

std::filesystem::path resolved_path(const std::string& path) {
  return std::filesystem::weakly_canonical(std::filesystem::absolute(path));
}

}  // namespace

void SearchFiles::place_log() {
  if (!checkpoint) return;
  if (!log) log = *checkpoint + ".csv";
  if (resolved_path(*log) == resolved_path(*checkpoint))
    Value{"--log", *log}.reject("another file than the checkpoint");
}

}  // namespace lasius::cli
