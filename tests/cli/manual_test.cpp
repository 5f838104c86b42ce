// What the manual and the help show must work. docs/installing.md is left to .ci/release.
#include <sstream>

#include "core/files.hpp"
#include "support/shell.hpp"

namespace lasius::test {
namespace {

TEST_SUITE_BEGIN("native");

std::string source_file(const std::string& name) {
  return detail::read_file(LASIUS_SOURCE "/" + name);
}

Words pages() {
  Words names{"README.md"};
  for (const auto& entry : std::filesystem::directory_iterator(LASIUS_SOURCE "/docs")) {
    if (entry.path().extension() == ".md") names.push_back("docs" / entry.path().filename());
  }
  return names;
}

/// The lines of a page's code blocks that call the command.
Words commands_in(const std::string& page) {
  Words commands;
  std::istringstream lines(source_file(page));
  bool in_block = false;
  for (std::string line; std::getline(lines, line);) {
    in_block = in_block != line.starts_with("```");
    line.erase(0, line.find_first_not_of(' '));
    if (line.starts_with("tools/run ")) line.replace(0, 9, "lasius");
    const bool calls = line.starts_with("lasius ") || line.starts_with("LASIUS_ISA=") ||
                       line.starts_with("mpirun -n ");
    if (in_block && calls && can_run(line)) commands.push_back(line);
  }
  return commands;
}

TEST_CASE("every command in the manual and the help runs" * doctest::test_suite("long")) {
  std::size_t count = 0;
  for (const std::string& page : pages()) {
    const Folder folder;
    add_samples(folder);
    for (const std::string& command : commands_in(page)) {
      const Finished finished = run_shell(folder, command);
      CHECK_MESSAGE(finished.code == 0, page, ": ", command, "\n", finished.err);
      ++count;
    }
  }
  CHECK(count >= 25);
}

TEST_CASE("the tutorial's commands and program print what it shows") {
  const std::string tutorial = source_file("docs/tutorial.md");
  const auto shows = [&](const std::string& output) {
    return has(tutorial, "```text\n" + output + "```");
  };
  const Folder folder;
  add_samples(folder);
  for (const std::string& command : commands_in("docs/tutorial.md")) {
    const Finished finished = run_shell(folder, command);
    CHECK_MESSAGE(finished.code == 0, command, "\n", finished.err);
    // The others print times, and digits that depend on the instruction set.
    const bool prints_classes = command.starts_with("lasius predict") && !has(command, " -o ");
    if (command.starts_with("lasius inspect") || prints_classes)
      CHECK_MESSAGE(shows(finished.out), command, " prints\n", finished.out);
  }
  CHECK(has(tutorial, source_file("docs/examples/tutorial.cpp")));
  const Finished program = Process(folder, {LASIUS_EXAMPLES "/tutorial"}).wait();
  CHECK_MESSAGE(program.code == 0, program.err);
  CHECK_MESSAGE(shows(program.out), program.out);

  CHECK(has(tutorial, source_file("docs/examples/tutorial.c")));
  const std::string compiling = "gcc -std=c99 docs/examples/tutorial.c -I. -lm && ./a.out";
  CHECK(has(tutorial, compiling));
  std::filesystem::create_directory_symlink(LASIUS_SOURCE "/docs", folder / "docs");
  CHECK(run_shell(folder, compiling).out == program.out);
}

TEST_CASE("the manual's links lead to files, and it shows the consumer's build files") {
  for (const std::string& page : pages()) {
    const std::string text = source_file(page);
    const auto folder = (std::filesystem::path(LASIUS_SOURCE) / page).parent_path();
    for (std::size_t at = 0; (at = text.find("](", at)) != std::string::npos;) {
      at += 2;
      const std::string link = text.substr(at, text.find_first_of(")#", at) - at);
      if (!has(link, " ") && !has(link, "://"))
        CHECK_MESSAGE(std::filesystem::exists(folder / link), page, ": ", link);
    }
  }
  for (const std::string name : {"CMakeLists.txt", "meson.build"})
    CHECK(has(source_file("docs/installing.md"), source_file("tests/consumer/" + name)));
}

TEST_CASE("docs/flags.md is the help as it stands") {
  const Folder folder;
  CHECK_MESSAGE(
      Process(folder, {LASIUS_SOURCE "/tools/packaging/manual", "markdown", LASIUS_COMMAND})
              .wait()
              .out == source_file("docs/flags.md"),
      "write it anew with tools/packaging/manual");
}

TEST_CASE("bash completes commands, flags and choices") {
  const auto complete = [](Words words) {
    const char* script = R"(. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                            _lasius "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}")";
    const char* completion = LASIUS_SOURCE "/tools/packaging/lasius.bash";
    words.insert(words.begin(), {"bash", "-c", script, completion, LASIUS_COMMAND});
    const Folder folder;
    return Process(folder, words).wait().out;
  };
  CHECK(complete({"mi"}) == "minimize mine\n");
  CHECK(complete({"train", "--ou"}) == "--output\n");
  CHECK(complete({"train", "--recipe", ""}) == "tuned paper\n");
  CHECK(complete({"minimize", "--", "ls", "--v"}) == "\n");
}

TEST_SUITE_END();

}  // namespace
}  // namespace lasius::test
