#include <utility>

#include "core/checks.hpp"
#include "core/files.hpp"
#include "core/notices.hpp"
#include "data/formats/read.hpp"
#include "data/known_target.hpp"
#include "lasius/internal/transcript.hpp"
#include "lasius/mlp.hpp"
#include "lasius/system.hpp"
#include "mlp/model/prediction.hpp"

namespace lasius {
namespace detail {
namespace {

Predictions predict_rows(const ModelParts& parts, const Encoder& encoder, std::size_t count,
                         const PredictOptions& options) {
  Answerer answerer(parts, options);
  Predictions predictions = answerer.answer(encoder, count);
  for (Notice& notice : answerer.notices()) notify(predictions, std::move(notice));
  return predictions;
}

}  // namespace
}  // namespace detail

Model Model::load(const std::filesystem::path& path) {
  const std::string text = detail::read_file(path);
  try {
    return detail::from_json(text).to_model();
  } catch (const Error& error) {
    detail::fail("{}: {}", path.string(), error.what());
  }
}

void Model::save(const std::filesystem::path& path) const {
  replace_file(path, detail::to_json(*parts_));
}

Dataset Model::read(const std::filesystem::path& path, const Dialect& dialect) const {
  return read_transcript(path, inputs(), {}, dialect).data;
}

Dataset Model::read_labelled(const std::filesystem::path& path, const Roles& roles,
                             const Dialect& dialect) const {
  const Dataset data = detail::read_with_target(path, dialect, inputs(), target(), roles);
  return detail::with_known_classes(data, target());
}

Predictions Model::predict(const Dataset& data) const { return predict(data, {}); }

Predictions Model::predict(std::span<const double> cells) const { return predict(cells, {}); }

Predictions Model::predict(const Dataset& data, const PredictOptions& options) const {
  return detail::predict_rows(*parts_, {parts_->encoding, data}, data.rows(), options);
}

Predictions Model::predict(std::span<const double> cells, const PredictOptions& options) const {
  const std::size_t rows = cells.size() / inputs().size();
  return detail::predict_rows(*parts_, {parts_->encoding, cells}, rows, options);
}

Task Model::task() const {
  return target().type == ColumnType::numeric ? Task::regression : Task::classification;
}

const std::vector<Column>& Model::inputs() const { return parts_->encoding.inputs; }
std::size_t Model::networks() const { return parts_->networks(); }
std::size_t Model::lookup_networks() const { return parts_->lookups.size(); }
std::size_t Model::weights() const { return parts_->weights(); }
std::vector<std::string> Model::unused_columns() const { return parts_->unused_columns(); }
const std::vector<Design>& Model::designs() const { return parts_->designs; }
const Column& Model::target() const { return parts_->encoding.target; }
const std::string& Model::positive() const { return parts_->positive; }
const std::vector<std::size_t>& Model::layers() const { return parts_->layers; }

}  // namespace lasius
