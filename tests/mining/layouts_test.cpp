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
  const auto notice = std::ranges::find(baskets.notices, code, &Notice::code);
  return notice == baskets.notices.end() ? 0 : notice->count;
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

TEST_CASE("a one-hot table has an item for each cell that says yes") {
  const Spelt expected{{"jam", "tea"}, {"tea"}, {"egg", "jam"}};
  for (const char* text :
       {"egg,jam,tea\nFalse,True,True\nFalse,False,True\nTrue,True,False\n",
        "egg,jam,tea\n0,1,1\n0,0,1\n1,1,0\n", "egg;jam;tea\nno;Yes;yes\nNo;no;yes\nyes;yes;no\n",
        ",egg,jam,tea\n0,0.0,1.0,1.0\n1,,0.0,1.0\n2,1.0,1.0,0.0\n",
        "order,egg,jam,tea\nA7,,x,x\nA8,,,x\nB1,x,x,\n"}) {
    CAPTURE(std::string(text));
    CHECK(spelt(baskets_of(text)) == expected);
  }
  const char* arff =
      "@relation r\n@attribute egg {t}\n@attribute jam {t}\n@attribute tea "
      "{f,t}\n@data\n?,t,t\n?,?,t\nt,t,f\n";
  CHECK(spelt(baskets_of(arff)) == expected);
  CHECK(spelt(baskets_of("egg,jam,tea\nx,,x\n,,\n,x,x\n", BasketFormat::one_hot)) ==
        Spelt{{"egg", "tea"}, {}, {"jam", "tea"}});
  CHECK(baskets_of("egg,jam,tea\n1,0,1\n,,\n0,1,1\n").contents.size() == 2);
  CHECK(spelt(baskets_of("0,1,2\n0,1,1\n0,0,0\n1,1,0\n")) == Spelt{{"1", "2"}, {}, {"0", "1"}});
  CHECK(spelt(baskets_of("1,0,1\n0,1,0\n0,0,1\n")) ==
        Spelt{{"column1", "column3"}, {"column2"}, {"column3"}});
  CHECK(spelt(baskets_of("jam,tea,shop\n0,1,east\n1,0,west\n")) ==
        Spelt{{"tea", "shop=east"}, {"jam", "shop=west"}});
}

TEST_CASE("no is a value where few columns say yes or no, and where the format says so") {
  CHECK(spelt(baskets_of("sky,windy\nsun,no\nsun,yes\n"))[0] ==
        std::set<std::string>{"sky=sun", "windy=no"});
  CHECK(spelt(baskets_of("a,b\n0,1\n1,1\n", BasketFormat::table))[0] ==
        std::set<std::string>{"a=0", "b=1"});
}

TEST_CASE("quantities, and rows that may be baskets or pairs, need their format") {
  const char* quantities = "egg,jam\n0,2\n6,0\n0,0\n0,1\n";
  check_throws("format = one-hot", [&] { baskets_of(quantities); });
  CHECK(spelt(baskets_of(quantities, BasketFormat::one_hot)) ==
        Spelt{{"jam"}, {"egg"}, {}, {"jam"}});
  for (const char* text :
       {"1,5\n1,2\n2,5\n2,7\n3,1\n3,5\n", "ann,jam\nbo,tea\nann,tea\ncy,egg\nbo,egg\ncy,jam\n"}) {
    check_throws("format = pairs", [&] { baskets_of(text); });
    CHECK(baskets_of(text, BasketFormat::pairs).contents.size() == 3);
    CHECK(baskets_of(text, BasketFormat::baskets).contents.size() == 6);
  }
  CHECK(baskets_of("jam,tea\ntea,egg\njam,egg\negg,jam\ntea,bun\nbun,jam\n").contents.size() == 6);
}

TEST_CASE("a stray quote does not swallow baskets") {
  check_throws("line 2", [] { baskets_of("a,b\n\"c,a\na,b\nb\",c\na\n"); });
  CHECK(spelt(baskets_of("12\" pizza,a\na\n9\" pie,a\n")).size() == 3);
}

}  // namespace
}  // namespace lasius::test
