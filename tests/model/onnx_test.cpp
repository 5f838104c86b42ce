#ifdef LASIUS_WITH_ONNX
#include <onnx/checker.h>
#endif

#include "support/back_ends.hpp"

namespace lasius::test {
namespace {

#ifdef LASIUS_WITH_ONNX

TEST_SUITE_BEGIN("native");

onnx::ModelProto parsed_onnx(const Export& exported) {
  onnx::ModelProto proto;
  REQUIRE(proto.ParseFromString(exported.contents));
  return proto;
}

TEST_CASE("every kind of model passes ONNX's checker, with an input for each column") {
  for (const Specimen& specimen : model_zoo()) {
    CAPTURE(specimen.name);
    const onnx::ModelProto proto = parsed_onnx(export_onnx(specimen.model));
    CHECK_NOTHROW(onnx::checker::check_model(proto));
    const std::vector<Column>& inputs = specimen.model.inputs();
    const auto same_name = [](const onnx::ValueInfoProto& input, const Column& column) {
      return input.name() == column.name;
    };
    CHECK(std::equal(proto.graph().input().begin(), proto.graph().input().end(), inputs.begin(),
                     inputs.end(), same_name));
  }
}

TEST_CASE("an input that has the output's name keeps it, with a notice") {
  const Export exported = export_onnx(train(table("prediction,y\n1,0.5\n3,0.7\n2,0.1\n")).model);
  CHECK(parsed_onnx(exported).graph().output(0).name() == "prediction_");
  CHECK(exported.notices.at(0).code == "renamed-output");
}

TEST_CASE("ONNX Runtime gives what the models do" * doctest::skip(onnx_python() == nullptr) *
          doctest::test_suite("long")) {
  const Answers outputs = onnx_answers(model_zoo());
  for (std::size_t m = 0; m < model_zoo().size(); ++m) model_zoo()[m].check(outputs.at(m));
}

TEST_SUITE_END();

#else

TEST_CASE("a build without ONNX says so") {
  check_throws("built without ONNX",
               [] { export_onnx(Model::load(sample("version1/model.json"))); });
}

#endif

}  // namespace
}  // namespace lasius::test
