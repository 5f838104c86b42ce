#include "model/residual_bands.hpp"

#include <algorithm>
#include <cmath>

#include "core/checks.hpp"
#include "data/scaling.hpp"

namespace lasius::detail {
namespace {

constexpr std::size_t fewest_band_rows = 300;
constexpr std::size_t most_bands = 8;
constexpr std::size_t most_quantiles = 199;  // in steps of half a percent
constexpr double level_round_off = 1e-9;

ResidualBand band_of(std::span<const Residual> residuals) {
  std::vector<WeightedValue> values;
  for (const Residual& entry : residuals) values.push_back({entry.residual, entry.weight});
  sort_by_value(values);
  ResidualBand band{.least_prediction = residuals.front().prediction};
  const std::size_t count = std::min(values.size(), most_quantiles);
  for (std::size_t j = 1; j <= count; ++j) {
    band.quantiles.push_back(
        quantile_of(values, static_cast<double>(j) / static_cast<double>(count + 1)));
  }
  return band;
}

/// The least share of residuals that all bands can cut off.
double least_tail(std::span<const ResidualBand> bands, std::string_view option) {
  if (bands.empty())
    fail<OptionError>(
        "{} needs residuals of held-out rows, and the model has none; train it with validation",
        option);
  std::size_t fewest = most_quantiles;
  for (const ResidualBand& band : bands) fewest = std::min(fewest, band.quantiles.size());
  return 1 / static_cast<double>(fewest + 1);
}

}  // namespace

std::vector<ResidualBand> fit_bands(std::vector<Residual> residuals) {
  std::ranges::stable_sort(residuals, {}, &Residual::prediction);
  const std::size_t wanted =
      std::clamp<std::size_t>(residuals.size() / fewest_band_rows, 1, most_bands);
  const std::size_t size = residuals.size() / wanted;
  std::vector<ResidualBand> bands;
  for (std::size_t begin = 0, end = 0; begin < residuals.size(); begin = end) {
    end = begin + size;
    // Rows with one prediction share a band, and the last band takes what is left over.
    while (end < residuals.size() && residuals[end].prediction == residuals[end - 1].prediction)
      ++end;
    if (end + size / 2 >= residuals.size()) end = residuals.size();
    bands.push_back(band_of(std::span(residuals).subspan(begin, end - begin)));
  }
  return bands;
}

bool are_enough_to_replace(std::span<const ResidualBand> bands, std::size_t residuals) {
  std::size_t quantiles = 0;
  for (const ResidualBand& band : bands) quantiles += band.quantiles.size();
  return residuals >= std::min(quantiles, fewest_band_rows);
}

void check_interval_level(std::span<const ResidualBand> bands, double level) {
  require(level > 0 && level < 1, "interval", level, "between 0 and 1");
  const double highest = 1 - 2 * least_tail(bands, "interval");
  require(level <= highest + level_round_off, "interval", level,
          fmt::format("at most {:g}, for which the model has residuals enough",
                      std::floor(highest * 1'000 + level_round_off) / 1'000));
}

void check_quantile_levels(std::span<const ResidualBand> bands, std::span<const double> levels) {
  for (const double level : levels) {
    const double tail = least_tail(bands, "quantiles");
    const double shown = std::ceil(tail * 1'000 - level_round_off) / 1'000;
    require(std::min(level, 1 - level) >= tail - level_round_off, "quantiles", level,
            fmt::format("from {:g} to {:g}, for which the model has residuals enough", shown,
                        1 - shown));
    require(std::ranges::count(levels, level) == 1, "quantiles", level, "given once");
  }
}

const ResidualBand& band_for(double prediction, std::span<const ResidualBand> bands) {
  return *(
      std::ranges::upper_bound(bands.subspan(1), prediction, {}, &ResidualBand::least_prediction) -
      1);
}

double residual_at(const ResidualBand& band, double share) {
  const auto count = static_cast<double>(band.quantiles.size());
  const double place = std::clamp(share * (count + 1) - 1, 0.0, count - 1);
  const double below = band.quantiles[static_cast<std::size_t>(place)];
  const double above = band.quantiles[static_cast<std::size_t>(std::ceil(place))];
  return std::lerp(below, above, place - std::floor(place));
}

}  // namespace lasius::detail
