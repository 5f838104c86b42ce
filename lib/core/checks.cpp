#include "core/checks.hpp"

#include <unistd.h>

namespace lasius::detail {

void require_memory(double bytes, std::string_view what) {
  static const double installed =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  if (bytes > installed) {
    fail("{} would need {:.1f} GB of memory, and this machine has {:.1f} GB", what, bytes / 1e9,
         installed / 1e9);
  }
}

}  // namespace lasius::detail
