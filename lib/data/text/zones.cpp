#include "data/text/zones.hpp"

#include <unicode/timezone.h>
#include <unicode/tzfmt.h>

#include <map>
#include <memory>
#include <string>

namespace lasius::detail {
namespace {

struct NamedZone {
  std::unique_ptr<icu::TimeZone> zone;  ///< Null if the name is unknown.
  UTimeZoneFormatTimeType season = UTZFMT_TIME_TYPE_UNKNOWN;
};

NamedZone parse_zone(std::string_view name) {
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::TimeZoneFormat> format(
      icu::TimeZoneFormat::createInstance(icu::Locale::getUS(), status));
  if (U_FAILURE(status) != 0) throw std::bad_alloc();
  const auto text = icu::UnicodeString::fromUTF8(name);
  icu::ParsePosition position;
  NamedZone found;
  found.zone.reset(
      format->parse(UTZFMT_STYLE_SPECIFIC_SHORT, text, position,
                    UTZFMT_PARSE_OPTION_ALL_STYLES | UTZFMT_PARSE_OPTION_TZ_DATABASE_ABBREVIATIONS,
                    &found.season));
  if (position.getIndex() != text.length()) found.zone.reset();
  return found;
}

/// A column names few zones, and ICU is slow to find one.
const NamedZone& remembered_zone(std::string_view name) {
  constexpr std::size_t most_remembered = 1'000;
  thread_local std::map<std::string, NamedZone, std::less<>> zones;
  if (const auto known = zones.find(name); known != zones.end()) return known->second;
  if (zones.size() == most_remembered) zones.clear();
  return zones.emplace(name, parse_zone(name)).first->second;
}

}  // namespace

std::optional<double> offset_of_zone(std::string_view name, double local_seconds) {
  constexpr double milliseconds_in_second = 1'000;
  constexpr std::int32_t usual_saving = 3'600'000;
  const auto& [zone, season] = remembered_zone(name);
  if (!zone) return std::nullopt;
  UErrorCode status = U_ZERO_ERROR;
  std::int32_t standard = 0;
  std::int32_t saving = 0;
  zone->getOffset(local_seconds * milliseconds_in_second, /*local=*/1, standard, saving, status);
  if (season == UTZFMT_TIME_TYPE_STANDARD) saving = 0;
  if (season == UTZFMT_TIME_TYPE_DAYLIGHT && saving == 0) saving = usual_saving;
  return (standard + saving) / milliseconds_in_second;
}

}  // namespace lasius::detail
