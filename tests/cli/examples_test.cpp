#include "core/files.hpp"
#include "support/process.hpp"

namespace lasius::test {
namespace {

TEST_SUITE_BEGIN("native");

/// What an example prints, in a folder that has the sample data.
std::string run_example(const std::string& name, Words arguments = {}) {
  const Folder folder;
  std::filesystem::create_directory_symlink(LASIUS_SOURCE "/tests", folder / "tests");
  arguments.insert(arguments.begin(), LASIUS_EXAMPLES "/" + name);
  const Finished finished = Process(folder, arguments).wait();
  CHECK_MESSAGE(finished.code == 0, finished.err);
  return finished.out;
}

/// The same, for one that a page shows in full.
std::string run_shown(const std::string& page, const std::string& name) {
  CHECK(has(detail::read_file(LASIUS_SOURCE "/" + page),
            detail::read_file(LASIUS_SOURCE "/docs/examples/" + name + ".cpp")));
  return run_example(name);
}

TEST_CASE("the manual's programs are the examples, and they work") {
  CHECK(run_shown("README.md", "train").starts_with("Iris-setosa\n0.9"));
  CHECK(run_shown("docs/minimizing.md", "minimize") == "1 1\n");
  CHECK(run_example("gradient").starts_with("2 after"));
  CHECK(run_example("design").starts_with("hard steel costs 0.4"));
  CHECK(run_example("ask_tell") == "1\n");
}

TEST_CASE("the combinatorial examples solve small instances, and check their answers") {
  const Folder folder;
  const auto solve = [&](const char* name, std::string_view instance) {
    return run_example(name, {folder.write(name, instance), "0.1"});
  };
  CHECK(run_shown("docs/combinatorial.md", "pack") == "220\n");
  CHECK(solve("knapsack", "1\n3 2 0\n5 4 3\n4 3 2\n1 3 1\n6 3\n").starts_with("8 "));
  CHECK(solve("set_cover", "2 3\n2 2 3\n2 1 3\n2 2 3\n").starts_with("3 "));
  CHECK(solve("vehicles",
              "DIMENSION : 4\nCAPACITY : 2\nNODE_COORD_SECTION\n1 0 0\n2 1 0\n3 5 0\n4 6 0\n"
              "DEMAND_SECTION\n1 0\n2 1\n3 1\n4 1\n")
            .starts_with("14 "));
  CHECK(solve("flow_shop", "2 2\n5 1\n1 5\n") == "7 is the makespan of the order 2 1\n");
  CHECK(solve("job_shop", "# two jobs\n2 2\n0 3 1 2\n1 2 0 4\n")
            .ends_with("job 2, as machine@start: 1@0 0@3\n"));
  const std::string windows =
      "vehicles,capacity\n9,10\n0,0,0,0,0,99,0\n1,1,0,1,8,9,0\n2,2,0,1,0,2,0\n";
  CHECK(solve("vehicles", windows) == "4 is the length of the routes\nRoute #1: 2 1\n");
  CHECK(run_example("vehicles",
                    {folder / "vehicles", "0", folder.write("start", "Route #1: 1\nRoute #2: 2\n")})
            .starts_with("6 "));
  CHECK(has(run_example("shared_edges", {"tests/data/capitals.csv"}), "always Lisbon - Madrid"));
}

TEST_SUITE_END();

}  // namespace
}  // namespace lasius::test
