#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <utility>

#include "output/console.hpp"

namespace lasius::cli {

/// What a command prints about each target of a model.
class TargetResults {
 public:
  void add(Json json, const std::string& text) {
    text_ += (all_.empty() ? "" : "\n") + text;
    all_.push_back(std::move(json));
  }

  /// That of the only target, or else a list under the key `targets`.
  [[nodiscard]] Json json() const {
    return all_.size() == 1 ? all_.front() : Json{{"targets", all_}};
  }
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  Json all_ = Json::array();
  std::string text_;
};

}  // namespace lasius::cli
