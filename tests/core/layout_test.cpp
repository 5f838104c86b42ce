#include <algorithm>
#include <filesystem>
#include <regex>
#include <set>
#include <sstream>

#include "core/files.hpp"
#include "support/process.hpp"

namespace lasius::test {
namespace {

struct SourceLine {
  std::filesystem::path file;  ///< Relative to the folder that was read.
  std::string text;
};

/// Every line of the sources and headers in a folder and below it.
std::vector<SourceLine> source_lines(const std::string& folder) {
  const std::filesystem::path root = LASIUS_SOURCE "/" + folder;
  std::vector<SourceLine> all;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    if (!entry.path().string().ends_with("pp")) continue;
    const std::filesystem::path file = entry.path().lexically_relative(root);
    std::istringstream lines(detail::read_file(entry.path()));
    for (std::string line; std::getline(lines, line);) all.push_back({file, line});
  }
  return all;
}

/// The path that a line includes; empty if it is no #include.
std::string included_path(const std::string& line) {
  if (!line.starts_with("#include ")) return "";
  const std::size_t first = line.find_first_of("<\"") + 1;
  return line.substr(first, line.find_first_of(">\"", first) - first);
}

/// The first part of each path that the files in a folder include, such as core or Eigen.
std::set<std::string> included_from(const std::string& folder) {
  std::set<std::string> roots;
  for (const SourceLine& line : source_lines(folder)) {
    const std::string path = included_path(line.text);
    if (has(path, "/")) roots.insert(path.substr(0, path.find('/')));
  }
  return roots;
}

/// Checks that each sub-folder includes only those before it in `order`, where "" stands for the
/// folder's own files. The folder's headers are included with `prefix` before their paths.
void check_folder_order(const std::string& folder, const std::string& prefix, const Words& order) {
  const auto level_of = [&](const std::filesystem::path& file) {
    const auto place = std::ranges::find(order, file.parent_path().string());
    REQUIRE_MESSAGE(place != order.end(), file.string(), " is in a folder without a place");
    return place - order.begin();
  };
  std::size_t downward_includes = 0;
  for (const SourceLine& line : source_lines(folder)) {
    const std::string path = included_path(line.text);
    if (path.empty() || !path.starts_with(prefix)) continue;
    const std::filesystem::path header = path.substr(prefix.size());
    if (!std::filesystem::is_regular_file((LASIUS_SOURCE "/" + folder) / header)) continue;
    CHECK_MESSAGE(level_of(header) <= level_of(line.file), line.file.string(), " includes ", path);
    if (level_of(header) < level_of(line.file)) ++downward_includes;
  }
  CHECK(downward_includes > 0);
}

/// Whether a line of code has something like --name in quotes, where it is no decrement.
bool names_a_flag(const std::string& line) {
  bool in_quotes = false;
  for (std::size_t at = 0; at + 2 < line.size(); ++at) {
    if (line[at] == '"') in_quotes = !in_quotes;
    const bool before_letter = line[at + 2] >= 'a' && line[at + 2] <= 'z';
    if (in_quotes && before_letter && line.compare(at, 2, "--") == 0) return true;
  }
  return false;
}

/// Whether a line of code searches or compares the sentence of a notice or of an exception.
bool reads_a_message(const std::string& line) {
  for (const std::string message :
       {"notice.text", "cause.text", "cause()->text", "what()", "what())"}) {
    for (const char* test : {" ==", " !=", ".find", ".starts_with", ".ends_with"}) {
      if (has(line, message + test)) return true;
    }
  }
  return has(line, "&Notice::text");
}

/// What the table of docs/architecture.md lets this folder include.
std::string allowed_for(const std::string& folder) {
  std::istringstream page(detail::read_file(LASIUS_SOURCE "/docs/architecture.md"));
  for (std::string row; std::getline(page, row);) {
    const std::string first_cell = row.substr(0, row.find(" | "));
    if (row.starts_with('|') && has(first_cell, '`' + folder + '`'))
      return row.substr(row.rfind(" | "));
  }
  FAIL(folder, " is not in the table");
  return "";
}

TEST_CASE("modules include only what docs/architecture.md allows") {
  const std::filesystem::path library = LASIUS_SOURCE "/lib";
  Words folders{"include/lasius", "tools/cli", "tools/report"};
  for (const auto& entry : std::filesystem::directory_iterator(library)) {
    if (entry.is_directory()) folders.push_back("lib/" + entry.path().filename().string());
  }
  for (const std::string& folder : folders) {
    const std::string allowed = allowed_for(folder);
    for (const std::string& root : included_from(folder)) {
      CAPTURE(folder);
      CAPTURE(root);
      if (root == "oneapi") CHECK(folder == "lib/core");
      if (root == "xsimd") CHECK(folder == "lib/simd");
      if (folder == "include/lasius") CHECK(root == "lasius");
      const bool is_other_module =
          std::filesystem::is_directory(library / root) && folder != "lib/" + root;
      const bool is_own_folder =
          std::filesystem::is_directory(library.parent_path() / folder / root);
      if (is_other_module && !is_own_folder) CHECK(has(allowed, ' ' + root));
    }
  }
}

TEST_CASE("every file of tests is built") {
  for (const auto& entry : std::filesystem::recursive_directory_iterator(LASIUS_SOURCE "/tests")) {
    const std::string name = entry.path().filename();
    if (!name.ends_with("_test.cpp")) continue;
    CHECK_MESSAGE(has(detail::read_file(entry.path().parent_path() / "meson.build"), '\'' + name),
                  name);
  }
}

TEST_CASE("no two headers define a type of one name, whose inline functions would be merged") {
  const std::regex definition(R"(^(?:class|struct) (?:alignas\(\w+\) )?(\w+)(?: .*)? \{)");
  std::set<std::string> names;
  for (const SourceLine& line : source_lines("lib")) {
    std::smatch match;
    if (line.file.extension() == ".hpp" && std::regex_search(line.text, match, definition))
      CHECK_MESSAGE(names.insert(match[1]).second, line.file.string(), ": ", line.text);
  }
  CHECK(names.contains("Workers"));
}

TEST_CASE("no installed header needs one that is not installed") {
  for (const SourceLine& line : source_lines("include/lasius")) {
    if (line.file.has_parent_path()) continue;
    CHECK_MESSAGE(!has(included_path(line.text), "internal/"), line.file.string());
  }
}

TEST_CASE("the folders of the table readers, the learners and the command depend one way") {
  check_folder_order("lib/data", "data/", {"text", "", "formats", "memory"});
  check_folder_order("lib/learners", "learners/",
                     {"common", "dense", "lookup", "trees", "adjustment", "blend", "design", ""});
  check_folder_order(
      "tools/cli", "",
      {"process", "output", "options", "experiment", "tuning", "pages", "commands", ""});
}

TEST_CASE("the library names no command-line flag, and decides nothing by a message's words") {
  REQUIRE(names_a_flag(R"(fail("give --header yes");)"));
  REQUIRE(reads_a_message(R"(if (notice.text.starts_with("skipped")) return;)"));
  for (const SourceLine& line : source_lines("lib")) {
    if (names_a_flag(line.text) || reads_a_message(line.text))
      FAIL_CHECK(line.file.string(), ": ", line.text);
  }
}

}  // namespace
}  // namespace lasius::test
