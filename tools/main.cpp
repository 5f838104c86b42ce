#include <array>
#include <csignal>
#include <exception>
#include <new>

#include "commands.hpp"
#include "console.hpp"
#include "lasius/system.hpp"

namespace lasius::cli {
namespace {

Exit run(std::span<char*> arguments) try {
  const std::array commands{train_command(),   predict_command(),  evaluate_command(),
                            inspect_command(), minimize_command(), solve_command(),
                            mine_command(),    info_command()};
  Console console;
  Command* command = parse_arguments(commands, console, arguments);
  if (command == nullptr) return Exit::done;
  instruction_set();  // a bad LASIUS_ISA is reported before any work
  return command->run(console);
} catch (const OptionError& error) {
  print_error(error.what());
  return Exit::bad_usage;
} catch (const std::bad_alloc&) {
  print_error("out of memory");
  return Exit::failed;
} catch (const std::exception& error) {
  print_error(error.what());
  return Exit::failed;
}

}  // namespace
}  // namespace lasius::cli

int main(int argc, char** argv) {
  // A closed pipe or a file too large is then an error like any other, and cuts no saving short.
  for (const int signal : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(signal, SIG_IGN));
  return static_cast<int>(lasius::cli::run({argv, static_cast<std::size_t>(argc)}));
}
