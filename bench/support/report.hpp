#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "support/samples.hpp"

namespace lasius::bench {

/// A word, a number, or a median with its quartiles.
struct Cell {
  Cell(const char* word) : text(word) {}
  Cell(std::string word) : text(std::move(word)) {}
  Cell(double number, int digits = 3);
  Cell(const Samples& samples);

  std::string text;
  std::vector<double> numbers;
};

using Row = std::vector<Cell>;

/// The head, and then the rows.
std::vector<std::vector<std::string>> texts_of(const std::vector<std::string>& columns,
                                               const std::vector<Row>& rows);

/// Prints tables as they come, and saves them all as JSON, with the CPU and the versions.
class Sheet {
 public:
  explicit Sheet(std::filesystem::path data);
  ~Sheet();

  /// A file in the folder of real data.
  [[nodiscard]] std::filesystem::path data(const std::string& name) const { return data_ / name; }

  void version(const std::string& of, const std::string& version);
  void table(const std::string& title, const std::vector<std::string>& columns,
             const std::vector<Row>& rows);
  void save(const std::filesystem::path& path) const;

 private:
  struct Record;
  std::filesystem::path data_;
  std::unique_ptr<Record> record_;
};

/// Each benchmark program defines this; `main` is shared.
void measure(Sheet& sheet);

}  // namespace lasius::bench
