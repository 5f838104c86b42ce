#include <fmt/core.h>

#include <array>
#include <cmath>

#include "lasius/internal/transcript.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

using Texts = std::vector<std::string>;

/// The notice with this code, or an empty one.
Notice notice_coded(const Dataset& data, std::string_view code) {
  const std::vector<Notice>& notices = data.notices();
  const auto found = std::ranges::find(notices, code, &Notice::code);
  return found == notices.end() ? Notice{} : *found;
}

/// Twelve rows by a pattern, in which {0} is the row's number, {1} is 0 or 1, and {2} is a or b.
std::string dozen(std::string_view pattern) {
  std::string text;
  for (int row = 0; row < 12; ++row)
    text += fmt::format(fmt::runtime(pattern), row, row % 2, row % 2 == 0 ? 'a' : 'b') + '\n';
  return text;
}

TEST_CASE("a word that makes labels of a column's numbers gets a notice") {
  const std::string text = "kids,y\nmany,a\n" + dozen("{0},{2}") + dozen("{0},{2}");
  CHECK(has(notice_coded(table(text), "word-among-numbers").text, "'many'"));
  CHECK(table(text, {.categorical = {"kids"}}).notices().empty());
}

TEST_CASE("a first row with a word for a number is no heading if it has a label") {
  const std::string text = "x,y\nn.d.,a\n" + dozen("{0}.5,{2}");
  check_throws("'n.d.' is not a finite number", [&] { table(text); });
}

TEST_CASE("a mark that may be part of the first name gets a notice") {
  CHECK(notice_coded(table("% fat,y\n" + dozen("{0}.5,{2}")), "marked-header").count == 1);
  CHECK(table("# fat,y\n" + dozen("{0}.5,{2}")).notices().empty());
}

TEST_CASE("fractions above whole numbers may be names") {
  const std::string rows = dozen("1{0},9{0}") + dozen("9{0},1{0}");
  CHECK(notice_coded(table("0.5,2.5\n" + rows), "header-guess").line == 1);
}

TEST_CASE("a last column without cells leaves the target open, unless it has no name either") {
  CHECK(table("x,y,note\n" + dozen("{0}.5,{2}")).roles().target.empty());
  CHECK(table("x,y,\n" + dozen("{0}.5,{2},")).roles().target == "y");
}

TEST_CASE("LIBSVM indices that the training rows lacked get a notice") {
  const Folder folder;
  const Dataset example = table("0 1:1 2:1\n1 1:2\n");
  for (const std::string row : {"0 0:1 1:1\n", "0 1:1 3:1\n"}) {
    const Dataset data = read_dataset_like(folder.write("new.svm", row), example);
    CHECK(has(notice_coded(data, "unknown-indices").text, "1 to 2"));
  }
}

TEST_CASE("a row that starts with a comment mark is a row, and comments are counted") {
  const std::string top = "k,x,y\n" + dozen("red,{0}.5,{2}");
  const Dataset data = table(top + "# of red,1.5,a\n% off,2.5,b\n# \"a, b\"\n// c,3.5,a\n" +
                             "# one, two, three\n#tag,4.5,\"b\"\n# a note,\"open\n");
  CHECK(data.rows() == 16);
  CHECK(data.column("k").labels == Texts{"# of red", "#tag", "% off", "// c", "red"});
  CHECK(notice_coded(data, "comments").count == 3);
  CHECK(notice_coded(data, "comments").line == 16);
  CHECK(table("# made by, hand, today\n" + top).target().name == "y");
  CHECK(table(dozen("#f{1},{0}.5,{2}")).rows() == 12);
  CHECK(table("x,y\n" + dozen("{0}.5,{2}") + "# 1.5,a\n").rows() == 12);
  CHECK(notice_coded(table(top + ",,\nred,1.5,a\n"), "no-target").count == 1);
}

TEST_CASE("a stray quote is refused by its line, and a cell of several lines is not") {
  for (const char separator : {',', ';'}) {
    for (const char* end : {"", "pipe 12\",1.5,a\n", "\"mug\",1.5,a\n", "mug,1.5,a\"\n"}) {
      std::string text = "k,x,y\n" + dozen("cup,{0}.5,{2}") + "\"vase,1.5,a\n" +
                         dozen("cup,{0}.5,{2}") + end + dozen("cup,{0}.5,{2}");
      std::ranges::replace(text, ',', separator);
      CAPTURE(text);
      check_throws("line 14: a quote", [&] { table(text); });
    }
  }
  const Dataset data = table("x,place,y\n" + dozen("{0}.5,\"High St, {1}\nYork, UK\",{2}"));
  CHECK(data.column("place").labels == Texts{"High St, 0\nYork, UK", "High St, 1\nYork, UK"});
}

TEST_CASE("years and counts name the columns, or a notice says that they might") {
  for (const auto& [header, row, target] :
       std::vector<std::array<std::string, 3>>{{"shop,2019,2020", "{2},{0}.5,{0}.25", "2020"},
                                               {"shop,2020,2019", "{2},20{1}{1},3{0}0", "2019"},
                                               {"shop,2019", "s{0},{0}.5", "2019"},
                                               {"400,410,420", "{0}.5,{0}.25,{1}.5", "420"},
                                               {"0,1,2", "{0}.5,{0}.25,{1}", "2"},
                                               {"0,1", "{0}.5,{2}", "1"},
                                               {",0,1", "{0},{0}.5,{1}", "1"},
                                               {",0,1,2", "{0},{0}.5,{1},{1}", "2"}}) {
    CAPTURE(header);
    const Dataset data = table(header + '\n' + dozen(row));
    CHECK(data.rows() == 12);
    CHECK(data.target().name == target);
  }
  const Dataset open = table("0,1,2\n" + dozen("{1},{0},{0}"));
  CHECK(open.rows() == 13);
  CHECK(notice_coded(open, "header-guess").remedies.at(0).option == "header");
  CHECK(table(dozen("{2},201{1},{0}.5")).notices().empty());
}

TEST_CASE("a word that becomes a gap is counted, unless the gaps are listed") {
  const std::string text = "x,y\n" + dozen("{0}.5,{2}") + "none,a\n1.5,NA\n2.5,\"NA\"\n";
  const Dataset guessed = table(text);
  const Notice labels = notice_coded(guessed, "gap-labels");
  CHECK(has(labels.text, "'NA'"));
  CHECK(labels.count == 2);
  CHECK(labels.remedies.at(0).option == "missing");
  CHECK(notice_coded(guessed, "gap-words").count == 1);

  const Dataset kept = table(text, {.dialect = {.missing = Texts{}}});
  CHECK(kept.target().labels == Texts{"NA", "a", "b"});
  const Folder folder;
  CHECK(read_dataset_like(folder.write("t.csv", text), kept).rows() == 15);

  const Dataset listed = table("x,y\nn.d.,a\n-999.0,b\n" + dozen("{0}.5,{2}"),
                               {.dialect = {.missing = Texts{"n.d.", "-999"}}});
  CHECK(listed.rows() == 14);
  CHECK(std::isnan(listed.column("x").values[0]));
  CHECK(std::isnan(listed.column("x").values[1]));
  CHECK(listed.notices().empty());
}

TEST_CASE("rows may lack their empty last cells, but a file may not be cut short") {
  const Dataset data =
      table("y;x;p;q\n" + dozen("{2};{0},5") + "a;1,5;2;3\nb;2,5;4\n", {.target = "y"});
  CHECK(data.rows() == 14);
  CHECK(data.column("p").values.back() == 4);
  CHECK(notice_coded(data, "short-rows").count == 25);
  CHECK(table("y,x,p,q\n" + dozen("{2},{0}.5"), {.target = "y"}).columns().size() == 4);
  const std::string whole = "x,z,y\n" + dozen("{0}.5,{0}.25,{2}");
  check_throws("line 14: the row has 2 cells", [&] { table(whole + "1.5,2.", {.target = "x"}); });
  check_throws("line 14: the row has 2 cells", [&] { table(whole + "1.5,2.5\n1.5,2.5,a\n"); });
}

TEST_CASE("a transcript has cells as they are written, and labels that the model knows") {
  const Folder folder;
  const std::vector<Column> inputs{
      {.name = "x"}, {.name = "k", .type = ColumnType::categorical, .labels = {"EU", "NA"}}};
  const Transcript read =
      read_transcript(folder.write("t.csv", "id;x;k\n007;1,50;NA\nNA;NA;EU\n\" a \";2;?\n"), inputs,
                      Texts{"id", "X", "3"});
  CHECK(read.copies[0].cells == Texts{"007", "NA", " a "});
  CHECK(read.copies[1].cells == Texts{"1,50", "NA", "2"});
  CHECK(read.copies[2].cells == Texts{"NA", "EU", "?"});
  CHECK(read.data.column("x").values[0] == 1.5);
  CHECK(read.data.column("k").labels == Texts{"EU", "NA"});
}

}  // namespace
}  // namespace lasius::test
