// What one question may spend, and how it says how far it has come.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

namespace statesum {

class Checkpoint;
class Communicator;

// The part of a whole job that is being done, so that several parts fill one progress line.
struct Portion {
  double start = 0;
  double size = 1;
};

struct Limits {
  std::optional<int> threads;      // default: the cores that the process may use
  std::optional<uint64_t> memory;  // in bytes; default: 80% of what the machine or its cgroup allows
  std::optional<double> seconds;
  const std::atomic<bool>* cancelled = nullptr;

  // `total` is 0 where the end is not known.
  std::function<void(std::string_view task, double done, double total)> on_progress;

  Checkpoint* checkpoint = nullptr;      // where long work is saved, if anywhere
  Communicator* communicator = nullptr;  // the other processes that share the work, if there are any
};

// Memory is the growth of the process's resident size, so it covers big numbers and libraries too.
// Every method may be called from any thread.
class Budget {
 public:
  explicit Budget(Limits limits = {});

  int threads() const { return threads_; }
  uint64_t memory_limit() const { return memory_limit_; }
  Checkpoint* checkpoint() const { return limits_.checkpoint; }
  Communicator* communicator() const { return limits_.communicator; }
  uint64_t memory_left() const;
  double seconds_spent() const;

  // Throws a Failure once a limit is passed. It costs a few nanoseconds; call it at least every 10 ms.
  void poll();

  // Ends the checks on time and memory, so that a little more work can explain why they failed.
  void lift_limits() { next_check_ = INT64_MAX; }

  // Throws a Failure unless `bytes` more would fit. `what` is the subject of "... needs 3 GB of memory".
  void reserve(double bytes, std::string_view what) const;

  // Polls, and passes on the progress at most ten times a second.
  void progress(std::string_view task, double done, double total = 0);

  // While it lasts, progress counts as that portion of the whole.
  class InPortion {
   public:
    InPortion(Budget& budget, Portion portion) : budget_(budget), outer_(budget.portion_) {
      budget.portion_ = {outer_.start + outer_.size * portion.start, outer_.size * portion.size};
    }
    InPortion(const InPortion&) = delete;
    InPortion& operator=(const InPortion&) = delete;
    ~InPortion() { budget_.portion_ = outer_; }

   private:
    Budget& budget_;
    Portion outer_;
  };

 private:
  void check_time_and_memory() const;

  Limits limits_;
  Portion portion_;
  int threads_;
  uint64_t memory_limit_;
  uint64_t resident_at_start_;
  int64_t start_;
  std::atomic<int64_t> next_check_;
  std::atomic<int64_t> next_report_;
};

}  // namespace statesum
