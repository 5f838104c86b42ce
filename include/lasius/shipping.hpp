#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lasius/mlp.hpp"

// Putting a model to work: on single rows, on endless files, and without lasius. docs/shipping.md
// is the guide.
namespace lasius {

namespace detail {
class RowMachine;
}

/// Predicts one row at a time, and allocates nothing, except to split free text. It is immutable;
/// copies are cheap, and any number of threads may use one. It does not need the model to live on.
class LASIUS_API Predictor {
 public:
  explicit Predictor(const Model& model);

  /// The names of the model's inputs that hold numbers or times, in their order.
  [[nodiscard]] const std::vector<std::string>& number_columns() const;
  /// The names of the model's inputs that hold labels or free text, in their order.
  [[nodiscard]] const std::vector<std::string>& label_columns() const;

  /// Of the numbers that `predict` writes, as the command names its columns.
  [[nodiscard]] const std::vector<std::string>& output_names() const;

  /// Takes a cell for each of those columns, and writes a probability for each class, or the
  /// predicted value and then any quantiles, for one target after another. NaN and an empty label
  /// are gaps, and a time is in seconds since 1970. A label that is not spelt as one of the model's
  /// is a gap too, and the result counts those. Throws Error if a length is wrong, or an exposure
  /// is a gap or negative.
  // NOLINTNEXTLINE(modernize-use-nodiscard): the count is only a warning
  std::size_t predict(std::span<const double> numbers, std::span<const std::string_view> labels,
                      std::span<double> out) const;

 private:
  std::shared_ptr<const detail::RowMachine> machine_;
};

/// The answers for some rows of a file.
struct PredictedPart {
  Predictions predictions{};  ///< Without notices.
  std::vector<WrittenColumn> copies{};
  std::optional<Dataset> rows{};  ///< As they were read.
};

struct PredictFileOptions {
  Dialect dialect{};
  std::vector<std::string> copied{};  ///< Columns to hand over as they are written.
  PredictOptions prediction{};
};

/// Reads a file as `Model::read` does, and predicts it part by part, so that memory does not grow
/// with its length. It returns the notices of the whole file, or none if `take` stops it. An Error
/// in a late row comes after the earlier parts.
LASIUS_API std::vector<Notice> predict_file(const Model& model, const std::filesystem::path& path,
                                            const PredictFileOptions& options,
                                            const std::function<Next(const PredictedPart&)>& take);

/// The bytes of a file that holds a model in another form.
struct Export {
  std::string contents{};
  std::vector<Notice> notices{};
};

// Only lasius can split free text, so both throw Error for a model that uses any.

/// A C99 header, whose symbols begin with `name`. Throws OptionError unless that is an identifier.
LASIUS_API Export export_c(const Model& model, const std::string& name = "model");

/// An ONNX model, whose graph has this name. Throws Error if lasius was built without ONNX.
LASIUS_API Export export_onnx(const Model& model, const std::string& name = "model");

}  // namespace lasius
