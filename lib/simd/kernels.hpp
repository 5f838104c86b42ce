#pragma once

#include <cstddef>
#include <cstdint>

#include "simd/head.hpp"
#include "simd/tree_kernels.hpp"

// The SIMD kernels' interface. One source is compiled for each instruction set, so these types hold
// only pointers and sizes: an inline function shared with other objects could be linked in its
// AVX-512 form. Every array is aligned to 64 bytes unless its comment says otherwise.
namespace lasius::detail {

/// The floats in the widest vector.
inline constexpr std::size_t widest_lanes = 16;

/// Ants are built a tile of dimensions at a time; their arrays are padded to whole tiles.
template <class Real>
inline constexpr std::size_t ant_tile = 256 / sizeof(Real);

template <class Real>
struct AntPlan {
  const Real* guide;
  const Real* gradient;  ///< The guide's; null for plain steps only.
  Real* point;           ///< Receives the new solution.
  std::uint64_t noise_key;
};

/// One generation of ACO_R or ACO_Rg.
template <class Real>
struct Construction {
  const Real* const* archive;
  std::size_t archive_size;
  const AntPlan<Real>* ants;  ///< Neighbours that have one guide share its deviations.
  std::size_t ant_count;
  const Real* lower;
  const Real* upper;
  Real spread;       ///< xi
  Real plain_share;  ///< The probability that a guided ant takes a plain step in a dimension.
  Real step_floor;   ///< The least deviation of a guided step, as a share of the guide's value.
};

enum class Unit : std::uint8_t { logistic, tanh, relu, identity };

/// A dense layer. Its weights are stored unit by unit, with each unit's bias last.
struct Layer {
  std::size_t inputs;
  std::size_t units;
  Unit activation;
  std::size_t offset;          ///< Of its weights, among those of the network.
  std::size_t scratch_column;  ///< Where its part of `Pass::scratch` begins.
};

struct Topology {
  const Layer* layers;
  std::size_t depth;
  Head head;
};

/// Rows stored by column, so that vector lanes run across rows and a narrow layer wastes none.
struct RowBlock {
  const float* inputs;   ///< A column for each input, then one of ones.
  const float* targets;  ///< The class's index, or the value.
  const float* weights;  ///< Each row's share of the loss; 0 for padding.
  std::size_t rows;      ///< Padded to a multiple of `widest_lanes`.
  std::size_t stride;    ///< From one column to the next.
};

/// One network on one block of rows.
struct Pass {
  Topology topology;
  RowBlock block;
  const float* weights;  ///< Any alignment.
  float* gradient;       ///< Added to; any alignment. Null skips back-propagation.
  /// For each layer, the last one first, columns of `block.stride`: its outputs, a column of ones
  /// (the next layer's bias input), its deltas, and a spare one. So it begins with the outputs.
  float* scratch;
};

/// A draw in proportion to weights.
struct Roulette {
  const float* weights;
  std::size_t count;  ///< The arrays are padded to `widest_lanes`, with weights of 0.
  float* scratch;     ///< As long as `weights`, and may be them.
  const int* options = nullptr;
  /// A mask of 1 and 0, of any alignment. If given, weight i is multiplied by allowed[options[i]].
  const float* allowed = nullptr;
  float uniform = 0;  ///< From 0 to 1.
};

/// A search for the nearest of some points.
struct NearestQuery {
  const float* x;  ///< Padded to `widest_lanes` with infinity. The others are padded with numbers.
  const float* y;
  const float* z;
  std::size_t count;  ///< At least 1.
  float from_x;
  float from_y;
  float from_z;
};

/// trail <- kept x trail, held between `lowest` and `highest`.
struct Evaporation {
  float* trails;
  const float* heuristics;
  float* weights;     ///< If given, it receives trails x heuristics.
  std::size_t count;  ///< A multiple of `widest_lanes`.
  float kept;
  float lowest;
  float highest;
};

/// result = start + the sum of some rows of a matrix, each times its share. The shares and the
/// picks may have any alignment.
struct RowSum {
  const float* matrix;
  std::size_t width;           ///< Of its rows, a multiple of `widest_lanes`.
  const std::uint32_t* picks;  ///< The rows. Null stands for 0, 1, 2 and so on.
  const float* shares;
  std::size_t count;
  const float* start;
  float* result;  ///< It may be `start`.
};

/// result = start + left right. Only `left` may be stored by column, or at any alignment.
struct RowProduct {
  const float* left;
  std::size_t left_row_step;
  std::size_t left_inner_step;
  const float* right;
  const float* start;  ///< One row, for all. Null stands for 0.
  float* result;
  std::size_t rows;
  std::size_t inner;
  std::size_t width;               ///< Of `right`, `start` and `result`.
  bool multiplies_result = false;  ///< Element by element, in place of replacing it.
};

/// gradient[u * terms + k] += the dot product of the columns deltas[u] and in[k].
struct Correlation {
  const float* deltas;
  std::size_t units;
  const float* in;
  std::size_t terms;
  std::size_t rows;
  std::size_t stride;
  float* gradient;
};

// In swap_kernels.hpp.
struct SwapUpdate;
struct SwapScan;

// In lookup_kernels.hpp.
enum class RowUnit : std::uint8_t;
struct LookupPass;
struct LookupStep;
struct WeightBlock;

struct Kernels {
  const char* name;
  /// Draws number `first` onward of the stream `key`: a standard normal and a uniform in [0, 1)
  /// each. `count` is a multiple of `widest_lanes`.
  void (*noise)(std::uint64_t key, std::size_t first, std::size_t count, float* normal,
                float* uniform);
  /// Builds dimensions `begin` to `end`, whole tiles, of every ant. `scratch` has room for a tile
  /// of each member.
  void (*build_float_ants)(const Construction<float>&, std::size_t begin, std::size_t end,
                           float* scratch);
  void (*build_double_ants)(const Construction<double>&, std::size_t begin, std::size_t end,
                            double* scratch);
  /// Returns the weighted sum of the rows' losses.
  double (*pass)(const Pass&);
  void (*correlate)(const Correlation&);
  /// Returns the weighted sum of the batch's losses.
  double (*lookup_pass)(const LookupPass&);
  /// `scratch` has room for the block's rows and two more.
  void (*lookup_step)(const LookupStep&, const WeightBlock&, float* scratch);
  /// average += gain (values - average). `count` is a multiple of `widest_lanes`.
  void (*move_average)(float* average, const float* values, std::size_t count, float gain);
  /// The kernels of a Program's operations. `count` is a multiple of `widest_lanes`.
  void (*sum_rows)(const RowSum&);
  void (*multiply)(const RowProduct&);
  void (*activate)(RowUnit unit, float* values, std::size_t count);
  void (*softmax)(float* values, std::size_t count);
  /// Returns the index drawn, or `count` if all weights are 0.
  std::size_t (*spin)(const Roulette&);
  /// `spin` for up to `widest_lanes` wheels, each with its own scratch, with their work overlapped.
  void (*spin_all)(const Roulette* wheels, std::size_t count, std::size_t* picks);
  std::size_t (*nearest)(const NearestQuery&);
  void (*evaporate)(const Evaporation&);
  /// Counts the bits that two sets share, and writes them to `both` unless it is null. `words` is a
  /// multiple of `widest_lanes`.
  std::size_t (*intersect)(const std::uint32_t* one, const std::uint32_t* other, std::size_t words,
                           std::uint32_t* both);
  void (*tree_gradients)(const TreeGradients&);
  /// Returns how many rows were drawn.
  std::size_t (*sample_rows)(const TreeSampling&);
  BestCut (*best_cut)(const CutSearch&);
  /// Sets bit `level` of each leaf whose row's bin is above `cut`. Any count will do.
  void (*split_leaves)(const std::uint8_t* bins, std::uint8_t cut, std::size_t level,
                       std::size_t count, std::uint8_t* leaves);
  void (*place_rows)(const LeafPlacement&);
  /// Writes the sums of the gradients and of the curvatures for each of `leaves_of_all_roles`.
  void (*sum_leaves)(const std::uint8_t* leaves, const float* gradients, const float* curvatures,
                     std::size_t count, float* sums);
  /// scores += values[leaves modulo `tree_leaves`]. The values may have any alignment.
  void (*add_leaves)(const std::uint8_t* leaves, const float* values, std::size_t count,
                     float* scores);
  void (*add_forest)(const ForestBlock&);
  void (*update_swaps)(const SwapUpdate&);
  /// Returns the place of the swap in the table, or 0 if none is allowed.
  std::size_t (*best_swap)(const SwapScan&);
};

extern const Kernels baseline_kernels;
extern const Kernels avx2_kernels;
extern const Kernels avx512_kernels;

}  // namespace lasius::detail
