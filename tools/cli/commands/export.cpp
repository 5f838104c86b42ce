#include <fmt/core.h>

#include <cmath>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "commands/commands.hpp"
#include "lasius/shipping.hpp"
#include "lasius/system.hpp"
#include "options/flags.hpp"
#include "output/default_names.hpp"
#include "process/file_contents.hpp"
#include "report/printable.hpp"

namespace lasius::cli {
namespace {

/// Each format names lasius at its start: C in a comment, and ONNX in the field after its version.
bool is_export(const std::string& path) {
  constexpr std::string_view c_comment = "/* A model exported by lasius";
  constexpr std::string_view onnx_producer = "\x12\x06lasius";
  constexpr std::size_t onnx_version_bytes = 2;
  const std::string start = contents_of(path, c_comment.size());
  return start == c_comment || start.find(onnx_producer) == onnx_version_bytes;
}

class ExportCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"export",
            "Write a model as a C header or as ONNX, to run without lasius",
            {"lasius export iris.model.json --format c --name iris -o iris.h"}};
  }

  void declare(Arguments& arguments) override {
    arguments.positional("MODEL", model_path_, "A file from lasius train");
    arguments.choice<std::string>("--format", format_, {{"c", "c"}, {"onnx", "onnx"}},
                                  "Default: by the output's ending, .h or .onnx");
    arguments.option("-o,--output", "FILE", output_, "Default: MODEL's stem + .h or .onnx");
    arguments.option("--name", "PREFIX", name_,
                     "Of the C symbols, or of the graph (default: model)");
  }

  Exit run(Console& console) override {
    const std::string format = format_.value_or(format_by_ending());
    if (format.empty()) throw OptionError("give --format c or --format onnx");
    if (!format_by_ending().empty() && format_by_ending() != format) {
      throw OptionError(fmt::format("--format is {}, but the output's ending says {}", format,
                                    format_by_ending()));
    }
    const bool is_c = format == "c";
    const std::string output = output_.value_or(stem_of(model_path_) + (is_c ? ".h" : ".onnx"));
    check_output(output, {model_path_});
    if (!output_)
      check_default_name(output, "an export of lasius", [&] { return is_export(output); });
    const Model model = Model::load(model_path_);
    const Export exported = is_c ? export_c(model, name_) : export_onnx(model, name_);
    console.notify(exported.notices);
    if (output_) {
      replace_file(output, exported.contents);
    } else {
      write_under_default_name(output, exported.contents, console);
    }

    const Predictor slots(model);
    console.result(
        {{"file", output},
         {"format", format},
         {"weights", model.weights()},
         {"numbers", slots.number_columns()},
         {"labels", slots.label_columns()},
         {"outputs", slots.output_names()},
         {"classes", model.target().labels}},
        output == "/dev/stdout"
            ? ""
            : fmt::format("Saved {}, whose {} weights take {:.0f} kB\n", printable(output),
                          model.weights(),
                          std::ceil(static_cast<double>(model.weights() * sizeof(float)) / 1e3)));
    return Exit::done;
  }

 private:
  [[nodiscard]] std::string format_by_ending() const {
    const std::filesystem::path ending = std::filesystem::path(output_.value_or("")).extension();
    if (ending == ".h") return "c";
    return ending == ".onnx" ? "onnx" : "";
  }

  std::string model_path_;
  std::optional<std::string> format_;
  std::optional<std::string> output_;
  std::string name_ = "model";
};

}  // namespace

std::unique_ptr<Command> export_command() { return std::make_unique<ExportCommand>(); }

}  // namespace lasius::cli
