#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "continuous/codec.hpp"
#include "continuous/search/search.hpp"

namespace lasius::detail {

/// Runs a search point by point, so that no evaluation waits for another. When all points of the
/// open generation are under way, spare ants are built. A result that comes without a place in the
/// open generation takes that of an ant which is still out, so the first results to arrive complete
/// it.
class SinglePoints {
 public:
  /// The search and the codec must outlive this object.
  SinglePoints(Search<double>& search, Codec& codec) : search_(&search), codec_(&codec) {}

  /// The next point to evaluate, in the values of the space.
  std::optional<std::vector<double>> ask();
  /// `result` has its score, and gets its coordinates. Throws OptionError for an illegal point.
  void tell(const std::vector<double>& point, Solution<double> result);
  void forget_those_under_way() { search_->under_way().clear(); }

 private:
  using Coordinates = std::vector<double>;

  [[nodiscard]] Coordinates coordinates_of(const Solution<double>& solution) const;
  [[nodiscard]] std::vector<double> decoded(const Coordinates& coordinates) const;
  Coordinates next_coordinates();
  std::optional<Coordinates> take_back(const std::vector<double>& point);
  Solution<double>* place_for(const Coordinates& coordinates);

  Search<double>* search_;
  Codec* codec_;
  std::vector<Coordinates> spares_;
  std::size_t spares_generation_ = 0;  ///< The generation in which the spare ants were built.
  std::size_t spare_builds_ = 0;
};

}  // namespace lasius::detail
