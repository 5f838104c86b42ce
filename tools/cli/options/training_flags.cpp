#include "options/training_flags.hpp"

namespace lasius::cli {

void TrainingFlags::declare(Arguments& arguments) {
  Options declared = options_of(options_);
  Option& design_from = option_named(declared, "design_from");
  design_from.read = [this, load = design_from.read](const Value& value) {
    design_source_ = value.text;
    load(value);
  };
  costs_.take_over(option_named(declared, "costs"));
  arguments.add(declared);
}

TrainOptions TrainingFlags::for_table(const Dataset& data) const {
  TrainOptions options = options_;
  const std::vector<std::string>& several = data.roles().targets;
  options.costs =
      costs_.for_classes((several.empty() ? data.target() : data.column(several.front())).labels);
  return options;
}

ReadOptions TrainingFlags::suited_to_loss(ReadOptions table) const {
  const std::optional<Loss> loss = options_.loss;
  const bool suits_classes = !loss || loss == Loss::squared || loss == Loss::cross_entropy;
  const bool is_for_numbers = !suits_classes || !options_.exposure.empty();
  if (is_for_numbers && !table.task) table.task = Task::regression;
  return table;
}

}  // namespace lasius::cli
