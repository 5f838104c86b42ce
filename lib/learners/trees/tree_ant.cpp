#include "learners/trees/tree_ant.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/parallel.hpp"
#include "learners/trees/ordered_leaves.hpp"
#include "simd/dispatch.hpp"

namespace lasius::detail {
namespace {

constexpr std::size_t rows_a_tree_task = 8'192;
/// The search for cuts sees the gradients of at most this many classes, drawn for each tree, as in
/// Iosipoi and Vakhrushev's SketchBoost (2022).
constexpr std::size_t most_searched_units = 3;
/// Added to the curvature of a leaf, as CatBoost does. Choosing it on held-out rows gains nothing.
constexpr float leaf_ridge = 3;
/// No leaf moves a score further than this before the rate applies, however flat its loss is.
constexpr double largest_newton_step = 10;

/// Each role has its own leaves.
enum Role : std::uint8_t { learnt = 0, held_out = tree_leaves, left_out = 2 * tree_leaves };

struct Derivatives {
  double gradient = 0;
  double curvature = 0;

  Derivatives operator+(const Derivatives& other) const {
    return {gradient + other.gradient, curvature + other.curvature};
  }
};

std::size_t searched_units(const BoostingTask& task) {
  return task.width == 1 ? 1 : most_searched_units;
}

}  // namespace

TreeRoom::TreeRoom(const BoostingTask& task)
    : leaves(task.binned.padded_rows),
      gradients(task.scores.size()),
      curvatures(task.scores.size()),
      sampled_rows(leaves.size()),
      sampled_derivatives(leaves.size() * (searched_units(task) + 1)),
      scratches(task.plan.candidates) {}

TreeAnt::TreeAnt(const BoostingTask& task, const ExampleSplit& split, std::uint64_t key)
    : task_(task),
      rows_(task.binned.padded_rows),
      random_(key),
      roles_(rows_, left_out),
      scores_(task.scores) {
  for (const std::uint32_t example : split.held_out) roles_[example] = held_out;
  for (const std::uint32_t example : split.train) roles_[example] = learnt;
}

/// An ant shares its loops only if the other ants leave threads idle. With few scores, moving them
/// between cores costs more than the help is worth.
double TreeAnt::if_shared(double nanoseconds) const {
  constexpr std::size_t fewest_shared_scores = 40'000;
  const bool has_idle_threads = task_.plan.ants % worker_count() != 0;
  return has_idle_threads && scores_.size() >= fewest_shared_scores ? nanoseconds : 0;
}

/// Calls body(block, begin, end).
template <class Body>
void TreeAnt::for_each_block(const Body& body) const {
  const double nanoseconds = rows_ > rows_a_tree_task ? static_cast<double>(scores_.size()) : 0;
  parallel_ranges(
      rows_, rows_a_tree_task, if_shared(nanoseconds),
      [&](std::size_t begin, std::size_t end) { body(begin / rows_a_tree_task, begin, end); });
}

void TreeAnt::compute_gradients() {
  const std::size_t width = task_.width;
  std::vector<float> sizes(ceil_div(rows_, rows_a_tree_task) * width);
  for_each_block([&](std::size_t block, std::size_t begin, std::size_t end) {
    kernels().tree_gradients({.head = task_.head,
                              .width = width,
                              .stride = rows_,
                              .count = end - begin,
                              .scores = &scores_[begin],
                              .targets = &task_.targets[begin],
                              .weights = &task_.weights[begin],
                              .gradients = &room_->gradients[begin],
                              .curvatures = &room_->curvatures[begin],
                              .sizes = &sizes[block * width]});
  });
  room_->gradient_sizes.assign(width, 0);
  for (std::size_t i = 0; i < sizes.size(); ++i) room_->gradient_sizes[i % width] += sizes[i];
}

/// Units with large gradients are likelier. The keys are those of Efraimidis and Spirakis (2006).
std::vector<std::size_t> TreeAnt::draw_units() {
  std::vector<double> keys = room_->gradient_sizes;
  for (double& key : keys) key /= -std::log(random_.uniform());
  std::vector<std::size_t> units(task_.width);
  std::iota(units.begin(), units.end(), 0);
  std::ranges::stable_sort(units, std::greater{}, [&](std::size_t unit) { return keys[unit]; });
  units.resize(searched_units(task_));
  return units;
}

/// After Ibragimov and Gusev's minimal variance sampling (2019).
void TreeAnt::draw_sample() {
  constexpr double uniform_share = 0.3;  // of the sample, whatever the gradients are
  const std::vector<std::size_t> units = draw_units();
  const std::size_t cell = units.size() + 1;
  double size = 0;
  for (const std::size_t unit : units) size += room_->gradient_sizes[unit];
  const double wanted = task_.plan.sampled_share * static_cast<double>(rows_);
  const auto slope = static_cast<float>(std::min((1 - uniform_share) * wanted / size, 1e30));
  const float* uniforms = &task_.uniforms[random_.below(task_.uniforms.size() - rows_)];

  std::vector<std::size_t> counts(ceil_div(rows_, rows_a_tree_task));
  for_each_block([&](std::size_t block, std::size_t begin, std::size_t end) {
    std::array<const float*, most_searched_units> gradients{};
    std::array<const float*, most_searched_units> curvatures{};
    for (std::size_t c = 0; c < units.size(); ++c) {
      gradients.at(c) = &room_->gradients[units[c] * rows_ + begin];
      curvatures.at(c) = &room_->curvatures[units[c] * rows_ + begin];
    }
    counts[block] = kernels().sample_rows(
        {.count = end - begin,
         .first_row = begin,
         .columns = units.size(),
         .gradients = gradients.data(),
         .curvatures = curvatures.data(),
         .roles = &roles_[begin],
         .uniforms = uniforms + begin,
         .slope = slope,
         .floor = static_cast<float>(uniform_share * task_.plan.sampled_share),
         .rows = &room_->sampled_rows[begin],
         .derivatives = &room_->sampled_derivatives[begin * cell]});
  });
  room_->sample_size = counts.front();
  for (std::size_t block = 1; block < counts.size(); ++block) {
    const std::size_t begin = block * rows_a_tree_task;
    if (begin > room_->sample_size) {
      std::copy_n(&room_->sampled_rows[begin], counts[block],
                  &room_->sampled_rows[room_->sample_size]);
      std::copy_n(&room_->sampled_derivatives[begin * cell], counts[block] * cell,
                  &room_->sampled_derivatives[room_->sample_size * cell]);
    }
    room_->sample_size += counts[block];
  }
  room_->sampled_leaves.assign(room_->sample_size, 0);
}

/// Deeper levels have fewer rows in a leaf, so they merge more bins. Where those begin is random.
BestCut TreeAnt::search(std::size_t feature, std::size_t level, std::uint64_t noise,
                        TreeRoom::Scratch& scratch) const {
  constexpr std::size_t fewest_bins = 16;
  constexpr std::size_t rows_a_cell = 5;
  const std::size_t top_bin = task_.binned.features.curves[feature].knots.size();
  const std::size_t leaf_count = std::size_t{1} << level;
  const std::size_t most_bins =
      std::max(fewest_bins, room_->sample_size / rows_a_cell / leaf_count);
  unsigned shift = 0;
  while (top_bin >> shift >= most_bins) ++shift;

  const std::size_t columns = searched_units(task_);
  const std::size_t floats =
      std::max(((top_bin >> shift) + 2) * std::max(leaf_count * (columns + 1), widest_lanes),
               histogram_copies * most_copied_floats);
  if (scratch.histogram.size() < floats) scratch.histogram.resize(floats);
  if (scratch.sampled_bins.size() < room_->sample_size)
    scratch.sampled_bins.resize(room_->sample_size);
  return kernels().best_cut({.count = room_->sample_size,
                             .columns = columns,
                             .rows = room_->sampled_rows.data(),
                             .derivatives = room_->sampled_derivatives.data(),
                             .leaves = room_->sampled_leaves.data(),
                             .leaf_count = leaf_count,
                             .bins = task_.binned.bins[feature].data(),
                             .top_bin = top_bin,
                             .offset = static_cast<unsigned>(noise % (1U << shift)),
                             .shift = shift,
                             .ridge = leaf_ridge,
                             .histogram = scratch.histogram.data(),
                             .sampled_bins = scratch.sampled_bins.data()});
}

TreeCut TreeAnt::choose_cut(std::span<const TreeCut> earlier, DrawFeature draw) {
  constexpr std::size_t draws_a_candidate = 2;  // a feature that is drawn again counts once
  std::vector<std::size_t> features;
  for (std::size_t n = 0;
       n < draws_a_candidate * task_.plan.candidates && features.size() < task_.plan.candidates;
       ++n) {
    const std::size_t feature = draw(earlier, random_);
    if (std::ranges::count(features, feature) == 0) features.push_back(feature);
  }
  const std::uint64_t noise = random_.bits();
  std::vector<BestCut> cuts(features.size());
  parallel_for(features.size(),
               if_shared(static_cast<double>(room_->sample_size * features.size())),
               [&](std::size_t c) {
                 cuts[c] = search(features[c], earlier.size(), noise, room_->scratches[c]);
               });
  const auto best =
      static_cast<std::size_t>(std::ranges::max_element(cuts, {}, &BestCut::score) - cuts.begin());
  kernels().split_leaves(room_->scratches[best].sampled_bins.data(), cuts[best].bin, earlier.size(),
                         room_->sample_size, room_->sampled_leaves.data());
  return {static_cast<std::uint32_t>(features[best]), cuts[best].bin};
}

void TreeAnt::place_rows(const Tree& tree, std::size_t begin, std::size_t end) {
  std::array<const std::uint8_t*, tree_depth> bins{};
  std::array<std::uint8_t, tree_depth> borders{};
  for (std::size_t level = 0; level < tree_depth; ++level) {
    bins.at(level) = &task_.binned.bins[tree.cuts.at(level).feature][begin];
    borders.at(level) = tree.cuts.at(level).border;
  }
  kernels().place_rows(
      {end - begin, bins.data(), borders.data(), &roles_[begin], &room_->leaves[begin]});
}

/// The cut that sets the gaps apart has no direction.
std::array<int, tree_depth> TreeAnt::directions_in(const Tree& tree) const {
  std::array<int, tree_depth> directions{};
  for (std::size_t level = 0; level < tree_depth; ++level) {
    const auto [feature, border] = tree.cuts.at(level);
    const bool parts_numbers =
        task_.binned.features.curves[feature].knots[border] != border_of_gaps;
    if (parts_numbers) directions.at(level) = task_.directions[feature];
  }
  return directions;
}

void TreeAnt::fit_leaves(Tree& tree) {
  constexpr std::size_t floats = 2 * leaves_of_all_roles;
  const std::size_t blocks = ceil_div(rows_, rows_a_tree_task);
  std::vector<float> partial(task_.width * blocks * floats);
  for_each_block([&](std::size_t block, std::size_t begin, std::size_t end) {
    place_rows(tree, begin, end);
    for (std::size_t unit = 0; unit < task_.width; ++unit) {
      kernels().sum_leaves(&room_->leaves[begin], &room_->gradients[unit * rows_ + begin],
                           &room_->curvatures[unit * rows_ + begin], end - begin,
                           &partial[(unit * blocks + block) * floats]);
    }
  });

  const double rate = task_.plan.rate_of(trees_.size());
  const auto step_of = [&](const Derivatives& sum) {
    const double step = -sum.gradient / (sum.curvature + leaf_ridge);
    return rate * std::clamp(step, -largest_newton_step, largest_newton_step);
  };
  for (std::size_t unit = 0; unit < task_.width; ++unit) {
    std::array<Derivatives, left_out> sums{};
    for (std::size_t block = 0; block < blocks; ++block) {
      const float* own = &partial[(unit * blocks + block) * floats];
      for (std::size_t leaf = 0; leaf < sums.size(); ++leaf)
        sums[leaf] = sums[leaf] + Derivatives{own[2 * leaf], own[2 * leaf + 1]};
    }
    LeafValues steps{};
    LeafValues firmness{};
    for (std::size_t leaf = 0; leaf < tree_leaves; ++leaf) {
      steps[leaf] = step_of(sums[leaf]);
      firmness[leaf] = sums[leaf].curvature + leaf_ridge;
    }
    steps = ordered_leaves(steps, firmness, directions_in(tree));
    for (std::size_t leaf = 0; leaf < tree_leaves; ++leaf) {
      const double step = steps[leaf];
      const auto [gradient, curvature] = sums[held_out + leaf];
      tree.leaves.push_back(static_cast<float>(step));
      tree.held_out_gain -= step * (gradient + curvature * step / 2);
      // Without a cut, the leaves that differ only in it would share a step.
      for (std::size_t level = 0; gradient != 0 && level < tree_depth; ++level) {
        const double shared = step_of(sums[leaf] + sums[leaf ^ (std::size_t{1} << level)]);
        tree.cut_gains[level] += gradient * (shared - step);
      }
    }
  }
}

void TreeAnt::add_to_scores(const Tree& tree, float sign) {
  for_each_block([&](std::size_t /*block*/, std::size_t begin, std::size_t end) {
    for (std::size_t unit = 0; unit < task_.width; ++unit) {
      std::array<float, tree_leaves> values{};
      for (std::size_t leaf = 0; leaf < values.size(); ++leaf)
        values[leaf] = sign * tree.leaves[unit * tree_leaves + leaf];
      kernels().add_leaves(&room_->leaves[begin], values.data(), end - begin,
                           &scores_[unit * rows_ + begin]);
    }
  });
}

void TreeAnt::add_tree(DrawFeature draw, TreeRoom& room) {
  room_ = &room;
  compute_gradients();
  draw_sample();
  Tree tree;
  for (std::size_t level = 0; level < tree_depth; ++level)
    tree.cuts.at(level) = choose_cut(std::span(tree.cuts).first(level), draw);
  fit_leaves(tree);
  add_to_scores(tree, 1);
  trees_.push_back(std::move(tree));
}

void TreeAnt::keep_trees(std::size_t count, TreeRoom& room) {
  room_ = &room;
  for (; trees_.size() > count; trees_.pop_back()) {
    place_rows(trees_.back(), 0, rows_);
    add_to_scores(trees_.back(), -1);
  }
}

}  // namespace lasius::detail
