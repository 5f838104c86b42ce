#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>
#include <oneapi/tbb/global_control.h>

#include <cstdlib>
#include <iostream>

namespace {

/// Names the tests that skip themselves, and ends with one line of counts.
class Tally final : public doctest::IReporter {
 public:
  explicit Tally(const doctest::ContextOptions& /*options*/) {}

  void test_case_skipped(const doctest::TestCaseData& test) override {
    if (!test.m_skip) return;
    ++skipped_;
    std::cout << "skipped, for lack of ../shared or of a tool: " << test.m_name << '\n';
  }

  void test_run_end(const doctest::TestRunStats& run) override {
    std::cout << run.numTestCasesPassingFilters - run.numTestCasesFailed << " passed, "
              << run.numTestCasesFailed << " failed, " << skipped_ << " skipped\n";
  }

  void report_query(const doctest::QueryData& /*query*/) override {}
  void test_run_start() override {}
  void test_case_start(const doctest::TestCaseData& /*test*/) override {}
  void test_case_reenter(const doctest::TestCaseData& /*test*/) override {}
  void test_case_end(const doctest::CurrentTestCaseStats& /*stats*/) override {}
  void test_case_exception(const doctest::TestCaseException& /*exception*/) override {}
  void subcase_start(const doctest::SubcaseSignature& /*subcase*/) override {}
  void subcase_end() override {}
  void log_assert(const doctest::AssertData& /*assertion*/) override {}
  void log_message(const doctest::MessageData& /*message*/) override {}

 private:
  int skipped_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  doctest::registerReporter<Tally>("tally", 1, false);
  // Seeded and brief, unless the caller asks otherwise.
  ::setenv("RC_PARAMS", "seed=1 max_success=25", /*replace=*/0);
  // Without this, a test that asks for 8 threads gets only as many as there are cores.
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, 8);
  return doctest::Context(argc, argv).run();
}
