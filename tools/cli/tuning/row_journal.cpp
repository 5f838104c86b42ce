#include "tuning/row_journal.hpp"

#include <filesystem>
#include <fstream>
#include <iterator>

namespace lasius::cli {
namespace {

std::string journal_path(const std::string& checkpoint) {
  const std::filesystem::path file = std::filesystem::weakly_canonical(checkpoint);
  return file.parent_path() / fmt::format(".lasius-{}.rows", file.filename().string());
}

}  // namespace

RowJournal::RowJournal(const std::string& checkpoint)
    : path_(journal_path(checkpoint)),
      file_(::open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)) {
  if (!file_.is_open()) fail_to("write " + path_);
}

std::set<Digest> RowJournal::read(const std::string& checkpoint) {
  std::ifstream file(journal_path(checkpoint));
  return {std::istream_iterator<Digest>(file), std::istream_iterator<Digest>()};
}

/// The line break comes first, so that a digest that a full disk has cut spoils no later one.
void RowJournal::add(Digest row) const { file_.write(fmt::format("\n{}", row), path_); }

void RowJournal::remove() const { ::unlink(path_.c_str()); }

}  // namespace lasius::cli
