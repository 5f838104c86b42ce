#include "support/support.hpp"

#include <cstdlib>

#include "core/files.hpp"

namespace lasius::test {

namespace fs = std::filesystem;

fs::path sample(std::string_view name) { return fs::path(LASIUS_SOURCE) / "tests/data" / name; }

fs::path shared(std::string_view name) { return fs::path(LASIUS_SOURCE) / "../shared/data" / name; }

doctest::skip needs_shared() { return {!fs::exists(shared("uci"))}; }

Folder::Folder() {
  std::string pattern = (fs::temp_directory_path() / "lasius-test-XXXXXX").string();
  REQUIRE(::mkdtemp(pattern.data()) != nullptr);
  path_ = pattern;
}

Folder::~Folder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path Folder::write(std::string_view name, std::string_view contents) const {
  replace_file(path_ / name, contents);
  return path_ / name;
}

std::string Folder::read(std::string_view name) const { return detail::read_file(path_ / name); }

Dataset table(std::string_view text, const ReadOptions& options) {
  const Folder folder;
  return read_dataset(folder.write("table.csv", text), options);
}

std::string bytes_of(const Model& model) {
  const Folder folder;
  model.save(folder / "model.json");
  return folder.read("model.json");
}

}  // namespace lasius::test
