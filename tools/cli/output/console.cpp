#include "output/console.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <system_error>

#include "lasius/error.hpp"
#include "report/printable.hpp"

namespace lasius::cli {
namespace {

/// One line on standard error, whatever control characters a file or an argument brought in.
void print_line(const std::string& line) {
  static_cast<void>(std::fputs((printable(line) + '\n').c_str(), stderr));
}

/// In single quotes, unless a shell would leave it alone.
std::string shell_quoted(std::string_view word) {
  const auto is_harmless = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           std::string_view("-_./:=,%+").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_harmless)) return std::string(word);
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + '\'';
}

std::string flag_for(std::string_view option) {
  std::string flag = fmt::format("--{}", option);
  std::ranges::replace(flag, '_', '-');
  return flag;
}

}  // namespace

Console::Console(std::span<char*> arguments) {
  for (const char* word : arguments.subspan(1)) command_line_ += ' ' + shell_quoted(word);
}

bool Console::shows_progress() const { return !style.quiet && ::isatty(STDERR_FILENO) != 0; }

bool Console::is_terminal() { return ::isatty(STDOUT_FILENO) != 0; }

void Console::result(Json json, std::string_view text) const {
  if (style.json) {
    json["notices"] = notices_;
    write(json_text(json, /*indent=*/2) + '\n', /*last=*/true);
  } else {
    write(text, /*last=*/true);
  }
}

bool Console::write(std::string_view text, bool last) {
  const bool written = std::fwrite(text.data(), 1, text.size(), stdout) == text.size() &&
                       (!last || std::fflush(stdout) == 0);
  // A reader that closes the pipe has seen enough.
  if (!written && errno != EPIPE)
    throw Error("cannot write to standard output: " + std::generic_category().message(errno));
  return written;
}

std::string Console::advise(const Notice& notice) const {
  std::string advice = notice.text;
  for (const Remedy& remedy : notice.remedies) {
    std::string flag = flag_for(remedy.option);
    if (std::ranges::find(flags_, flag) == flags_.end()) continue;
    if (!remedy.value.empty()) flag += ' ' + remedy.value;
    advice += fmt::format("; {} {}", flag, remedy.effect);
  }
  return advice;
}

std::string Console::with_flags(std::string_view message) const {
  const std::size_t quote = std::min(message.find('\''), message.size());
  std::string own;
  for (std::size_t begin = 0; begin < quote;) {
    const std::size_t end = std::min(message.find_first_of(" ,;", begin), quote);
    const std::string_view word = message.substr(begin, end - begin);
    const std::string flag = flag_for(word);
    const bool is_option =
        word.find('_') != std::string::npos && std::ranges::count(flags_, flag) > 0;
    own += is_option ? flag : word;
    if (end < quote) own += message[end];
    begin = end + 1;
  }
  return own.append(message.substr(quote));
}

void Console::notify(std::span<const Notice> notices, std::string_view subject) {
  for (const Notice& notice : notices) notify(advise(notice), subject);
}

void Console::notify(std::string_view text, std::string_view subject) {
  notices_.push_back(fmt::format("{}{}{}", subject, subject.empty() ? "" : ": ", text));
  print_line("lasius: notice: " + notices_.back());
}

std::string json_text(const Json& json, int indent) {
  return json.dump(indent, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace);
}

void print_error(std::string_view message) {
  print_line(fmt::format("lasius: error: {}", message));
}

}  // namespace lasius::cli
