#include "options/flags.hpp"

#include "lasius/system.hpp"
#include "process/descriptor.hpp"

namespace lasius::cli {

void declare_run(Arguments& arguments, RunOptions& run, const std::string& threads_help) {
  arguments.section("Search");
  arguments.option("--seed", "N", run.seed, "Fixes the result, at any thread count (default 0)");
  arguments.option("--threads", "N", run.threads, threads_help);
  arguments.option("--time-limit", "SECONDS", run.time_limit, "Stop then, with the best so far");
  arguments.option("--max-generations", "N", run.max_generations, "Stop after N generations");
  arguments.option("--max-evaluations", "N", run.max_evaluations, "Score at most N solutions");
  arguments.option("--stall", "N", run.stall,
                   "Stop after N generations without progress; 0: never");
}

void declare_dialect(Arguments& arguments, Dialect& dialect) {
  arguments.section("Table");
  arguments.option("--separator", "CHAR",
                   "Between cells: a character, tab or space (default: guessed)",
                   [&](const Value& value) {
                     if (value.text.size() == 1) {
                       dialect.separator = value.text.front();
                     } else {
                       dialect.separator = value.choose<char>(
                           {{",", ','}, {";", ';'}, {"tab", '\t'}, {"\\t", '\t'}, {"space", ' '}});
                     }
                   });
  arguments.choice<bool>("--header", dialect.header, {{"yes", true}, {"no", false}},
                         "Whether the first row names the columns (default: guessed)");
  arguments.choice<char>("--decimal", dialect.decimal, {{".", '.'}, {",", ','}},
                         "The decimal sign (default: guessed)");
  arguments.choice<DateOrder>(
      "--date-order", dialect.date_order,
      {{"ymd", DateOrder::ymd}, {"dmy", DateOrder::dmy}, {"mdy", DateOrder::mdy}},
      "Of dates like 01/02/03 (default: the only one that fits)");
  arguments.option("--skip", "N", dialect.skip,
                   "Lines above the table and its header (default: guessed)");
  arguments.option("--encoding", "NAME", dialect.encoding,
                   "Of the text, such as windows-1251 (default: UTF-8)");
  arguments.option(
      "--missing", "WORDS",
      "Cells that are gaps, with commas between; '' for none (default: NA, ? and such)",
      [&](const Value& value) {
        if (!dialect.missing) dialect.missing.emplace();
        if (!value.text.empty()) value.read(*dialect.missing);
      });
}

void declare_table(Arguments& arguments, ReadOptions& table) {
  arguments.section("Table");
  arguments.option("--target", "COLUMN", table.target,
                   "What to predict: a name, or a number from 1 (default: the last)");
  arguments.option("--ignore", "COLUMNS", table.ignore,
                   "Columns to leave out, with commas between");
  arguments.option("--categorical", "COLUMNS", table.categorical,
                   "Columns whose numbers are labels");
  arguments.option("--numeric", "COLUMNS", table.numeric,
                   "Columns to read as numbers, even if they look like ids");
  arguments.choice<Task>(
      "--task", table.task,
      {{"classification", Task::classification}, {"regression", Task::regression}},
      "Default: by the target");
  arguments.option("--weight", "COLUMN", table.weight, "How much each row counts");
  arguments.option("--group", "COLUMN", table.group, "Rows that share a value stay in one fold");
  arguments.option("--order", "COLUMN", table.order,
                   "Split by these dates or numbers, so that no fold trains on its future");
  declare_dialect(arguments, table.dialect);
}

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
  arguments.option("--target", "COLUMN", roles.target, "If it has another name than in training");
  arguments.option("--weight", "COLUMN", roles.weight, "How much each row counts");
  declare_dialect(arguments, dialect);
}

void declare_mpi(Arguments& arguments) {
  static bool unread = false;
  arguments.flag("--mpi", unread, "Under mpirun, spread the work over the ranks after the first");
}

std::string stem_of(const std::filesystem::path& path) {
  if (path == "-") return "stdin";
  return (path.extension() == ".gz" ? path.stem() : path).stem().string();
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
