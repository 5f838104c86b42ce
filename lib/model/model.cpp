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

Predictions predict_rows(const ReadyModel& model, const InputCells& cells, std::size_t count,
                         const PredictOptions& options) {
  Answerer answerer(model, options);
  Predictions predictions = answerer.answer(cells, count);
  predictions.notices = answerer.notices();
  return predictions;
}

}  // namespace
}  // namespace detail

void Model::save(const std::filesystem::path& path) const {
  replace_file(path, detail::write_model(*ready_));
}

Dataset Model::read(const std::filesystem::path& path, const Dialect& dialect) const {
  return read_transcript(path, inputs(), {}, dialect).data;
}

Dataset Model::read_labelled(const std::filesystem::path& path, const Roles& roles,
                             const Dialect& dialect) const {
  const Dataset data = detail::read_with_target(path, dialect, inputs(), target(), roles);
  return detail::with_known_classes(data, target());
}

Predictions Model::predict(const Dataset& data, const PredictOptions& options) const {
  return detail::predict_rows(*ready_, {inputs(), data}, data.rows(), options);
}

Predictions Model::predict(std::span<const double> cells, const PredictOptions& options) const {
  return detail::predict_rows(*ready_, {inputs(), cells}, cells.size() / inputs().size(), options);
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
const std::vector<Column>& Model::inputs() const { return ready_->schema.inputs; }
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
