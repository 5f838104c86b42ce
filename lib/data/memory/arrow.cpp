#include "data/memory/arrow.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <span>
#include <string_view>
#include <utility>

#include "core/checks.hpp"
#include "data/columns.hpp"
#include "data/text/strings.hpp"
#include "data/text/times.hpp"

namespace lasius::detail {
namespace {

/// Releases a schema or an array when it ends.
template <class Struct>
struct Released : Struct {
  Released() : Struct{} {}
  Released(const Released&) = delete;
  Released& operator=(const Released&) = delete;
  ~Released() {
    if (this->release != nullptr) this->release(this);
  }
};

/// Buffers need not be aligned.
template <class Item>
Item item_at(const void* buffer, std::int64_t place) {
  Item item;
  std::memcpy(&item, static_cast<const char*>(buffer) + place * sizeof item, sizeof item);
  return item;
}

bool bit_at(const void* bits, std::int64_t place) {
  return (item_at<std::uint8_t>(bits, place / 8) >> (place % 8) & 1U) != 0;
}

/// Each takes a place that includes the array's offset.
using NumberAt = double (*)(const ArrowArray& array, std::int64_t place);
using TextAt = std::string_view (*)(const ArrowArray& array, std::int64_t place);

bool is_null(const ArrowArray& array, std::int64_t place) {
  if (array.n_buffers == 0) return true;
  return array.null_count != 0 && array.buffers[0] != nullptr && !bit_at(array.buffers[0], place);
}

template <class Item>
double number_at(const ArrowArray& array, std::int64_t place) {
  return static_cast<double>(item_at<Item>(array.buffers[1], place));
}

double decimal_at(const ArrowArray& array, std::int64_t place) {
  __extension__ using Wide = __int128;
  return number_at<Wide>(array, place);
}

template <class Offset>
std::string_view text_at(const ArrowArray& array, std::int64_t place) {
  const auto begin = item_at<Offset>(array.buffers[1], place);
  const auto end = item_at<Offset>(array.buffers[1], place + 1);
  return {static_cast<const char*>(array.buffers[2]) + begin,
          static_cast<std::size_t>(end - begin)};
}

/// A view holds a short text itself, and else says where in which buffer it is.
std::string_view viewed_text_at(const ArrowArray& array, std::int64_t place) {
  constexpr std::int64_t view_bytes = 16;
  constexpr std::int32_t longest_inline = 12;
  const char* view = static_cast<const char*>(array.buffers[1]) + place * view_bytes;
  const auto [length, prefix, buffer, offset] = item_at<std::array<std::int32_t, 4>>(view, 0);
  const char* text = length <= longest_inline
                         ? view + sizeof length
                         : static_cast<const char*>(array.buffers[2 + buffer]) + offset;
  return {text, static_cast<std::size_t>(length)};
}

std::string_view boolean_at(const ArrowArray& array, std::int64_t place) {
  return bit_at(array.buffers[1], place) ? "True" : "False";
}

NumberAt number_reader_for(std::string_view format) {
  if (format == "c") return number_at<std::int8_t>;
  if (format == "C") return number_at<std::uint8_t>;
  if (format == "s") return number_at<std::int16_t>;
  if (format == "S") return number_at<std::uint16_t>;
  if (format == "i" || format == "tdD" || format == "tts" || format == "ttm")
    return number_at<std::int32_t>;
  if (format == "I") return number_at<std::uint32_t>;
  if (format == "l" || (format.starts_with('t') && !format.starts_with("ti")))
    return number_at<std::int64_t>;
  if (format == "L") return number_at<std::uint64_t>;
  if (format == "f") return number_at<float>;
  if (format == "g" || format == "n") return number_at<double>;
  const bool has_128_bits = format.find(',') == format.rfind(',') || format.ends_with(",128");
  return format.starts_with("d:") && has_128_bits ? decimal_at : nullptr;
}

TextAt text_reader_for(std::string_view format) {
  if (format == "u" || format == "z") return text_at<std::int32_t>;
  if (format == "U" || format == "Z") return text_at<std::int64_t>;
  if (format == "vu" || format == "vz") return viewed_text_at;
  return format == "b" ? boolean_at : nullptr;
}

/// How many of the stored units make a second, or 1 in a decimal number.
double units_in_one(std::string_view format) {
  if (format.starts_with("d:")) {
    const std::string_view scale = format.substr(format.find(',') + 1);
    return std::pow(10.0, parse_number(scale.substr(0, scale.find(','))).value_or(0));
  }
  if (!format.starts_with('t') || format == "tdD") return 1;
  constexpr std::array in_a_second{1.0, 1e3, 1e6, 1e9};
  return in_a_second.at(std::string_view("smun").find(format.at(2)));
}

/// Collects one column from the batches of a stream.
class ArrowColumnReader {
 public:
  explicit ArrowColumnReader(const ArrowSchema& schema)
      : index_at_(schema.dictionary != nullptr ? number_reader_for(schema.format) : nullptr),
        format_(schema.dictionary != nullptr ? schema.dictionary->format : schema.format),
        number_at_(number_reader_for(format_)),
        text_at_(text_reader_for(format_)),
        units_(number_at_ != nullptr ? units_in_one(format_) : 1) {
    Column& column = result_.column;
    column.name = schema.name != nullptr ? schema.name : "";
    if (format_.starts_with('t') && !format_.starts_with("tD")) column.type = ColumnType::time;
    column.notation.is_duration = format_.starts_with("tD");
    if (column.is_time()) column.notation.has_zone = format_.size() > std::size("tss:") - 1;

    const bool is_whole = format_.find_first_of("cCsSiIlL") == 0;
    const bool is_category = index_at_ != nullptr && !format_.starts_with('t');
    if (text_at_ != nullptr || is_category) column.type = ColumnType::categorical;
    result_.is_guessed = !is_category && (is_whole || (text_at_ != nullptr && format_ != "b"));
    if (number_at_ == nullptr && text_at_ == nullptr)
      result_.problem = fmt::format("its Arrow type, {}, holds no numbers, text or times", format_);
  }

  void append(const ArrowArray& array, std::int64_t first, std::int64_t count) {
    if (!result_.problem.empty()) return;
    for (std::int64_t place = array.offset + first; count-- > 0; ++place) {
      const bool is_index = index_at_ != nullptr && !is_null(array, place);
      const ArrowArray& values = is_index ? *array.dictionary : array;
      const std::int64_t own_place =
          is_index ? values.offset + static_cast<std::int64_t>(index_at_(array, place)) : place;
      const bool is_gap = format_ == "n" || is_null(values, own_place);
      const double cell = is_gap ? gap : cell_at(values, own_place);
      result_.column.values.push_back(cell);
    }
  }

  ArrowColumn finish() && {
    if (!std::ranges::all_of(result_.column.labels, is_utf8)) result_.problem = "it is not UTF-8";
    return std::move(result_);
  }

 private:
  double cell_at(const ArrowArray& array, std::int64_t place) {
    if (text_at_ != nullptr) return label_for(text_at_(array, place));
    const double number = number_at_(array, place) / units_;
    // A double cannot tell such codes from their neighbours.
    const bool is_long_code = std::abs(number) >= 0x1p53 && (format_ == "l" || format_ == "L");
    if (is_long_code) spell_numbers();
    if (result_.column.holds_numbers()) return format_ == "tdD" ? number * seconds_in_day : number;
    if (!is_long_code) return label_for(std::isnan(number) ? "" : fmt::format("{}", number));
    return label_for(format_ == "l"
                         ? std::to_string(item_at<std::int64_t>(array.buffers[1], place))
                         : std::to_string(item_at<std::uint64_t>(array.buffers[1], place)));
  }

  void spell_numbers() {
    if (std::exchange(result_.column.type, ColumnType::categorical) != ColumnType::numeric) return;
    for (double& cell : result_.column.values) {
      if (!std::isnan(cell)) cell = label_for(fmt::format("{}", cell));
    }
  }

  double label_for(std::string_view text) {
    if (text.empty()) return gap;
    std::vector<std::string>& labels = result_.column.labels;
    const auto [label, is_new] = label_indices_.insert(text, labels.size());
    if (is_new) labels.emplace_back(text);
    return static_cast<double>(label);
  }

  NumberAt index_at_;  ///< Null unless the cells are places in a dictionary.
  std::string_view format_;
  NumberAt number_at_;
  TextAt text_at_;
  double units_;
  TextIndex label_indices_;
  ArrowColumn result_;
};

}  // namespace

ArrowTable read_arrow(ArrowArrayStream& stream) {
  const auto check = [&](int status) {
    if (status == 0) return;
    const char* message = stream.get_last_error(&stream);
    fail("the Arrow stream has failed: {}", message != nullptr ? message : "no reason is given");
  };
  Released<ArrowSchema> schema;
  check(stream.get_schema(&stream, &schema));
  if (std::string_view(schema.format) != "+s") fail("the Arrow data is one column, and no table");
  std::vector<ArrowColumnReader> readers;
  for (const ArrowSchema* child : std::span(schema.children, schema.n_children))
    readers.emplace_back(*child);

  ArrowTable table;
  while (true) {
    Released<ArrowArray> batch;
    check(stream.get_next(&stream, &batch));
    if (batch.release == nullptr) break;
    table.rows += static_cast<std::size_t>(batch.length);
    for (std::size_t c = 0; c < readers.size(); ++c)
      readers[c].append(*batch.children[c], batch.offset, batch.length);
  }
  for (ArrowColumnReader& reader : readers) table.columns.push_back(std::move(reader).finish());
  return table;
}

}  // namespace lasius::detail
