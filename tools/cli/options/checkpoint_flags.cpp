#include "options/checkpoint_flags.hpp"

#include <filesystem>

#include "lasius/system.hpp"

namespace lasius::cli {

bool CheckpointFlags::prepare(Console& console) {
  // Each of --resume and --checkpoint supplies the file that the other leaves out.
  const bool resume_has_file = resume && !resume->empty();
  if (resume_has_file && !checkpoint) checkpoint = resume;
  if (resume && !checkpoint) throw OptionError("--resume needs a file, or --checkpoint");
  if (resume && !resume_has_file) resume = checkpoint;
  if (!checkpoint) return false;

  check_writable(*checkpoint);
  const bool is_device_or_pipe = std::filesystem::is_other(*checkpoint);
  if (!is_device_or_pipe) lock_.emplace(*checkpoint);

  const bool exists = std::filesystem::exists(*checkpoint);
  if (exists && !resume)
    throw OptionError(*checkpoint + " exists: add --resume to go on from it, or remove it");
  if (exists || resume_has_file) return true;
  if (resume) console.notify("there is no checkpoint yet, so the search starts afresh");
  return false;
}

}  // namespace lasius::cli
