// Which edges do good tours agree on? shared_edges FILE, for a file that `lasius solve` reads.
#include <algorithm>
#include <iostream>
#include <lasius/lasius.hpp>
#include <map>

int main(int argc, char** argv) {
  if (argc < 2) return 2;
  const lasius::Instance instance = lasius::read_instance(argv[1]);
  if (!std::holds_alternative<lasius::Tsp>(instance)) return 2;
  const lasius::Tsp& problem = *std::get_if<lasius::Tsp>(&instance);
  const auto name = [&](int city) {
    return problem.names.empty() ? std::to_string(city + 1) : problem.names[city];
  };

  // A basket for each run's best tour, with an item for each of its edges.
  lasius::Baskets tours;
  std::map<std::pair<int, int>, int> items;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const auto tour = lasius::minimize(problem, {.method = lasius::GraphMethod{},
                                                 .local_search = lasius::TourSearch::two_opt,
                                                 .run = {.seed = seed, .max_evaluations = 3}})
                          .best;
    auto& basket = tours.contents.emplace_back();
    for (std::size_t i = 0; i < tour.size(); ++i) {
      const auto [a, b] = std::minmax(tour[i], tour[(i + 1) % tour.size()]);
      const auto [item, is_new] = items.emplace(std::pair(a, b), items.size());
      if (is_new) tours.names.push_back(name(a) + " - " + name(b));
      basket.push_back(item->second);
    }
  }

  const auto mined =
      lasius::mine(tours, {.min_support = 0.3, .min_confidence = 1, .max_length = 2});
  for (const lasius::Itemset& set : mined.itemsets) {
    if (set.items.size() == 1 && set.count == 10)
      std::cout << "always " << tours.names[set.items[0]] << '\n';
  }
  for (const lasius::Rule& rule : mined.rules) {
    if (rule.lift >= 1.5)
      std::cout << tours.names[rule.given[0]] << " brings " << tours.names[rule.then[0]] << '\n';
  }
}
