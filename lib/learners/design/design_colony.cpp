#include "learners/design/design_colony.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "learners/design/design_heuristics.hpp"

namespace lasius::detail {
namespace {

constexpr std::size_t designs_a_generation = 6;
/// The first index of the stream keys, which no search's number reaches.
constexpr std::uint64_t design_streams = ~std::uint64_t{1};

/// A search has only a few generations, so the trails must change fast.
GraphMethod design_method() {
  constexpr std::size_t depositing_ranks = 3;
  GraphMethod method = GraphMethod::rank_based(depositing_ranks);
  method.heuristic_power = 1;
  method.evaporation = 0.55;
  method.floor = 0.08;
  return method;
}

Colony archive_from(std::vector<std::vector<double>> points, std::uint64_t seed) {
  const AcoR method{.archive_size = designs_a_generation,
                    .ants = designs_a_generation,
                    .locality = 0.35,
                    .spread = 0.95};
  const RunOptions run{
      .seed = seed, .threads = 1, .max_generations = std::numeric_limits<std::uint32_t>::max()};
  return Colony(Bounds::cube(ContinuousChoices::dimensions, 0, 1),
                {.method = method, .run = run, .start = std::move(points)});
}

}  // namespace

DesignColony::DesignColony(const WalkRules& rules, Designer designer, std::uint64_t seed)
    : rules_(rules),
      designer_(designer),
      seed_(stream_key(seed, design_streams)),
      graph_(design_graph(rules.space)),
      method_(design_method()),
      trails_(graph_, method_),
      update_(method_, trails_.tables(), graph_.choices),
      archive_(archive_from(random_points(), seed_)) {}

/// Points in the unit cube for the continuous choices. The search's first point is the centre.
std::vector<std::vector<double>> DesignColony::random_points() const {
  Random random(stream_key(seed_, generation_));
  std::vector points(designs_a_generation, std::vector(ContinuousChoices::dimensions, 0.5));
  for (std::vector<double>& point : std::span(points).subspan(generation_ == 0 ? 1 : 0)) {
    for (double& share : point) share = random.uniform();
  }
  return points;
}

std::vector<Design> DesignColony::propose() {
  std::vector<std::vector<double>> points;
  if (designer_ == Designer::ants) {
    for (const std::span<const double> point : archive_.ask()) {
      points.emplace_back(point.begin(), point.end());
    }
  }
  if (points.empty()) points = random_points();

  std::vector<Design> designs;
  ants_.clear();
  for (const std::vector<double>& point : points) {
    const bool is_very_first = generation_ == 0 && designs.empty();
    const auto walk = [&](Ant& ant) {
      designs.push_back(walk_design(rules_, ant, point, is_very_first));
      return 0.0;  // the cost comes later, when the whole generation has been raced
    };
    AntState state(&trails_);
    state.walk_freely(walk, Random(stream_key(seed_, generation_, designs.size())));
    ants_.push_back({.path = std::move(state.walked.path)});
  }
  ++generation_;
  return designs;
}

void DesignColony::learn(std::span<const double> costs) {
  if (designer_ == Designer::random) return;
  if (!archive_.done()) archive_.tell(costs);
  std::vector<const AntSolution*> ranked;
  for (std::size_t a = 0; a < ants_.size(); ++a) {
    ants_[a].cost = costs[a];
    ranked.push_back(&ants_[a]);
  }
  std::ranges::stable_sort(ranked, {}, &AntSolution::cost);
  update_.apply_global(ranked);
}

}  // namespace lasius::detail
