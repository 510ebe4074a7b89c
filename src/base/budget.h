// What one question may spend, and how it says how far it has come.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include "base/scoped.h"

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

  std::function<void(std::string_view text)> on_warning = nullptr;
};

// Memory is the growth of the process's resident size, so it covers big numbers and libraries too.
// Every method may be called from any thread.
class Budget {
 public:
  // What an exploration has seen of its own prospects.
  struct Outlook {
    bool is_large = false;  // enough that a second route is worth its start
    bool has_many_states = false;
    bool is_exponential = false;
    bool is_promising = false;  // its states are a few numbers each, or lie on cycles, or are all found
    bool is_near_end = false;   // all that is left is known to take some seconds at most
    bool has_cycles = false;    // so runs may be of any length
  };

  explicit Budget(Limits limits = {});

  // For other work towards the same answer. It has the same deadline, and the same memory counts against
  // both. It starts quiet: it passes on no progress and no warning.
  std::unique_ptr<Budget> for_rival() const;
  void speak_up() { is_quiet_ = false; }

  // While the result lasts, polls on this thread call `turn` every few milliseconds, and so does each change
  // of the outlook. It may run other work, and it may throw.
  struct Sharing {
    std::function<void()> turn;
    std::thread::id thread;
  };
  Scoped<Sharing> taking_turns(std::function<void()> turn) {
    return {sharing_, {std::move(turn), std::this_thread::get_id()}};
  }
  bool takes_turns() const { return sharing_.thread != std::thread::id(); }
  Outlook outlook() const { return outlook_; }
  void set_outlook(Outlook outlook);

  int threads() const { return threads_; }
  uint64_t memory_limit() const { return memory_limit_; }
  Checkpoint* checkpoint() const { return limits_.checkpoint; }
  Communicator* communicator() const { return limits_.communicator; }
  uint64_t memory_left() const;
  double seconds_spent() const;
  double seconds_left() const;  // infinite without a limit

  // Throws a Failure once a limit is passed. It costs a few nanoseconds; call it at least every 10 ms.
  void poll();

  // Whether the work has taken enough time or memory for its user to want to know why.
  bool is_costly() const;

  // Tells the user at once, while the work goes on. Only the first warning is passed on.
  void warn(std::string_view text);
  bool wants_warning() const { return limits_.on_warning && !has_warned_ && !is_quiet_; }

  // Throws a Failure unless `bytes` more would fit. `what` is the subject of "... needs 3 GB of memory".
  void reserve(double bytes, std::string_view what) const;

  // Polls, and passes on the progress at most ten times a second.
  void progress(std::string_view task, double done, double total = 0);

  // While the result lasts, progress counts as that portion of the whole.
  Scoped<Portion> in_portion(Portion part) {
    return {portion_, {portion_.start + portion_.size * part.start, portion_.size * part.size}};
  }

  // While the result lasts, the time is up after that many seconds, if not sooner.
  Scoped<double> ending_in(double seconds) {
    return {deadline_, std::min(deadline_, seconds_spent() + seconds)};
  }

  // While it lasts, polls pass over time and memory, so that a little more work can explain why they ran out,
  // or so that no step is left half done: a script goes on after one of its estimates has run out of time.
  class Overtime : Pinned {
   public:
    explicit Overtime(Budget& budget) : budget_(budget), outer_(budget.next_check_.exchange(INT64_MAX)) {}
    ~Overtime() { budget_.next_check_ = outer_; }

   private:
    Budget& budget_;
    int64_t outer_;
  };

  // While the result lasts, this is the warning to give if the work becomes costly. It may be "".
  Scoped<std::string> with_caution(std::string text) { return {caution_, std::move(text)}; }

 private:
  void take_turn() const;
  void check_time_and_memory();
  std::string recent_progress();

  Limits limits_;
  Portion portion_;
  int threads_;
  uint64_t memory_limit_;
  uint64_t resident_at_start_;
  int64_t start_;
  std::atomic<int64_t> next_check_;
  std::atomic<int64_t> next_report_;
  double deadline_;  // in seconds spent
  std::atomic<bool> has_warned_ = false;
  std::string caution_;
  bool is_quiet_ = false;
  Sharing sharing_;
  Outlook outlook_;

  std::mutex report_mutex_;
  std::string last_task_;
  double last_share_done_ = 0;  // 0 where the end is not known
};

}  // namespace statesum
