// Programs and scripts that were written against a release keep working. What a release offered is
// kept in the folder of its version. If a test here fails, change the library, never that folder.
#include <sstream>

#include "core/files.hpp"
#include "support/shell.hpp"

namespace lasius::test {
namespace {

TEST_SUITE_BEGIN("native");

std::filesystem::path released_file(const std::string& name) {
  return LASIUS_SOURCE "/tests/release/" + name;
}

/// The lines of one of a release's lists, without comments and blank lines.
Words released_list(const std::string& name) {
  Words entries;
  std::istringstream lines(detail::read_file(released_file(name)));
  for (std::string line; std::getline(lines, line);) {
    if (!line.empty() && !line.starts_with('#')) entries.push_back(line);
  }
  REQUIRE(!entries.empty());
  return entries;
}

/// A folder with the files that the release's programs and lists read.
class ReleaseFolder {
 public:
  ReleaseFolder() {
    add_samples(folder_);
    std::filesystem::copy(released_file("0.1.0/table.csv"), folder_.path());
    std::filesystem::create_symlink(LASIUS_EXAMPLES "/../../tests/release/examples_0_1_0",
                                    folder_ / "example");
  }

  /// What a line of shell prints. It must succeed.
  // NOLINTNEXTLINE(modernize-use-nodiscard): success may be all that matters
  std::string run(const std::string& line) const {
    const Finished finished = run_shell(folder_, line);
    CHECK_MESSAGE(finished.code == 0, line, "\n", finished.err);
    return finished.out;
  }

  /// What an example prints for an instance, given a fifth of a second.
  [[nodiscard]] std::string solve(const std::string& example, std::string_view instance) const {
    folder_.write("instance", instance);
    return run("./example " + example + " instance 0.2");
  }

 private:
  Folder folder_;
};

TEST_CASE("the example programs of release 0.1.0 give their answers") {
  const ReleaseFolder folder;
  CHECK(folder.run("./example train").starts_with("Iris-setosa\n0.9"));
  CHECK(folder.run("./example minimize") == "1 1\n");
  CHECK(folder.run("./example gradient").starts_with("2 after"));
  CHECK(folder.run("./example design").starts_with("hard steel costs 0.4"));
  CHECK(folder.run("./example ask_tell") == "1\n");
  CHECK(folder.run("./example ask_tell") == "1\n");  // now from its checkpoint
  CHECK(folder.run("./example pack") == "220\n");
  CHECK(has(folder.run("./example shared_edges capitals.csv"), "always Lisbon - Madrid"));
  CHECK(folder.solve("knapsack", "1\n3 2 0\n5 4 3\n4 3 2\n1 3 1\n6 3\n").starts_with("8 "));
  CHECK(folder.solve("set_cover", "2 3\n2 2 3\n2 1 3\n2 2 3\n").starts_with("3 "));
  const char* depot_and_three_stops =
      "DIMENSION : 4\nCAPACITY : 2\nNODE_COORD_SECTION\n1 0 0\n2 1 0\n3 5 0\n4 6 0\n"
      "DEMAND_SECTION\n1 0\n2 1\n3 1\n4 1\n";
  CHECK(folder.solve("vehicles", depot_and_three_stops).starts_with("14 "));
#ifdef LASIUS_WITH_MPI
  CHECK(has(folder.run("mpirun -n 2 ./example cluster"), " s for the value "));
#endif
}

TEST_CASE("the command accepts every flag of release 0.1.0") {
  const ReleaseFolder folder;
  for (const std::string& line : released_list("0.1.0/flags.txt")) {
    // The lines train for several targets, and a default name holds the models of only one.
    if (can_run(line)) folder.run("rm -f table.model.json; " + line);
  }
}

void check_json_keys(const std::string& release) {
  const ReleaseFolder folder;
  std::string command;
  nlohmann::json output;
  for (const std::string& line : released_list(release + "/json_keys.txt")) {
    if (!line.starts_with('/')) {
      command = line;
      output = nlohmann::json::parse(folder.run(command));
      continue;
    }
    std::istringstream words(line);
    std::string object;
    words >> object;
    for (std::string key; words >> key;) {
      const nlohmann::json::json_pointer pointer(object + key);
      CHECK_MESSAGE(output.contains(pointer), command, " lacks ", object, key);
    }
  }
}

TEST_CASE("the command prints every JSON key of each release") {
  check_json_keys("0.1.0");
  check_json_keys("0.2.0");
  check_json_keys("0.3.0");
}

TEST_SUITE_END();

}  // namespace
}  // namespace lasius::test
