#include <fmt/core.h>

#include <iterator>
#include <sstream>

#include "support/model_zoo.hpp"
#include "support/process.hpp"

namespace lasius::test {
namespace {

TEST_SUITE_BEGIN("native");

/// Every byte as an escape, so that the test does not lean on the export's own spelling.
std::string hex_literal(std::string_view text) {
  if (text.empty()) return "0";
  std::string literal;
  for (const char c : text) literal += fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
  return '"' + literal + '"';
}

/// A function that prints the outputs for all of a specimen's rows.
std::string c_runner(const Specimen& specimen, const std::string& prefix) {
  std::string numbers;
  std::string labels;
  for (std::size_t index = 0; index < specimen.rows.rows(); ++index) {
    const SlottedRow row = specimen.row(index);
    for (const double number : row.numbers)
      numbers += std::isnan(number) ? "(double)NAN," : fmt::format("{:a},", number);
    for (const std::string& label : row.labels) labels += hex_literal(label) + ',';
  }
  return fmt::format(R"(#include "{0}.h"
static void run_{0}(void) {{
  static const double numbers[] = {{{1}0.0}};
  static const char* const labels[] = {{{2}0}};
  {0}_real out[{0}_output_count];
  for (int row = 0; row < {3}; ++row) {{
    {0}_predict(numbers + row * {0}_number_count, labels + row * {0}_label_count, out);
    for (int k = 0; k < {0}_output_count; ++k) printf("%.9g ", (double)out[k]);
  }}
  printf("\n");
}}
)",
                     prefix, numbers, labels, specimen.rows.rows());
}

/// One program with all models, which prints a line for each.
void write_zoo_program(const Folder& folder) {
  std::string runners = "#include <stdio.h>\n";
  std::string calls;
  for (std::size_t m = 0; m < model_zoo().size(); ++m) {
    const std::string prefix = fmt::format("m{}", m);
    folder.write(prefix + ".h", export_c(model_zoo()[m].model, prefix).contents);
    runners += c_runner(model_zoo()[m], prefix);
    calls += fmt::format("run_{}();", prefix);
  }
  folder.write("main.c", runners + "int main(void) {" + calls + "return 0;}\n");
}

void compile_strictly(const Folder& folder, Words command) {
  command.insert(command.end(), {"-std=c99", "-pedantic-errors", "-Wall", "-Wextra", "-Wconversion",
                                 "-Wshadow", "-Wdouble-promotion", "-Wfloat-equal", "-Wcast-qual",
                                 "-Wmissing-prototypes", "-Wvla", "-Werror", "-o", "app", "-lm"});
  const Finished compiler = Process(folder, command).wait();
  REQUIRE_MESSAGE(compiler.code == 0, compiler.err);
}

void check_zoo_outputs(const Finished& program) {
  REQUIRE_MESSAGE(program.code == 0, program.err);
  std::istringstream lines(program.out);
  for (const Specimen& specimen : model_zoo()) {
    std::string line;
    std::getline(lines, line);
    std::istringstream numbers(line);
    specimen.check({std::istream_iterator<double>(numbers), {}});
  }
}

void check_with_compiler(const Words& command) {
  const Folder folder;
  write_zoo_program(folder);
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
  write_zoo_program(folder);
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
