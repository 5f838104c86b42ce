#pragma once

#include <cstddef>
#include <string>

#include "learners/common/fitted.hpp"

namespace lasius::detail {

/// Under an exposure, members learn the target's rate, and each row counts by its exposure. For the
/// Poisson deviance, that is the same as an offset.
class Rates {
 public:
  /// Throws OptionError unless `exposure` names a numeric input, and Error for a bad cell.
  Rates(const Dataset& data, const std::string& exposure);

  /// In this table the exposure is all gaps, so that no member reads it.
  [[nodiscard]] const Dataset& table() const { return table_; }

  /// Turns a fit of the rates into one of the target.
  void restore(Rows rows, const Goal& goal, Fit& fitted) const;

 private:
  const Dataset& data_;
  const Column& exposure_;
  Dataset table_;
};

}  // namespace lasius::detail
