#include "process/cluster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <exception>

#include "lasius/error.hpp"
#include "process/interruption.hpp"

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

namespace {

// The last byte of a reply tells the state of its rank.
constexpr char rank_working = 'w';
constexpr char rank_interrupted = 'i';

/// The library's threads make no MPI calls, but MPI must allow them to exist.
void require_thread_level() {
  int level = MPI_THREAD_SINGLE;
  MPI_Query_thread(&level);
  if (level < MPI_THREAD_FUNNELED) {
    throw Error("--mpi needs an MPI library that allows threads (MPI_THREAD_FUNNELED)");
  }
}

std::string from_rank(int rank, std::string_view message) {
  return fmt::format("rank {}: {}", rank, message);
}

/// Gives every rank the text that `sender` has.
std::string broadcast(std::string text, int sender) {
  int length = static_cast<int>(text.size());
  MPI_Bcast(&length, 1, MPI_INT, sender, MPI_COMM_WORLD);
  text.resize(static_cast<std::size_t>(length));
  MPI_Bcast(text.data(), length, MPI_CHAR, sender, MPI_COMM_WORLD);
  return text;
}

std::string reply_to(const std::string& job, const Cluster::Answer& answer, int rank) {
  try {
    std::string reply = interruption().stop_requested() ? "" : answer(job);
    reply += interruption().stop_requested() ? rank_interrupted : rank_working;
    return reply;
  } catch (const std::exception& error) {
    throw Error(from_rank(rank, error.what()));
  }
}

void dispatch_until_interrupted(const Dispatch& send, const NextJob& jobs, const OnAnswer& done) {
  send(jobs, [&](std::size_t index, const std::string& reply) {
    if (reply.back() == rank_interrupted) interruption().request_stop();
    const Next next = done(index, reply.substr(0, reply.size() - 1));
    return interruption().stop_requested() ? Next::stop : next;
  });
}

}  // namespace

Cluster::Cluster(std::span<char*> arguments) : wanted_(has_mpi_flag(arguments)) {
  if (!wanted_) return;
  int granted = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &granted);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
}

Cluster::~Cluster() {
  if (wanted_) MPI_Finalize();
}

void Cluster::prepare(const std::function<void()>& step) const {
  if (!wanted_) return step();
  std::exception_ptr failure;
  std::string message;
  try {
    require_thread_level();
    step();
  } catch (const std::exception& error) {
    failure = std::current_exception();
    message = error.what();
  }
  int size = 1;
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  int first_failed = failure ? rank_ : size;
  MPI_Allreduce(MPI_IN_PLACE, &first_failed, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
  if (first_failed == size) return;
  message = broadcast(message, first_failed);
  if (failure) std::rethrow_exception(failure);
  throw Error(from_rank(first_failed, message));
}

void Cluster::run(const Lead& lead, const Answer& answer) const {
  int size = 1;
  if (wanted_) MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (size == 1) return lead({});
  // mpirun passes Ctrl-C on to every rank, and ends them all as soon as one dies of it.
  if (!leads()) interruption();

  const auto on_leader = [&](const Dispatch& send) {
    const auto dispatch = [&send](const NextJob& jobs, const OnAnswer& done) {
      dispatch_until_interrupted(send, jobs, done);
    };
    lead({.count = static_cast<std::size_t>(size - 1), .dispatch = dispatch});
  };
  const auto on_worker = [&](const std::string& job) { return reply_to(job, answer, rank_); };
  mpi::share_work(MPI_COMM_WORLD, on_leader, on_worker);
}

#else

Cluster::Cluster(std::span<char*> arguments) : wanted_(has_mpi_flag(arguments)) {}

Cluster::~Cluster() = default;

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): it is not static with MPI
void Cluster::prepare(const std::function<void()>& step) const { step(); }

void Cluster::run(const Lead& lead, const Answer& /*answer*/) const {
  if (wanted_)
    throw OptionError(
        "--mpi needs a build with MPI: install Open MPI, and configure with -Dmpi=enabled");
  lead({});
}

#endif

}  // namespace lasius::cli
