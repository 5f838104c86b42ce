#include "evaluation_log.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fstream>

#include "csv.hpp"
#include "variable_spec.hpp"

namespace lasius::cli {

std::vector<double> read_numbers(std::string_view line) {
  constexpr std::string_view between = " \t,";
  std::vector<double> numbers;
  for (std::size_t at = 0; (at = line.find_first_not_of(between, at)) != std::string_view::npos;) {
    if (line[at] == '+') ++at;
    const auto [end, error] =
        std::from_chars(line.data() + at, line.data() + line.size(), numbers.emplace_back());
    at = static_cast<std::size_t>(end - line.data());
    if (error != std::errc{} ||
        (at < line.size() && between.find(line[at]) == std::string_view::npos))
      return {};
  }
  return numbers;
}

EvaluationLog::EvaluationLog(Space space, const std::optional<std::string>& path,
                             std::optional<std::size_t> told)
    : space_(std::move(space)), path_(path.value_or("")), last_id_(told.value_or(0)) {
  if (!path) return;
  std::vector<std::string> names{"id"};
  for (const Variable& variable : space_) names.push_back(variable.name());
  names.insert(names.end(), {"value", "constraints", "status", "seconds"});
  const std::string header = csv_line(names);
  const std::size_t kept = told ? load(header, *told) : 0;
  file_ = Descriptor(::open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  if (!file_.is_open() ||
      (::ftruncate(file_.number(), static_cast<off_t>(kept)) != 0 && errno != EINVAL)) {
    fail_to("write " + path_);
  }
  if (kept == 0) append(header);
}

std::size_t EvaluationLog::load(const std::string& header, std::size_t told) {
  if (!std::filesystem::is_regular_file(path_)) return 0;
  std::ifstream file(path_);
  std::size_t length = 0;
  std::size_t number = 1;
  for (std::string line; std::getline(file, line) && !file.eof(); ++number) {
    length += line.size() + 1;
    const std::vector<Value> cells = Value{"", line}.split(',');
    const std::vector<double> id = read_numbers(cells.front().text);
    if (number == 1 ? line + '\n' != header
                    : cells.size() != space_.size() + 5 || id.size() != 1 ||
                          !(id[0] >= 1 && id[0] < 1e15)) {
      throw Error(fmt::format("{}, line {}: this is not a log of these variables", path_, number));
    }
    if (number == 1) continue;
    std::string point;
    for (const Value& cell : std::span(cells).subspan(1, space_.size())) point += cell.text + ',';
    const auto own = static_cast<std::size_t>(id[0]);
    entries_[point] = {own, read_numbers(cells.end()[-4].text + ' ' + cells.end()[-3].text), true,
                       own <= told};
    loaded_ids_.insert(own);
  }
  return length;
}

std::string EvaluationLog::key(std::span<const double> point) const {
  std::string cells;
  for (std::size_t j = 0; j < space_.size(); ++j)
    cells += csv_cell(value_text(space_[j], point[j])) + ',';
  return cells;
}

EvaluationLog::Entry& EvaluationLog::entry(std::span<const double> point) {
  Entry& found = entries_[key(point)];
  while (found.id == 0) {
    if (!loaded_ids_.contains(++last_id_)) found.id = last_id_;
  }
  return found;
}

void EvaluationLog::finish(std::span<const double> point, std::vector<double> numbers,
                           const std::string& status, double seconds) {
  Entry& own = entry(point);
  own.numbers = std::move(numbers);
  own.finished = true;
  const std::span all(own.numbers);
  const std::size_t values = all.empty() ? 0 : 1;
  if (file_.is_open()) {
    append(fmt::format("{},{}{},{},{},{:.3f}\n", own.id, key(point),
                       fmt::join(all.first(values), ""), fmt::join(all.subspan(values), " "),
                       status, seconds));
  }
}

std::vector<EvaluationLog::Run> EvaluationLog::runs() const {
  std::vector<Run> all;
  for (const auto& [cells, own] : entries_) {
    if (own.numbers.empty()) continue;
    Run& run = all.emplace_back(Run{{}, own.numbers.front()});
    const std::vector<Value> texts = Value{"", cells}.split(',');
    for (std::size_t j = 0; j < space_.size(); ++j) {
      const std::vector<std::string>& labels = space_[j].labels();
      const auto label = std::ranges::find(labels, texts[j].text, csv_cell);
      const std::vector<double> number =
          labels.empty() ? read_numbers(texts[j].text) : std::vector<double>{};
      const double fallback = number.empty() ? NAN : number.front();
      run.point.push_back(label != labels.end() ? static_cast<double>(label - labels.begin())
                                                : fallback);
    }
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
