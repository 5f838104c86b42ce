// Local search for the QAP by swaps of two items' places: a first-improvement descent, and then the
// tabu search of Taillard, "Robust taboo search for the quadratic assignment problem" (1991).
//
// With the flows F, the distances D and the place p(i) of item i, the search keeps the cost that
// each item i would have in each place q, if all items stayed where they are:
//
//   C[i][q] = the sum over j of (F[i][j] D[q][p(j)] + F[j][i] D[p(j)][q]).                    (1)
//
// Swapping the items r and s then changes the total by
//
//   C[r][p(s)] + C[s][p(r)] - C[r][p(r)] - C[s][p(s)] + F'[r][s] D'[p(r)][p(s)],              (2)
//   where M'[i][j] = M[i][i] + M[j][j] - M[i][j] - M[j][i].                                   (3)
//
// The last term corrects for the flows among r and s themselves. So a swap is judged in constant
// time, and made by an update of C that has rank two, or rank one if F or D is symmetric. The same
// update carries the table of all swaps' changes along, but for those of the two items themselves.
#pragma once

#include <Eigen/Core>
#include <vector>

#include "core/random.hpp"
#include "core/stop_rule.hpp"
#include "lasius/qap.hpp"

namespace lasius::detail {

class SwapSearch {
 public:
  explicit SwapSearch(const Qap& problem);

  /// Any thread may call it.
  void improve(std::vector<int>& places, int tabu_steps, Random& random,
               const StopRule& stop) const;

 private:
  class State;

  /// One of the two products in Eq. 1. If either matrix is symmetric, they combine into one.
  struct Term {
    Eigen::MatrixXd flows;
    Eigen::MatrixXd distances;
  };

  std::vector<Term> terms_;

  Eigen::MatrixXd flow_corrections_;      ///< F' of Eq. 3.
  Eigen::MatrixXd distance_corrections_;  ///< D'
};

}  // namespace lasius::detail
