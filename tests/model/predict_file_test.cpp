#include <fmt/core.h>

#include <set>

#include "support/support.hpp"

namespace lasius::test {
namespace {

constexpr int rows_of_two_parts = 33'000;

struct Streamed {
  std::vector<double> values;
  std::vector<std::string> copied;
  std::size_t parts = 0;
  std::vector<Notice> notices;
};

Streamed stream(const Model& model, const std::filesystem::path& path, Next next = Next::proceed) {
  Streamed all;
  all.notices = predict_file(model, path, {.copied = {"1"}}, [&](const PredictedPart& part) {
    all.values.insert(all.values.end(), part.predictions.values.begin(),
                      part.predictions.values.end());
    all.copied.insert(all.copied.end(), part.copies[0].cells.begin(), part.copies[0].cells.end());
    ++all.parts;
    return next;
  });
  return all;
}

TEST_CASE("a long file is predicted in parts, with the answers and the notices of the whole") {
  const Model model =
      train(table("x,kind,y\n1,a,0.5\n2,b,0.7\n3,a,0.2\n4,b,0.9\n"), {.hidden = {2}, .networks = 1})
          .model;
  std::string text = "id,x,kind\n";
  for (int row = 0; row < rows_of_two_parts; ++row) {
    text += fmt::format("r{},{},{}\n", row, row % 100 == 1 ? "NA" : std::to_string(row % 7),
                        "baAc"[row % 4]);
  }
  const Folder folder;
  const auto path = folder.write("long.csv", text);
  const Streamed streamed = stream(model, path);
  const Dataset whole = model.read(path);
  const Predictions wanted = model.predict(whole);
  CHECK(streamed.parts == 2);
  CHECK(streamed.values == wanted.values);
  CHECK(streamed.copied.back() == "r32999");

  std::multiset<std::string> texts;
  for (const Notice& notice : streamed.notices) texts.insert(notice.text);
  std::multiset<std::string> wanted_texts;
  for (const Notice& notice : whole.notices()) wanted_texts.insert(notice.text);
  for (const Notice& notice : wanted.notices) wanted_texts.insert(notice.text);
  CHECK(texts.size() == 4);
  CHECK(texts == wanted_texts);
  CHECK(stream(model, path, Next::stop).parts == 1);
}

TEST_CASE("a long LIBSVM file is predicted in parts") {
  const Model model =
      train(table("0.5 1:1 30:2\n0.7 2:1\n0.1 1:2 7:1\n"), {.hidden = {2}, .networks = 1}).model;
  std::string text;
  for (int row = 0; row < rows_of_two_parts; ++row)
    text += fmt::format("{} {}:1\n", row, 1 + row % 30);
  const Folder folder;
  const auto path = folder.write("long.svm", text);
  const Streamed streamed = stream(model, path);
  CHECK(streamed.parts == 2);
  CHECK(streamed.values == model.predict(model.read(path)).values);
}

TEST_CASE("a late date that contradicts those already predicted is refused") {
  const Model model = train(table("when,y\n13/01/2020,0.5\n14/02/2020,0.7\n15/03/2020,0.1\n"),
                            {.hidden = {2}, .networks = 1})
                          .model;
  std::string text = "when\n";
  for (int row = 0; row < rows_of_two_parts; ++row) text += "01/02/2020\n";
  const Folder folder;
  CHECK(stream(model, folder.write("same.csv", text + "13/02/2020\n")).parts == 2);
  check_throws("line 33002",
               [&] { stream(model, folder.write("other.csv", text + "02/13/2020\n")); });
}

}  // namespace
}  // namespace lasius::test
