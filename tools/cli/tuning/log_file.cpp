#include "tuning/log_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "lasius/system.hpp"
#include "output/csv.hpp"
#include "output/default_names.hpp"
#include "process/file_contents.hpp"
#include "process/file_lock.hpp"
#include "tuning/point_cells.hpp"

namespace lasius::cli {

LogFile::LogFile(std::string path, Space space, RunOutput output)
    : path_(std::move(path)),
      space_(std::move(space)),
      output_(output),
      columns_(space_.size()),
      is_regular_(open()) {
  std::iota(columns_.begin(), columns_.end(), 1);
}

std::vector<std::string> LogFile::column_names() const {
  std::vector<std::string> names{"id"};
  for (const Variable& variable : space_) names.push_back(variable.name());
  for (std::string& name : output_.columns()) names.push_back(std::move(name));
  names.insert(names.end(), {"status", "seconds"});
  return names;
}

bool LogFile::open() {
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    if (!is_open_as(path_.c_str(), stream)) continue;
    // A copy shares the position in the file, so that neither writes over the other.
    file_ = Descriptor(::fcntl(stream, F_DUPFD_CLOEXEC, 0));
    if (!file_.is_open()) fail_to("write " + path_);
    return false;
  }
  std::error_code unknown;
  const bool is_stream = path_.starts_with("/dev/fd/") || path_.starts_with("/proc/") ||
                         std::filesystem::is_other(path_, unknown);
  const int access = is_stream ? O_WRONLY : O_RDWR;
  file_ = Descriptor(::open(path_.c_str(), access | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  if (!file_.is_open()) fail_to("write " + path_);
  if (!is_stream) lock_file(file_, path_);
  return !is_stream;
}

void LogFile::refuse_line(std::size_t number) const {
  throw Error(fmt::format(
      "{}, line {}: this is not a log of these variables, so it is left as it is; give --log "
      "another file",
      path_, number));
}

/// The rows are copied rather than the file renamed, so that its lock and its links stay.
void LogFile::set_aside(std::string_view text) {
  const std::string copy = free_numbered_name(path_);
  replace_file(copy, text);
  std::filesystem::permissions(copy, std::filesystem::status(path_).permissions());
  truncate(0);
  notices_.push_back(
      fmt::format("{} was a log of other variables, which is now in {}", path_, copy));
}

void LogFile::truncate(std::size_t bytes) {
  if (::ftruncate(file_.number(), static_cast<off_t>(bytes)) != 0) fail_to("write " + path_);
}

std::vector<LogFile::Row> LogFile::read_rows(bool resuming) {
  const std::string header = csv_line(column_names());
  if (!is_regular_) {
    append(header);
    return {};
  }
  // It reads through our own descriptor, since closing another would give up the lock.
  const std::string start = contents_of(file_.number(), path_, longest_log_header);
  if (header.starts_with(start)) {  // it is new, or was cut short within its header
    append(header.substr(start.size()));
    return {};
  }
  if (!starts_as_log(start)) refuse_line(1);

  const std::string text = contents_of(file_.number(), path_);
  const LogText log = split_log(text);
  if (!take_columns(log.names)) {
    if (resuming) refuse_line(1);
    set_aside(text);
    append(header);
    return {};
  }
  std::vector<Row> rows;
  rows.reserve(log.rows.size());
  for (const LogText::Row& row : log.rows) {
    if (row.cells.size() != log.names.size()) refuse_line(row.line);
    rows.push_back(parse_row(row));
  }
  if (log.cut_row) {
    truncate(log.whole_bytes);
    notices_.push_back(fmt::format("{}, {} is dropped", path_, describe_cut_row(*log.cut_row)));
  } else if (!text.ends_with('\n')) {
    append("\n");
  }
  return rows;
}

bool LogFile::take_columns(const std::vector<std::string>& names) {
  const std::vector<std::string> own = column_names();
  const std::size_t first_result = 1 + space_.size();
  if (names.size() != own.size()) return false;
  const auto results = std::span(names).subspan(first_result);
  if (!std::ranges::equal(results, std::span(own).subspan(first_result))) return false;

  const auto variables = std::span(names).subspan(1, space_.size());
  std::vector<std::size_t> columns;
  for (const Variable& variable : space_) {
    const auto found = std::ranges::find_if(
        variables, [&](const std::string& name) { return spells(name, variable.name()); });
    if (found == variables.end()) return false;
    columns.push_back(1 + static_cast<std::size_t>(found - variables.begin()));
  }
  columns_ = std::move(columns);
  return true;
}

LogFile::Row LogFile::parse_row(const LogText::Row& row) const {
  constexpr double id_limit = 1e15;  // a double holds every whole number below it
  const std::vector<double> id = read_numbers(row.cells.front());
  if (id.size() != 1 || !(id[0] >= 1 && id[0] < id_limit)) refuse_line(row.line);
  std::vector<std::string> variables;
  variables.reserve(columns_.size());
  for (const std::size_t column : columns_) variables.push_back(row.cells[column]);
  const auto numbers = std::span(row.cells).subspan(1 + space_.size(), output_.columns().size());
  return {.id = static_cast<std::size_t>(id[0]),
          .point = point_of(space_, variables).value_or(std::vector<double>{}),
          .numbers = read_numbers(fmt::format("{}", fmt::join(numbers, " ")))};
}

void LogFile::add_row(const Row& row, const std::string& status, double seconds) const {
  const std::vector<std::string> variables = cells_of(space_, row.point);
  std::vector<std::string> cells(1 + variables.size());
  cells.front() = std::to_string(row.id);
  for (std::size_t j = 0; j < variables.size(); ++j) cells[columns_[j]] = variables[j];
  const std::span all(row.numbers);
  std::string results(output_.objectives, ',');
  if (!all.empty()) {
    results = fmt::format("{},{}", fmt::join(all.first(output_.objectives), ","),
                          fmt::join(all.subspan(output_.objectives), " "));
  }
  append(fmt::format("{},{},{},{:.3f}\n", fmt::join(cells, ","), results, status, seconds));
}

}  // namespace lasius::cli
