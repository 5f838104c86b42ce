// Tells the formats of tours and assignments apart.
#include "data/text/strings.hpp"
#include "data/text/word_reader.hpp"
#include "lasius/instance.hpp"
#include "qap/qaplib.hpp"
#include "tsp/readers/readers.hpp"
#include "tsp/readers/stepped_rows.hpp"

namespace lasius {
namespace detail {

namespace {

/// Nothing for a table.
std::optional<InstanceFormat> guess_format(LineReader& lines, const Dialect& dialect) {
  const std::string first = folded(WordReader(lines).line());
  lines.rewind();
  const std::string key(trim(std::string_view(first).substr(0, first.find(':'))));
  const bool has_colon = key != first;
  for (const char* keyword : {"name", "type", "comment", "dimension", "edge_weight_type"}) {
    if (key == keyword && has_colon) return InstanceFormat::tsplib;
  }
  const std::string ending = std::filesystem::path(lines.name()).extension();
  if (ending == ".tsp" || ending == ".atsp") return InstanceFormat::tsplib;
  if (ending == ".csv" || read_stepped_rows(lines, dialect)) return std::nullopt;
  const bool starts_with_lone_size = parse_number(first) >= 1;
  if (starts_with_lone_size || is_qaplib_with_optimum(lines)) return InstanceFormat::qaplib;
  return std::nullopt;
}

Instance parse_instance(LineReader& lines, std::optional<InstanceFormat> format,
                        const Dialect& dialect, const InstanceOptions& options) {
  if (!format) format = guess_format(lines, dialect);
  if (format == InstanceFormat::qaplib) return parse_qaplib(lines);
  if (format == InstanceFormat::tsplib) return parse_tsplib(lines, options);
  return parse_tour_table(lines, format, dialect, options);
}

}  // namespace
}  // namespace detail

Tsp read_tsplib(const std::filesystem::path& path) {
  return std::get<Tsp>(read_instance(path, InstanceFormat::tsplib));
}

Qap read_qaplib(const std::filesystem::path& path) {
  return std::get<Qap>(read_instance(path, InstanceFormat::qaplib));
}

Instance read_instance(const std::filesystem::path& path, std::optional<InstanceFormat> format,
                       const Dialect& dialect, const InstanceOptions& options) {
  detail::LineReader lines(path, dialect.encoding);
  Instance instance = detail::parse_instance(lines, format, dialect, options);
  for (const Notice& notice : lines.notices())
    std::visit([&](auto& problem) { problem.notices.push_back(notice); }, instance);
  return instance;
}

}  // namespace lasius
