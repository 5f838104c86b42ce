#include "core/files.hpp"
#include "support/process.hpp"

namespace lasius::test {
namespace {

TEST_SUITE_BEGIN("native");

/// What an example prints when it is run from the top of the checkout.
std::string run_example(const std::string& name) {
  const Folder folder;
  const Finished finished =
      Process(folder, {"env", "-C", LASIUS_SOURCE, LASIUS_EXAMPLES "/" + name}).wait();
  CHECK_MESSAGE(finished.code == 0, finished.err);
  return finished.out;
}

TEST_CASE("the README's program is the example, and it works") {
  CHECK(has(detail::read_file(LASIUS_SOURCE "/README.md"),
            detail::read_file(LASIUS_SOURCE "/docs/examples/train.cpp")));
  CHECK(run_example("train").starts_with("Iris-setosa\n0.9"));
}

TEST_SUITE_END();

}  // namespace
}  // namespace lasius::test
