#include "model/column_file.hpp"

#include <string>

#include "model/model_format.hpp"

namespace lasius::detail {
namespace {

Json write_notation(const Notation& notation) {
  Json json = Json::object();
  if (notation.decimal) json["decimal"] = std::string(1, *notation.decimal);
  if (notation.separator) json["separator"] = std::string(1, *notation.separator);
  if (!notation.unit.empty()) json["unit"] = notation.unit;
  if (notation.date_order) json["date_order"] = name_of(*notation.date_order);
  if (notation.first_year) json["first_year"] = *notation.first_year;
  if (notation.has_zone) json["has_zone"] = *notation.has_zone;
  if (notation.is_duration) json["is_duration"] = true;
  if (notation.minutes_first) json["minutes_first"] = true;
  if (notation.missing) json["missing"] = *notation.missing;
  if (notation.is_text) json["is_text"] = true;
  return json;
}

std::optional<char> read_sign(const Json& json, const char* key) {
  if (!json.contains(key)) return std::nullopt;
  const std::string sign = json.at(key);
  model_format.expect(sign.size() == 1, "a sign in a column's notation is not one character");
  return sign.front();
}

Notation read_notation(const Json& json) {
  Notation notation{.decimal = read_sign(json, "decimal"),
                    .separator = read_sign(json, "separator"),
                    .unit = json.value("unit", ""),
                    .is_duration = json.value("is_duration", false),
                    .minutes_first = json.value("minutes_first", false),
                    .is_text = json.value("is_text", false)};
  const char decimal = notation.decimal.value_or('.');
  model_format.expect(decimal == '.' || decimal == ',', "a decimal sign is no point or comma");
  if (json.contains("date_order"))
    notation.date_order = read_spelt<DateOrder>(json.at("date_order"));
  if (json.contains("first_year")) {
    constexpr double latest_first_year = 9'900;
    const double year = json.at("first_year");
    model_format.expect(year >= 0 && year <= latest_first_year, "a first year is out of range");
    notation.first_year = static_cast<int>(year);
  }
  if (json.contains("has_zone")) notation.has_zone = json.at("has_zone").get<bool>();
  if (json.contains("missing"))
    notation.missing = json.at("missing").get<std::vector<std::string>>();
  return notation;
}

}  // namespace

Json write_column(const Column& column) {
  Json json{{"name", column.name}, {"type", name_of(column.type)}};
  if (column.type == ColumnType::categorical) json["labels"] = column.labels;
  if (column.type == ColumnType::text) json["words"] = column.words;
  if (column.notation != Notation{}) json["notation"] = write_notation(column.notation);
  return json;
}

Column read_column(const Json& json) {
  Column column{.name = json.at("name"), .type = read_spelt<ColumnType>(json.at("type"))};
  model_format.expect(!column.name.empty(), "a column has no name");
  model_format.expect(column.type != ColumnType::ignored, "it has a column that is ignored");
  if (json.contains("notation")) column.notation = read_notation(json.at("notation"));
  if (column.type == ColumnType::categorical) json.at("labels").get_to(column.labels);
  if (column.type == ColumnType::text) json.at("words").get_to(column.words);
  return column;
}

}  // namespace lasius::detail
