#include <array>
#include <numbers>
#include <numeric>
#include <set>

#include "graph/ant_state.hpp"
#include "graph/graph_trails.hpp"
#include "graph/ruin.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

double count_zeros(Ant& ant) {
  double zeros = 0;
  for (int bit = 0; bit < 100; ++bit) zeros += ant.choose(bit, std::array{0, 1}) == 0 ? 1 : 0;
  return zeros;
}

const Graph hundred_bits{.states = 100, .choices = 2};

/// A round trip through 30 points on a circle, whose numbers are scrambled.
Built<std::vector<int>> circle_tour(Ant& ant) {
  const auto gap = [](int a, int b) {
    return std::abs(std::sin((a - b) * 7 * std::numbers::pi / 30));
  };
  std::vector<int> open(30);
  std::iota(open.begin(), open.end(), 0);
  std::vector<int> tour{ant.choose_start(open)};
  for (std::erase(open, tour.back()); !open.empty(); std::erase(open, tour.back()))
    tour.push_back(ant.choose(tour.back(), open));
  return {std::inner_product(tour.begin() + 1, tour.end(), tour.begin(),
                             gap(tour.front(), tour.back()), std::plus{}, gap),
          tour};
}

const Graph circle{.states = 30, .choices = 30, .symmetric = true};

TEST_CASE("a hundred independent bits are all set, with guides and by MAX-MIN") {
  for (const GraphMethod& method :
       {GraphMethod{}, GraphMethod{.guides = 0}, GraphMethod::max_min()})
    CHECK(minimize(count_zeros, hundred_bits, {.method = method, .run = {.stop_at = 0}}).value ==
          0);
  CHECK(minimize(
            [](Ant& ant) {
              return ant.choose(0, std::array{0, 1});
            },
            {.choices = 2})
            .value == 0);
}

TEST_CASE("one of the first ants takes the best-looking choices") {
  Graph graph = hundred_bits;
  graph.heuristic = {1, 1.1};
  CHECK(minimize(count_zeros, graph, {.run = {.max_generations = 0}}).value == 0);
}

TEST_CASE("the turns of a move try each step once in a sweep, and soon each choice there") {
  constexpr std::array allowed{0, 1, 2, 3, 4};
  constexpr int steps = 12;
  const Graph graph{.states = steps, .choices = allowed.size()};
  const GraphMethod method;
  const detail::GraphTrails trails(graph, method);
  detail::Walked guide;
  for (int state = 0; state < steps; ++state) guide.decisions.push_back({state, 0});
  std::set<std::pair<int, int>> tried;
  const Walk walk = [&](Ant& ant) {
    for (int state = 0; state < steps; ++state) {
      if (const int choice = ant.choose(state, allowed); choice != 0) tried.emplace(state, choice);
      CHECK(std::ssize(ant.path()) == state + 1);
    }
    return 0.0;
  };
  detail::AntState ant(&trails);
  for (unsigned turn = 0; turn < 5 * steps; ++turn) {
    if (turn == steps) CHECK(tried.size() == steps);
    ant.walk_behind(walk, guide, {detail::Move::change, turn}, detail::Random(turn));
  }
  CHECK(tried.size() == 4 * steps);
}

TEST_CASE("guided ants untangle a tour, and hand it back") {
  const auto result = minimize(circle_tour, circle, {.run = {.max_evaluations = 12'000}});
  CHECK(result.value == Approx(30 * std::sin(std::numbers::pi / 30)));
  CHECK(std::ranges::equal(result.solution.value(), result.best, {}, {}, &Step::choice));
  CHECK(replay(circle_tour, result.best).solution == result.solution);
}

TEST_CASE("guides give one result on any threads, and through a dispatch") {
  GraphOptions options{.method = {.guides = 5}, .run = {.threads = 1, .max_evaluations = 1'500}};
  const auto alone = minimize(circle_tour, circle, options);
  options.run.threads = 4;
  options.run.concurrent_calls = true;
  CHECK(minimize(circle_tour, circle, options).best == alone.best);

  const auto worker = walk_worker([](Ant& ant) { return circle_tour(ant).cost; }, circle);
  options.dispatch = [&](const NextJob& next, const OnAnswer& done) {
    for (std::size_t number = 0; const auto job = next(); ++number) done(number, worker(*job));
  };
  const auto elsewhere = minimize(circle_tour, circle, options);
  CHECK(elsewhere.solution == alone.solution);
  CHECK(elsewhere.evaluations == 1'500);
}

TEST_CASE("a stopped search resumes to the result of an unbroken one") {
  const Folder folder;
  for (const Graph& graph :
       {circle, Graph{.states = 600, .choices = 600, .trails = Trails::both}}) {
    GraphOptions options{.method = {.guides = 2}, .run = {.max_evaluations = 1'500}};
    const auto unbroken = minimize(circle_tour, graph, options);
    options.checkpoint = folder / std::to_string(graph.states);
    options.run.on_generation = [](const Progress& now) {
      return now.generation == 9 ? Next::stop : Next::proceed;
    };
    CHECK(minimize(circle_tour, graph, options).value > unbroken.value);
    check_throws<OptionError>("resume from it", [&] { minimize(circle_tour, graph, options); });
    options.resume = true;
    CHECK(minimize(circle_tour, graph, options).solution == unbroken.solution);

    check_throws("and this walk gives", [&] {
      minimize([](Ant& ant) { return 2 * circle_tour(ant).cost; }, graph, options);
    });
    check_throws("in its states", [&] { minimize(count_zeros, hundred_bits, options); });

    std::string saved = folder.read(std::to_string(graph.states));
    saved.insert(saved.find_first_of(",}", saved.find(R"("turns":)")), "e40");
    options.checkpoint = folder.write("damaged", saved);
    check_throws("stands for an integer", [&] { minimize(circle_tour, graph, options); });
  }
}

TEST_CASE("a large graph keeps only the trails that were laid, and they equal a whole table's") {
  detail::Pheromone whole({.states = 4, .width = 4, .symmetric = true});
  detail::SparseTrails sparse(4, true);
  for (detail::TrailTable* table : std::array<detail::TrailTable*, 2>{&whole, &sparse}) {
    table->update_path({{0, 1}, {1, 0}, {2, 3}}, 1, 2);
    table->evaporate(0.5F, 0.1F, 10);
    table->update_path({{Step::no_state, 0}, {0, 2}}, 0.5F, 1);
  }
  for (int cell = 0; cell < 16; ++cell)
    CHECK(sparse.trail({cell / 4, cell % 4}) == whole.trail({cell / 4, cell % 4}));
  sparse.evaporate(0, 0.1F, 10);
  CHECK(sparse.listed(0).empty());

  const auto far_apart = [](Ant& ant) { return ant.choose(199'999, std::array{199'999, 5}); };
  CHECK(
      minimize(far_apart, {.states = 200'000, .choices = 200'000}, {.run = {.max_generations = 3}})
          .value == 5);
}

TEST_CASE("the summation rule reads several trails, and records one step") {
  const Graph graph{.states = 2, .choices = 2, .heuristic = {0, 1, 0, 0}};
  const auto walk = [](Ant& ant) { return ant.choose_by_sum(std::array{0, 1}, std::array{0, 1}); };
  CHECK(minimize(walk, graph, {.run = {.max_generations = 0}}).best == Path{{1, 1}});
}

TEST_CASE("a ruin forgets a few related steps, and never a depot") {
  Graph line{.states = 101, .choices = 101};
  for (int cell = 0; cell < 101 * 101; ++cell)
    line.heuristic.push_back(1.0 / (1 + std::abs(cell / 101 - cell % 101)));
  Path routes;
  for (int stop = 1; stop <= 100; ++stop) {
    routes.push_back({0, stop});
    if (stop % 5 == 0) routes.push_back({stop, 0});
  }
  const GraphMethod method;
  const detail::GraphTrails trails(line, method);
  detail::Random random(1);
  detail::Ruin ruin;
  std::size_t forgotten_in_all = 0;
  for (int round = 0; round < 100; ++round) {
    Path kept;
    ruin.apply(routes, trails, random, kept);
    CHECK(std::ranges::count(kept, 0, &Step::choice) == 20);
    Path forgotten = routes;
    std::erase_if(forgotten, [&](const Step& step) { return std::ranges::count(kept, step) > 0; });
    if (!forgotten.empty()) CHECK(forgotten.back().choice - forgotten.front().choice < 20);
    forgotten_in_all += forgotten.size();
  }
  CHECK(forgotten_in_all > 300);
  check_throws<OptionError>("to replace", [] {
    minimize([](Ant& ant) { return ant.inherit().size(); }, {.choices = 1});
  });
}

}  // namespace
}  // namespace lasius::test
