// Programs compare the codes of notices, so those are released too.
#include <filesystem>
#include <sstream>

#include "core/files.hpp"
#include "support/process.hpp"

namespace lasius::test {
namespace {

/// All of the library's sources, joined.
std::string library_text() {
  std::string text;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(LASIUS_SOURCE "/lib")) {
    if (entry.is_regular_file()) text += detail::read_file(entry.path());
  }
  return text;
}

bool manual_lists(const std::string& code) {
  return has(detail::read_file(LASIUS_SOURCE "/docs/notices.md"), "| `" + code + "` |");
}

TEST_CASE("each code of a notice that a release had is still given, or the changelog retires it") {
  const std::string library = library_text();
  const std::string changelog = detail::read_file(LASIUS_SOURCE "/docs/changelog.md");
  std::istringstream codes(
      detail::read_file(LASIUS_SOURCE "/tests/release/0.2.0/notice_codes.txt") +
      detail::read_file(LASIUS_SOURCE "/tests/release/0.3.0/notice_codes.txt"));
  std::size_t count = 0;
  for (std::string code; codes >> code; ++count) {
    const bool is_given = has(library, '"' + code + '"');
    CHECK_MESSAGE(manual_lists(code) == is_given, code);
    CHECK_MESSAGE((is_given || has(changelog, '`' + code + '`')), code);
  }
  CHECK(count > 0);
}

TEST_CASE("the manual lists each code that the library gives a notice") {
  const std::string library = library_text();
  const std::string assignment = ".code = \"";
  REQUIRE(has(library, assignment));
  for (std::size_t at = 0; (at = library.find(assignment, at)) != std::string::npos;) {
    at += assignment.size();
    const std::string code = library.substr(at, library.find('"', at) - at);
    CHECK_MESSAGE(manual_lists(code), code);
  }
}

}  // namespace
}  // namespace lasius::test
