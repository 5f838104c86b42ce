#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// Numbers that describe a label. With them a network can use labels that are too rare for it to
// learn their rows (Prokhorenkova and others, 2018).
namespace lasius::detail {

/// The examples of each part, in their order. All columns share one.
struct ExamplesByPart {
  ExamplesByPart(const std::vector<std::uint8_t>& part_of_example);

  std::vector<std::vector<std::uint32_t>> lists;
  std::vector<std::uint32_t> unlearnt;  ///< Those of `validation_part`, which count as new rows.
};

/// The training examples, as one column of labels sees them.
struct LabelledExamples {
  std::size_t label_count;  ///< A gap is one more label here, and is counted.
  std::span<const std::uint32_t> labels;
  std::span<const float> weights;
  /// No example's statistic uses a target from its own part.
  const ExamplesByPart& parts;
  bool parts_are_periods = false;  ///< If so, it uses none from a later part either.
};

struct LabelStatistic {
  std::vector<float> by_label;    ///< For new rows, and rounded to half floats.
  std::vector<float> by_example;  ///< As it would be if the example were new.
};

/// log(1 + the number of other examples with the label)
LabelStatistic log_counts(const LabelledExamples& examples);

/// How far the mean of the label's targets is from that of all, shrunk where it has few.
LabelStatistic target_means(const LabelledExamples& examples, std::span<const float> targets);

}  // namespace lasius::detail
