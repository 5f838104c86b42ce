#include "program/forest.hpp"

#include "simd/dispatch.hpp"

namespace lasius::detail {

void Forest::add_leaves(const std::uint8_t* bins, std::size_t rows, float* units, std::size_t step,
                        const std::vector<std::uint32_t>* chosen) const {
  kernels().add_forest({.cuts = cuts.data(),
                        .leaves = leaves.data(),
                        .width = width,
                        .trees = chosen != nullptr ? chosen->data() : nullptr,
                        .count = chosen != nullptr ? chosen->size() : trees(),
                        .bins = bins,
                        .rows = rows,
                        .units = units + biases.size() - width,
                        .step = step});
}

}  // namespace lasius::detail
