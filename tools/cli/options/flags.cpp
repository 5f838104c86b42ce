#include "options/flags.hpp"

#include <algorithm>
#include <array>

#include "lasius/system.hpp"
#include "process/descriptor.hpp"

namespace lasius::cli {

void declare_threads(Arguments& arguments, std::size_t& threads) {
  arguments.option("--threads", "N", threads, "Use at most N threads (default: all cores)");
}

void declare_cut(Arguments& arguments, std::string& positive, std::optional<double>& threshold) {
  arguments.section("Classes");
  arguments.option("--positive", "LABEL", positive,
                   "The class that matters (default: as in training, or the last of two)");
  arguments.option("--threshold", "P", threshold,
                   "Predict it wherever its probability is at least P");
}

void LabelledRowFlags::declare(Arguments& arguments) {
  arguments.positional("MODEL", model_path, "A file from lasius train");
  arguments.positional("DATA", path, "A table with the model's input columns and its target");
  arguments.section("Table");
  arguments.option("--target", "COLUMN", roles.target,
                   "If it has another name than in training, or to choose among several");
  arguments.option("--weight", "COLUMN", roles.weight, "How much each row counts");
  arguments.add(options_of(dialect));
}

std::vector<Model> LabelledRowFlags::chosen_models() const {
  std::vector<Model> models = Model::load(model_path).by_target();
  if (models.size() == 1 || roles.target.empty()) return models;
  Choices<std::size_t> choices;
  for (const Model& model : models) choices.emplace_back(model.target().name, choices.size());
  return {models[Value{"--target", roles.target}.choose(choices)]};
}

void declare_mpi(Arguments& arguments) {
  static bool unread = false;
  arguments.flag("--mpi", unread, "Under mpirun, spread the work over the ranks after the first");
}

std::string stem_of(const std::filesystem::path& path) {
  if (path == "-") return "stdin";
  constexpr std::array packings{".gz", ".bz2", ".xz", ".zst", ".zip"};
  const bool is_packed = std::ranges::count(packings, path.extension()) > 0;
  return (is_packed ? path.stem() : path).stem().string();
}

void check_output(const std::filesystem::path& output, const std::vector<std::string>& inputs) {
  for (const std::string& input : inputs) {
    std::error_code absent;
    const bool same_new_file = output == input && !std::filesystem::exists(output, absent);
    const bool leads_to_output = input == "-" ? is_open_as(output.c_str(), STDIN_FILENO)
                                              : std::filesystem::equivalent(output, input, absent);
    const bool same_old_file = leads_to_output && std::filesystem::is_regular_file(output, absent);
    if (same_new_file || same_old_file) {
      Value{"the output", output.string()}.reject("another file than the command's others");
    }
  }
  check_writable(output);
}

}  // namespace lasius::cli
