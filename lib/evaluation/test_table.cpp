#include <algorithm>
#include <numeric>
#include <utility>

#include "core/checks.hpp"
#include "data/input_cells.hpp"
#include "data/joined.hpp"
#include "data/text/strings.hpp"
#include "data/timeline.hpp"
#include "evaluation/trials.hpp"

namespace lasius::detail {

Report train_and_test(const Dataset& data, const Dataset& test, const Procedure& procedure) {
  const std::size_t classes = data.target().labels.size();
  const Dataset both = joined(data, test, LaterRows::test);
  if (both.rows() == data.rows()) fail("the test table has no rows with a target");
  Split split{all_rows(data), std::vector<std::size_t>(both.rows() - data.rows())};
  std::iota(split.test.begin(), split.test.end(), data.rows());
  Procedure here = procedure;
  here.dispatch = {};  // a worker lacks the test table
  Report report = run_trials(both, here, {1, [&](std::size_t) { return split; }});

  for (std::size_t& row : report.folds.front().test_indices) row -= data.rows();

  const std::vector<Column> inputs = inputs_of(data);
  CellTally tally;
  InputCells(inputs, test).count_unknown_labels(all_rows(test), tally);
  for (Notice& notice : tally.notices(inputs)) report.notices.push_back(std::move(notice));
  for (const std::string& label : std::span(report.classes).subspan(classes)) {
    report.notices.push_back(
        {.code = "unknown-class",
         .text = fmt::format("class {} occurs in the test table alone", in_quotes(label)),
         .column = data.roles().target});
  }
  return report;
}

}  // namespace lasius::detail
