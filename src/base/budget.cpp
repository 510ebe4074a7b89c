#include "base/budget.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/failure.h"
#include "base/memory_limit.h"
#include "base/platform/system.h"
#include "base/text.h"

namespace statesum {
namespace {

constexpr int64_t kMillisecond = 1'000'000;
constexpr int64_t kCheckInterval = 4 * kMillisecond;
constexpr int64_t kReportInterval = 100 * kMillisecond;

// True for one caller only, once `deadline` has passed.
bool claim_turn(std::atomic<int64_t>& deadline, int64_t interval) {
  const int64_t now = coarse_nanoseconds();
  int64_t due = deadline.load(std::memory_order_relaxed);
  return now >= due && deadline.compare_exchange_strong(due, now + interval);
}

}  // namespace

Budget::Budget(Limits limits)
    : limits_(std::move(limits)),
      threads_(limits_.threads ? *limits_.threads : usable_cores()),
      memory_limit_(limits_.memory ? *limits_.memory : default_memory_limit()),
      resident_at_start_(resident_memory()),
      start_(coarse_nanoseconds()),
      next_check_(start_ + kCheckInterval),
      next_report_(start_ + kReportInterval) {}

uint64_t Budget::memory_left() const {
  const uint64_t used = std::max(resident_memory(), resident_at_start_) - resident_at_start_;
  return memory_limit_ - std::min(used, memory_limit_);
}

double Budget::seconds_spent() const {
  return static_cast<double>(coarse_nanoseconds() - start_) * 1e-9;
}

void Budget::poll() {
  if (limits_.cancelled != nullptr && limits_.cancelled->load(std::memory_order_relaxed)) {
    throw Failure(Failure::Kind::interrupted, "interrupted");
  }
  if (claim_turn(next_check_, kCheckInterval)) check_time_and_memory();
}

void Budget::check_time_and_memory() const {
  if (limits_.seconds && seconds_spent() > *limits_.seconds) {
    throw Failure(Failure::Kind::time,
                  fmt::format("no answer within the time limit of {} s", *limits_.seconds))
        .help("raise --timeout, or try smaller parameters");
  }
  if (memory_left() == 0) throw past_memory_limit(memory_limit_);
}

void Budget::reserve(double bytes, std::string_view what) const {
  // Polling catches small requests soon enough, and asking the system costs microseconds.
  constexpr double kSmall = 1 << 20;
  if (bytes < kSmall || bytes <= static_cast<double>(memory_left())) return;

  throw Failure(Failure::Kind::memory,
                fmt::format("{} needs {} of memory, and {} of the limit of {} is left", what,
                            size_in_words(bytes), size_in_words(memory_left()), size_in_words(memory_limit_)))
      .help("raise --memory, or try smaller parameters");
}

void Budget::progress(std::string_view task, double done, double total) {
  poll();
  if (!limits_.on_progress || !claim_turn(next_report_, kReportInterval)) return;

  const double whole = total / portion_.size;
  limits_.on_progress(task, portion_.start * whole + done, whole);
}

}  // namespace statesum
