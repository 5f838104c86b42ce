#include "support/support.hpp"

namespace lasius::test {
namespace {

namespace fs = std::filesystem;

TEST_CASE("replacing a file follows links, keeps permissions and leaves no draft") {
  const Folder folder;
  fs::permissions(folder.write("real", "old"), fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("real", folder / "link");
  fs::create_hard_link(folder / "real", folder / "before");
  replace_file(folder / "link", "new");
  CHECK(folder.read("real") == "new");
  CHECK(folder.read("before") == "old");
  CHECK(fs::is_symlink(folder / "link"));
  CHECK(fs::status(folder / "real").permissions() ==
        (fs::perms::owner_read | fs::perms::owner_write));
  CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 3);
}

TEST_CASE("checking an output changes nothing, and names what is wrong") {
  const Folder folder;
  check_writable(folder / "new");
  CHECK(fs::is_empty(folder.path()));
  check_throws("No such file", [&] { check_writable(folder / "absent/file"); });
  check_throws("Is a directory", [&] { check_writable(folder.path()); });
}

}  // namespace
}  // namespace lasius::test
