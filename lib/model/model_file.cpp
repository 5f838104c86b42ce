#include "model/model_file.hpp"

#include <cmath>
#include <utility>

#include "model/background.hpp"
#include "model/column_file.hpp"
#include "model/model_format.hpp"
#include "model/outputs_file.hpp"
#include "model/ready_model.hpp"

namespace lasius::detail {

namespace {

void write_parts(const ModelParts& parts, Json& json) {
  json["target"] = write_column(parts.schema.target);
  for (const Column& input : user_inputs(parts.schema.inputs))
    json["inputs"].push_back(write_column(input));
  json["outputs"] = write_outputs(parts);
  for (const auto& [member, share] : parts.members) {
    Json entry{{"kind", member->facts().kind}, {"share", share}};
    member->write(entry);
    json["members"].push_back(std::move(entry));
  }
  if (const MemberPointer& spread = parts.scatter.spread) {
    json["spread"]["kind"] = spread->facts().kind;
    spread->write(json["spread"]);
  }
  json["background"] = write_background(parts.background);
}

}  // namespace

std::string write_model(const Model& model) {
  Json json = model_format.begin();
  const std::vector<Model> models = model.by_target();
  for (const Model& own : models)
    write_parts(ReadyModel::of(own), models.size() == 1 ? json : json["targets"].emplace_back());
  return to_text(json);
}

ModelParts read_model(const Json& json, const MemberReader& read_member) {
  constexpr double round_off = 1e-9;
  ModelParts parts;
  parts.schema.target = read_column(json.at("target"));
  for (const Json& input : json.at("inputs")) parts.schema.inputs.push_back(read_column(input));
  model_format.expect(!parts.schema.inputs.empty(), "it has no inputs");
  model_format.expect(parts.schema.target.type != ColumnType::text, "its target is free text");
  parts.schema.inputs = with_word_inputs(std::move(parts.schema.inputs));
  read_outputs(json.at("outputs"), parts);
  double total_share = 0;
  for (const Json& entry : json.at("members")) {
    const double share = entry.at("share");
    model_format.expect(share > 0, "a member has no share");
    parts.members.push_back({read_member(entry, parts), share});
    total_share += share;
  }
  model_format.expect(std::abs(total_share - 1) < round_off,
                      "the shares of its members do not sum to 1");
  if (json.contains("spread")) {
    model_format.expect(!parts.outputs.are_classes && json.at("spread").at("kind") == "trees",
                        "its spread is not of trees and numbers");
    parts.scatter.spread = read_member(json.at("spread"), parts);
  }
  if (json.contains("background"))
    parts.background = read_background(json.at("background"), parts.schema.inputs);
  return parts;
}

}  // namespace lasius::detail
