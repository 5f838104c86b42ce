#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "commands/commands.hpp"
#include "lasius/internal/methods.hpp"
#include "options/checkpoint_flags.hpp"
#include "options/continuation.hpp"
#include "options/flags.hpp"
#include "options/training_flags.hpp"
#include "output/console.hpp"
#include "output/model_file.hpp"
#include "output/progress_monitor.hpp"
#include "output/target_results.hpp"
#include "pages/report_files.hpp"
#include "process/interruption.hpp"
#include "report/designs.hpp"
#include "report/explanation_sections.hpp"
#include "report/pages.hpp"
#include "report/printable.hpp"
#include "report/reason_sections.hpp"
#include "report/scores.hpp"
#include "report/text_table.hpp"

namespace lasius::cli {
namespace {

void explain_on_page(const Model& model, const Dataset& data, const RunOptions& run, Page& page) {
  constexpr std::size_t most_inputs = 200;  // with more, it may take longer than the training
  constexpr std::size_t rows = 2'000;
  if (model.inputs().size() > most_inputs) {
    page.section("Importances",
                 paragraph("With over 200 inputs, they are left to lasius explain."));
    return;
  }
  const Explanation explanation = explain(
      model, data,
      {.seed = run.seed, .threads = run.threads.value_or(0), .rows = rows, .cancel = run.cancel});
  if (run.cancel.stop_requested()) return;
  add_explanation_sections(model, explanation,
                           "training rows, where a column of noise may seem to matter", page);
  add_reason_sections(model, data, 0, {.threads = run.threads.value_or(0)}, page);
}

Json members_of(const Model& model) {
  Json members = Json::array();
  for (const auto& [kind, share] : model.members())
    members.push_back({{"kind", kind}, {"share", share}});
  return members;
}

/// The loss of trees is that on held-out rows, and they have no decay.
std::string describe_training(const Trained& trained) {
  const std::string_view reason = to_string(trained.reason);
  if (trained.model.networks() == 0)
    return fmt::format("The ants stopped at generation {} ({}).", trained.generations, reason);
  return fmt::format(
      "The first network has the loss {:.5g} at decay {:.2g}, after {} generations and {} "
      "evaluations ({}).",
      trained.loss, trained.decay, trained.generations, trained.evaluations, reason);
}

class Train final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"train",
            "Fit networks and trees to a table",
            {"lasius train iris.arff",
             "lasius train diabetes.arff --target class --hidden 16,8 --metric f1 -o diabetes.json",
             "lasius train iris.arff --method aco-rg:rho=0.2:ants=16 --time-limit 5",
             "lasius train diabetes.arff --designs 3 --max-weights 200"}};
  }

  void declare(Arguments& arguments) override {
    arguments.positional("DATA", path_, "A table");
    arguments.option("-o,--output", "MODEL", output_, "Default: DATA's stem + .model.json");
    arguments.option("--from", "MODEL", from_,
                     "Go on from this model, with rows that it has not seen");
    arguments.option("--validate-on", "FILE", validation_path_,
                     "Validate on these rows, in place of folds");
    arguments.option("--method", "METHOD", method_help(),
                     [&](const Value& value) { method_ = read_method(value); });
    arguments.add(options_of(table_));
    training_.declare(arguments);
    arguments.section("Design");
    arguments.option("--checkpoint", "FILE", checkpoint_.checkpoint,
                     "Keep the search's state here");
    arguments.optional_value("--resume", "[FILE]", checkpoint_.resume,
                             "Go on from the checkpoint, with the same table and seed");
    declare_mpi(arguments);
    reports_.declare(arguments);
  }

  Exit run(Console& console) override {
    const ModelFile file(output_, stem_of(path_) + ".model.json");
    const bool resumes = checkpoint_.prepare(console);
    check_files(file.name());
    const std::optional<Model> start = from_ ? std::optional(Model::load(*from_)) : std::nullopt;
    const ReadOptions table = training_.suited_to_loss(table_);
    const Dataset data =
        start ? read_to_continue(*start, path_, table) : read_dataset(path_, table);
    const std::vector<std::string>& several = data.roles().targets;
    file.check_for(several.empty() ? data.target().name : several.front());
    console.notify(data.notices());
    TrainOptions options = options_for(data);
    options.checkpoint = checkpoint_.checkpoint.value_or("");
    options.resume = resumes;
    options.from = start;
    if (options.validate_on) console.notify(options.validate_on->notices(), *validation_path_);
    options.dispatch = workers.dispatch;

    ProgressMonitor monitor(console, reports_.history());
    monitor.attach(options.solver.run, "training");
    const Trained trained = train(data, options);
    monitor.clear_line();
    console.notify(trained.notices);
    const bool is_finished =
        monitor.exit() == Exit::done && trained.reason != StopReason::cancelled;
    const std::string output = file.save(trained.model, is_finished, console);

    const auto metric = options.metric;
    TargetResults results;
    std::optional<Page> page;
    for (const Trained& part :
         several.empty() ? std::span(&trained, 1) : std::span(trained.by_target)) {
      const auto own = [&](const Dataset& whole) {
        return several.empty() ? whole : whole.for_target(part.model.target().name);
      };
      const Dataset rows = own(data);
      options.loss = part.model.loss();
      options.metric = rows.task() == Task::regression ? TrainOptions().metric : metric;
      options.quantiles.clear();  // the held-out rows have given them, and cannot score them
      add_result(part, rows, options, output, results);
      if (!reports_.wants_page()) continue;
      Page more = training_page(stem_of(path_), rows,
                                options.validate_on ? own(*options.validate_on) : rows, part,
                                Scoring(rows, options), reports_.progress_chart("best loss"));
      if (monitor.exit() == Exit::done) explain_on_page(part.model, rows, options.solver.run, more);
      if (page) page->append(more);
      if (!page) page = std::move(more);
    }
    reports_.write(console, options.solver.run.seed, [&] { return *page; });
    Json json = results.json();
    json["model"] = output;
    console.result(json, fmt::format("{}\nSaved {}\n", results.text(), printable(output)));
    return monitor.exit();
  }

  std::string answer(const std::string& job) override {
    if (!worker_table_) worker_table_ = read_dataset(path_, training_.suited_to_loss(table_));
    TrainOptions options = options_for(*worker_table_);
    options.solver.run.cancel = interruption().get_token();
    return answer_job(*worker_table_, options, job);
  }

 private:
  void add_result(const Trained& trained, const Dataset& data, const TrainOptions& options,
                  const std::string& output, TargetResults& results) const {
    const Scoring scoring(data, options);
    const Model& model = trained.model;
    const Validation& validation = trained.validation;
    Json result{{"model", output},
                {"method", method_.name},
                {"recipe", name_of(options.recipe.value_or(method_.usual_recipe()))},
                {"target", data.target().name},
                {"task", scoring.of_classes ? "classification" : "regression"},
                {"layers", model.layers()},
                {"networks", model.networks()},
                {"lookup_networks", model.lookup_networks()},
                {"trees", model.trees()},
                {"members", members_of(model)},
                {"decay", trained.decay},
                {"held_out", validation.held_out},
                {"metrics", to_json(validation.metrics, scoring)},
                {"baseline", to_json(validation.baseline, scoring)},
                {"loss", trained.loss},
                {"generations", trained.generations},
                {"evaluations", trained.evaluations},
                {"stop_reason", to_string(trained.reason)},
                {"seconds", trained.elapsed.count()}};
    ScoredClasses{model.target().labels, validation.class_scores, positive_class_of(model)}.add_to(
        result);
    add_stricter_scores(trained, scoring, result);
    add_designs(trained, result);
    results.add(
        result,
        fmt::format("The target is {}.\n"
                    "Trained {} on {} rows{}, in {:.2f} s.\n"
                    "{}\n\n{}{}{}",
                    printable(describe_target(data)), describe_members(model), data.rows(),
                    model.networks() > 0 ? " with " + method_.name : "", trained.elapsed.count(),
                    describe_training(trained), design_text(trained),
                    align(validation_rows(trained, scoring), 1), score_caveat(trained)));
  }

  void check_files(const std::string& output) const {
    const std::string checkpoint = checkpoint_.checkpoint.value_or("");
    if (checkpoint_.resume && checkpoint_.resume != checkpoint) {
      Value{"--resume", *checkpoint_.resume}.reject("the file of --checkpoint");
    }
    std::vector<std::string> others{path_, training_.design_source(), training_.costs_file(),
                                    from_.value_or(""), validation_path_.value_or("")};
    if (!checkpoint.empty()) check_output(checkpoint, others);
    others.push_back(checkpoint);
    check_output(output, others);
    others.push_back(output);
    reports_.check(others);
  }

  [[nodiscard]] TrainOptions options_for(const Dataset& data) const {
    TrainOptions options = training_.for_table(data);
    method_.apply(options.solver);
    if (validation_path_)
      options.validate_on = read_dataset_like(*validation_path_, data, table_.dialect);
    return options;
  }

  std::string path_;
  std::optional<std::string> output_;
  std::optional<std::string> from_;
  std::optional<std::string> validation_path_;
  NamedMethod method_;
  ReadOptions table_;
  TrainingFlags training_;
  CheckpointFlags checkpoint_;
  ReportFiles reports_;
  std::optional<Dataset> worker_table_;
};

}  // namespace

std::unique_ptr<Command> train_command() { return std::make_unique<Train>(); }

}  // namespace lasius::cli
