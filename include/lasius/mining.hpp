#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "lasius/dataset.hpp"
#include "lasius/error.hpp"

// What goes together: frequent itemsets and association rules. docs/mining.md is the guide.
namespace lasius {

struct Baskets {
  std::vector<std::string> names{};  ///< The name of each item.
  /// The items in each basket, as indices into `names`, in any order. A repeat counts once.
  std::vector<std::vector<int>> contents{};
  std::vector<Notice> notices{};
};

enum class BasketFormat {
  baskets,  ///< One a line.
  table,    ///< One a row, with an item COLUMN=VALUE for each cell that is no gap.
  pairs,    ///< The long layout: each row has a transaction and one of its items.
  /// A table whose columns are the items. True, yes or a number above 0 says that a basket has one.
  /// Other columns give items as in `table`, unless they name the baskets.
  one_hot,
};

/// Unless `format` is given, the content tells. Throws Error naming the file and the line.
LASIUS_API Baskets read_baskets(const std::filesystem::path& path,
                                std::optional<BasketFormat> format = {},
                                const Dialect& dialect = {});

struct MiningOptions {
  /// An itemset is frequent if it is in this many baskets, and in this share of them, rounded up.
  std::size_t min_count = 1;
  double min_support = 0;
  std::optional<double> min_confidence{};   ///< From 0 to 1. Unset: no rules.
  std::optional<std::size_t> max_length{};  ///< The most items in an itemset or a rule.
  /// Past this many itemsets, or rules, `mine` throws Error. Each takes 100 to 200 bytes.
  std::size_t max_results = 3'000'000;
  std::optional<std::size_t> threads{};  ///< Unset: all cores. The result is the same.
};

struct Itemset {
  std::vector<int> items{};  ///< Ascending indices into `Baskets::names`.
  std::size_t count = 0;
};

struct Rule {
  std::vector<int> given{};  ///< The antecedent's items, ascending.
  std::vector<int> then{};   ///< The consequent's items, ascending.
  std::size_t count = 0;     ///< The baskets with both sides.
  double support = 0;        ///< `count` over all baskets.
  double confidence = 0;     ///< `count` over the baskets with `given`.
  double lift = 0;           ///< The confidence over the share of baskets with `then`.
};

struct Mined {
  std::vector<Itemset> itemsets{};  ///< By length, then by their items.
  std::vector<Rule> rules{};        ///< The highest confidence first, then lift, then support.
};

/// Apriori. Throws OptionError for a bad option or item, and Error if there is no basket.
LASIUS_API Mined mine(const Baskets& baskets, const MiningOptions& options);

}  // namespace lasius
