#include <algorithm>
#include <utility>

#include "data/formats/read.hpp"
#include "lasius/shipping.hpp"
#include "model/prediction.hpp"

namespace lasius {

std::vector<Notice> predict_file(const Model& model, const std::filesystem::path& path,
                                 const PredictFileOptions& options,
                                 const std::function<Next(const PredictedPart&)>& take) {
  const detail::ReadyModel& ready = detail::ReadyModel::of(model);
  detail::Answerer answerer(ready, options.prediction);
  std::vector<Notice> notices;
  const auto answer = [&](Transcript rows) {
    for (const Notice& notice : rows.data.notices()) {
      const auto is_repeat = [&](const Notice& known) {
        return known.code == "label-case" && known.code == notice.code &&
               known.column == notice.column;
      };
      if (std::ranges::none_of(notices, is_repeat)) notices.push_back(notice);
    }
    const detail::InputCells cells(model.inputs(), rows.data);
    return take({answerer.answer(cells, rows.data.rows()), std::move(rows.copies)});
  };

  std::optional<Transcript> last = detail::read_in_parts(
      path, options.dialect, model.inputs(), options.copied, {answer, ready.outputs.count});
  if (!last || answer(std::move(*last)) == Next::stop) return {};
  for (Notice& notice : answerer.notices()) notices.push_back(std::move(notice));
  return notices;
}

}  // namespace lasius
