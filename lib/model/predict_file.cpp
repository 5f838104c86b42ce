#include <algorithm>
#include <utility>

#include "data/formats/read.hpp"
#include "lasius/shipping.hpp"
#include "model/prediction.hpp"

namespace lasius {

std::vector<Notice> predict_file(const Model& model, const std::filesystem::path& path,
                                 const PredictFileOptions& options,
                                 const std::function<Next(const PredictedPart&)>& take) {
  detail::ModelAnswerer answerer(model, options.prediction);
  std::vector<Notice> notices;
  const auto answer = [&](Transcript rows) {
    for (const Notice& notice : rows.data.notices()) {
      const auto is_repeat = [&](const Notice& known) {
        return known.code == "label-case" && known.code == notice.code &&
               known.column == notice.column;
      };
      if (std::ranges::none_of(notices, is_repeat)) notices.push_back(notice);
    }
    return take({answerer.answer(rows.data, rows.data.rows()), std::move(rows.copies), rows.data});
  };

  // Contributions are slow, so short parts let the first lines appear, and a stop take effect.
  constexpr std::size_t cells_for_contributions = 4'096;
  const std::size_t added_cells =
      options.prediction.contributions
          ? cells_for_contributions
          : detail::output_count(model.target()) * model.by_target().size();
  std::optional<Transcript> last = detail::read_in_parts(path, options.dialect, model.inputs(),
                                                         options.copied, {answer, added_cells});
  if (!last || answer(std::move(*last)) == Next::stop) return {};
  for (Notice& notice : answerer.notices()) notices.push_back(std::move(notice));
  return notices;
}

}  // namespace lasius
