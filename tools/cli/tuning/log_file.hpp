#pragma once

#include <string>
#include <vector>

#include "lasius/continuous.hpp"
#include "process/descriptor.hpp"
#include "tuning/log_text.hpp"
#include "tuning/run_output.hpp"

namespace lasius::cli {

/// The CSV file of --log. It grows by whole lines, so that a killed search loses no run.
class LogFile {
 public:
  struct Row {
    std::size_t id = 0;
    std::vector<double> point{};    ///< Empty if it lies outside the space.
    std::vector<double> numbers{};  ///< As in RunOutput. Empty if the run failed.
  };

  /// Opens and locks the file. Throws Error if it is in use.
  LogFile(std::string path, Space space, RunOutput output);

  /// Makes the file end with a whole line, which may be the header, and returns its rows. Unless
  /// `resuming`, a log of other variables is moved to another file. Throws Error for other
  /// contents.
  std::vector<Row> read_rows(bool resuming);

  void add_row(const Row& row, const std::string& status, double seconds) const;

  [[nodiscard]] const std::string& path() const { return path_; }
  /// About the file as it was found.
  [[nodiscard]] const std::vector<std::string>& notices() const { return notices_; }

 private:
  /// Returns whether the file is a regular one that is ours to read.
  bool open();
  /// Returns whether these are the names of this search's columns, with its variables in any order.
  /// Rows then follow that order.
  bool take_columns(const std::vector<std::string>& names);
  [[nodiscard]] Row parse_row(const LogText::Row& row) const;
  void set_aside(std::string_view text);
  void truncate(std::size_t bytes);
  [[noreturn]] void refuse_line(std::size_t number) const;
  [[nodiscard]] std::vector<std::string> column_names() const;
  void append(std::string_view text) const { file_.write(text, path_); }

  std::string path_;
  Space space_;
  RunOutput output_;
  std::vector<std::size_t> columns_;  ///< The file's column of each variable.
  Descriptor file_;
  bool is_regular_;
  std::vector<std::string> notices_;
};

}  // namespace lasius::cli
