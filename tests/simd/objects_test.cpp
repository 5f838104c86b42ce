#include "support/process.hpp"

namespace lasius::test {
namespace {

// The linker keeps one copy of a weak function, which could be the AVX-512 one for every CPU.
TEST_CASE("the kernel objects share no function with other objects" *
          doctest::test_suite("native")) {
  const Folder folder;
  for (const std::string library : {LASIUS_KERNEL_LIBRARIES}) {
    const Finished symbols = Process(folder, {"nm", "--demangle", library}).wait();
    INFO(symbols.out);
    CHECK(has(symbols.out, "_kernels\n"));
    CHECK_FALSE(has(symbols.out, " W "));
  }
}

}  // namespace
}  // namespace lasius::test
