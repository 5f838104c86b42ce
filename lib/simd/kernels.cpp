// Compiled once for each instruction set. Each entry point is flattened and local, so the object
// shares no function with any other.
#include "simd/kernels.hpp"

#include "simd/ants.hpp"
#include "simd/bits.hpp"
#include "simd/forest.hpp"
#include "simd/lookup_pass.hpp"
#include "simd/lookup_step.hpp"
#include "simd/network.hpp"
#include "simd/noise.hpp"
#include "simd/single_row.hpp"
#include "simd/swaps.hpp"
#include "simd/trails.hpp"
#include "simd/trees.hpp"

namespace lasius::detail {
namespace {

template <auto Kernel>
struct Entry;

template <class Return, class... Args, Return (*Kernel)(Args...)>
struct Entry<Kernel> {
  [[gnu::flatten]] static Return call(Args... args) { return Kernel(args...); }
};

}  // namespace

const Kernels LASIUS_KERNELS{
    .name = LASIUS_ISA_NAME,
    .noise = Entry<LASIUS_ISA::noise>::call,
    .build_float_ants = Entry<LASIUS_ISA::build_ants<float>>::call,
    .build_double_ants = Entry<LASIUS_ISA::build_ants<double>>::call,
    .pass = Entry<LASIUS_ISA::run_pass>::call,
    .correlate = Entry<LASIUS_ISA::correlate>::call,
    .lookup_pass = Entry<LASIUS_ISA::run_lookup_pass>::call,
    .lookup_step = Entry<LASIUS_ISA::run_lookup_step>::call,
    .move_average = Entry<LASIUS_ISA::move_average>::call,
    .sum_rows = Entry<LASIUS_ISA::sum_rows>::call,
    .multiply = Entry<LASIUS_ISA::multiply>::call,
    .activate = Entry<LASIUS_ISA::activate_row>::call,
    .softmax = Entry<LASIUS_ISA::softmax_row>::call,
    .spin = Entry<LASIUS_ISA::spin>::call,
    .spin_all = Entry<LASIUS_ISA::spin_all>::call,
    .nearest = Entry<LASIUS_ISA::nearest>::call,
    .evaporate = Entry<LASIUS_ISA::evaporate>::call,
    .intersect = Entry<LASIUS_ISA::intersect>::call,
    .tree_gradients = Entry<LASIUS_ISA::tree_gradients>::call,
    .sample_rows = Entry<LASIUS_ISA::sample_rows>::call,
    .best_cut = Entry<LASIUS_ISA::best_cut>::call,
    .split_leaves = Entry<LASIUS_ISA::split_leaves>::call,
    .place_rows = Entry<LASIUS_ISA::place_rows>::call,
    .sum_leaves = Entry<LASIUS_ISA::sum_leaves>::call,
    .add_leaves = Entry<LASIUS_ISA::add_leaves>::call,
    .add_forest = Entry<LASIUS_ISA::add_forest>::call,
    .update_swaps = Entry<LASIUS_ISA::update_swaps>::call,
    .best_swap = Entry<LASIUS_ISA::best_swap>::call,
};

}  // namespace lasius::detail
