#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "continuous/search/ranking.hpp"
#include "continuous/search/record.hpp"
#include "continuous/search/solution.hpp"

namespace lasius::detail {

/// The solutions that guide the ants, best first, and the storage of those in flight. An ant is
/// built in a spare slot and joins by pointer, so a generation neither copies a point nor
/// allocates.
template <class Real>
class Archive {
 public:
  explicit Archive(std::size_t padded_dimensions) : padded_dimensions_(padded_dimensions) {}
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;

  [[nodiscard]] std::size_t size() const { return members_.size(); }
  [[nodiscard]] Batch<Real> members() const { return members_; }
  [[nodiscard]] Solution<Real>& operator[](std::size_t rank) const { return *members_[rank]; }

  /// A blank solution, to be given back through `offer`, `replace` or `release`.
  Solution<Real>* acquire() {
    if (spares_.empty()) {
      solutions_.emplace_back().point.resize(padded_dimensions_);
      return &solutions_.back();
    }
    Solution<Real>* solution = spares_.back();
    spares_.pop_back();
    *solution = {.point = std::move(solution->point), .gradient = std::move(solution->gradient)};
    return solution;
  }

  /// Makes `batch` hold `count` blank solutions.
  void acquire(std::size_t count, std::vector<Solution<Real>*>& batch) {
    batch.resize(count);
    for (Solution<Real>*& solution : batch) solution = acquire();
  }

  void release(Solution<Real>* solution) { spares_.push_back(solution); }

  /// Ranks a solution behind its equals, and drops the worst beyond `capacity`.
  void offer(Solution<Real>* solution, std::size_t capacity, const Ranking& ranking) {
    const auto place = std::ranges::upper_bound(members_, solution, order_of(ranking));
    members_.insert(place, solution);
    keep(capacity);
  }

  /// Puts `solution` at `rank` without sorting the archive.
  void replace(std::size_t rank, Solution<Real>* solution) {
    release(std::exchange(members_[rank], solution));
  }

  /// Equals keep their order.
  void sort(const Ranking& ranking) { std::ranges::stable_sort(members_, order_of(ranking)); }

  /// Makes these the members, in this order. The caller must release the former ones.
  void assign(Batch<Real> members) { members_.assign(members.begin(), members.end()); }

  /// Drops all but the first `count`.
  void keep(std::size_t count) {
    for (; members_.size() > count; members_.pop_back()) release(members_.back());
  }

  /// The archive must be empty when it is loaded.
  void transfer(Record& record, std::size_t dimensions) {
    record.version(1);
    std::size_t count = size();
    record.count("size", count);
    for (std::size_t rank = 0; rank < count; ++rank) {
      if (record.loading()) members_.push_back(acquire());
      record.solution(std::to_string(rank), *members_[rank], dimensions);
    }
  }

 private:
  static auto order_of(const Ranking& ranking) {
    return [&ranking](const Solution<Real>* one, const Solution<Real>* other) {
      return ranking.better(one->score, other->score);
    };
  }

  std::size_t padded_dimensions_;
  std::deque<Solution<Real>> solutions_;
  std::vector<Solution<Real>*> members_;
  std::vector<Solution<Real>*> spares_;
};

}  // namespace lasius::detail
