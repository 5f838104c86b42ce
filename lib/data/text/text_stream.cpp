#include "data/text/text_stream.hpp"

#include <unicode/ucnv.h>

#include <array>
#include <cstdint>

#include "core/checks.hpp"
#include "data/text/strings.hpp"

namespace lasius::detail {
namespace {

constexpr std::size_t text_chunk_size = 1U << 16U;

/// The encoding that a byte-order mark at the start of `head` declares; empty if there is none.
std::string marked_encoding(std::string_view head) {
  UErrorCode status = U_ZERO_ERROR;
  const char* found = ucnv_detectUnicodeSignature(
      head.data(), static_cast<std::int32_t>(head.size()), nullptr, &status);
  const std::string name = found == nullptr ? "" : found;
  // The marks of UTF-7, SCSU and the like could as well begin a text in another encoding.
  return name == "UTF-8" || name.starts_with("UTF-16") || name.starts_with("UTF-32") ? name : "";
}

}  // namespace

struct TextStream::Converter {
  explicit Converter(const std::string& encoding) {
    UErrorCode status = U_ZERO_ERROR;
    from.adoptInstead(ucnv_open(encoding.c_str(), &status));
    to.adoptInstead(ucnv_open("UTF-8", &status));
    ucnv_setToUCallBack(from.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                        &status);
    require(U_SUCCESS(status) != 0, "encoding", in_quotes(encoding),
            "the name of a text encoding, such as utf-8, windows-1251 or shift_jis");
    name = ucnv_getName(from.getAlias(), &status);
  }

  /// Returns false at bytes that are no character. Unless `bytes` are the last, they may end in the
  /// middle of one.
  bool append(std::string_view bytes, bool are_last, std::string& utf8) {
    const char* source = bytes.data();
    const char* const source_end = source + bytes.size();
    UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
    while (status == U_BUFFER_OVERFLOW_ERROR) {
      status = U_ZERO_ERROR;
      const std::size_t held = utf8.size();
      utf8.resize(held + text_chunk_size);
      char* target = &utf8[held];
      ucnv_convertEx(to.getAlias(), from.getAlias(), &target, target + text_chunk_size, &source,
                     source_end, pivot.data(), &pivot_read, &pivot_written,
                     pivot.data() + pivot.size(), /*reset=*/0, static_cast<UBool>(are_last),
                     &status);
      utf8.resize(static_cast<std::size_t>(target - utf8.data()));
    }
    return U_SUCCESS(status) != 0;
  }

  icu::LocalUConverterPointer from;
  icu::LocalUConverterPointer to;
  std::string name;  ///< The one that ICU has for all of the encoding's aliases.
  /// ICU converts by way of UTF-16, and keeps here what it has not yet passed on.
  std::array<UChar, 1'024> pivot{};
  UChar* pivot_read = pivot.data();
  UChar* pivot_written = pivot.data();
};

TextStream::TextStream(const std::filesystem::path& path, const std::string& encoding)
    : bytes_(path),
      encoding_(encoding.empty() ? "UTF-8" : encoding),
      converter_(std::make_unique<Converter>(encoding_)) {
  const std::string marked = marked_encoding(bytes_.head());
  if (marked.empty()) return;
  if (!encoding.empty() && !marked.starts_with(converter_->name)) {
    notices_.push_back(
        {.code = "encoding-marked",
         .text = fmt::format("read the file as {}, as its byte-order mark says, and not as {}",
                             marked, encoding)});
  }
  encoding_ = marked;
  converter_ = std::make_unique<Converter>(marked);
}

TextStream::~TextStream() = default;

bool TextStream::read_more(std::string& buffer) {
  const std::size_t held = buffer.size();
  undecoded_.resize(text_chunk_size);
  while (buffer.size() == held && !has_ended_) {
    const std::size_t count = bytes_.read(undecoded_);
    is_damaged_ = !converter_->append({undecoded_.data(), count}, count == 0, buffer);
    if (is_damaged_) converter_->append("", false, buffer);  // the text that the pivot still holds
    has_ended_ = count == 0 || is_damaged_;
  }
  return buffer.size() > held;
}

}  // namespace lasius::detail
