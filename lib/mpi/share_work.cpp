#include <chrono>
#include <climits>
#include <exception>
#include <optional>
#include <thread>

#include "lasius/mpi.hpp"

namespace lasius::mpi {
namespace {

using Answer = std::function<std::string(const std::string&)>;

/// The sleep between polls for a message. A shorter one answers sooner, and takes more of a core.
constexpr std::chrono::microseconds polling_interval(50);

enum class Tag { work, finished, failed };

struct Message {
  int rank;
  Tag tag;
  std::string bytes;
};

void require_usable_mpi() {
  int started = 0;
  int finished = 0;
  MPI_Initialized(&started);
  MPI_Finalized(&finished);
  if (started == 0) throw OptionError("call MPI_Init before lasius::mpi");
  if (finished != 0) throw OptionError("call lasius::mpi before MPI_Finalize");
  int level = MPI_THREAD_SINGLE;
  int on_main_thread = 0;
  MPI_Query_thread(&level);
  MPI_Is_thread_main(&on_main_thread);
  if (level < MPI_THREAD_SERIALIZED && on_main_thread == 0) {
    throw OptionError(
        "call lasius::mpi on the thread that started MPI, or ask MPI_Init_thread for "
        "MPI_THREAD_SERIALIZED");
  }
}

/// A copy of the communicator, so that these messages never mix with the caller's.
class Channel {
 public:
  explicit Channel(MPI_Comm ranks) {
    require_usable_mpi();
    MPI_Comm_dup(ranks, &ranks_);
    MPI_Comm_set_errhandler(ranks_, MPI_ERRORS_ARE_FATAL);  // a lost message would mean a hang
    MPI_Comm_rank(ranks_, &rank);
    MPI_Comm_size(ranks_, &size);
  }
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel() { MPI_Comm_free(&ranks_); }

  void send(const Message& message) const {
    if (message.bytes.size() > INT_MAX)
      throw Error("a message between ranks is past the limit of 2 GB");
    MPI_Send(message.bytes.data(), static_cast<int>(message.bytes.size()), MPI_BYTE, message.rank,
             static_cast<int>(message.tag), ranks_);
  }

  /// Polls with sleeps, since MPI's own wait would take a core from the ranks that work.
  [[nodiscard]] Message receive() const {
    MPI_Status status;
    for (int arrived = 0;
         MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, ranks_, &arrived, &status), arrived == 0;) {
      std::this_thread::sleep_for(polling_interval);
    }
    int count = 0;
    MPI_Get_count(&status, MPI_BYTE, &count);
    Message message{status.MPI_SOURCE, static_cast<Tag>(status.MPI_TAG),
                    std::string(static_cast<std::size_t>(count), 0)};
    MPI_Recv(message.bytes.data(), count, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, ranks_,
             MPI_STATUS_IGNORE);
    return message;
  }

  int rank = 0;
  int size = 1;

 private:
  MPI_Comm ranks_ = MPI_COMM_NULL;
};

/// Call it while an exception is being handled.
std::string current_message() {
  try {
    throw;
  } catch (const std::exception& error) {
    return error.what();
  } catch (...) {
    return "an exception of unknown type";
  }
}

void serve(const Channel& channel, const Answer& answer) {
  std::exception_ptr failure;
  Message order = channel.receive();
  for (; order.tag == Tag::work; order = channel.receive()) {
    try {
      channel.send({0, Tag::work, answer(order.bytes)});
    } catch (...) {
      failure = std::current_exception();
      channel.send({0, Tag::failed, current_message()});
    }
  }
  if (order.tag == Tag::failed && failure) std::rethrow_exception(failure);
  if (order.tag == Tag::failed) throw Error(order.bytes);
}

/// After a failure it still collects what is under way, so that every rank is free to hear of it.
void dispatch(const Channel& channel, const NextJob& next, const OnAnswer& done) {
  std::vector<int> idle;
  for (int rank = channel.size - 1; rank > 0; --rank) idle.push_back(rank);
  std::vector<std::size_t> held(static_cast<std::size_t>(channel.size));
  std::exception_ptr failure;
  bool wants_more = true;
  for (std::size_t sent = 0, under_way = 0; wants_more || under_way > 0;) {
    try {
      if (const auto job = wants_more && !idle.empty() ? next() : std::nullopt) {
        channel.send({idle.back(), Tag::work, *job});
        held[idle.back()] = sent++;
        idle.pop_back();
        ++under_way;
        continue;
      }
      if (under_way == 0) break;
      const Message reply = channel.receive();
      idle.push_back(reply.rank);
      --under_way;
      if (reply.tag == Tag::failed) throw Error(reply.bytes);
      if (done(held[reply.rank], reply.bytes) == Next::stop) wants_more = false;
    } catch (...) {
      if (!failure) failure = std::current_exception();
      wants_more = false;
    }
  }
  if (failure) std::rethrow_exception(failure);
}

void work_alone(const NextJob& next, const Answer& answer, const OnAnswer& done) {
  for (std::size_t index = 0; const auto job = next(); ++index) {
    if (done(index, answer(*job)) == Next::stop) return;
  }
}

}  // namespace

void share_work(MPI_Comm ranks, const std::function<void(const Dispatch&)>& lead,
                const Answer& answer) {
  const Channel channel(ranks);
  if (channel.rank > 0) return serve(channel, answer);
  const auto dismiss = [&](Tag tag, const std::string& reason) {
    for (int rank = 1; rank < channel.size; ++rank) channel.send({rank, tag, reason});
  };
  try {
    lead([&](const NextJob& next, const OnAnswer& done) {
      if (channel.size > 1) return dispatch(channel, next, done);
      work_alone(next, answer, done);
    });
  } catch (...) {
    dismiss(Tag::failed, current_message());
    throw;
  }
  dismiss(Tag::finished, "");
}

}  // namespace lasius::mpi
