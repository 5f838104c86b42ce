#pragma once

#include <optional>
#include <string>

#include "lasius/mlp.hpp"
#include "output/console.hpp"

namespace lasius::cli {

/// Where `train` saves its model.
class ModelFile {
 public:
  /// `given` is the name from -o, if there is one.
  ModelFile(const std::optional<std::string>& given, const std::string& default_name)
      : name_(given.value_or(default_name)), is_default_(!given) {}

  [[nodiscard]] const std::string& name() const { return name_; }

  /// Throws OptionError if the name is the default, and has anything but a model of this target.
  void check_for(const std::string& target) const;

  /// Returns the name under which the model was saved. An unfinished model never replaces an
  /// existing file, and gets another name.
  std::string save(const Model& model, bool is_finished, Console& console) const;

 private:
  std::string name_;
  bool is_default_;
};

}  // namespace lasius::cli
