// From a file's bytes to its lines, and from their text to numbers and widths.
#include <array>

#include "data/text/line_reader.hpp"
#include "data/text/strings.hpp"
#include "support/process.hpp"

namespace lasius::test {
namespace {

using namespace std::string_literals;

struct Decoded {
  std::string text;
  std::vector<Notice> notices;
};

/// Reads to the end twice, as a reader that looks ahead does.
Decoded decode(std::string_view bytes, const std::string& encoding = {}) {
  const Folder folder;
  detail::LineReader lines(folder.write("text", bytes), encoding);
  std::string text;
  for (int pass = 0; pass < 2; ++pass) {
    lines.rewind();
    text.clear();
    while (const auto line = lines.next()) text.append(*line).push_back('\n');
  }
  return {text, lines.notices()};
}

std::string repeated_text(std::string_view text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

TEST_CASE("a named encoding is decoded without a notice") {
  for (const auto& [encoding, bytes, text] :
       std::vector<std::array<std::string, 3>>{{"windows-1251", "\xe4\xe0\n", "да\n"},
                                               {"KOI8-R", "\xc4\xc1\n", "да\n"},
                                               {"latin1", "caf\xe9\n", "café\n"},
                                               {"cp1252", "\xc3\xa9\n", "Ã©\n"},
                                               {"shift_jis", "\x95\x5c\x8e\xa6\n", "表示\n"},
                                               {"utf8", "да\n", "да\n"},
                                               {"utf-16le", "\x34\x04\x30\x04\n\0"s, "да\n"}}) {
    CAPTURE(bytes);
    // Long enough for characters to straddle the pieces in which a file is read.
    const Decoded read = decode(repeated_text(bytes, 70'000), encoding);
    CHECK((read.text == repeated_text(text, 70'000)));
    CHECK(read.notices.empty());
  }
  check_throws<OptionError>("encoding is 'klingon'", [] { decode("a\n", "klingon"); });
}

TEST_CASE("a byte-order mark settles the encoding") {
  for (const std::string& bytes : {"\xef\xbb\xbfд\n"s, "\xff\xfe\x34\x04\n\0"s,
                                   "\xfe\xff\x04\x34\0\n"s, "\xff\xfe\0\0\x34\x04\0\0\n\0\0\0"s}) {
    CHECK(decode(bytes).text == "д\n");
    CHECK(decode(bytes).notices.empty());
    const Decoded overruled = decode(bytes, "latin1");
    CHECK(overruled.text == "д\n");
    CHECK(overruled.notices.at(0).code == "encoding-marked");
  }
  check_throws("line 2: this is not UTF-16LE text", [] { decode("\xff\xfex\0\n\0y"s); });
  check_throws("line 1: this is not UTF-8 text", [] { decode("\xef\xbb\xbf\xe9\n"); });
}

TEST_CASE("text that is not in its encoding is refused, with its line and the option") {
  const std::string ascii = repeated_text("tea\n", 50'000);
  check_throws("line 50001: this is not UTF-8 text; the option encoding",
               [&] { decode(ascii + "caf\xe9\ntea\n"); });
  check_throws("line 1: this is not UTF-8", [] { decode("\xe4\xe0\n"); });
  check_throws("line 2: this is not UTF-8", [] { decode("café\n5\xb0"); });
  check_throws("line 2: this is not UTF-8", [] { decode("café\ncaf\xc3"); });
  check_throws("line 1: this is not UTF-8", [] { decode("a\0,\0b\0\n\0"s); });
  check_throws("line 2: this is not ascii", [] { decode("a\n\xe9\n", "ascii"); });
  CHECK(decode(ascii + "café \ufffd\n").text.ends_with("café \ufffd\n"));
}

TEST_CASE("a number is all of its text, and finite") {
  CHECK(detail::parse_number("0.1000000000000000055511") == 0.1);
  CHECK(detail::parse_number("+1.5E3") == 1500);
  CHECK(detail::parse_number("1e-400") == 0);
  CHECK(detail::parse_decimal("-2,5", ',') == -2.5);
  CHECK(std::isnan(detail::parse_decimal("2.5", ',')));
  for (const char* text : {"", "-", ".", "1e", "1e999", "inf", "nan", "0x10", "1 ", "+-1"})
    CHECK_FALSE(detail::parse_number(text).has_value());
}

TEST_CASE("the command's tables line up wide and combining characters" *
          doctest::test_suite("native")) {
  const Folder folder;
  folder.write("t.csv", "abcd,表示,wx\u0301yz,y\n1.5,2.5,3.5,a\n2.5,1.5,0.5,b\n");
  const std::string out = run_lasius(folder, {"inspect", "t.csv"}).out;
  const auto padding_after = [&](const std::string& name) {
    const std::size_t end = out.find(' ' + name) + 1 + name.size();
    return out.find_first_not_of(' ', end) - end;
  };
  REQUIRE(has(out, " abcd "));
  CHECK(padding_after("表示") == padding_after("abcd"));
  CHECK(padding_after("wx\u0301yz") == padding_after("abcd"));
}

}  // namespace
}  // namespace lasius::test
