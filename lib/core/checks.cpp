#include "core/checks.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

#include "core/container.hpp"

lasius::Error::Error(Notice cause)
    : std::runtime_error(cause.sentence()),
      cause_(std::make_shared<const Notice>(std::move(cause))) {}

namespace lasius::detail {

double memory_limit() {
  static const double installed =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  rlimit addresses{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &addresses);
  return std::min({installed, container_limits().bytes, static_cast<double>(addresses.rlim_cur)});
}

void require_memory(double bytes, std::string_view what) {
  constexpr double always_there = 1e7;  // small requests skip the system call
  if (bytes > always_there && bytes > memory_limit()) {
    fail("{} would need {:.3g} GB of memory, and the limit here is {:.3g} GB", what, bytes / 1e9,
         memory_limit() / 1e9);
  }
}

}  // namespace lasius::detail
