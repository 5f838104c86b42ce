#include "tuning/evaluation_log.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "lasius/system.hpp"
#include "options/values.hpp"
#include "output/csv.hpp"
#include "process/file_lock.hpp"
#include "tuning/point_cells.hpp"

namespace lasius::cli {
namespace {

constexpr std::size_t longest_header = 1'000'000;

std::string first_line(const std::string& text) {
  return text.substr(0, text.find_first_of("\r\n"));
}

bool is_header_of_a_log(const std::string& line) {
  return line.starts_with("id,") && line.ends_with(",status,seconds");
}

}  // namespace

EvaluationLog::EvaluationLog(const Colony& colony, RunOutput output,
                             const std::optional<std::string>& path,
                             const std::optional<Resumed>& resumed)
    : space_(colony.space()),
      output_(output),
      noisy_(colony.options().noisy),
      asynchronous_(colony.options().asynchronous),
      path_(path.value_or("")) {
  std::vector<std::string> names{"id"};
  for (const Variable& variable : space_) names.push_back(variable.name());
  for (std::string& name : output_.columns()) names.push_back(std::move(name));
  names.insert(names.end(), {"status", "seconds"});
  const std::string header = csv_line(names);
  std::vector<Entry> rows;
  if (path && open()) {
    rows = read_rows(header, resumed.has_value());
  } else if (path) {
    append(header);
  }
  adopt(std::move(rows), resumed.value_or(Resumed{.share = {.last_id = 0}}));
}

bool EvaluationLog::open() {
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

/// It reads through our own descriptor, since closing another would give up the lock.
std::string EvaluationLog::read_start(std::size_t most_bytes) const {
  std::string text;
  std::array<char, 65'536> buffer{};
  while (text.size() < most_bytes) {
    const ssize_t count =
        ::pread(file_.number(), buffer.data(), buffer.size(), static_cast<off_t>(text.size()));
    if (count < 0) fail_to("read " + path_);
    if (count == 0) break;
    text.append(buffer.data(), static_cast<std::size_t>(count));
  }
  return text;
}

void EvaluationLog::refuse_line(std::size_t number) const {
  throw Error(fmt::format(
      "{}, line {}: this is not a log of these variables, so it is left as it is; give --log "
      "another file",
      path_, number));
}

/// The rows are copied rather than the file renamed, so that its lock and its links stay.
void EvaluationLog::set_rows_aside() {
  std::string copy;
  for (std::size_t number = 1; copy.empty() || std::filesystem::exists(copy); ++number) {
    copy = fmt::format("{}.{}", path_, number);
  }
  replace_file(copy, read_start(std::string::npos));
  std::filesystem::permissions(copy, std::filesystem::status(path_).permissions());
  if (::ftruncate(file_.number(), 0) != 0) fail_to("write " + path_);
  notices_.push_back(
      fmt::format("{} was a log of other variables, which is now in {}", path_, copy));
}

std::vector<EvaluationLog::Entry> EvaluationLog::read_rows(const std::string& header,
                                                           bool resuming) {
  const std::string start = read_start(header.size());
  if (start.empty()) {
    append(header);
    return {};
  }
  if (first_line(start) + '\n' != header) {
    if (resuming || !is_header_of_a_log(first_line(read_start(longest_header)))) refuse_line(1);
    set_rows_aside();
    append(header);
    return {};
  }

  const std::string text = read_start(std::string::npos);
  std::istringstream lines(text);
  std::string line;
  std::getline(lines, line);
  std::vector<Entry> rows;
  for (std::size_t number = 2; std::getline(lines, line); ++number) {
    if (line.empty() || line == "\r") continue;
    if (std::optional<Entry> row = parse_row(line)) {
      rows.push_back(std::move(*row));
      continue;
    }
    const bool torn_by_a_crash = resuming && lines.eof();
    if (!torn_by_a_crash) refuse_line(number);
    const auto whole_lines = static_cast<off_t>(text.size() - line.size());
    if (::ftruncate(file_.number(), whole_lines) != 0) fail_to("write " + path_);
    notices_.push_back(
        fmt::format("{}, line {}: the unfinished row '{}' is dropped", path_, number, line));
    return rows;
  }
  if (!text.ends_with('\n')) append("\n");
  return rows;
}

std::optional<EvaluationLog::Entry> EvaluationLog::parse_row(const std::string& line) const {
  constexpr std::size_t last_columns = 2;  // status and seconds
  constexpr double id_limit = 1e15;        // a double holds every whole number below it
  std::vector<std::string> cells;
  Value{"", line}.read(cells);
  const std::size_t results = output_.columns().size();
  if (cells.size() != 1 + space_.size() + results + last_columns) return std::nullopt;
  const std::vector<double> id = read_numbers(cells.front());
  if (id.size() != 1 || !(id[0] >= 1 && id[0] < id_limit)) return std::nullopt;
  const auto numbers = std::span(cells).subspan(1 + space_.size(), results);
  return Entry{
      .id = static_cast<std::size_t>(id[0]),
      .point = point_of(space_, std::span(cells).subspan(1)).value_or(std::vector<double>{}),
      .numbers = read_numbers(fmt::format("{}", fmt::join(numbers, " "))),
      .finished = true};
}

void EvaluationLog::adopt(std::vector<Entry> rows, const Resumed& resumed) {
  other_ids_ = resumed.share.other_ids;
  for (const Entry& row : rows) highest_id_ = std::max(highest_id_, row.id);
  if (const auto last_own = resumed.share.last_id; last_own && *last_own < highest_id_) {
    other_ids_.emplace_back(*last_own + 1, highest_id_);
    const auto count =
        std::ranges::count_if(rows, [&](const Entry& row) { return row.id > *last_own; });
    notices_.push_back(
        fmt::format("{} has {} runs of another search, which are kept but not used unless "
                    "--history names it; new rows follow them",
                    path_, count));
  }
  const std::size_t last_told = id_of_run(resumed.told);
  highest_id_ = std::max({highest_id_, last_told, resumed.share.last_id.value_or(0)});
  runs_numbered_ = resumed.told;
  std::erase_if(rows, [&](const Entry& row) { return is_of_others(row.id); });
  // An asynchronous colony hears of runs in the order of their rows, and any other in that of their
  // ids.
  if (!asynchronous_) std::ranges::stable_sort(rows, {}, &Entry::id);
  for (std::size_t place = 0; place < rows.size(); ++place) {
    Entry& row = rows[place];
    loaded_ids_.insert(row.id);
    if (row.point.empty()) continue;
    row.told = asynchronous_ ? place < resumed.told : row.id <= last_told;
    row.claimed = row.told;
    Entry& kept = entries_.emplace(cells_of(space_, row.point), row)->second;
    if (!kept.told) untold_.push_back(&kept);
  }
}

bool EvaluationLog::is_of_others(std::size_t id) const {
  return std::ranges::any_of(
      other_ids_, [&](const auto& stretch) { return stretch.first <= id && id <= stretch.second; });
}

std::size_t EvaluationLog::id_of_run(std::size_t number) const {
  std::size_t id = number;
  for (const auto& [first, last] : other_ids_) {
    if (id >= first) id += last - first + 1;
  }
  return id;
}

EvaluationLog::Share EvaluationLog::share(bool closing) const {
  return {other_ids_, closing ? std::optional(highest_id_) : std::nullopt};
}

EvaluationLog::Entry& EvaluationLog::claim(std::span<const double> point) {
  const std::string cells = cells_of(space_, point);
  const auto [first, last] = entries_.equal_range(cells);
  auto found =
      std::find_if(first, last, [&](const auto& own) { return !noisy_ || !own.second.claimed; });
  if (found == last) {
    Entry fresh{.point = {point.begin(), point.end()}};
    while (fresh.id == 0 || loaded_ids_.contains(fresh.id)) fresh.id = id_of_run(++runs_numbered_);
    found = entries_.emplace(cells, std::move(fresh));
  }
  found->second.claimed = true;
  return found->second;
}

void EvaluationLog::finish(Entry& entry, std::vector<double> numbers, const std::string& status,
                           double seconds) {
  entry.numbers = std::move(numbers);
  entry.finished = true;
  highest_id_ = std::max(highest_id_, entry.id);
  if (!file_.is_open()) return;
  const std::span all(entry.numbers);
  std::string results(output_.objectives, ',');
  if (!all.empty()) {
    results = fmt::format("{},{}", fmt::join(all.first(output_.objectives), ","),
                          fmt::join(all.subspan(output_.objectives), " "));
  }
  append(fmt::format("{},{}{},{},{:.3f}\n", entry.id, cells_of(space_, entry.point), results,
                     status, seconds));
}

void EvaluationLog::remember(std::vector<double> point, std::vector<double> numbers) {
  const std::string cells = cells_of(space_, point);
  entries_.emplace(cells, Entry{.point = std::move(point),
                                .numbers = std::move(numbers),
                                .finished = true,
                                .claimed = true,
                                .told = true});
}

std::vector<const EvaluationLog::Entry*> EvaluationLog::runs() const {
  std::vector<const Entry*> all;
  for (const auto& [cells, entry] : entries_) {
    if (entry.numbers.size() >= output_.objectives) all.push_back(&entry);
  }
  return all;
}

void EvaluationLog::append(std::string_view line) {
  while (!line.empty()) {
    const ssize_t written = ::write(file_.number(), line.data(), line.size());
    if (written < 0) fail_to("write " + path_);
    line.remove_prefix(static_cast<std::size_t>(written));
  }
}

}  // namespace lasius::cli
