#include <fmt/core.h>

#include "support/back_ends.hpp"

namespace lasius::test {
namespace {

TEST_SUITE_BEGIN("native");

void check_zoo_outputs(const Finished& program) {
  const Answers answers = printed_answers(program);
  for (std::size_t m = 0; m < model_zoo().size(); ++m) model_zoo()[m].check(answers.at(m));
}

void check_with_compiler(const Words& command) {
  const Folder folder;
  write_c_program(folder, model_zoo());
  compile_strictly(folder, command);
  check_zoo_outputs(Process(folder, {"./app"}).wait());
}

doctest::skip needs_program(const std::string& name) {
  return {!std::filesystem::exists("/usr/bin/" + name)};
}

TEST_CASE("C headers compile strictly with gcc, and give what the models do" *
          needs_program("gcc")) {
  check_with_compiler({"gcc", "-O2", "main.c"});
}

TEST_CASE("C headers compile strictly with clang, and give what the models do" *
          needs_program("clang-16")) {
  check_with_compiler({"clang-16", "main.c"});
}

TEST_CASE("C headers give what the models do on a Cortex-M3" * needs_program("arm-none-eabi-gcc") *
          doctest::test_suite("long")) {
  const Folder folder;
  write_c_program(folder, model_zoo());
  folder.write("vectors.c", R"(extern void _start(void);
__attribute__((section(".vectors"), used))
static const struct { unsigned long stack; void (*reset)(void); } vectors = {0x20400000, _start};
)");
  compile_strictly(
      folder, {"arm-none-eabi-gcc", "-mcpu=cortex-m3", "-mthumb", "-Os", "--specs=rdimon.specs",
               "-Wl,--section-start=.vectors=0", "main.c", "vectors.c"});
  check_zoo_outputs(Process(folder, {"timeout", "120", "qemu-system-arm", "-machine", "mps2-an385",
                                     "-nic", "none", "-display", "none", "-serial", "none",
                                     "-monitor", "none", "-semihosting", "-kernel", "app"})
                        .wait());
}

TEST_CASE("a C header keeps names as text, and calls nothing but the maths library" *
          needs_program("gcc")) {
  const Folder folder;
  const auto lookups = std::ranges::find(model_zoo(), "look-ups", &Specimen::name);
  folder.write("model.h", export_c(lookups->model).contents);
  folder.write("main.c", R"(#include <stdio.h>
#include "model.h"
int main(void) { return printf("%s|%s", model_label_names[2], model_class_names[1]) < 0; }
)");
  compile_strictly(folder, {"gcc", "main.c"});
  CHECK(Process(folder, {"./app"}).wait().out == fmt::format("{0}|{0}", awkward_name));

  folder.write("bare.c", R"(#include "model.h"
void run(const double* numbers, const char* const* labels, float* out);
void run(const double* numbers, const char* const* labels, float* out) { model_predict(numbers, labels, out); }
)");
  compile_strictly(folder, {"gcc", "-shared", "-fPIC", "-nostdlib", "-fno-stack-protector",
                            "-Wl,--no-undefined", "bare.c"});
  check_throws<OptionError>("a letter and then", [&] { export_c(lookups->model, "my model"); });
}

TEST_CASE("a C header does not compile where a double is a float" * needs_program("gcc")) {
  const Folder folder;
  folder.write("model.h", export_c(model_zoo().front().model).contents);
  folder.write("main.c", "#include <math.h>\n#define double float\n#include \"model.h\"\n");
  CHECK(has(Process(folder, {"gcc", "-fsyntax-only", "main.c"}).wait().err,
            "needs_doubles_of_64_bits"));
}

TEST_SUITE_END();

}  // namespace
}  // namespace lasius::test
