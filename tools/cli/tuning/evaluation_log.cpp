#include "tuning/evaluation_log.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tuning/point_cells.hpp"

namespace lasius::cli {

EvaluationLog::EvaluationLog(const Colony& colony, RunOutput output,
                             const std::optional<std::string>& path,
                             const std::optional<Resumed>& resumed)
    : space_(colony.space()),
      output_(output),
      noisy_(colony.options().noisy),
      asynchronous_(colony.options().asynchronous) {
  std::vector<Entry> rows;
  if (path) {
    file_.emplace(*path, space_, output_);
    for (LogFile::Row& row : file_->read_rows(resumed.has_value()))
      rows.push_back({row.id, std::move(row.point), std::move(row.numbers), /*finished=*/true});
    notices_ = file_->notices();
  }
  adopt(std::move(rows), resumed.value_or(Resumed{.share = {.last_id = 0}}));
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
                    file_->path(), others));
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
  if (!file_) return;
  const Digest digest = row_digest(entry);
  own_rows_.insert(digest);
  if (journal_) journal_->add(digest);
  file_->add_row({entry.id, entry.point, entry.numbers}, status, seconds);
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
