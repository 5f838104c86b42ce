#include <malloc.h>
#include <array>
#include <csignal>
#include <exception>
#include <new>

#include "commands/commands.hpp"
#include "lasius/system.hpp"
#include "output/console.hpp"
#include "process/cluster.hpp"

namespace lasius::cli {
namespace {

Exit run(std::span<char*> arguments) {
  const Cluster cluster(arguments);
  Console console(arguments);
  const auto message_of = [&](const Error& error) -> std::string {
    return error.cause() != nullptr ? console.advise(*error.cause()) : error.what();
  };
  // The leading rank receives every rank's error, and alone prints it.
  const auto report = [&](std::string_view message, Exit exit) {
    if (cluster.leads()) print_error(message);
    return cluster.leads() ? exit : Exit::done;
  };
  try {
    const std::array commands{train_command(),   predict_command(),  evaluate_command(),
                              score_command(),   explain_command(),  export_command(),
                              inspect_command(), minimize_command(), solve_command(),
                              mine_command(),    info_command()};
    Command* command = nullptr;
    cluster.prepare([&] {
      command = parse_arguments(commands, console, arguments);
      if (command != nullptr) instruction_set();  // a bad LASIUS_ISA is reported before any work
    });
    if (command == nullptr) return Exit::done;

    Exit exit = Exit::done;
    const auto lead = [&](const WorkerRanks& workers) {
      command->workers = workers;
      exit = command->run(console);
    };
    cluster.run(lead, [&](const std::string& job) { return command->answer(job); });
    return exit;
  } catch (const OptionError& error) {
    return report(console.with_flags(message_of(error)), Exit::bad_usage);
  } catch (const Error& error) {
    return report(message_of(error), Exit::failed);
  } catch (const std::bad_alloc&) {
    return report("out of memory", Exit::failed);
  } catch (const std::exception& error) {
    return report(error.what(), Exit::failed);
  }
}

}  // namespace
}  // namespace lasius::cli

int main(int argc, char** argv) {
  // A closed pipe or a file too large is then an error like any other, and cuts no saving short.
  for (const int signal : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(signal, SIG_IGN));
  // A caller may have left it ignored, and the system would then discard how children ended.
  static_cast<void>(std::signal(SIGCHLD, SIG_DFL));
  // Each stage of a training on a long table then gives its arrays back before the next one begins.
  constexpr int bytes_of_a_long_array = 1 << 21;
  // NOLINTBEGIN(concurrency-mt-unsafe): there is no other thread yet
  mallopt(M_MMAP_THRESHOLD, bytes_of_a_long_array);
  mallopt(M_TRIM_THRESHOLD, 4 * bytes_of_a_long_array);
  // NOLINTEND(concurrency-mt-unsafe)
  return static_cast<int>(lasius::cli::run({argv, static_cast<std::size_t>(argc)}));
}
