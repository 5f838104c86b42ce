#include "peers/literal_colony.hpp"

#include "core/checks.hpp"
#include "core/parallel.hpp"
#include "core/stop_rule.hpp"
#include "learners/dense/dense_member.hpp"
#include "learners/fit.hpp"

namespace lasius::bench {
namespace {

constexpr AcoRg paper;

/// The table as the library encodes it, with the weights of a short training.
test::RandomProblem encoded(const Dataset& data) {
  const std::vector<std::size_t> rows = detail::all_rows(data);
  detail::Fit fit;
  detail::Workers(1).run([&] {
    fit = detail::fit(data, rows, {.solver = {.method = paper, .run = {.max_generations = 30}}});
  });
  const auto& member = dynamic_cast<const detail::DenseMember&>(*fit.parts.members[0].member);
  const detail::TrainedNetwork& trained = member.networks[0];
  test::RandomProblem problem(trained.network, rows.size());
  const detail::InputCells cells(fit.parts.schema.inputs, data);
  std::vector<float> inputs(problem.inputs.size());
  for (const std::size_t& row : rows)
    detail::encode(member.encoding, cells, {&row, 1}, &inputs[row * problem.width()], 1);
  problem.inputs.assign(inputs.begin(), inputs.end());
  problem.targets = data.target().values;
  problem.shares.assign(rows.size(),
                        1 / static_cast<double>(rows.size() * problem.network.widths().back()));
  problem.weights.assign(trained.weights.begin(), trained.weights.end());
  if (std::abs(problem.loss(problem.weights) / fit.search.value - 1) > 1e-4) {
    detail::fail("the literal version computes another loss");
  }
  return problem;
}

}  // namespace

LiteralColony::LiteralColony(const Dataset& data, bool guided)
    : problem_(encoded(data)), guided_(guided) {
  std::vector<double> chances;
  for (std::size_t rank = 0; rank < paper.archive_size; ++rank) {
    const double distance = static_cast<double>(rank) / (paper.locality * paper.archive_size);
    chances.push_back(std::exp(-distance * distance / 2));
    std::vector<double> weights(problem_.weights.size());
    for (double& weight : weights) weight = 0.02 * uniform_(engine_) - 0.01;
    add(std::move(weights));
  }
  rank_ = {chances.begin(), chances.end()};
  std::ranges::stable_sort(archive_, std::less{}, &Solution::loss);
}

void LiteralColony::add(std::vector<double> weights) {
  std::vector<double> gradient(guided_ ? weights.size() : 0);
  const double loss = problem_.loss(weights, gradient);
  archive_.push_back({std::move(weights), std::move(gradient), loss});
}

double LiteralColony::step(const Solution& guide, std::size_t j) {
  const double x = guide.weights[j];
  double sum = 0;
  if (!guided_ || uniform_(engine_) < paper.plain_share) {
    for (std::size_t r = 0; r < paper.archive_size; ++r)
      sum += std::abs(archive_[r].weights[j] - x);
    return x + normal_(engine_) * paper.spread * sum / (paper.archive_size - 1);
  }
  if (guide.gradient[j] == 0) return x;
  const double side = guide.gradient[j] > 0 ? -1 : 1;
  double count = 0;
  for (std::size_t r = 0; r < paper.archive_size; ++r) {
    const double offset = side * (archive_[r].weights[j] - x);
    if (offset > 0) {
      sum += offset;
      ++count;
    }
  }
  return x +
         side * std::abs(normal_(engine_)) *
             std::max(paper.spread * sum / std::max(count, 1.0), paper.step_floor * std::abs(x));
}

void LiteralColony::generation() {
  for (std::size_t ant = 0; ant < paper.ants; ++ant) {
    const Solution& guide = archive_[rank_(engine_)];
    std::vector<double> weights(guide.weights.size());
    for (std::size_t j = 0; j < weights.size(); ++j) weights[j] = step(guide, j);
    add(std::move(weights));
  }
  std::ranges::stable_sort(archive_, std::less{}, &Solution::loss);
  archive_.resize(paper.archive_size);
}

double LiteralColony::seconds_a_generation(double seconds) {
  const detail::Stopwatch watch;
  double generations = 0;
  for (; watch.elapsed().count() < seconds; ++generations) generation();
  return watch.elapsed().count() / generations;
}

}  // namespace lasius::bench
