#include "options/arguments.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "lasius/system.hpp"
#include "options/command.hpp"

namespace lasius::cli {

void Arguments::positional(const std::string& name, std::string& into, const std::string& help) {
  app_->add_option(name, into, help)->required()->type_name("");
}

void Arguments::positional(const std::string& name, std::vector<std::string>& into,
                           const std::string& help) {
  app_->add_option(name, into, help)->required()->type_name("");
}

void Arguments::flag(const std::string& names, bool& into, const std::string& help) {
  app_->add_flag(names, into, help)->group(section_);
}

void Arguments::option(const std::string& names, const std::string& placeholder,
                       const std::string& help, const Reader& read) {
  const auto read_all = [read,
                         name = names.substr(names.rfind("--"))](const CLI::results_t& texts) {
    for (const std::string& text : texts) read({name, text});
    return true;
  };
  app_->add_option(names, read_all, help)
      ->type_name(placeholder)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->group(section_);
}

void Arguments::add(const Options& options) {
  for (const Option& declared : options) {
    std::string flag = "--" + declared.name;
    std::ranges::replace(flag, '_', '-');
    section(declared.section);
    option(flag, declared.placeholder, declared.help, declared.read);
  }
}

void Arguments::optional_value(const std::string& names, const std::string& placeholder,
                               std::optional<std::string>& into, const std::string& help) {
  const auto read = [&into](const CLI::results_t& texts) {
    into = texts.empty() ? "" : texts.back();
    return true;
  };
  app_->add_option(names, read, help)->expected(0, 1)->type_name(placeholder)->group(section_);
}

namespace {

void declare_output(Arguments& arguments, Console::Style& style) {
  arguments.section("Output");
  arguments.flag("--json", style.json,
                 "Print one JSON object, and nothing else, on standard output");
  arguments.flag("-q,--quiet", style.quiet, "Show no progress line");
}

std::string examples_text(const std::vector<std::string>& examples) {
  return fmt::format("Examples:\n  {}", fmt::join(examples, "\n  "));
}

std::vector<std::string> flags_of(const CLI::App& command) {
  std::vector<std::string> flags;
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) flags.push_back("--" + name);
  }
  return flags;
}

void check_command_name(std::span<const std::unique_ptr<Command>> commands,
                        std::span<char*> arguments) {
  std::vector<std::string> names;
  for (const auto& command : commands) names.push_back(command->help().name);
  if (arguments.size() < 2) {
    throw OptionError(fmt::format("name a command: {}; see lasius --help", fmt::join(names, ", ")));
  }
  const std::string first = arguments[1];
  if (!first.starts_with('-') && std::ranges::find(names, first) == names.end()) {
    Value{"the command", first}.reject(fmt::format("one of {}", fmt::join(names, ", ")));
  }
}

}  // namespace

Command* parse_arguments(std::span<const std::unique_ptr<Command>> commands, Console& console,
                         std::span<char*> arguments) {
  CLI::App app("Ant-colony solvers for multicore CPUs.", "lasius");
  app.set_version_flag("--version", fmt::format("lasius {}", version()));
  app.require_subcommand(1);
  app.get_formatter()->column_width(30);
  std::vector<std::string> first_examples;
  for (const auto& command : commands) {
    const Command::Help help = command->help();
    first_examples.push_back(help.examples.front());
    const std::string details = help.details.empty() ? "" : help.details + "\n\n";
    CLI::App& subcommand = *app.add_subcommand(help.name, help.summary);
    subcommand.footer(details + examples_text(help.examples));
    Arguments own(subcommand);
    command->declare(own);
    declare_output(own, console.style);
  }
  app.footer(examples_text(first_examples) + "\n\nEach command has its own --help.");

  check_command_name(commands, arguments);
  // What follows -- is taken word for word: CLI11 would split [a,b] into a list.
  const auto dashes = std::ranges::find(arguments, std::string_view("--"));
  for (const auto& command : commands) {
    if (command->help().name != arguments[1] || dashes == arguments.end()) continue;
    if (command->take_rest({dashes + 1, arguments.end()})) arguments = {arguments.begin(), dashes};
  }
  try {
    app.parse(static_cast<int>(arguments.size()), arguments.data());
  } catch (const CLI::Success& request) {
    app.exit(request);
    return nullptr;
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    throw OptionError(fmt::format("{}; see lasius {}--help", error.what(),
                                  chosen.empty() ? "" : chosen.front()->get_name() + ' '));
  }
  console.offer_flags(flags_of(*app.get_subcommands().front()));
  const auto is_chosen = [&](const auto& command) {
    return app.got_subcommand(command->help().name);
  };
  return std::ranges::find_if(commands, is_chosen)->get();
}

}  // namespace lasius::cli
