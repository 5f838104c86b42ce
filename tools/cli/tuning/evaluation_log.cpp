#include "tuning/evaluation_log.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "lasius/system.hpp"
#include "output/csv.hpp"
#include "output/default_names.hpp"
#include "process/file_contents.hpp"
#include "process/file_lock.hpp"
#include "tuning/point_cells.hpp"

namespace lasius::cli {

EvaluationLog::EvaluationLog(const Colony& colony, RunOutput output,
                             const std::optional<std::string>& path,
                             const std::optional<Resumed>& resumed)
    : space_(colony.space()),
      output_(output),
      noisy_(colony.options().noisy),
      asynchronous_(colony.options().asynchronous),
      path_(path.value_or("")),
      columns_(space_.size()) {
  std::iota(columns_.begin(), columns_.end(), 1);
  std::vector<Entry> rows;
  if (path && open()) {
    rows = read_rows(resumed.has_value());
  } else if (path) {
    append(csv_line(column_names()));
  }
  adopt(std::move(rows), resumed.value_or(Resumed{.share = {.last_id = 0}}));
}

std::vector<std::string> EvaluationLog::column_names() const {
  std::vector<std::string> names{"id"};
  for (const Variable& variable : space_) names.push_back(variable.name());
  for (std::string& name : output_.columns()) names.push_back(std::move(name));
  names.insert(names.end(), {"status", "seconds"});
  return names;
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

void EvaluationLog::refuse_line(std::size_t number) const {
  throw Error(fmt::format(
      "{}, line {}: this is not a log of these variables, so it is left as it is; give --log "
      "another file",
      path_, number));
}

/// The rows are copied rather than the file renamed, so that its lock and its links stay.
void EvaluationLog::set_aside(std::string_view text) {
  const std::string copy = free_numbered_name(path_);
  replace_file(copy, text);
  std::filesystem::permissions(copy, std::filesystem::status(path_).permissions());
  truncate(0);
  notices_.push_back(
      fmt::format("{} was a log of other variables, which is now in {}", path_, copy));
}

void EvaluationLog::truncate(std::size_t bytes) {
  if (::ftruncate(file_.number(), static_cast<off_t>(bytes)) != 0) fail_to("write " + path_);
}

std::vector<EvaluationLog::Entry> EvaluationLog::read_rows(bool resuming) {
  const std::string header = csv_line(column_names());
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
  std::vector<Entry> rows;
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

bool EvaluationLog::take_columns(const std::vector<std::string>& names) {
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

EvaluationLog::Entry EvaluationLog::parse_row(const LogText::Row& row) const {
  constexpr double id_limit = 1e15;  // a double holds every whole number below it
  const std::vector<double> id = read_numbers(row.cells.front());
  if (id.size() != 1 || !(id[0] >= 1 && id[0] < id_limit)) refuse_line(row.line);
  std::vector<std::string> variables;
  variables.reserve(columns_.size());
  for (const std::size_t column : columns_) variables.push_back(row.cells[column]);
  const auto numbers = std::span(row.cells).subspan(1 + space_.size(), output_.columns().size());
  return {.id = static_cast<std::size_t>(id[0]),
          .point = point_of(space_, variables).value_or(std::vector<double>{}),
          .numbers = read_numbers(fmt::format("{}", fmt::join(numbers, " "))),
          .finished = true};
}

std::optional<std::size_t> EvaluationLog::last_own_id(const std::vector<Entry>& rows,
                                                      const Resumed& resumed) const {
  if (resumed.share.last_id || !resumed.share.rows) return resumed.share.last_id;
  std::size_t last = id_of_run(resumed.told);
  if (!other_ids_.empty()) last = std::max(last, other_ids_.back().second);
  for (const Entry& row : rows) {
    if (is_own(row, resumed.share)) last = std::max(last, row.id);
  }
  return last;
}

bool EvaluationLog::is_own(const Entry& row, const Share& share) const {
  if (is_of_others(row.id)) return false;
  return !share.rows || (!row.point.empty() && share.rows->contains(row_digest(row)));
}

void EvaluationLog::adopt(std::vector<Entry> rows, const Resumed& resumed) {
  other_ids_ = resumed.share.other_ids;
  own_rows_ = resumed.share.rows.value_or(std::set<Digest>{});
  if (!other_ids_.empty()) highest_id_ = other_ids_.back().second;
  std::erase_if(rows, [&](const Entry& row) { return is_of_others(row.id); });
  for (const Entry& row : rows) {
    highest_id_ = std::max(highest_id_, row.id);
    loaded_ids_.insert(row.id);
  }
  const std::optional<std::size_t> last_own = last_own_id(rows, resumed);
  if (last_own && *last_own < highest_id_) other_ids_.emplace_back(*last_own + 1, highest_id_);
  const std::size_t others =
      std::erase_if(rows, [&](const Entry& row) { return !is_own(row, resumed.share); });
  if (others > 0) {
    notices_.push_back(
        fmt::format("{} has {} runs of another search, which are kept but not used unless "
                    "--history names it; new rows follow them",
                    path_, others));
  }
  const std::size_t last_told = id_of_run(resumed.told);
  highest_id_ = std::max({highest_id_, last_told, last_own.value_or(0)});
  runs_numbered_ = resumed.told;
  // An asynchronous colony hears of runs in the order of their rows, and any other in that of their
  // ids.
  if (!asynchronous_) std::ranges::stable_sort(rows, {}, &Entry::id);
  for (std::size_t place = 0; place < rows.size(); ++place) {
    Entry& row = rows[place];
    if (row.point.empty()) continue;
    own_rows_.insert(row_digest(row));
    row.told = asynchronous_ ? place < resumed.told : row.id <= last_told;
    row.claimed = row.told;
    Entry& kept = entries_.emplace(key_of(row.point), row)->second;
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
  return {other_ids_, closing ? std::optional(highest_id_) : std::nullopt, own_rows_};
}

void EvaluationLog::keep_journal(const std::string& checkpoint) {
  const bool is_device_or_pipe = std::filesystem::is_other(checkpoint);
  if (!is_device_or_pipe) journal_.emplace(checkpoint);
}

void EvaluationLog::drop_journal() {
  if (journal_) journal_->remove();
  journal_.reset();
}

std::string EvaluationLog::key_of(std::span<const double> point) const {
  return fmt::format("{}", fmt::join(cells_of(space_, point), ","));
}

Digest EvaluationLog::row_digest(const Entry& entry) const {
  return digest_of(
      fmt::format("{},{},{}", entry.id, key_of(entry.point), fmt::join(entry.numbers, " ")));
}

EvaluationLog::Entry& EvaluationLog::claim(std::span<const double> point) {
  const std::string key = key_of(point);
  const auto [first, last] = entries_.equal_range(key);
  auto found =
      std::find_if(first, last, [&](const auto& own) { return !noisy_ || !own.second.claimed; });
  if (found == last) {
    Entry fresh{.point = {point.begin(), point.end()}};
    while (fresh.id == 0 || loaded_ids_.contains(fresh.id)) fresh.id = id_of_run(++runs_numbered_);
    found = entries_.emplace(key, std::move(fresh));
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
  const Digest digest = row_digest(entry);
  own_rows_.insert(digest);
  if (journal_) journal_->add(digest);

  const std::vector<std::string> variables = cells_of(space_, entry.point);
  std::vector<std::string> cells(1 + variables.size());
  cells.front() = std::to_string(entry.id);
  for (std::size_t j = 0; j < variables.size(); ++j) cells[columns_[j]] = variables[j];
  const std::span all(entry.numbers);
  std::string results(output_.objectives, ',');
  if (!all.empty()) {
    results = fmt::format("{},{}", fmt::join(all.first(output_.objectives), ","),
                          fmt::join(all.subspan(output_.objectives), " "));
  }
  append(fmt::format("{},{},{},{:.3f}\n", fmt::join(cells, ","), results, status, seconds));
}

void EvaluationLog::remember(std::vector<double> point, std::vector<double> numbers) {
  const std::string key = key_of(point);
  entries_.emplace(key, Entry{.point = std::move(point),
                              .numbers = std::move(numbers),
                              .finished = true,
                              .claimed = true,
                              .told = true});
}

std::vector<const EvaluationLog::Entry*> EvaluationLog::runs() const {
  std::vector<const Entry*> all;
  for (const auto& [key, entry] : entries_) {
    if (entry.numbers.size() >= output_.objectives) all.push_back(&entry);
  }
  return all;
}

}  // namespace lasius::cli
