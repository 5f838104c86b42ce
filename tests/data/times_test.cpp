// Columns of dates and times.
#include <chrono>

#include "data/text/times.hpp"

#include <fmt/core.h>

#include "lasius/internal/transcript.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

using Times = std::vector<double>;

constexpr double a_day = 86'400;
constexpr double october_13 = 1'413'158'400;  // of 2014, like the others
constexpr double january_2 = 1'388'620'800;
constexpr double february_1 = 1'391'212'800;

/// A table whose column "when" has these cells.
std::string dated_text(const std::vector<std::string>& cells) {
  std::string text = "when,x,y\n";
  for (std::size_t row = 0; row < cells.size(); ++row)
    text += fmt::format("\"{}\",{}.5,{}\n", cells[row], row, row % 2 == 0 ? 'a' : 'b');
  return text;
}

Column when_of(const std::vector<std::string>& cells) {
  return table(dated_text(cells)).column("when");
}

double midnight(int year, int month, int day) {
  const std::chrono::sys_days date = std::chrono::year(year) / month / day;
  return a_day * static_cast<double>(date.time_since_epoch().count());
}

TEST_CASE("dates and times are read in their usual spellings") {
  const auto check = [](double seconds, std::initializer_list<std::string> spellings) {
    for (const std::string& spelling : spellings) {
      CAPTURE(spelling);
      const Column column = when_of({spelling, spelling});
      CHECK(column.is_time());
      CHECK(column.holds_numbers());
      CHECK(column.values[0] == seconds);
    }
  };
  check(october_13,
        {"2014-10-13", "2014/10/13", "2014.10.13", "20141013T000000", "13/10/2014", "10/13/2014",
         "13.10.2014", "13-10-2014", "10/13/14", "13 Oct 2014", "Oct 13, 2014", "13-Oct-14",
         "13OCT2014", "2014-Oct-13", "Monday, October 13th, 2014", "10/13/2014 12:00 AM",
         "2014-10-12T24:00", "2014年10月13日", "Oct. 13, 2014"});
  constexpr double afternoon = 13 * 3'600 + 45 * 60;
  check(october_13 + afternoon, {"2014-10-13T13:45",
                                 "2014-10-13 13:45:00",
                                 "2014-10-13T13:45:00.000Z",
                                 "20141013T1345Z",
                                 "2014-10-13T15:45:00+02:00",
                                 "2014-10-13 08:15:00 -0530",
                                 "2014-10-13 14:45:00+01",
                                 "10/13/2014 1:45 PM",
                                 "Oct 13, 2014, 1:45\u202fpm",
                                 "Mon, 13 Oct 2014 13:45:00 GMT",
                                 "20141013:1345",
                                 "20141013_134500",
                                 "2014-10-13 09:45:00 EDT",
                                 "2014-10-13 15:45 CEST",
                                 "2014-10-13 15:45:00 Europe/Berlin",
                                 "2014-10-13 08:45 America/Lima",
                                 "2014-10-13T15:45+02:00[Europe/Berlin]",
                                 "Mon Oct 13 13:45:00 2014",
                                 "Mon Oct 13 06:45:00 PDT 2014",
                                 "13-OCT-14 01.45.00.000 PM"});
  check(october_13 + 1.25, {"2014-10-13 00:00:01.25", "2014-10-13T00:00:01,250000000000"});
  check(october_13 - 12 * a_day, {"2014-10", "2014/10", "10/2014", "Oct-2014", "October 2014",
                                  "Oct-14", "2014M10", "2014Q4", "2014-Q4", "Q4 2014"});
  check(october_13, {"2014-W42"});
  check(midnight(2014, 9, 3), {"3rd Sept 2014"});
  check(afternoon, {"13:45", "13:45:00", "1:45 PM", "1:45p.m."});
  check(-a_day, {"1969-12-31", "31/12/69"});
  check(951'782'400, {"2000-02-29"});
}

TEST_CASE("what only resembles a time stays a number or a label") {
  for (const std::string text : {"1.2.3",
                                 "1.2.10",
                                 "10-14",
                                 "1-2-14",
                                 "2014-13",
                                 "1234-05",
                                 "2014-02-30",
                                 "1900-02-29",
                                 "13/13/2014",

                                 "2:1",
                                 "12:60",
                                 "13:00 PM",
                                 "09:00-12:00",
                                 "May",
                                 "2014Q5",
                                 "Marble 2014",
                                 "2014-10-13x",
                                 "2014-10-13T",
                                 "2014-10-13 7",
                                 "10.0.0.1",
                                 "1/2",
                                 ""}) {
    CAPTURE(text);
    CHECK_FALSE(detail::parse_time(text));
  }
  CHECK(when_of({"20141013", "20141014"}).values == Times{20'141'013, 20'141'014});
  CHECK_FALSE(when_of({"2014", "2015"}).is_time());
  CHECK(when_of({"1.2.3", "1.10.12"}).labels.size() == 2);
  CHECK(when_of({"2007-08", "2008-09", "2009-10", "2010-11", "2011-12", "2012-13"}).labels.size() ==
        6);
}

TEST_CASE("the whole column settles the order of a date's parts, or the user must") {
  std::vector<std::string> cells(30'000, "01/02/2014");
  check_throws("the option date_order = dmy", [&] { when_of(cells); });
  const auto in_order = [](const std::vector<std::string>& dates, DateOrder order) {
    return table(dated_text(dates), {.dialect = {.date_order = order}}).column("when").values[0];
  };
  CHECK(in_order({"01/02/2014", "01/03/2014"}, DateOrder::mdy) == january_2);
  CHECK(in_order({"14-10-13", "14-10-14"}, DateOrder::ymd) == october_13);
  CHECK(in_order({"13.10.14", "14.10.14"}, DateOrder::dmy) == october_13);
  check_throws("date_order", [] { when_of({"14-10-13", "14-10-14"}); });
  check_throws("another order than mdy", [&] {
    in_order({"13/10/2014", "1/1/2014"}, DateOrder::mdy);
  });

  cells.insert(cells.end(), {"", "13/10/2014"});
  const Dataset settled = table(dated_text(cells));
  CHECK(settled.column("when").notation.date_order == DateOrder::dmy);
  CHECK(settled.column("when").values[0] == february_1);
  CHECK(settled.column("when").values.back() == october_13);
  CHECK(settled.notices().empty());

  CHECK(when_of({"01.02.2014", "01.02.2014"}).values[0] == february_1);
  check_throws("another order than '13/10/2014'", [] { when_of({"13/10/2014", "10/13/2014"}); });
}

TEST_CASE("a number that runs through the month is the day, and not the year") {
  std::vector<std::string> year_first;
  std::vector<std::string> day_first;
  std::vector<std::string> first_of_month;
  for (int day = 1; day <= 31; ++day) {
    year_first.push_back(fmt::format("14-10-{:02}", day));
    day_first.push_back(fmt::format("{:02}/10/14", day));
    first_of_month.push_back(fmt::format("01/10/{:02}", 1 + day % 25));
  }
  CHECK(when_of(year_first).values[12] == october_13);
  CHECK(when_of(day_first).values[12] == october_13);
  check_throws("date_order", [&] { when_of(first_of_month); });
}

TEST_CASE("years of two digits stay together, in training and after it") {
  const Dataset births =
      table(dated_text({"01/15/38", "06/20/55", "06/20/71", "06/20/88", "12/31/04"}));
  CHECK(births.column("when").values.front() == midnight(1938, 1, 15));
  CHECK(births.column("when").values.back() == midnight(2004, 12, 31));
  const Folder folder;
  const auto later = folder.write("later", dated_text({"01/02/37", "02/29/08"}));
  CHECK(read_dataset_like(later, births).column("when").values ==
        Times{midnight(1937, 1, 2), midnight(2008, 2, 29)});
  CHECK(when_of({"01/15/25", "01/15/40", "01/15/55"}).values.front() + 30 * 365 * a_day <
        when_of({"01/15/25", "01/15/40", "01/15/55"}).values.back());
}

TEST_CASE("durations are numbers of seconds") {
  const Column hours = when_of({"5:05:10", "26:30:00", "1 day, 0:00:01", "-1 days +23:00:00"});
  CHECK(hours.values == Times{18'310, 95'400, 86'401, -3'600});
  CHECK_FALSE(hours.is_time());
  CHECK(when_of({"1h 30m", "45 min", "PT2H", "P1DT1S"}).values ==
        Times{5'400, 2'700, 7'200, 86'401});
  std::vector<std::string> late(30'000, "1:00");
  late.emplace_back("100:00");
  CHECK_FALSE(when_of(late).is_time());
  CHECK(table("x,lap\n1.5,1:02:03\n2.5,0:59:00\n").target().values == Times{3'723, 3'540});
}

TEST_CASE("times with and without a zone do not mix") {
  check_throws("line 3: column 1 ('when'): '2014-10-14 10:00' has no time zone", [] {
    when_of({"2014-10-13 10:00+02:00", "2014-10-14 10:00"});
  });
  const Folder folder;
  const Dataset local = table(dated_text({"2014-10-13 10:00", "2014-10-14 10:00"}));
  const auto zoned = folder.write("zoned", dated_text({"2014-10-15T10:00Z", "2014-10-16T10:00Z"}));
  check_throws("unlike those in training", [&] { read_dataset_like(zoned, local); });
  check_throws("unlike those in training",
               [&] { return train(local, {.networks = 1}).model.predict(read_dataset(zoned)); });
}

TEST_CASE("a file to predict keeps the training file's order, or says why not") {
  const Folder folder;
  const Dataset day_first = table(dated_text({"13/10/2014", "14/10/2014"}));
  const auto path = folder.write("short", dated_text({"01/02/2014"}));
  CHECK(read_dataset_like(path, day_first).column("when").values == Times{february_1});
  check_throws("date_order", [&] {
    read_dataset_like(path, table(dated_text({"2014-10-13", "2014-10-14"})));
  });

  const std::vector<Column> inputs{
      {.name = "when", .type = ColumnType::time, .notation = {.date_order = DateOrder::dmy}}};
  const Transcript copied = read_transcript(path, inputs, std::vector<std::string>{"when"});
  CHECK(copied.data.column("when").values == Times{february_1});
  CHECK(copied.copies[0].cells[0] == "01/02/2014");

  const Dataset other =
      read_dataset_like(folder.write("other", dated_text({"01/02/2014", "10/13/2014"})), day_first);
  CHECK(other.column("when").values == Times{january_2, october_13});
  CHECK(has(other.notices().at(0), "unlike in training"));

  const std::vector<Column> as_labels{{.name = "when", .type = ColumnType::categorical}};
  CHECK(read_transcript(path, as_labels, {}).data.column("when").labels[0] == "01/02/2014");
}

TEST_CASE("among dates, a word for a gap gets a notice and any other is an error") {
  std::vector<std::string> cells(8, "2014-10-13");
  cells[3] = "unknown";
  const Dataset data = table(dated_text(cells));
  CHECK(std::isnan(data.column("when").values[3]));
  CHECK(has(data.notices().at(0), "took 'unknown' as a gap"));
  cells[3] = "2014-02-30";
  check_throws("line 5: column 1 ('when'): '2014-02-30' is not a date", [&] { when_of(cells); });
  CHECK(table(dated_text(cells), {.dialect = {.missing = {{"2014-02-30"}}}}).column("1").is_time());
  cells[3] = "13:45";
  check_throws("mixes dates and times of day", [&] { when_of(cells); });
}

TEST_CASE("dates may start below the rows that types are guessed from") {
  std::vector<std::string> cells(30'000);
  cells.emplace_back("13.10.2014");
  const Column column = when_of(cells);
  CHECK(column.is_time());
  CHECK(column.values.back() == october_13);
}

TEST_CASE("a date is a label in any use but as an input") {
  const std::string text = "x,y,when\n1.5,a,2014-10-13\n2.5,b,2014-10-14\n";
  check_throws("'when', holds dates", [&] { return table(text).task(); });
  CHECK(table(text, {.numeric = {"when"}}).column("when").is_time());
  for (const ReadOptions& options : {ReadOptions{.target = "when"},
                                     {.target = "y", .categorical = {"when"}},
                                     {.group = "when"}}) {
    const Column column = table(text, options).column("when");
    CHECK_FALSE(column.is_time());
    CHECK(column.labels.size() == 2);
  }
  check_throws("not a finite number", [&] { table(text, {.weight = "when"}); });
}

TEST_CASE("an ARFF date is read by its pattern") {
  const auto read = [](std::string_view pattern, std::string_view cell) {
    return table(fmt::format(
        "@relation r\n@attribute when date {}\n@attribute y {{a,b}}\n@data\n{},a\n{{1 b}}\n",
        pattern, cell));
  };
  CHECK(read("", "2014-10-13T00:00:00").column("when").values == Times{october_13, 0});
  CHECK(read("\"yyyy-MM-dd'T'HH:mm\"", "2014-10-13T00:00").column("when").values[0] == october_13);
  CHECK(read("yyyyMMdd", "20141013").column("when").values[0] == october_13);
  const Dataset declared = read("'dd/MM/yyyy HH:mm'", "'01/02/2014 00:00'");
  CHECK(declared.column("when").values[0] == february_1);
  CHECK(declared.notices().empty());
  CHECK(read("yy-MM-dd", "14-10-13").column("when").values[0] == october_13);
  CHECK(has(read("ddMMyyyy", "13102014").notices().at(0), "unusual pattern"));
}

TEST_CASE("the dates of real tables are times" * needs_shared()) {
  CHECK(read_dataset(shared("tables/bike.csv.gz")).column("dteday").is_time());
  CHECK(read_dataset(shared("tables/chicago.csv.gz")).column("date").is_time());
}

}  // namespace
}  // namespace lasius::test
