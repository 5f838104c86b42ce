#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "core/json_file.hpp"
#include "learners/design/candidate.hpp"

namespace lasius::detail {

/// The finished networks of a search, by design. A seed fixes the search, so one that resumes runs
/// again from the start, and takes from here every network that it can. docs/formats.md describes
/// the file. Without one in the task's options, this does nothing.
class DesignCheckpoint {
 public:
  /// Throws Error if the file is in the way of a new search, or is not that of this one.
  explicit DesignCheckpoint(const DesignTask& task);

  /// Gives the candidate the networks that are known of its design. It must have its setup.
  void restore(Candidate& candidate) const;

  /// Notes the candidate's finished networks. It must have its setup.
  void note(const Candidate& candidate);
  /// Keeps only the errors of a design's networks.
  void forget_weights(const Design& design);

  /// Writes the file, if anything has been noted since the last time. Throws Error.
  void save();

 private:
  void load();

  std::filesystem::path path_;
  Json fingerprints_;
  std::map<std::string, Json> networks_of_design_;
  bool has_changed_ = true;
};

}  // namespace lasius::detail
