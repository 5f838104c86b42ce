#include "cluster.hpp"

#include <algorithm>

#ifdef LASIUS_WITH_MPI
#include "lasius/mpi.hpp"
#endif

namespace lasius::cli {
namespace {

bool has_mpi_flag(std::span<char*> arguments) {
  return std::ranges::find(arguments, std::string_view("--mpi")) <
         std::ranges::find(arguments, std::string_view("--"));
}

}  // namespace

#ifdef LASIUS_WITH_MPI

Cluster::Cluster(std::span<char*> arguments) : wanted_(has_mpi_flag(arguments)) {
  if (!wanted_) return;
  int granted = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &granted);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
}

Cluster::~Cluster() {
  if (wanted_) MPI_Finalize();
}

Exit Cluster::run(Command& command, Console& console) const {
  int size = 1;
  if (wanted_) MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (size == 1) return command.run(console);
  Exit exit = Exit::done;
  const auto lead = [&](const mpi::Deal& deal) {
    command.team = {deal, static_cast<std::size_t>(size - 1)};
    exit = command.run(console);
  };
  mpi::share_work(MPI_COMM_WORLD, lead,
                  [&](const std::string& job) { return command.answer(job, console); });
  return exit;
}

#else

Cluster::Cluster(std::span<char*> arguments) : wanted_(has_mpi_flag(arguments)) {}

Cluster::~Cluster() = default;

Exit Cluster::run(Command& command, Console& console) const {
  if (wanted_)
    throw OptionError(
        "--mpi needs a build with MPI: install Open MPI, and configure with -Dmpi=enabled");
  return command.run(console);
}

#endif

}  // namespace lasius::cli
