#include <sstream>

#include "support/process.hpp"

namespace lasius::test {
namespace {

// The linker keeps one copy of a weak function, which could be the AVX-512 one for every CPU.
/// nm leaves a name mangled if it is very deeply nested.
bool is_in_namespace(const std::string& symbol, const std::string& set) {
  const std::string mangled = "6lasius6detail" + std::to_string(set.size()) + set;
  return has(symbol, "lasius::detail::" + set + "::") || has(symbol, mangled);
}

TEST_CASE("the kernel objects share no function with other objects" *
          doctest::test_suite("native")) {
  const Folder folder;
  for (const std::string library : {LASIUS_KERNEL_LIBRARIES}) {
    const Finished symbols = Process(folder, {"nm", "--demangle", library}).wait();
    CHECK(has(symbols.out, "_kernels\n"));
    // clang flattens one level only. What it leaves is in the set's own namespace.
    const std::string set =
        std::filesystem::path(library).stem().string().substr(sizeof("libkernels"));
    std::istringstream lines(symbols.out);
    for (std::string line; std::getline(lines, line);) {
      if (has(line, " W ")) CHECK_MESSAGE(is_in_namespace(line, set), line);
    }
  }
}

}  // namespace
}  // namespace lasius::test
