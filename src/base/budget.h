// What one question may spend, and how it says how far it has come.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

namespace statesum {

struct Limits {
  std::optional<int> threads;      // default: the cores that the process may use
  std::optional<uint64_t> memory;  // in bytes; default: 80% of what the machine or its cgroup allows
  std::optional<double> seconds;
  const std::atomic<bool>* cancelled = nullptr;

  // `total` is 0 where the end is not known.
  std::function<void(std::string_view task, double done, double total)> on_progress;
};

// Memory is the growth of the process's resident size, so it covers big numbers and libraries too.
// Every method may be called from any thread.
class Budget {
 public:
  explicit Budget(Limits limits = {});

  int threads() const { return threads_; }
  uint64_t memory_limit() const { return memory_limit_; }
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

 private:
  void check_time_and_memory() const;

  Limits limits_;
  int threads_;
  uint64_t memory_limit_;
  uint64_t resident_at_start_;
  int64_t start_;
  std::atomic<int64_t> next_check_;
  std::atomic<int64_t> next_report_;
};

}  // namespace statesum
