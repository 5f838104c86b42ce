#pragma once

#include <filesystem>
#include <string>

#include "lasius/dataset.hpp"
#include "options/arguments.hpp"

#include "lasius/mlp.hpp"
#include "lasius/run.hpp"

// The groups of flags that several commands share.
namespace lasius::cli {

void declare_threads(Arguments& arguments, std::size_t& threads);
void declare_cut(Arguments& arguments, std::string& positive, std::optional<double>& threshold);

/// A saved model, and rows with a target to try it on.
struct LabelledRowFlags {
  /// The model of each target, or of the one that --target names among several.
  [[nodiscard]] std::vector<Model> chosen_models() const;

  void declare(Arguments& arguments);

  std::string model_path;
  std::string path;
  Roles roles;
  Dialect dialect;
};

/// Only for the help and the parser: Cluster looks for --mpi before the arguments are parsed.
void declare_mpi(Arguments& arguments);

/// A file's name without its folder and its ending.
std::string stem_of(const std::filesystem::path& path);

/// Throws before any work if `output` cannot be written, or would replace one of the inputs, among
/// which "-" is standard input.
void check_output(const std::filesystem::path& output, const std::vector<std::string>& inputs);

}  // namespace lasius::cli
