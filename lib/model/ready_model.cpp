#include "model/ready_model.hpp"

#include <algorithm>
#include <memory>
#include <set>
#include <utility>

#include "model/exposure.hpp"

namespace lasius::detail {

ReadyModel::ReadyModel(ModelParts parts) : ModelParts(std::move(parts)) {
  Program program = lowered();
  std::vector<bool> is_read = inputs_read_by(program, schema.inputs.size());
  const std::vector<bool> sways_spread = inputs_read_by(lowered_spread(), is_read.size());
  for (std::size_t input = 0; input < is_read.size(); ++input)
    is_read[input] = is_read[input] || sways_spread[input];
  const std::vector<std::size_t> owners = owners_of(schema.inputs);
  for (std::size_t input = 0; input < is_read.size(); ++input) {
    schema.inputs[input].unused = !is_read[input];
    if (is_read[input]) schema.inputs[owners[input]].unused = false;
  }
  const std::span<const Column> named = user_inputs(schema.inputs);
  columns.assign(named.begin(), named.end());
  for (const Operation& operation : program.operations) {
    if (const auto* look_up = std::get_if<LookUp>(&operation)) note_ranges(*look_up);
  }
  ranges_.erase(ranges_.lower_bound(columns.size()), ranges_.end());
  runner = Runner(std::move(program));
  spread_runner = Runner(lowered_spread());
  sum_up_facts();
}

ReadyModel::ReadyModel(std::vector<Model> models) : by_target(std::move(models)) {
  const ReadyModel& first = of(by_target.front());
  schema.target = first.schema.target;
  outputs = first.outputs;
  columns = first.columns;
  layers = first.layers;
  const auto are_alike = [](const Column& one, const Column& other) {
    return one.name == other.name && one.type == other.type && one.labels == other.labels &&
           gap_codes_of(one) == gap_codes_of(other);
  };
  std::set<std::string> names;
  for (const Model& model : by_target) {
    if (!std::ranges::equal(model.inputs(), columns, are_alike) ||
        !names.insert(model.target().name).second)
      fail<OptionError>(
          "models can be joined only if they have the same inputs and different targets");
    for (std::size_t input = 0; input < columns.size(); ++input)
      columns[input].unused = columns[input].unused && model.inputs()[input].unused;
    add_counts(of(model).facts);
  }
}

const ReadyModel& ReadyModel::of(const Model& model) {
  if (model.ready_->by_target.empty()) return *model.ready_;
  fail<OptionError>("the model has several targets, and this takes one of them");
}

std::string suffix_of(const Model& own, const Model& whole) {
  return whole.by_target().size() == 1 ? "" : '_' + own.target().name;
}

std::vector<std::string> output_names_of(const Model& model) {
  std::vector<std::string> names;
  for (const Model& own : model.by_target()) {
    const std::string suffix = suffix_of(own, model);
    if (own.task() == Task::regression) names.push_back("prediction" + suffix);
    for (const std::string& label : own.target().labels)
      names.push_back(fmt::format("p_{}{}", label, suffix));
    for (const double level : own.quantiles())
      names.push_back(fmt::format("q_{}{}", level, suffix));
  }
  return names;
}

Design for_user_inputs(Design design, std::span<const Column> inputs) {
  const std::size_t columns = user_inputs(inputs).size();
  const std::vector<std::size_t> owners = owners_of(inputs);
  for (std::size_t word = columns; word < inputs.size(); ++word) {
    if (design.columns[word] != ColumnUse::unused) design.columns[owners[word]] = ColumnUse::line;
  }
  design.columns.resize(columns);
  return design;
}

Model ReadyModel::make(ModelParts parts) {
  return Model(std::make_shared<const ReadyModel>(std::move(parts)));
}

/// The first feature of an input gives its range.
void ReadyModel::note_ranges(const LookUp& look_up) {
  for (const auto& [line, first_row] : look_up.lines) {
    if (line.scale.has_limits())
      ranges_.emplace(line.input, UsualRange{line.scale.lowest, line.scale.highest, 0});
  }
  for (const auto& [curve, first_row] : look_up.curves) {
    if (curve.cycle || curve.knots.size() < 2) continue;
    const double half_range = curve.knots.back() / 2 - curve.knots.front() / 2;
    ranges_.emplace(curve.input, UsualRange{curve.knots.front(), curve.knots.back(), half_range});
  }
}

void ReadyModel::add_counts(const MemberFacts& more) {
  if (facts.networks == 0) facts.hidden = more.hidden;
  facts.weights += more.weights;
  facts.networks += more.networks;
  facts.trees += more.trees;
  facts.lookup_networks += more.lookup_networks;
}

void ReadyModel::sum_up_facts() {
  for (const auto& [member, share] : members) {
    const MemberFacts own = member->facts();
    add_counts(own);
    for (const Design& design : own.designs)
      facts.designs.emplace_back(for_user_inputs(design, schema.inputs)).share *= share;
  }
  layers = {0};
  for (const Column& input : schema.inputs) layers.front() += encoded_width(input);
  layers.insert(layers.end(), facts.hidden.begin(), facts.hidden.end());
  layers.push_back(outputs.count);
}

std::vector<double> ReadyModel::quantiles_around(std::span<const double> predictions,
                                                 const InputCells& cells, Rows rows,
                                                 std::span<const double> levels) const {
  const Quantiles rule = quantiles_at(levels);
  const std::vector<double> log_spreads = spread_runner.outputs(cells, rows);
  std::vector<double> all(rows.size() * levels.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rule.write(predictions[i], log_spreads[i], doubt_of(rule.trends, cells, rows[i]),
               std::span(all).subspan(i * levels.size(), levels.size()));
  }
  return all;
}

void ReadyModel::check_exposures(const InputCells& cells, Rows rows,
                                 std::size_t earlier_rows) const {
  if (!exposure) return;
  for (const std::size_t row : rows)
    check_exposure(cells.at(*exposure, row), schema.inputs[*exposure].name, earlier_rows + row);
}

void ReadyModel::count_replaced(const InputCells& cells, Rows rows, CellTally& tally) const {
  cells.count_unknown_labels(rows, tally);
  for (const auto& entry : ranges_) {
    const std::size_t input = entry.first;
    const UsualRange& range = entry.second;
    const auto is_far = [&](std::size_t row) {
      const double number = cells.at(input, row);
      const bool is_outside =
          number < range.lowest - range.margin || number > range.highest + range.margin;
      return is_outside && !adjustment.follows(input, number);
    };
    const auto count = static_cast<std::size_t>(std::ranges::count_if(rows, is_far));
    tally.add_clipped(input, {range.lowest, range.highest, count});
  }
}

}  // namespace lasius::detail
