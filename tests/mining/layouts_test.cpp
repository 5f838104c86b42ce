#include <algorithm>
#include <set>

#include "support/support.hpp"

namespace lasius::test {
namespace {

using Spelt = std::vector<std::set<std::string>>;

Baskets baskets_of(std::string_view text, std::optional<BasketFormat> format = {},
                   const Dialect& dialect = {}) {
  const Folder folder;
  return read_baskets(folder.write("baskets", text), format, dialect);
}

Spelt spelt(const Baskets& baskets) {
  Spelt all;
  for (const std::vector<int>& basket : baskets.contents) {
    auto& names = all.emplace_back();
    for (const int item : basket) names.insert(baskets.names[static_cast<std::size_t>(item)]);
  }
  return all;
}

std::size_t counted(const Baskets& baskets, const std::string& code) {
  const auto notice = std::ranges::find(baskets.notice_details, code, &Notice::code);
  return notice == baskets.notice_details.end() ? 0 : notice->count;
}

TEST_CASE("every layout gives the same baskets") {
  const Spelt expected{{"jam", "tea"}, {"tea"}, {"egg", "jam"}};
  for (const char* text :
       {"transaction,item\n1,jam\n1,tea\n2,tea\n3,egg\n3,jam\n",
        "Product;Order ID\njam;a\ntea;b\negg;c\ntea;a\njam;c\n",
        "T1,jam\nT1,tea\nT2,tea\nT3,egg\nT3,jam\n",
        "Sales in May\ninvoice,qty,item\n1,2,jam\n1,1,tea\n2,1,tea\n3,6,egg\n3,1,jam\n",
        "jam,tea,NA\ntea,NA,NA\negg,jam,NA\n", "item1,item2\njam,tea\ntea,NA\negg,jam\n",
        "Sales in May\njam,tea\ntea\negg,jam\n", "Sales,\n,\njam,tea\ntea,\negg,jam\n",
        "# made by \"hand\njam,tea\ntea\negg,jam\n"}) {
    CAPTURE(std::string(text));
    CHECK(spelt(baskets_of(text)) == expected);
  }
  CHECK(spelt(baskets_of("1,5\n1,7\n2,5\n", BasketFormat::pairs)) == Spelt{{"5", "7"}, {"5"}});
  CHECK(spelt(baskets_of("Sales, May\n1 2 3\n2 3\n1 3\n")).size() == 3);
}

TEST_CASE("gaps, titles and comments are counted, and options keep the first two") {
  CHECK(counted(baskets_of("a,NA,NA\nb,a,NA\n"), "gap-labels") == 3);
  CHECK(spelt(baskets_of("a,NA\nNA,-\n", {}, {.missing = std::vector<std::string>{"-"}})) ==
        Spelt{{"a", "NA"}, {"NA"}});
  CHECK(counted(baskets_of("big red bag\na,b\nb\n"), "skipped-line") == 1);
  CHECK(baskets_of("big red bag\na,b\nb\n", {}, {.skip = 0}).contents.size() == 3);
  CHECK(counted(baskets_of("My baskets\na b\nb\n"), "title-in-doubt") == 1);
  const Baskets marked = baskets_of("# a note\n#sale,a\n% off,a\n# 2 pencil,a\na\n");
  CHECK(marked.contents.size() == 4);
  CHECK(counted(marked, "comments") == 1);
}

TEST_CASE("a stray quote does not swallow baskets") {
  check_throws("line 2", [] { baskets_of("a,b\n\"c,a\na,b\nb\",c\na\n"); });
  CHECK(spelt(baskets_of("12\" pizza,a\na\n9\" pie,a\n")).size() == 3);
}

}  // namespace
}  // namespace lasius::test
