#pragma once

#include <cmath>
#include <string_view>

#include "learners/common/fitted.hpp"
#include "learners/common/search_group.hpp"

namespace lasius::detail {

/// What a learner is told before it begins.
struct Prior {
  const ModelParts* start = nullptr;  ///< A model of one member of its kind, to go on from.
  std::vector<std::size_t> useless_inputs{};
  std::vector<double> trails{};  ///< As `Fit::input_trails`.
  /// The mean held-out loss of another kind in the blend, as the kernels count it.
  double rival_loss = HUGE_VAL;
};

/// A way to make one kind of member. learners/blend/learners.cpp lists them all.
struct Learner {
  std::string_view kind;

  /// Fits a model of one member to `rows`. It is called inside Workers::run.
  Fit (*fit)(const Dataset& data, Rows rows, const TrainOptions& options, SearchGroup& group,
             const Prior& prior);

  /// Reads what `Member::write` has written, and checks every index. Throws as JsonFormat::expect
  /// does.
  MemberPointer (*read)(const Json& entry, const ModelParts& parts);

  /// The member with room to learn what is new in these rows. Their inputs are the old ones with
  /// more labels, and the outputs may have more classes. Apart from those, it predicts as before.
  MemberPointer (*grow)(const Member& old, const Schema& old_schema, const InputCells& cells,
                        Rows rows, const Outputs& outputs);
};

/// With fewer new rows than this, a model changes only if they show a clear gain.
inline constexpr std::size_t rows_beyond_doubt = 300;

/// A new class begins as the mean of the others, with log odds that are lower by this.
inline constexpr float new_class_handicap = 3;

}  // namespace lasius::detail
