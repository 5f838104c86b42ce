#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "console.hpp"
#include "flags.hpp"
#include "methods.hpp"
#include "watcher.hpp"

namespace lasius::cli {
namespace {

class Train final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"train",
            "Fit a network to a table",
            {"lasius train iris.arff",
             "lasius train loans.csv --target repaid --hidden 16,8 -o loans.json",
             "lasius train iris.arff --method aco-rg:rho=0.2:ants=16 --time-limit 5"}};
  }

  void declare(Arguments& arguments) override {
    arguments.positional("DATA", path_, "A CSV or ARFF file");
    arguments.option("-o,--output", "MODEL", output_, "Default: DATA's stem + .model.json");
    arguments.option("--method", "METHOD", method_help,
                     [&](const Value& value) { method_ = read_method(value); });
    declare_table(arguments, table_);
    declare_training(arguments, training_);
  }

  Exit run(Console& console) override {
    const std::string output =
        output_.value_or(std::filesystem::path(path_).stem().string() + ".model.json");
    check_output(output, {path_});
    const Dataset data = read_dataset(path_, table_);
    print_notices(data.notices());

    Watcher watcher(console);
    training_.solver.method = method_.method;
    watcher.attach(training_.solver.run, "training");
    const Trained trained = train(data, training_);
    watcher.clear_line();
    trained.model.save(output);
    print_notices(trained.notices);

    console.result(
        {{"model", output},
         {"method", method_.name},
         {"layers", trained.model.layers()},
         {"loss", trained.loss},
         {"generations", trained.generations},
         {"evaluations", trained.evaluations},
         {"stop_reason", to_string(trained.reason)},
         {"seconds", trained.elapsed.count()}},
        fmt::format("Trained a {} network on {} rows with {}.\n"
                    "Loss {:.5g} after {} generations, {} evaluations and {:.2f} s ({}).\n"
                    "Saved {}\n",
                    fmt::join(trained.model.layers(), "-"), data.rows(), method_.name, trained.loss,
                    trained.generations, trained.evaluations, trained.elapsed.count(),
                    to_string(trained.reason), output));
    return watcher.exit();
  }

 private:
  std::string path_;
  std::optional<std::string> output_;
  NamedMethod method_;
  ReadOptions table_;
  TrainOptions training_;
};

}  // namespace

std::unique_ptr<Command> train_command() { return std::make_unique<Train>(); }

}  // namespace lasius::cli
