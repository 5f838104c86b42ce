#include <archive.h>
#include <archive_entry.h>

#include <array>

#include "data/text/byte_stream.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

using PackedFiles = std::vector<std::pair<std::string, std::string>>;

constexpr std::array compressions{ARCHIVE_FILTER_GZIP, ARCHIVE_FILTER_BZIP2, ARCHIVE_FILTER_XZ,
                                  ARCHIVE_FILTER_ZSTD};

std::string packed(int format, int filter, const PackedFiles& files) {
  const Folder folder;
  archive* out = archive_write_new();
  archive_write_set_format(out, format);
  archive_write_add_filter(out, filter);
  archive_write_open_filename(out, (folder / "packed").c_str());
  for (const auto& [name, text] : files) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_filetype(entry, name.ends_with('/') ? AE_IFDIR : AE_IFREG);
    archive_entry_set_size(entry, std::ssize(text));
    archive_write_header(out, entry);
    archive_write_data(out, text.data(), text.size());
    archive_entry_free(entry);
  }
  archive_write_free(out);
  return folder.read("packed");
}

std::string compressed(int filter, const std::string& text) {
  return packed(ARCHIVE_FORMAT_RAW, filter, {{"t", text}});
}

std::string zipped(const PackedFiles& files) {
  return packed(ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE, files);
}

std::string unpacked(const std::string& bytes) {
  const Folder folder;
  detail::ByteStream stream(folder.write("file", bytes));
  std::string text;
  std::array<char, 5'000> piece{};
  while (const std::size_t count = stream.read(piece)) text.append(piece.data(), count);
  return text;
}

/// Longer than the pieces in which a file is read, even when compressed.
std::string many_squares() {
  std::string text = "x,y\n";
  for (long x = 0; x < 40'000; ++x) text += std::to_string(x) + ',' + std::to_string(x * x) + '\n';
  return text;
}

TEST_CASE("a compressed file gives its text, also if it was joined from several") {
  const std::string text = many_squares();
  for (const int filter : compressions) {
    CAPTURE(filter);
    CHECK((unpacked(compressed(filter, text)) == text));
    CHECK(unpacked(compressed(filter, "a\n") + compressed(filter, "b\n")) == "a\nb\n");
    CHECK(unpacked(compressed(filter, "")).empty());
    CHECK(table(compressed(filter, "x,y\n1.5,a\n2.5,b\n")).rows() == 2);
  }
  for (const std::size_t zeros : {1U, 512U, 200'000U})
    CHECK(unpacked(compressed(ARCHIVE_FILTER_GZIP, "a\n") + std::string(zeros, 0)) == "a\n");
}

TEST_CASE("a compressed file that is cut short or has more after it is refused") {
  constexpr std::size_t longest_signature = 10;
  for (const int filter : compressions) {
    CAPTURE(filter);
    const std::string whole = compressed(filter, "x,y\n1.5,a\n2.5,b\n");
    for (std::size_t size = longest_signature; size < whole.size(); ++size)
      check_throws("cut short", [&] { unpacked(whole.substr(0, size)); });
    check_throws("the compressed data", [&] { unpacked(whole + "3.5,c\n"); });
  }
}

TEST_CASE("a wrong bit in gzip or zip is refused, and not read as other cells") {
  const std::string text = many_squares();
  for (std::string bytes : {compressed(ARCHIVE_FILTER_GZIP, text), zipped({{"t.csv", text}})}) {
    bytes[bytes.size() / 2] ^= 1;
    check_throws("damaged", [&] { unpacked(bytes); });
  }
}

TEST_CASE(
    "a failure of the stream reaches the caller, even if it comes while the layout is guessed") {
  for (const std::size_t rows : {30U, 300U, 3'000U}) {
    std::string text = "x,y\n";
    for (std::size_t row = 0; row < rows; ++row) text += std::to_string(row * row) + ".25,1.5\n";
    check_throws("several files", [&] { table(zipped({{"a.csv", text}, {"b.csv", text}})); });
    check_throws("would be lost", [&] { table(compressed(ARCHIVE_FILTER_BZIP2, text) + "1,2\n"); });
    check_throws("would be lost", [&] { table(compressed(ARCHIVE_FILTER_GZIP, text) + "1,2\n"); });
  }
}

TEST_CASE("JSON is named, and a header in brackets is not taken for it") {
  for (const char* text : {"{\"format\": 1}\n", "{\n  \"a\": 1\n}\n", "[ {\"a\": 1} ]\n"})
    check_throws("this is JSON", [&] { table(text); });
  CHECK(table("[x],{y}\n1.5,a\n2.5,b\n").rows() == 2);
}

TEST_CASE("an archive of another kind is named") {
  const std::string text = "x,y\n1.5,a\n";
  check_throws("tar archive", [&] {
    table(packed(ARCHIVE_FORMAT_TAR, ARCHIVE_FILTER_GZIP, {{"t", text}}));
  });
  check_throws("compressed twice", [&] {
    table(zipped({{"t.gz", compressed(ARCHIVE_FILTER_GZIP, text)}}));
  });
}

TEST_CASE("a zip archive must hold one file, beside folders and the notes of macOS") {
  const std::string text = many_squares();
  CHECK((unpacked(zipped({{"in/", ""}, {"in/t.csv", text}, {"__MACOSX/._t.csv", "x"}})) == text));
  check_throws("several files, such as 'a.csv' and 'b.csv'", [&] {
    unpacked(zipped({{"a.csv", text}, {"b.csv", text}}));
  });
  check_throws("spreadsheet", [] { table(zipped({{"[Content_Types].xml", "<Types/>"}})); });
  const std::string whole = zipped({{"t.csv", text}});
  check_throws("cut short", [&] { unpacked(whole.substr(0, whole.size() / 2)); });
}

}  // namespace
}  // namespace lasius::test
