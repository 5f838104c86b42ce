#include <algorithm>
#include <iterator>
#include <utility>

#include "data/formats/read.hpp"
#include "data/known_target.hpp"
#include "lasius/internal/transcript.hpp"
#include "lasius/system.hpp"
#include "model/model_file.hpp"
#include "model/prediction.hpp"

namespace lasius {
namespace detail {
namespace {

template <class Source>
Predictions predict_rows(const Model& model, const Source& source, std::size_t count,
                         const PredictOptions& options) {
  ModelAnswerer answerer(model, options);
  Predictions predictions = answerer.answer(source, count);
  predictions.notices = answerer.notices();
  return predictions;
}

}  // namespace
}  // namespace detail

void Model::save(const std::filesystem::path& path) const {
  replace_file(path, detail::write_model(*this));
}

Model Model::joined(const std::vector<Model>& models) {
  std::vector<Model> all;
  for (const Model& model : models) std::ranges::copy(model.by_target(), std::back_inserter(all));
  if (all.empty()) throw OptionError("there is no model to join");
  return all.size() == 1 ? all.front()
                         : Model(std::make_shared<const detail::ReadyModel>(std::move(all)));
}

std::vector<Model> Model::by_target() const {
  return ready_->by_target.empty() ? std::vector{*this} : ready_->by_target;
}

Dataset Model::read(const std::filesystem::path& path, const Dialect& dialect) const {
  return read_transcript(path, inputs(), {}, dialect).data;
}

Dataset Model::read_labelled(const std::filesystem::path& path, const Roles& roles,
                             const Dialect& dialect) const {
  const Dataset data = detail::read_with_target(
      path, dialect, detail::ReadyModel::of(*this).columns, target(), roles);
  return detail::with_known_classes(data, target());
}

Predictions Model::predict(const Dataset& data, const PredictOptions& options) const {
  return detail::predict_rows(*this, data, data.rows(), options);
}

Predictions Model::predict(std::span<const double> cells, const PredictOptions& options) const {
  return detail::predict_rows(*this, cells, cells.size() / inputs().size(), options);
}

std::vector<std::string> Model::unused_columns() const {
  std::vector<std::string> names;
  for (const Column& input : inputs()) {
    if (input.unused) names.push_back(input.name);
  }
  return names;
}

Task Model::task() const {
  return ready_->outputs.are_classes ? Task::classification : Task::regression;
}
const std::vector<double>& Model::quantiles() const { return ready_->quantiles; }
Loss Model::loss() const { return ready_->outputs.loss; }
const std::vector<Column>& Model::inputs() const { return ready_->columns; }
const Column& Model::target() const { return ready_->schema.target; }
const std::string& Model::positive() const { return ready_->positive; }
const std::vector<std::size_t>& Model::layers() const { return ready_->layers; }
std::vector<MemberShare> Model::members() const {
  std::vector<MemberShare> all;
  for (const auto& [member, share] : ready_->members)
    all.push_back({std::string(member->facts().kind), share});
  return all;
}
std::size_t Model::trees() const { return ready_->facts.trees; }
std::size_t Model::networks() const { return ready_->facts.networks; }
std::size_t Model::lookup_networks() const { return ready_->facts.lookup_networks; }
std::size_t Model::weights() const { return ready_->facts.weights; }
const std::vector<Design>& Model::designs() const { return ready_->facts.designs; }

}  // namespace lasius
