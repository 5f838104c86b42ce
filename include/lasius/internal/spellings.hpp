#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "lasius/mlp.hpp"

// The names of the options' values, in the command, in Python and in files. Not installed.
namespace lasius {

template <class Enum>
struct Spelling {
  std::string_view name;
  Enum value;
};

template <class Enum>
inline constexpr std::array<Spelling<Enum>, 0> spellings{};

template <>
inline constexpr auto spellings<Activation> =
    std::to_array<Spelling<Activation>>({{"tanh", Activation::tanh},
                                         {"logistic", Activation::logistic},
                                         {"relu", Activation::relu},
                                         {"hard-swish", Activation::hard_swish}});

template <>
inline constexpr auto spellings<ColumnUse> =
    std::to_array<Spelling<ColumnUse>>({{"unused", ColumnUse::unused},
                                        {"line", ColumnUse::line},
                                        {"curve", ColumnUse::curve},
                                        {"labels", ColumnUse::labels}});

template <>
inline constexpr auto spellings<ColumnType> =
    std::to_array<Spelling<ColumnType>>({{"numeric", ColumnType::numeric},
                                         {"categorical", ColumnType::categorical},
                                         {"ignored", ColumnType::ignored},
                                         {"time", ColumnType::time},
                                         {"text", ColumnType::text}});

template <>
inline constexpr auto spellings<DateOrder> = std::to_array<Spelling<DateOrder>>(
    {{"ymd", DateOrder::ymd}, {"dmy", DateOrder::dmy}, {"mdy", DateOrder::mdy}});

template <>
inline constexpr auto spellings<Designer> =
    std::to_array<Spelling<Designer>>({{"ants", Designer::ants}, {"random", Designer::random}});

template <>
inline constexpr auto spellings<Effort> = std::to_array<Spelling<Effort>>(
    {{"quick", Effort::quick}, {"usual", Effort::usual}, {"thorough", Effort::thorough}});

template <>
inline constexpr auto spellings<LearnerKind> = std::to_array<Spelling<LearnerKind>>(
    {{"networks", LearnerKind::networks}, {"trees", LearnerKind::trees}});

template <>
inline constexpr auto spellings<Loss> =
    std::to_array<Spelling<Loss>>({{"cross-entropy", Loss::cross_entropy},
                                   {"squared", Loss::squared},
                                   {"log-squared", Loss::log_squared},
                                   {"poisson", Loss::poisson},
                                   {"absolute", Loss::absolute},
                                   {"gamma", Loss::gamma},
                                   {"tweedie", Loss::tweedie}});

template <>
inline constexpr auto spellings<Metric> =
    std::to_array<Spelling<Metric>>({{"loss", Metric::loss},
                                     {"accuracy", Metric::accuracy},
                                     {"balanced-accuracy", Metric::balanced_accuracy},
                                     {"f1", Metric::f1},
                                     {"roc-auc", Metric::roc_auc}});

template <>
inline constexpr auto spellings<Recipe> =
    std::to_array<Spelling<Recipe>>({{"tuned", Recipe::tuned}, {"paper", Recipe::paper}});

template <>
inline constexpr auto spellings<Scaling> = std::to_array<Spelling<Scaling>>(
    {{"standard", Scaling::standard}, {"unit-interval", Scaling::unit_interval}});

template <>
inline constexpr auto spellings<Task> = std::to_array<Spelling<Task>>(
    {{"classification", Task::classification}, {"regression", Task::regression}});

template <class Enum>
concept Spelt = !spellings<Enum>.empty();

/// Empty for a number that is none of the enumerators.
template <Spelt Enum>
constexpr std::string_view name_of(Enum value) {
  const auto* found = std::ranges::find(spellings<Enum>, value, &Spelling<Enum>::value);
  return found == spellings<Enum>.end() ? "" : found->name;
}

template <Spelt Enum>
constexpr std::optional<Enum> named(std::string_view name) {
  const auto* found = std::ranges::find(spellings<Enum>, name, &Spelling<Enum>::name);
  return found == spellings<Enum>.end() ? std::nullopt : std::optional(found->value);
}

}  // namespace lasius
