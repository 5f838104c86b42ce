#include <array>

#include "data/text/words.hpp"
#include "support/back_ends.hpp"
#include "support/shop_table.hpp"

namespace lasius::test {
namespace {

using Texts = std::vector<std::string>;

/// Only one word of each remark tells its mood.
std::string reviews(std::size_t rows, std::uint64_t seed) {
  constexpr std::array moods{"great", "awful", "Lovely", "BROKEN"};
  detail::Random random(seed);
  std::string text = "remark,mood\n";
  for (std::size_t row = 0; row < rows; ++row) {
    text += fmt::format("\"the w{} was {}, w{} w{}\",{}\n", random.below(40), moods.at(row % 4),
                        random.below(40), random.below(40), row % 2 == 0 ? "good" : "bad");
  }
  return text;
}

TEST_CASE("text is split into folded words and their pairs, in any script") {
  const auto words_of = [](std::string_view text) {
    Texts words;
    detail::WordSplitter().split(text, [&](std::string_view word) { words.emplace_back(word); });
    return words;
  };
  CHECK(words_of("Don't  CALL 12345") ==
        Texts{"don't", "call", "don't call", "00000", "call 00000"});
  CHECK(words_of("Cafe\u0301") == words_of("CAF\u00c9"));
  CHECK(std::ranges::count(words_of("\u6211\u559c\u6b22\u5317\u4eac"), "\u5317\u4eac") == 1);
}

TEST_CASE("a table of text alone trains, and its model reads new texts everywhere") {
  const Dataset data = table(reviews(600, 1));
  CHECK(data.column("remark").type == ColumnType::text);
  const Folder folder;
  const auto path = folder.write("new.csv", reviews(100, 2) + "never seen before,good\n,bad\n");
  for (const std::vector<LearnerKind>& kinds :
       {std::vector<LearnerKind>{}, {LearnerKind::networks}, {LearnerKind::trees}}) {
    train(data, {.learners = kinds}).model.save(folder / "m.json");
    const Model model = Model::load(folder / "m.json");
    REQUIRE(model.inputs().size() == 1);
    CHECK(score(model, read_dataset_like(path, data)).accuracy.mean > 0.97);
    const Specimen specimen{"text", model, model.read(path)};
    specimen.check(row_by_row(Predictor(model), specimen));
    const Predictions reasons = model.predict(specimen.rows, {.contributions = true});
    CHECK(reasons.bases[0] + reasons.contributions[0] == Approx(reasons.probabilities[1]));
    check_throws("free text of 'remark'", [&] { export_c(model); });
  }
}

}  // namespace
}  // namespace lasius::test
