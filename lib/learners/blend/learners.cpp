#include "learners/blend/learners.hpp"

#include <algorithm>
#include <array>

#include "core/checks.hpp"
#include "core/files.hpp"
#include "learners/blend/earlier_formats.hpp"
#include "learners/dense/dense_member.hpp"
#include "learners/dense/full_batch.hpp"
#include "learners/lookup/lookup_member.hpp"
#include "learners/lookup/mini_batch.hpp"
#include "learners/trees/tree_fit.hpp"
#include "learners/trees/tree_member.hpp"
#include "model/model_file.hpp"
#include "model/model_format.hpp"
#include "model/ready_model.hpp"

namespace lasius {
namespace detail {
namespace {

constexpr std::array all_learners{
    Learner{DenseMember::kind, fit_full_batch, DenseMember::read, DenseMember::grow},
    Learner{LookupMember::kind, fit_mini_batch, LookupMember::read, LookupMember::grow},
    Learner{TreeMember::kind, fit_trees, TreeMember::read, TreeMember::grow},
};

MemberPointer read_any_member(const Json& entry, const ModelParts& parts) {
  return learner_of(entry.at("kind").get<std::string>()).read(entry, parts);
}

}  // namespace

const Learner& learner_of(std::string_view kind) {
  const auto* found = std::ranges::find(all_learners, kind, &Learner::kind);
  if (found == all_learners.end())
    fail<OptionError>("there is no kind of member called {}", in_quotes(kind));
  return *found;
}

const Learner& learner_of(const Member& member) { return learner_of(member.facts().kind); }

Model model_from_text(std::string_view text) {
  std::vector<Model> models;
  const auto add = [&](const Json& json) {
    models.push_back(ReadyModel::make(read_model(json, read_any_member)));
  };
  model_format.parse(text, [&](const Json& json) {
    if (json.at("version") != model_format.version) return add(from_earlier_format(json));
    if (!json.contains("targets")) return add(json);
    for (const Json& target : json.at("targets")) add(target);
  });
  return Model::joined(models);
}

}  // namespace detail

Model Model::load(const std::filesystem::path& path) {
  const std::string text = detail::read_file(path);
  try {
    return detail::model_from_text(text);
  } catch (const Error& error) {
    detail::fail("{}: {}", path.string(), error.what());
  }
}

}  // namespace lasius
