#include "learners/design/given_designs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>

#include "continuous/method_list.hpp"
#include "core/checks.hpp"
#include "data/text/strings.hpp"
#include "learners/design/chosen_designs.hpp"

namespace lasius::detail {
namespace {

/// Finds the inputs of a model among those of a new table.
class InputMatch {
 public:
  InputMatch(const std::vector<Column>& old_inputs, const DesignTask& task)
      : old_(old_inputs), new_(task.plan.schema.inputs), index_(new_), is_ignored_(old_.size()) {
    const ColumnIndex all(task.data.columns());
    for (std::size_t input = 0; input < old_.size(); ++input) {
      const std::optional<std::size_t> found = all.find(old_[input].name);
      is_ignored_[input] = found && task.data.columns()[*found].type == ColumnType::ignored;
    }
  }

  [[nodiscard]] std::size_t place_of(std::size_t old_input) const {
    const Column& column = old_[old_input];
    const std::optional<std::size_t> found = index_.find(column.name);
    if (!found)
      fail("the design uses the column {}, which is no input of this table",
           in_quotes(column.name));
    if (new_[*found].type != column.type) {
      fail("the design takes the column {} as {}, and this table does not", in_quotes(column.name),
           column.holds_numbers() ? "numbers" : "labels");
    }
    return *found;
  }

  [[nodiscard]] Design moved(Design design) const {
    std::vector<ColumnUse> uses(new_.size(), ColumnUse::unused);
    for (std::size_t input = 0; input < old_.size(); ++input) {
      const bool is_used = design.columns[input] != ColumnUse::unused && !is_ignored_[input];
      if (is_used) uses[place_of(input)] = design.columns[input];
    }
    const std::vector<std::size_t> owners = owners_of(new_);
    for (std::size_t input = 0; input < uses.size(); ++input) uses[input] = uses[owners[input]];
    if (std::ranges::count(uses, ColumnUse::unused) == std::ssize(uses)) {
      fail("every column that the design uses is ignored");
    }
    design.columns = std::move(uses);
    std::erase_if(design.crosses, [&](const auto& cross) {
      return is_ignored_[cross[0]] || is_ignored_[cross[1]];
    });
    for (auto& cross : design.crosses) cross = {place_of(cross[0]), place_of(cross[1])};
    return design;
  }

  [[nodiscard]] std::optional<Notice> new_columns() const {
    const ColumnIndex known(old_);
    const auto is_new = [&](const Column& column) { return !known.find(column.name); };
    const auto count = static_cast<std::size_t>(std::ranges::count_if(user_inputs(new_), is_new));
    if (count == 0) return std::nullopt;
    const std::string& example = std::ranges::find_if(new_, is_new)->name;
    return Notice{.code = "undesigned-columns",
                  .text = fmt::format(
                      "the design does not know {} of the columns, such as {}, and leaves {} out",
                      count, in_quotes(example), count == 1 ? "it" : "them"),
                  .column = example,
                  .count = count};
  }

 private:
  const std::vector<Column>& old_;
  const std::vector<Column>& new_;
  ColumnIndex index_;
  std::vector<bool> is_ignored_;  ///< For each of the old inputs.
};

Design with_options(Design design, const TrainOptions& options) {
  const Adam adam = mini_batch_options(options.solver).value_or(Adam{});
  if (!options.hidden.empty()) design.hidden = options.hidden;
  if (options.activation) design.activation = options.activation;
  if (adam.epochs) design.effort = 1;
  design.rate = adam.rate.value_or(design.rate);
  design.weight_decay = adam.weight_decay.value_or(design.weight_decay);
  design.dropout = adam.dropout.value_or(design.dropout);
  return design;
}

}  // namespace

Fit train_given_designs(const DesignTask& task, const Model& source,
                        std::optional<std::size_t> networks, SearchGroup& group) {
  const InputMatch match(source.inputs(), task);
  std::vector<double> shares;
  for (const Design& design : source.designs()) shares.push_back(design.share);
  const std::vector<std::size_t> counts = apportion(shares, networks.value_or(0));

  DesignTrainer trainer(task, group);
  std::vector<Pick> picks;
  for (const Design& design : source.designs()) {
    std::vector<std::size_t> members(networks ? counts[picks.size()] : design.networks);
    std::iota(members.begin(), members.end(), 0);
    Candidate& candidate = trainer.enter(with_options(match.moved(design), task.options));
    picks.push_back({&candidate, design.share, std::move(members)});
  }
  Fit fitted = join_designs(task, trainer, std::move(picks));
  if (auto notice = match.new_columns()) fitted.notices.push_back(std::move(*notice));
  return fitted;
}

}  // namespace lasius::detail
