#include "support/back_ends.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <iterator>
#include <sstream>

namespace lasius::test {
namespace {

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

nlohmann::json onnx_columns(const Specimen& specimen) {
  const Predictor slots(specimen.model);
  nlohmann::json columns;
  for (std::size_t index = 0; index < specimen.rows.rows(); ++index) {
    const SlottedRow row = specimen.row(index);
    for (std::size_t slot = 0; slot < row.numbers.size(); ++slot)
      columns[slots.number_columns()[slot]]["numbers"].push_back(row.numbers[slot]);
    for (std::size_t slot = 0; slot < row.labels.size(); ++slot)
      columns[slots.label_columns()[slot]]["labels"].push_back(row.labels[slot]);
  }
  return columns;
}

}  // namespace

std::vector<double> row_by_row(const Predictor& predictor, const Specimen& specimen) {
  std::vector<double> out(predictor.output_names().size());
  std::vector<double> all;
  for (std::size_t index = 0; index < specimen.rows.rows(); ++index) {
    const SlottedRow row = specimen.row(index);
    predictor.predict(row.numbers,
                      std::vector<std::string_view>(row.labels.begin(), row.labels.end()), out);
    all.insert(all.end(), out.begin(), out.end());
  }
  return all;
}

void write_c_program(const Folder& folder, std::span<const Specimen> specimens) {
  std::string runners = "#include <stdio.h>\n";
  std::string calls;
  for (std::size_t m = 0; m < specimens.size(); ++m) {
    const std::string prefix = fmt::format("m{}", m);
    folder.write(prefix + ".h", export_c(specimens[m].model, prefix).contents);
    runners += c_runner(specimens[m], prefix);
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

Answers printed_answers(const Finished& program) {
  REQUIRE_MESSAGE(program.code == 0, program.err);
  std::istringstream lines(program.out);
  Answers answers;
  for (std::string line; std::getline(lines, line);) {
    std::istringstream numbers(line);
    answers.emplace_back(std::istream_iterator<double>(numbers), std::istream_iterator<double>());
  }
  return answers;
}

const char* onnx_python() { return std::getenv("LASIUS_ONNX_PYTHON"); }

Answers onnx_answers(std::span<const Specimen> specimens) {
  const Folder folder;
  nlohmann::json jobs;
  for (const Specimen& specimen : specimens) {
    jobs.push_back({{"path", folder.write(specimen.name, export_onnx(specimen.model).contents)},
                    {"columns", onnx_columns(specimen)}});
  }
  const Words command{onnx_python(), LASIUS_SOURCE "/tests/programs/run_onnx.py",
                      folder.write("jobs.json", jobs.dump())};
  return Process(folder, command).wait().json().get<Answers>();
}

}  // namespace lasius::test
