#include "support/process.hpp"

namespace lasius::test {
namespace {

TEST_SUITE_BEGIN("native");

constexpr std::string_view hostile_table =
    "x,y\n1,<script>\n2,<script>\n3,<script>\n7,a&b\n8,a&b\n9,a&b\n";

TEST_CASE("each search writes a self-contained report and a trace") {
  const Folder folder;
  folder.write("t.csv", hostile_table);
  folder.write("n.csv", "x,y\n1,0.5\n2,0.7\n3,0.8\n4,1.1\n");
  folder.write("p.csv", "name,x,y\n<script>,0,0\nb,1,0\nc,0,1\n");
  for (Words command : std::vector<Words>{{"train", "t.csv"},
                                          {"evaluate", "t.csv", "n.csv", "--folds", "2"},
                                          {"solve", "p.csv"},
                                          {"minimize", "--var", "k=<script>,b", "--var",
                                           "x=1:9:log", "--", "sh", "-c", "echo {x}", "{k}"}}) {
    CAPTURE(command.front());
    command.insert(command.begin() + 1, {"--report", "r.html", "--trace", "r.csv", "--seed", "7",
                                         "--max-evaluations", "20"});
    REQUIRE(run_lasius(folder, command).code == 0);
    const std::string page = folder.read("r.html");
    for (const std::string& part : Words{"<svg", "Seed 7, lasius " + std::string(version()),
                                         "lasius " + command.front() + " --report r.html"})
      CHECK(has(page, part));
    for (const char* part : {"<script", "http:", "https:", "nan ", "inf "})
      CHECK_FALSE(has(page, part));
    CHECK(folder.read("r.csv").starts_with("generation,evaluations,seconds,best,search\n0,"));
  }
  check_refusal(run_lasius(folder, {"train", "t.csv", "--report", "t.csv"}), 2, "another file");
}

TEST_CASE("a browser shows a class called <script> as text" * doctest::test_suite("browser") *
          doctest::skip(!std::filesystem::exists("/usr/bin/chromium"))) {
  const Folder folder;
  REQUIRE(run_lasius(folder, {"evaluate", folder.write("t.csv", hostile_table), "--folds", "3",
                              "--report", "r.html"})
              .code == 0);
  const Finished browser =
      Process(folder, {"/usr/bin/chromium", "--headless", "--no-sandbox", "--disable-gpu",
                       "--disable-quic", "--no-first-run", "--disable-background-networking",
                       "--disable-component-update", "--disable-sync", "--user-data-dir=profile",
                       "--dump-dom", "file://" + (folder / "r.html").string()})
          .wait();
  CHECK(has(browser.out, "<th>&lt;script&gt;</th>"));
  CHECK(has(browser.out, "</svg>"));
  CHECK_FALSE(has(browser.out, "<script"));
}

TEST_SUITE_END();

}  // namespace
}  // namespace lasius::test
