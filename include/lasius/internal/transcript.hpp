#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "lasius/dataset.hpp"

// For the command, and not installed.
namespace lasius {

/// A table to predict, and the columns to copy beside the predictions.
struct Transcript {
  Dataset data;
  std::vector<WrittenColumn> copies{};  ///< Each has a cell for each row of `data`.
};

/// Reads a file as `Model::read` does, given the model's `inputs`. In the same pass it copies the
/// columns in `copied`, which are names or numbers from 1. Throws OptionError if one is absent.
LASIUS_API Transcript read_transcript(const std::filesystem::path& path,
                                      std::span<const Column> inputs,
                                      std::span<const std::string> copied,
                                      const Dialect& dialect = {});

}  // namespace lasius
