#include "program/onnx/graph_inputs.hpp"

#include <array>
#include <numeric>

namespace lasius::detail {
namespace {

Tensor quotient(const Tensor& x, double divisor) { return apply("Floor", x / divisor); }

Tensor remainder_of(const Tensor& x, double divisor) { return x - quotient(x, divisor) * divisor; }

/// The leap years after the year 0, up to this one.
Tensor leap_years(const Tensor& year) {
  return quotient(year, 4) - quotient(year, 100) + quotient(year, 400);
}

/// The whole days since the month or the year began. Years are counted from the first of March in
/// the year 0, so that a leap day comes last, and repeat every 400 years.
Tensor days_into_calendar(Cycle cycle, const Tensor& days_since_1970) {
  constexpr double days_in_400_years = 146'097;
  constexpr double days_before_1970 = 719'468;
  constexpr double days_from_march_to_january = 306;
  constexpr double days_before_march = 59;
  const Tensor in_era = remainder_of(days_since_1970 + days_before_1970, days_in_400_years);
  const Tensor leap_days =
      quotient(in_era, 1'460) - quotient(in_era, 36'524) + quotient(in_era, 146'096);
  const Tensor year = quotient(in_era - leap_days, 365);
  const Tensor since_march = in_era - year * 365 - leap_years(year);
  if (cycle == Cycle::month) {
    const Tensor month = quotient(since_march * 5 + 2, 153);  // five months have 153 days
    return since_march - quotient(month * 153 + 2, 5);
  }
  const Tensor leap_day = leap_years(year) - leap_years(year - 1);
  GraphWriter& graph = *in_era.graph;
  const Tensor is_before_january =
      graph.node("Less", {since_march, graph.scalar(days_from_march_to_january)});
  return where(is_before_january, since_march + leap_day + days_before_march,
               since_march - days_from_march_to_january);
}

Tensor phase_of(Cycle cycle, const Tensor& seconds) {
  constexpr double weekday_of_day_0 = 3;  // a Thursday
  const Tensor days = clipped(seconds / seconds_in_day, -farthest_day, farthest_day);
  const Tensor whole_days = apply("Floor", days);
  if (cycle == Cycle::day) {
    return apply("Floor", (days - whole_days) * seconds_in_day + 0.5) / seconds_in_day;
  }
  const Tensor into = cycle == Cycle::week ? remainder_of(whole_days + weekday_of_day_0, 7)
                                           : days_into_calendar(cycle, whole_days);
  return into / length_of(cycle);
}

/// The place of each value among `keys`, or their number if it is not there.
Tensor place_among(const Tensor& values, Attribute keys, std::size_t count) {
  Integers places(count);
  std::iota(places.begin(), places.end(), 0);
  return values.graph->ml_node("LabelEncoder", values,
                               {std::move(keys),
                                {"values_int64s", places},
                                {"default_int64", std::int64_t{std::ssize(places)}}});
}

}  // namespace

GraphInputs::GraphInputs(GraphWriter& graph, std::span<const Column> columns)
    : graph_(graph), columns_(columns) {
  for (const Column& column : columns) {
    Tensor& cell = cells_.emplace_back(
        graph.input(column.name, column.holds_numbers() ? Element::real64 : Element::text));
    for (const double code : gap_codes_of(column)) {
      const Tensor is_code = graph.node("Equal", {cell, graph.scalar(code)});
      cell = where(is_code, graph.doubles(std::array{gap}), cell);
    }
  }
}

Tensor GraphInputs::phase(std::size_t input, Cycle cycle) {
  const auto [entry, is_new] = phases_.try_emplace({input, cycle});
  if (is_new) {
    const Tensor& time = cells_[input];
    entry->second = where(is_known(time), phase_of(cycle, time), time);
  }
  return entry->second;
}

Tensor GraphInputs::label_index(std::size_t input) {
  const std::vector<std::string>& labels = columns_[input].labels;
  const auto [entry, is_new] = indices_.try_emplace(input);
  if (is_new) entry->second = place_among(cells_[input], {"keys_strings", labels}, labels.size());
  return entry->second;
}

Tensor GraphInputs::pair_index(const Cross& cross) {
  const std::int64_t base = std::ssize(columns_[cross.second].labels) + 1;
  const Tensor first = label_index(cross.first);
  const Tensor second = label_index(cross.second);
  return place_among(first * graph_.integers({base}) + second,
                     {"keys_int64s", Integers(cross.pairs.begin(), cross.pairs.end())},
                     cross.pairs.size());
}

Tensor GraphInputs::zeros() { return apply("ConstantOfShape", apply("Shape", cells_.front())); }

}  // namespace lasius::detail
