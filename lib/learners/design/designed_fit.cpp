#include "learners/design/designed_fit.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "learners/blend/blend.hpp"
#include "learners/dense/dense_member.hpp"
#include "learners/design/design_options.hpp"
#include "learners/design/design_search.hpp"
#include "learners/design/given_designs.hpp"

namespace lasius::detail {
namespace {

/// The share of a time limit by which the dense networks must be trained.
constexpr double dense_networks_end = 0.6;

/// The held-out loss, as a share of the baseline's on the same rows.
double relative_loss(const Validation& validation) {
  const bool of_classes = !std::isnan(validation.metrics.log_loss);
  return of_classes ? validation.metrics.log_loss / validation.baseline.log_loss
                    : validation.metrics.mse / validation.baseline.mse;
}

/// The held-out rows have chosen the epochs, the designs and their shares, so the designs' loss on
/// them is too low, and the more so the fewer they are.
bool designs_earn_a_share(const Fit& designed, const Fit& usual) {
  constexpr std::size_t fewest_rows = 40;
  constexpr double optimism_of_one_row = 2.5;
  if (!designed.has_finished_networks || !designed.validation || !usual.validation) return false;
  if (designed.validation->rows < fewest_rows) return false;
  const auto rows = static_cast<double>(designed.validation->rows);
  const double optimism = 1 + optimism_of_one_row / std::sqrt(rows);
  return relative_loss(*designed.validation) * optimism < relative_loss(*usual.validation);
}

/// The designs' share beside dense networks. With few rows it is less, as their lead may be luck.
double designed_share(std::size_t rows) {
  constexpr double most_share = 0.5;
  constexpr double rows_for_most_share = 200;
  return most_share * std::min(1.0, static_cast<double>(rows) / rows_for_most_share);
}

/// The dense networks come first, so the counts and the validation stay theirs. With a fixed number
/// of networks, some of them make room.
void join(Fit& usual, const MemberPointer& designed, double share,
          std::optional<std::size_t> networks) {
  auto dense = std::make_shared<DenseMember>(
      static_cast<const DenseMember&>(*usual.parts.members.front().member));
  if (networks)
    dense->networks.resize(
        std::min(dense->networks.size(), *networks - designed->facts().networks));
  usual.parts.members = {{dense, 1 - share}, {designed, share}};
}

/// Of a fixed number of networks, the designs get this many and the dense ones the rest.
std::optional<std::size_t> designed_networks(const TrainOptions& options) {
  return options.networks ? std::optional(*options.networks / 2) : std::nullopt;
}

Notice no_place_notice(const DesignTask& task) {
  return {
      .code = "no-search",
      .text = task.folds() == 0
                  ? "no rows can be held out, so no design was tried"
                  : "the one network of so small a table is a dense one, so no design was tried"};
}

Fit fit_beside_dense(const DesignTask& task, const std::vector<ChosenLearner>& chosen,
                     SearchGroup& group, const Prior& prior) {
  const TrainOptions& options = task.options;
  const std::optional<std::size_t> networks = designed_networks(options);
  const bool has_place = networks != 0U && task.folds() > 0;
  const bool tries_designs = has_place && (options.design_from || designs_to_try(options) > 1);
  if (tries_designs) group.set_deadline(dense_networks_end);
  Fit usual = fit_blend(task.data, task.rows, chosen, group, prior);
  if (!has_place) usual.notices.push_back(no_place_notice(task));
  if (!tries_designs || group.interruption() != StopReason::running) return usual;

  group.set_deadline(1);
  Fit designed = options.design_from
                     ? train_given_designs(task, *options.design_from, networks, group)
                     : search_designs(task, networks, group, prior);
  const bool are_joined =
      options.design_from ? designed.has_finished_networks : designs_earn_a_share(designed, usual);
  usual.has_finished_networks = !is_unfinished(usual.search.reason);
  if (is_unfinished(designed.search.reason)) usual.search.reason = designed.search.reason;
  for (Notice& notice : designed.notices) {
    const auto is_same = [&](const Notice& other) { return other.code == notice.code; };
    if (std::ranges::none_of(usual.notices, is_same)) usual.notices.push_back(std::move(notice));
  }
  const double share = designed_share(task.rows.size());
  usual.tried = std::move(designed.tried);
  for (TriedDesign& tried : usual.tried) {
    tried.design.share *= are_joined ? share : 0;
    if (!are_joined) tried.design.networks = 0;
  }
  if (are_joined) join(usual, designed.parts.members.front().member, share, options.networks);
  return usual;
}

bool has_dense_networks(const Model& model) { return model.lookup_networks() < model.networks(); }

}  // namespace

Fit fit_designed(const Dataset& data, Rows rows, const TrainOptions& options, SearchGroup& group,
                 const Prior& prior) {
  const DesignTask task(data, rows, options);
  const std::vector<ChosenLearner> chosen = choose_learners(data, rows.size(), task.options);
  const bool wants_dense =
      options.design_from ? has_dense_networks(*options.design_from) : !options.max_weights;
  if (has_dense_networks(chosen) && wants_dense)
    return fit_beside_dense(task, chosen, group, prior);
  if (options.design_from)
    return train_given_designs(task, *options.design_from, options.networks, group);
  return search_designs(task, options.networks, group, prior);
}

}  // namespace lasius::detail
