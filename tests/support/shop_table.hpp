#pragma once

#include <fmt/format.h>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "core/random.hpp"
#include "lasius/dataset.hpp"

namespace lasius::test {

inline constexpr double shop_noise = 0.1;

/// Made-up sales, which depend on a step in `price`, on one of 3 regions and 100 shops, on whether
/// `stock` is missing, and on the weekday of `day`. `noise` is of no use. The noise of the sales is
/// uniform, with the deviation `shop_noise`.
inline std::vector<Column> shop_columns(std::size_t rows, std::uint64_t seed) {
  constexpr std::size_t shops = 100;
  constexpr double seconds_a_day = 86'400;
  Column price{.name = "price"};
  Column stock{.name = "stock"};
  Column noise{.name = "noise"};
  Column day{.name = "day", .type = ColumnType::time};
  Column region{.name = "region", .type = ColumnType::categorical, .labels = {"e", "n", "w"}};
  Column shop{.name = "shop", .type = ColumnType::categorical};
  Column sales{.name = "sales"};
  for (std::size_t s = 0; s < shops; ++s) shop.labels.push_back(fmt::format("s{}", s));
  detail::Random random(seed);
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t days = 18'000 + random.below(1'000);
    const bool lacks_stock = random.uniform() < 0.2;
    price.values.push_back(std::exp(8 * random.uniform()));
    stock.values.push_back(lacks_stock ? NAN : random.uniform());
    noise.values.push_back(random.uniform());
    day.values.push_back(static_cast<double>(days) * seconds_a_day);
    region.values.push_back(static_cast<double>(random.below(3)));
    shop.values.push_back(static_cast<double>(random.below(shops)));
    const double by_price = price.values.back() > 20 ? region.values.back() - 1 : 0;
    const double by_calendar = days % 7 == 2 ? 1 : 0;
    const double by_chance = shop_noise * std::sqrt(3.0) * (2 * random.uniform() - 1);
    sales.values.push_back(by_price + std::sin(shop.values.back()) + (lacks_stock ? 1 : 0) +
                           by_calendar + by_chance);
  }
  return {price, stock, noise, day, region, shop, sales};
}

inline Dataset shop_sales(std::size_t rows, std::uint64_t seed = 1) {
  return Dataset(shop_columns(rows, seed), {.target = "sales"});
}

/// Whether the sales were `high`, as about a fifth are, with noise enough to leave it in doubt.
inline Dataset shop_classes(std::size_t rows, std::uint64_t seed = 1) {
  std::vector<Column> columns = shop_columns(rows, seed);
  Column& sales = columns.back();
  detail::Random random(~seed);
  for (double& value : sales.values) value = value + 3 * random.uniform() > 3 ? 0 : 1;
  sales.type = ColumnType::categorical;
  sales.labels = {"high", "low"};
  return Dataset(columns, {.target = "sales"});
}

}  // namespace lasius::test
