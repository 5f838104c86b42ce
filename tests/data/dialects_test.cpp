#include <fmt/core.h>
#include <zlib.h>

#include <array>
#include <cmath>

#include "core/random.hpp"
#include "data/text/numbers.hpp"
#include "data/text/strings.hpp"
#include "support/process.hpp"

namespace lasius::test {
namespace {

using Numbers = std::vector<double>;

bool noted(const Dataset& data, std::string_view part) {
  return std::ranges::any_of(data.notices(),
                             [&](const std::string& notice) { return has(notice, part); });
}

std::string gzipped(const std::string& text) {
  const Folder folder;
  gzFile file = gzopen((folder / "t.gz").c_str(), "wb");
  gzwrite(file, text.data(), static_cast<unsigned>(text.size()));
  gzclose(file);
  return folder.read("t.gz");
}

/// For text within Latin-1.
std::string utf16(std::string_view latin, bool little) {
  std::string bytes;
  for (const char c : latin) bytes += little ? std::string{c, 0} : std::string{0, c};
  return bytes;
}

TEST_CASE("titles, comments, units, rules and footers are not data") {
  const std::string body = "1.5,10,a\n2.5,20,b\n3.5,30,a\n4.5,40,b\n5.5,50,a\n6.5,60,b\n";
  const std::string piped =
      "|1.5|10|a|\n|2.5|20|b|\n|3.5|30|a|\n|4.5|40|b|\n|5.5|50|a|\n|6.5|60|b|\n";
  const std::string plain = "x,n,y\n" + body;
  for (const std::string& text : Words{
           "Field notes\n\n" + plain, "Field notes,,\n,,\n" + plain,
           "Made on,Monday\nBy,hand\n\n" + plain, "# a note, \"x\n#\n" + plain + "# the end\n",
           "# x,n,y\n" + body, "size,,kind\n" + plain, "x,n,y\ncm,cm,\n" + body, "sep=,\n" + plain,
           plain + "Total,210,\n", plain + "\nSource: a survey\n", "x,n,y,,\n" + body,
           "x,n,y\n1.5,10,a\nx,n,y\n" + body.substr(9), "```csv\n" + plain + "```\n",
           "x,n,y\n1.5,10,a,\n" + body.substr(9), "| x | n | y |\n|---|---|---|\n" + piped,
           gzipped("x,n,y\n") + gzipped(body), "\xff\xfe" + utf16(plain, true)}) {
    CAPTURE(text);
    const Dataset data = table(text);
    CHECK(data.column("x").values == Numbers{1.5, 2.5, 3.5, 4.5, 5.5, 6.5});
    CHECK(data.inputs() == 2);
    CHECK(data.target().labels == Words{"a", "b"});
  }
  CHECK(noted(table("Field notes\n" + plain), "skipped line 1 ('Field notes')"));
  CHECK(table("k,y\na,p\ntotal,q\nb,p\n").rows() == 3);
  CHECK(table("colour,y\n#ff0000,a\n#00ff00,b\n").rows() == 2);
  CHECK(table("1,2\n3,4\n5,6\n7,8\n", {.dialect = {.skip = 1}}).rows() == 3);
}

TEST_CASE("a last row called Total is data unless it could be a sum") {
  for (const std::size_t rows : {3U, 30'000U}) {
    std::string text = "firm,staff,sales\n";
    for (std::size_t row = 0; row < rows; ++row) text += row % 3 == 0 ? "A,4,9.5\n" : "B,1,2.5\n";
    const Dataset firm = table(text + "Total,3,7.5\nSource: a survey\n");
    CHECK(firm.rows() == rows + 1);
    CHECK(noted(firm, fmt::format("kept line {} as data", rows + 2)));
    CHECK(noted(firm, "('Source: a survey')"));
    CHECK(table(text + fmt::format("Total,{},7.5\n", 2 * rows)).rows() == rows);
    CHECK(table(text + "Total,,7.5\n").rows() == rows);
  }
}

TEST_CASE("numbers are read as spreadsheets show them") {
  const auto first = [](const std::string& cell, const Dialect& dialect = {}) {
    return table("x;y\n" + cell + ";a\n7;b\n", {.dialect = dialect}).column("x").values[0];
  };
  for (const char* cell :
       {"-1234,5", "1234,5-", "-1.234,5", "-1,234.5", "-1 234,5", "\u22121\u00a0234,5", "-1'234.5",
        "($1,234.50)", "-1.234,50 \u20ac", "-123450%", "-1,2345E+3"}) {
    CAPTURE(std::string(cell));
    CHECK(first(cell) == -1234.5);
  }
  for (const char* cell : {"-", "None", "#DIV/0!", "n.a.", "\"\""}) CHECK(std::isnan(first(cell)));
  check_throws("the option decimal = ,", [&] { first("1,234"); });
  CHECK(first("1,234", {.decimal = ','}) == 1.234);
  CHECK(noted(table("x,y\n\"1,234\",a\n7,b\n"), "as marking thousands"));
  check_throws("the option decimal = .", [&] { first("1.200"); });
  CHECK(table("x;y\n1.200;a\n0.950;b\n").notices().empty());
  CHECK(table("x;z;y\n1.234;0,5;a\n7;1;b\n").column("x").values[0] == 1234);
  check_throws("line 2: column 1 ('x'): 'abc'",
               [] { table("x,z,y\nabc,1,a\n1.5,1,a\n2.5,1,b\n3.5,1,b\n4.5,1,a\n5.5,1,b\n"); });
}

TEST_CASE("many whole values are amounts, unless the task says otherwise") {
  std::string text = "x,y\n";
  for (int row = 0; row < 24; ++row) text += fmt::format("0.{},{}\n", row, row % 12);
  CHECK(table(text).task() == Task::regression);
  CHECK(table(text, {.task = Task::classification}).notices().empty());
}

TEST_CASE("a row of dashes below the header is not data") {
  const Dataset data = table("a,b,y\n-,-,-\n1,2,p\n3,4,q\n5,6,p\n");
  CHECK(data.target().labels == Words{"p", "q"});
  CHECK(noted(data, "skipped line 2"));
}

TEST_CASE("short decimals read exactly as the standard library reads them") {
  constexpr std::string_view signs = "0123456789012345678901234567890123456789...-e/:\xb5";
  detail::Random random(1);
  int taken = 0;
  int wrong = 0;
  for (int trial = 0; trial < 50'000; ++trial) {
    std::string text(random.below(19), ' ');
    for (char& c : text) c = signs[random.below(signs.size())];
    const double value = detail::parse_decimal(text, '.');
    taken += std::isnan(value) ? 0 : 1;
    wrong += std::isnan(value) || detail::parse_number(text) == value ? 0 : 1;
  }
  CHECK(taken > 10'000);
  CHECK(wrong == 0);
}

TEST_CASE("a long row is split wherever its separators fall") {
  for (const std::string cell : {"", "7", "77", "777"}) {
    std::string row;
    for (int column = 0; column < 600; ++column) row += cell + ',';
    const Dataset data =
        table(fmt::format("1,{0}3\n2,{0}4\n", row), {.dialect = {.header = false}});
    CHECK(data.columns().size() == 602);
    CHECK(data.columns().back().values.size() == 2);
  }
}

TEST_CASE("ids and row numbers are left out, unless a flag keeps them") {
  std::string text = ",Customer ID,when,x,y,remark\n";
  for (int row = 0; row < 25; ++row) {
    text += fmt::format("{0},{1},2024-03-{0},0.{0},{2},seen on day {0}\n", row + 1, row * 37 % 101,
                        row % 2 == 0 ? 'a' : 'b');
  }
  check_throws("'remark', looks like free text; the option target",
               [&] { static_cast<void>(table(text).target()); });
  const Dataset data = table(text, {.target = "y"});
  CHECK(data.inputs() == 2 + 9);  // x, the remark, and the trend and four cycles of `when`
  CHECK(table("x,y,Notes\n1,a,ok\n2,b,ok\n").roles().target.empty());
  for (const char* kind : {"a row number", "an id", "free text"}) CHECK(noted(data, kind));
  CHECK(table(text, {.target = "y", .categorical = {"when"}, .numeric = {" customer id "}})
            .inputs() == 28);
  CHECK(table("\"x\",\"y\"\n\"1\",0.5,\"a\"\n\"2\",0.7,\"b\"\n").column("x").values ==
        Numbers{0.5, 0.7});
}

TEST_CASE("names and labels match across case, accents and encodings") {
  CHECK(table("Gr\xf6\xdf"
              "e,y\n1,a\n",
              {.target = "GRÖSSE", .dialect = {.encoding = "latin1"}})
            .target()
            .name == "Größe");
  CHECK(table("x,y\n1,caf\u00e9\n2,cafe\u0301\u00a0\n3,tea\n").target().labels ==
        Words{"caf\u00e9", "tea"});
}

TEST_CASE("LIBSVM fills in zeros, also for inputs that only the model knows") {
  const Dataset data = table("+1 1:0.5 3:2 # note\n-1\n+1 qid:4 2:1\n");
  CHECK(data.target().labels == Words{"-1", "+1"});
  CHECK(data.column("x3").values == Numbers{2, 0, 0});
  const Folder folder;
  CHECK(read_dataset_like(folder.write("t", "-1 1:4\n"), data).column("x3").values == Numbers{0});
  check_throws("line 2: expected INDEX:VALUE", [] { table("1 1:2\n1 x\n"); });
}

TEST_CASE("each limit is a quick and clear refusal") {
  check_throws("limit of 16 MB", [] { table(std::string(17U << 20U, 'x')); });
  check_throws("100,000 columns", [] { table(std::string(300'000, ',') + "x\n"); });
  check_throws("100,000 columns", [] { table("1 999999999:1\n"); });
  check_throws("cut short", [] { table(gzipped("x,y\n1,a\n2,b\n").substr(0, 20)); });
  std::string text = "x,y\n";
  for (int row = 0; row < 10'001; ++row) text += "1,c" + std::to_string(row) + '\n';
  check_throws("10,000 labels", [&] { table(text, {.target = "y"}); });
  check_throws("GB of memory", [] {
    train(table("x,y\n1,a\n2,b\n"), {.hidden = {1'000'000, 1'000'000}});
  });
}

/// A random table, and its text in a random dialect.
struct Saved {
  explicit Saved(std::uint64_t seed)
      : random(seed),
        separator(pick({",", ";", "\t", "|", " "})),
        ending(pick({"\n", "\r\n", "\r"})) {
    const bool header = random.uniform() < 0.7;
    text = pick({"", "\xef\xbb\xbf"}) +
           (header ? pick({"", "Readings" + ending, "# by hand" + ending}) : "");
    columns.resize(2 + random.below(4));
    for (std::size_t c = 0; header && c < columns.size(); ++c) put("field " + std::to_string(c), c);
    for (std::size_t row = 0, rows = 12 + random.below(30); row < rows; ++row) {
      for (std::size_t c = 0; c < columns.size(); ++c)
        put(c + 1 == columns.size() ? label(row) : number(columns[c], row), c);
      if (random.uniform() < 0.1) text += ending;
    }
    if (random.uniform() < 0.2) text = gzipped(text);
  }

  std::string pick(const Words& options) { return options[random.below(options.size())]; }

  std::string label(std::size_t row) {
    columns.back().push_back(static_cast<double>(row % 3));
    return std::array{"a, b", "it's \"c\"", "\u00e9|;"}.at(row % 3);
  }

  std::string number(Numbers& column, std::size_t row) {
    if (row > 0 && random.uniform() < 0.1) {
      column.push_back(-1e9);
      return pick({"", "NA", "?", "NaN"});
    }
    column.push_back(static_cast<double>(random.below(400)) / 4 - 50);
    std::string cell = std::to_string(column.back());
    if (commas) cell[cell.find('.')] = ',';
    return cell;
  }

  void put(const std::string& cell, std::size_t column) {
    const bool quoted = quote_all || cell.find_first_of(separator + '"') != std::string::npos ||
                        (cell.empty() && separator == " ");
    text += quoted ? "\"" : "";
    for (const char c : cell) text.append(c == '"' ? 2 : 1, c);
    text += (quoted ? "\"" : "") + (column + 1 == columns.size() ? ending : separator);
  }

  detail::Random random;
  std::string separator;
  std::string ending;
  bool commas = random.uniform() < 0.3;
  bool quote_all = random.uniform() < 0.3;
  std::vector<Numbers> columns;
  std::string text;
};

TEST_CASE("a random table in a random dialect reads back equal") {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const Saved saved(seed);
    CAPTURE(saved.text);
    std::vector<Numbers> found;
    const Dataset data = table(saved.text);
    for (const Column& column : data.columns())
      std::ranges::replace_if(
          found.emplace_back(column.values), [](double cell) { return std::isnan(cell); }, -1e9);
    REQUIRE(found == saved.columns);
  }
}

TEST_CASE("the files from the wild give their rows and classes" * needs_shared()) {
  for (const auto& [name, target, rows, classes] :
       std::vector<std::tuple<std::string, std::string, std::size_t, std::size_t>>{
           {"winequality-red.csv", "", 1'599, 6},
           {"wine.data", "1", 178, 3},
           {"ecoli.data", "", 336, 8},
           {"wdbc.data", "2", 569, 2},
           {"penguins_raw.csv", "Species", 344, 3},
           {"haberman.dat", "", 306, 2},
           {"BreastTissue-decimal-comma.csv", "Class", 106, 6},
           {"BreastTissue-bom.csv", "", 106, 6},
           {"heart_scale", "", 270, 2},
           {"australian.arff", "Y", 85, 2},
           {"penguins.arff", "species", 344, 3},
           {"chronic_kidney_disease.arff", "", 400, 2}}) {
    const Dataset data = read_dataset(shared("wild/" + name), {.target = target});
    CHECK(data.rows() == rows);
    CHECK(data.target().labels.size() == classes);
    CHECK(data.inputs() < 60);
  }
}

}  // namespace
}  // namespace lasius::test
