#include "learners/design/design_walk.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "learners/design/design_heuristics.hpp"

namespace lasius::detail {
namespace {

/// The states of the graph. After them comes one for each usable column, and one for each cross.
enum WalkState : std::size_t {
  first_width_state,
  depth_state,
  upper_width_state,
  activation_state,
  idle_columns_state,
  first_column_state,
};

constexpr std::array<std::size_t, 12> layer_widths{1, 2, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96};
constexpr std::array<std::optional<Activation>, 3> walk_activations{std::nullopt, Activation::relu,
                                                                    Activation::tanh};
constexpr std::size_t deepest_design = 4;
constexpr std::size_t fewest_design_knots = 3;
constexpr std::size_t days_a_week = 7;

/// The choices at one state, each with its heuristic.
struct ChoiceSet {
  void offer(std::size_t choice, double eta) {
    choices.push_back(static_cast<int>(choice));
    etas.push_back(eta);
  }

  std::vector<int> choices{};
  std::vector<double> etas{};
};

/// The weights of the column that needs the fewest, with the default's knots.
std::size_t cheapest_column(const DesignSpace& space, std::size_t width) {
  std::size_t fewest = std::numeric_limits<std::size_t>::max() / 2;
  for (const std::size_t input : space.inputs) {
    for (const ColumnUse use : possible_uses(space.columns[input])) {
      fewest =
          std::min(fewest, part_for(space.columns[input], use, space.usual.knots).weights(width));
    }
  }
  return fewest;
}

class DesignWalk {
 public:
  DesignWalk(const WalkRules& rules, Ant& ant, bool cautious)
      : space_(rules.space), budget_(rules.most_weights), ant_(ant), cautious_(cautious) {}

  Design run(std::span<const double> point) && {
    const ContinuousChoices continuous = continuous_choices_at(point, budget_.has_value());
    const Adam& fixed = space_.adam;
    design_.rate = fixed.rate.value_or(continuous.rate);
    design_.weight_decay = fixed.weight_decay.value_or(continuous.weight_decay);
    design_.dropout = fixed.dropout.value_or(continuous.dropout);
    choose_layers();
    choose_activation();
    set_knots(continuous.knot_factor);
    choose_columns();
    choose_crosses();
    if (budget_ && space_.hidden.empty()) widen();
    if (!fixed.epochs) design_.effort = budget_ ? continuous.effort : affordable(continuous.effort);
    return std::move(design_);
  }

 private:
  std::size_t choose(std::size_t state, ChoiceSet offered) {
    if (cautious_) offered = {.choices = {offered.choices[highest(offered.etas)]}};
    return static_cast<std::size_t>(
        ant_.choose(static_cast<int>(state), offered.choices, offered.etas));
  }

  /// Whether these layers leave room for a column, or without a budget whether they run well.
  [[nodiscard]] bool admits(const std::vector<std::size_t>& hidden) const {
    const std::size_t width = hidden.front();
    if (budget_) {
      return layer_weights(hidden, space_.outputs) + cheapest_column(space_, width) <= *budget_;
    }
    const bool fills_vectors = width % widest_lanes == 0 && hidden.back() % widest_lanes == 0;
    const bool table_fits = width * space_.usual_table_rows <= most_table_weights;
    return fills_vectors && (table_fits || width == widest_lanes);
  }

  [[nodiscard]] static std::vector<std::size_t> layers(std::size_t first, std::size_t depth,
                                                       std::size_t upper) {
    std::vector<std::size_t> hidden(depth, upper);
    hidden.front() = first;
    return hidden;
  }

  /// Layers look worse as they crowd the essential columns out of a budget.
  [[nodiscard]] double roominess(const std::vector<std::size_t>& hidden) const {
    constexpr double power = 3;
    if (!budget_) return 1;
    const auto left = static_cast<double>(*budget_ - layer_weights(hidden, space_.outputs));
    const auto needed = static_cast<double>(space_.essential.weights(hidden.front()) + 1);
    return std::pow(std::min(left / needed, 1.0), power);
  }

  void choose_layers() {
    design_.hidden = space_.hidden;
    if (!design_.hidden.empty()) return;
    const auto offer = [&](ChoiceSet& offered, std::size_t choice,
                           const std::vector<std::size_t>& hidden, double eta) {
      if (admits(hidden)) offered.offer(choice, eta * roominess(hidden));
    };
    ChoiceSet firsts;
    for (std::size_t w = 0; w < layer_widths.size(); ++w) {
      offer(firsts, w, {layer_widths[w]}, width_heuristic(layer_widths[w], true, budget_));
    }
    const std::size_t first = layer_widths.at(choose(first_width_state, firsts));

    const std::size_t narrowest = budget_ ? 1 : widest_lanes;
    ChoiceSet depths;
    for (std::size_t depth = 1; depth <= deepest_design; ++depth) {
      offer(depths, depth, layers(first, depth, narrowest), depth_heuristic(depth, budget_));
    }
    const std::size_t depth = choose(depth_state, depths);
    design_.hidden = {first};
    if (depth == 1) return;

    ChoiceSet uppers;
    for (std::size_t w = 0; w < layer_widths.size(); ++w) {
      offer(uppers, w, layers(first, depth, layer_widths[w]),
            width_heuristic(layer_widths[w], false, budget_));
    }
    design_.hidden = layers(first, depth, layer_widths.at(choose(upper_width_state, uppers)));
  }

  void choose_activation() {
    design_.activation = space_.activation;
    if (design_.activation) return;
    ChoiceSet offered;
    for (std::size_t a = 0; a < walk_activations.size(); ++a) {
      offered.offer(a, activation_heuristic(walk_activations[a]));
    }
    design_.activation = walk_activations.at(choose(activation_state, offered));
  }

  /// The weights that the table may still take.
  [[nodiscard]] std::size_t room() const {
    if (!budget_) return std::numeric_limits<std::size_t>::max();
    return *budget_ - layer_weights(design_.hidden, space_.outputs) - table_.weights(width());
  }
  [[nodiscard]] std::size_t width() const { return design_.hidden.front(); }

  /// A time has several curves, which come all together or not at all. They get half of the room.
  [[nodiscard]] std::size_t most_time_knots() const {
    std::size_t curves = 0;
    for (const std::size_t input : space_.inputs) {
      const ColumnProfile& column = space_.columns[input];
      if (column.kind == ColumnProfile::Kind::time) curves += column.curves;
    }
    return room() / 2 / width() / (curves + 1);
  }

  /// Within a budget, the usual knots shrink until the usual uses would fit.
  void set_knots(double factor) {
    const auto is_numeric = [&](std::size_t input) {
      const ColumnProfile::Kind kind = space_.columns[input].kind;
      return kind == ColumnProfile::Kind::number || kind == ColumnProfile::Kind::time;
    };
    const Knots usual =
        usual_knots(static_cast<std::size_t>(std::ranges::count_if(space_.inputs, is_numeric)));
    std::size_t wanted = 1;
    for (const std::size_t input : space_.inputs) {
      if (is_numeric(input))
        wanted += part_for(space_.columns[input], ColumnUse::curve, usual).weights(width());
    }
    factor *= std::min(1.0, static_cast<double>(room()) / static_cast<double>(wanted));
    const auto scaled = [&](std::size_t knots) {
      return std::max(fewest_design_knots,
                      static_cast<std::size_t>(factor * static_cast<double>(knots)));
    };
    // Finer statistics would tell single labels apart, which gains nothing.
    design_.knots = {
        .numbers = scaled(usual.numbers),
        .times = std::max(std::min(scaled(usual.times), most_time_knots()), days_a_week),
        .statistics = std::min(scaled(usual.statistics), usual.statistics)};
    if (space_.essential.weights(width()) <= room()) make_room_for_essentials();
  }

  /// Coarsens the knots, or the first columns would leave no room for the last essential one.
  void make_room_for_essentials() {
    const auto shrink = [](std::size_t& knots, std::size_t fewest) {
      constexpr std::size_t knots_for_one_less = 8;
      if (knots > fewest) knots -= ceil_div(knots - fewest, knots_for_one_less);
    };
    Knots& knots = design_.knots;
    while (essential_table(space_.columns, space_.inputs, knots).weights(width()) > room()) {
      shrink(knots.numbers, coarse_knots.numbers);
      shrink(knots.times, coarse_knots.times);
      shrink(knots.statistics, coarse_knots.statistics);
    }
  }

  /// Whether to leave out all idle columns at one stroke, which single choices hardly would. Within
  /// a budget the heuristic already does that.
  bool choose_to_drop_idle() {
    if (space_.idle.empty() || budget_) return false;
    const double idle_share =
        static_cast<double>(space_.idle.size()) / static_cast<double>(space_.inputs.size());
    ChoiceSet offered;
    // Trees cannot tell weak columns from noise. So the first ant tests a majority of idle columns,
    // and the others lean to keeping them until the trails say otherwise.
    offered.offer(0, cautious_ ? 1 - idle_share : 1);
    offered.offer(1, idle_share);
    return choose(idle_columns_state, offered) == 1;
  }

  void choose_columns() {
    const bool drops_idle = choose_to_drop_idle();
    const std::vector<ColumnUse> favourites =
        budget_ ? uses_within_budget(space_.columns, space_.inputs, design_.knots, width(), room())
                : space_.usual.columns;
    design_.columns.assign(space_.columns.size(), ColumnUse::unused);
    for (std::size_t place = 0; place < space_.inputs.size(); ++place) {
      const std::size_t input = space_.inputs[place];
      const ColumnProfile& column = space_.columns[input];
      const bool is_needed = table_.rows == 0;  // a network must have one column
      if (drops_idle && !is_needed && std::ranges::binary_search(space_.idle, input)) continue;
      ChoiceSet offered;
      const auto offer = [&](ColumnUse use) {
        offered.offer(static_cast<std::size_t>(use),
                      use_heuristic(column, use, favourites[input], budget_.has_value()));
      };
      for (const ColumnUse use : possible_uses(column)) {
        if (part_for(column, use, design_.knots).weights(width()) <= room()) offer(use);
      }
      if (offered.choices.empty()) continue;
      if (!is_needed) offer(ColumnUse::unused);
      design_.columns[input] = static_cast<ColumnUse>(choose(first_column_state + place, offered));
      table_ += part_for(column, design_.columns[input], design_.knots);
    }
  }

  void choose_crosses() {
    const auto is_used = [&](std::size_t input) {
      return design_.columns[input] != ColumnUse::unused;
    };
    for (std::size_t place = 0; place < space_.crosses.size(); ++place) {
      const CrossOption& cross = space_.crosses[place];
      const TablePart part =
          statistics_part(cross.pairs, space_.columns[cross.inputs[0]].curves, design_.knots);
      if (!std::ranges::all_of(cross.inputs, is_used) || part.weights(width()) > room()) continue;
      ChoiceSet offered;
      offered.offer(0, 1);
      offered.offer(1, cross_heuristic(cross.is_usual));
      if (choose(first_column_state + space_.inputs.size() + place, offered) == 0) continue;
      design_.crosses.push_back(cross.inputs);
      table_ += part;
    }
  }

  /// A slow design gets fewer epochs, so that the time of a search stays in bounds.
  [[nodiscard]] double affordable(double effort) const {
    constexpr double most_time = 1.75;  // beside a network of the default's
    constexpr double least_effort = 0.5;
    return std::min(effort, std::max(most_time / space_.epoch_time_of(design_), least_effort));
  }

  /// Spends what is left of the budget on the first layer, up to twice its units.
  void widen() {
    std::vector<std::size_t> wider = design_.hidden;
    const std::size_t widest = 2 * width();
    while (++wider.front() <= widest) {
      if (layer_weights(wider, space_.outputs) + table_.weights(wider.front()) > *budget_) return;
      design_.hidden = wider;
    }
  }

  const DesignSpace& space_;
  std::optional<std::size_t> budget_;
  Ant& ant_;
  bool cautious_;
  Design design_;
  TablePart table_;  ///< What the choices so far have put in the look-up table.
};

}  // namespace

Graph design_graph(const DesignSpace& space) {
  return {.states = first_column_state + space.inputs.size() + space.crosses.size(),
          .choices = layer_widths.size()};
}

std::size_t fewest_weights(const DesignSpace& space) {
  const std::vector<std::size_t> hidden =
      space.hidden.empty() ? std::vector<std::size_t>{1} : space.hidden;
  return layer_weights(hidden, space.outputs) + cheapest_column(space, hidden.front());
}

Design walk_design(const WalkRules& rules, Ant& ant, std::span<const double> point, bool cautious) {
  return DesignWalk(rules, ant, cautious).run(point);
}

}  // namespace lasius::detail
