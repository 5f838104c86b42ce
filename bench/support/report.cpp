#include "support/report.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/version.h>

#include <cmath>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "lasius/system.hpp"
#include "report/text_table.hpp"
#include "support/machine.hpp"

namespace lasius::bench {
namespace {

using Json = nlohmann::ordered_json;

std::string rounded(double number, int digits) {
  return std::abs(number) >= std::pow(10, digits) ? fmt::format("{:.0f}", number)
                                                  : fmt::format("{:.{}g}", number, digits);
}

Json to_json(const Cell& cell) {
  if (cell.numbers.empty()) return cell.text;
  if (cell.numbers.size() == 1) return cell.numbers.front();
  return {{"median", cell.numbers[0]}, {"quartiles", {cell.numbers[1], cell.numbers[2]}}};
}

}  // namespace

Cell::Cell(double number, int digits) : text(rounded(number, digits)), numbers{number} {}

Cell::Cell(const Samples& samples)
    : numbers{samples.median(), samples.quantile(0.25), samples.quantile(0.75)} {
  text = fmt::format("{} ±{:.0f}%", rounded(numbers[0], 3),
                     50 * (numbers[2] - numbers[1]) / numbers[0]);
}

std::vector<lasius::TextRow> texts_of(const std::vector<std::string>& columns,
                                      const std::vector<Row>& rows) {
  std::vector<lasius::TextRow> texts{columns};
  for (const Row& row : rows) {
    texts.emplace_back();
    for (const Cell& cell : row) texts.back().push_back(cell.text);
  }
  return texts;
}

struct Sheet::Record {  // NOLINT(bugprone-exception-escape): an empty Json does not throw
  Json json;
};

Sheet::Sheet(std::filesystem::path data)
    : data_(std::move(data)), record_(std::make_unique<Record>()) {
  version("cpu", cpu_name());
  version("threads", std::to_string(default_threads()));
  version("isa", std::string(instruction_set()));
  version("lasius", std::string(lasius::version()));
  version("compiler", __VERSION__);
  version("oneTBB", fmt::format("{}.{}", TBB_VERSION_MAJOR, TBB_VERSION_MINOR));
}

Sheet::~Sheet() = default;

void Sheet::version(const std::string& of, const std::string& version) {
  record_->json["setup"][of] = version;
  fmt::print("{}: {}\n", of, version);
}

void Sheet::table(const std::string& title, const std::vector<std::string>& columns,
                  const std::vector<Row>& rows) {
  for (const Row& row : rows) {
    Json& entry = record_->json["tables"][title].emplace_back();
    for (std::size_t c = 0; c < row.size(); ++c) entry[columns.at(c)] = to_json(row[c]);
  }
  fmt::print("\n{}\n{}", title, lasius::align(texts_of(columns, rows), 1));
  static_cast<void>(std::fflush(stdout));
}

void Sheet::save(const std::filesystem::path& path) const {
  replace_file(path, record_->json.dump(1) + '\n');
}

}  // namespace lasius::bench
