#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/aligned.hpp"
#include "program/features.hpp"
#include "simd/lookup_kernels.hpp"

namespace lasius::detail {

using LookupWeights = AlignedVector<float>;

/// What comes after a look-up network's table.
struct LookupShape {
  std::vector<std::size_t> hidden{};  ///< The units in each hidden layer; there is at least one.
  Activation activation = Activation::hard_swish;
  std::size_t outputs = 1;
  Head head = Head::linear_squared;

  bool operator==(const LookupShape&) const = default;
};

/// `count` rows of weights from `offset`, each with `units` of them and then padding up to `width`.
struct WeightRows {
  std::size_t offset;
  std::size_t count;
  std::size_t units;
  std::size_t width;
};

/// A network whose first layer is a table of rows, without its weights. Nothing else works out
/// their layout.
class LookupNetwork {
 public:
  LookupNetwork(std::shared_ptr<const Features> features, LookupShape shape);

  [[nodiscard]] const std::shared_ptr<const Features>& features() const { return features_; }
  [[nodiscard]] const LookupShape& shape() const { return shape_; }
  [[nodiscard]] std::span<const RowLayer> layers() const { return layers_; }
  /// The first table row of this feature. The terms' rows follow the last feature's.
  [[nodiscard]] std::size_t first_row(std::size_t feature) const { return first_rows_[feature]; }

  /// Whether the two have the same features and one shape.
  [[nodiscard]] bool is_like(const LookupNetwork& other) const {
    return features_ == other.features_ && shape_ == other.shape_;
  }

  [[nodiscard]] WeightRows table() const;
  /// The weights on a hidden layer's inputs. The first layer has none.
  [[nodiscard]] static WeightRows input_weights(const RowLayer& layer);
  [[nodiscard]] static WeightRows biases(const RowLayer& layer);
  [[nodiscard]] WeightRows output_weights() const;
  [[nodiscard]] WeightRows output_biases() const;
  /// Every block of weights, in the order of storage.
  [[nodiscard]] std::vector<WeightRows> weight_rows() const;

  /// The number of weights without the padding, as the model file has them.
  [[nodiscard]] std::size_t trained_weights() const;
  /// The number of weights with the padding, which the other sizes include too.
  [[nodiscard]] std::size_t weight_count() const;
  [[nodiscard]] std::size_t transposed_count() const { return transposed_count_; }
  /// The floats of `MiniBatch::scratch` for each row.
  [[nodiscard]] std::size_t scratch_columns() const;

  /// The kernels' view of the network, which must outlive it.
  [[nodiscard]] LookupTopology topology() const;

 private:
  std::shared_ptr<const Features> features_;
  LookupShape shape_;
  AlignedVector<std::int32_t> first_rows_;
  std::size_t table_rows_ = 0;
  std::vector<RowLayer> layers_;
  std::size_t output_offset_ = 0;
  std::size_t output_column_ = 0;
  std::size_t transposed_count_ = 0;
};

/// The memory in which a network works on batches of up to `capacity` rows.
class BatchMemory {
 public:
  BatchMemory(const LookupNetwork& network, std::size_t capacity);

  [[nodiscard]] MiniBatch holding(std::span<const std::uint32_t> examples);

  /// After a pass, what the network gave for the batch's row at this place.
  [[nodiscard]] float output(std::size_t place, std::size_t output) const {
    return scratch_[(output_column_ + output) * capacity_ + place];
  }

 private:
  std::size_t capacity_;
  std::size_t output_column_;
  AlignedVector<std::int32_t> cells_;
  AlignedVector<float> fractions_;
  AlignedVector<float> scratch_;
};

}  // namespace lasius::detail
