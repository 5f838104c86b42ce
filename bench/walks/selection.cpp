// Generalised assignment, colouring, knapsacks and set cover.
#include <algorithm>
#include <fstream>
#include <memory>
#include <numeric>

#include "walks/problem.hpp"

namespace lasius::bench {
namespace {

using Table = std::vector<Numbers>;

Table read_rows(std::istream& file, std::size_t rows, std::size_t columns) {
  Table table(rows, Numbers(columns));
  for (Numbers& row : table) {
    for (int& cell : row) file >> cell;
  }
  return table;
}

/// Gives one item another label, or swaps those of two.
auto relabel(std::size_t labels, double share_of_swaps) {
  return [=](Numbers& of_item, detail::Random& random) {
    int& one = of_item[random.below(of_item.size())];
    if (random.uniform() < share_of_swaps)
      return std::swap(one, of_item[random.below(of_item.size())]);
    one = static_cast<int>((one + 1 + random.below(labels - 1)) % labels);
  };
}

/// Each unit past an agent's capacity has a price.
WalkProblem assignment(std::string name, double best_known, const Table& costs, const Table& needs,
                       const Numbers& capacities) {
  constexpr int price = 10;
  const auto cost = [=](const Numbers& agents) {
    Numbers room = capacities;
    int sum = 0;
    for (std::size_t job = 0; job < agents.size(); ++job) {
      sum += costs[job][agents[job]];
      room[agents[job]] -= needs[job][agents[job]];
    }
    for (const int left : room) sum += price * std::max(-left, 0);
    return sum;
  };
  Numbers everyone(capacities.size());
  std::iota(everyone.begin(), everyone.end(), 0);
  const auto walk = [=](Ant& ant) {
    Numbers agents(costs.size());
    for (int job = 0; job < std::ssize(agents); ++job) agents[job] = ant.choose(job, everyone);
    return cost(agents);
  };
  return {std::move(name),
          best_known,
          {.states = costs.size(), .choices = capacities.size()},
          walk,
          Numbers(costs.size()),
          relabel(capacities.size(), 0.5),
          cost};
}

WalkProblem known_assignment(const std::filesystem::path& data) {
  std::ifstream file(data / "orlib/gap-c-5x100.txt");
  const Table costs = read_rows(file, 100, 5);
  const Table needs = read_rows(file, 100, 5);
  return assignment("assignment 5 x 100", 1'880, costs, needs, read_rows(file, 1, 5).front());
}

/// Of Chu and Beasley's type C.
WalkProblem made_assignment(int agents, int jobs) {
  detail::Random random(1);
  Table costs(jobs, Numbers(agents));
  Table needs = costs;
  Numbers capacities(agents);
  for (int cell = 0; cell < jobs * agents; ++cell) {
    costs[cell / agents][cell % agents] = static_cast<int>(10 + random.below(41));
    capacities[cell % agents] += needs[cell / agents][cell % agents] =
        static_cast<int>(5 + random.below(21));
  }
  for (int& capacity : capacities) capacity = capacity * 4 / (5 * agents);
  return assignment("assignment 10 x 150", NAN, costs, needs, capacities);
}

/// The edges within a colour, in a random graph that has too few colours.
WalkProblem colouring(int nodes, double density, std::size_t colours) {
  detail::Random random(nodes);
  std::vector<std::pair<int, int>> edges;
  for (int node = 0; node < nodes; ++node) {
    for (int other = 0; other < node; ++other) {
      if (random.uniform() < density) edges.emplace_back(node, other);
    }
  }
  const auto cost = [=](const Numbers& of_node) {
    return static_cast<double>(std::ranges::count_if(
        edges, [&](const auto& edge) { return of_node[edge.first] == of_node[edge.second]; }));
  };
  Numbers palette(colours);
  std::iota(palette.begin(), palette.end(), 0);
  const auto walk = [=](Ant& ant) {
    Numbers of_node(nodes);
    for (int node = 0; node < nodes; ++node) of_node[node] = ant.choose(node, palette);
    return cost(of_node);
  };
  return {"colouring of " + std::to_string(nodes),
          NAN,
          {.states = static_cast<std::size_t>(nodes), .choices = colours},
          walk,
          Numbers(nodes),
          relabel(colours, 0),
          cost};
}

/// The annealer flips one or two items, and refuses what does not fit.
WalkProblem knapsack(const std::filesystem::path& data, const std::string& name,
                     double best_known) {
  std::ifstream file(data / "orlib" / (name + ".txt"));
  const Numbers head = read_rows(file, 1, 4).front();
  const int items = head[1];
  const Numbers profits = read_rows(file, 1, items).front();
  const Table needs = read_rows(file, head[2], items);
  const Numbers capacities = read_rows(file, 1, head[2]).front();
  const auto cost = [=](const Numbers& taken) {
    for (std::size_t r = 0; r < needs.size(); ++r) {
      if (std::inner_product(taken.begin(), taken.end(), needs[r].begin(), 0) > capacities[r])
        return HUGE_VAL;
    }
    return -std::inner_product(taken.begin(), taken.end(), profits.begin(), 0.0);
  };
  const auto move = [=](Numbers& taken, detail::Random& random) {
    const std::size_t one = random.below(taken.size());
    std::size_t other = one;
    for (int tries = random.uniform() < 0.8 ? items : 0; tries > 0 && taken[other] == taken[one];
         --tries)
      other = random.below(taken.size());
    taken[one] ^= 1;
    if (other != one) taken[other] ^= 1;
  };
  const auto walk = [=](Ant& ant) {
    Numbers open(items);
    std::iota(open.begin(), open.end(), 0);
    Numbers room = capacities;
    Numbers fits(items, 1);
    double profit = 0;
    while (!open.empty()) {
      const int item = ant.choose(0, open);
      profit += profits[item];
      fits[item] = 0;
      for (std::size_t r = 0; r < room.size(); ++r) {
        const int left = room[r] -= needs[r][item];
        std::ranges::transform(needs[r], fits, fits.begin(),
                               [=](int need, int fit) { return need <= left ? fit : 0; });
      }
      std::erase_if(open, [&](int other) { return fits[other] == 0; });
    }
    return -profit;
  };
  return {"knapsack " + name,
          -best_known,
          {.choices = profits.size()},
          walk,
          Numbers(items),
          move,
          cost};
}

struct Cover {
  Numbers costs;
  Table columns_of;
  Table rows_of;

  /// Lets `pick` take a column for each bare row, and then drops the needless ones, the dearest
  /// first.
  template <class Pick>
  void complete(Numbers& taken, const Pick& pick) const {
    Numbers layers(columns_of.size());
    const auto lay = [&](int column, int change) {
      for (const int row : rows_of[column]) layers[row] += change;
    };
    for (const int column : taken) lay(column, 1);
    for (std::size_t row = 0; row < layers.size(); ++row) {
      if (layers[row] == 0) lay(taken.emplace_back(pick(columns_of[row])), 1);
    }
    std::ranges::sort(taken, std::greater{});  // the files list columns by rising cost
    std::erase_if(taken, [&](int column) {
      const bool is_needless =
          std::ranges::all_of(rows_of[column], [&](int row) { return layers[row] > 1; });
      if (is_needless) lay(column, -1);
      return is_needless;
    });
  }

  [[nodiscard]] double cost_of(const Numbers& taken) const {
    return std::accumulate(taken.begin(), taken.end(), 0.0,
                           [&](double sum, int column) { return sum + costs[column]; });
  }
};

/// Both draw columns by the square of their rows over their cost. The annealer drops one to three.
WalkProblem set_cover(const std::filesystem::path& data, const std::string& name,
                      double best_known) {
  std::ifstream file(data / "orlib" / (name + ".txt"));
  const Numbers head = read_rows(file, 1, 2).front();
  const auto cover =
      std::make_shared<Cover>(Cover{read_rows(file, 1, head[1]).front(), {}, Table(head[1])});
  for (int row = 0, count = 0; row < head[0] && file >> count; ++row) {
    for (int& column : cover->columns_of.emplace_back(read_rows(file, 1, count).front()))
      cover->rows_of[--column].push_back(row);
  }
  std::vector<double> looks;
  looks.reserve(head[1]);
  for (int column = 0; column < head[1]; ++column)
    looks.push_back(static_cast<double>(cover->rows_of[column].size()) / cover->costs[column]);
  const auto walk = [=](Ant& ant) {
    Numbers taken;
    cover->complete(taken, [&](const Numbers& columns) { return ant.choose(0, columns); });
    Path path;
    for (const int column : taken) path.push_back({0, column});
    ant.replace(std::move(path));
    return cover->cost_of(taken);
  };
  const auto move = [=](Numbers& taken, detail::Random& random) {
    for (std::size_t count = 1 + random.below(3); count > 0 && !taken.empty(); --count)
      taken.erase(taken.begin() + static_cast<long>(random.below(taken.size())));
    cover->complete(taken, [&](const Numbers& columns) {
      double total = 0;
      for (const int column : columns) total += looks[column] * looks[column];
      double left = total * random.uniform();
      return *std::find_if(columns.begin(), columns.end() - 1,
                           [&](int column) { return (left -= looks[column] * looks[column]) < 0; });
    });
  };
  Numbers first;
  cover->complete(first, [](const Numbers& columns) { return columns.front(); });
  return {"set cover " + name,
          best_known,
          {.choices = looks.size(), .heuristic = looks},
          walk,
          first,
          move,
          [=](const Numbers& taken) { return cover->cost_of(taken); }};
}

}  // namespace

std::vector<WalkProblem> selection_problems(const std::filesystem::path& data) {
  return {known_assignment(data),
          made_assignment(10, 150),
          colouring(100, 0.3, 6),
          colouring(200, 0.1, 4),
          knapsack(data, "mknapcb1", 24'381),
          knapsack(data, "mknapcb5", 59'187),
          set_cover(data, "scp41", 429),
          set_cover(data, "scpa1", 253)};
}

}  // namespace lasius::bench
