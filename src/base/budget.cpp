#include "base/budget.h"

#include <fmt/format.h>

#include <cmath>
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
      next_report_(start_ + kReportInterval),
      deadline_(limits_.seconds.value_or(HUGE_VAL)) {}

std::unique_ptr<Budget> Budget::for_rival() const {
  auto rival = std::make_unique<Budget>(limits_);
  rival->portion_ = portion_;
  rival->resident_at_start_ = resident_at_start_;
  rival->start_ = start_;
  rival->deadline_ = deadline_;
  rival->is_quiet_ = true;
  return rival;
}

void Budget::set_outlook(Outlook outlook) {
  outlook_ = outlook;
  if (outlook.is_large) take_turn();
}

void Budget::take_turn() const {
  if (sharing_.thread == std::this_thread::get_id()) sharing_.turn();
}

uint64_t Budget::memory_left() const {
  const uint64_t used = std::max(resident_memory(), resident_at_start_) - resident_at_start_;
  return memory_limit_ - std::min(used, memory_limit_);
}

double Budget::seconds_spent() const {
  return static_cast<double>(coarse_nanoseconds() - start_) * 1e-9;
}

double Budget::seconds_left() const {
  return deadline_ - seconds_spent();
}

bool Budget::is_costly() const {
  constexpr double kLongWait = 2;
  return seconds_spent() > kLongWait || memory_left() < memory_limit_ / 4 * 3;
}

void Budget::warn(std::string_view text) {
  if (limits_.on_warning && !has_warned_.exchange(true)) limits_.on_warning(text);
}

void Budget::poll() {
  if (limits_.cancelled != nullptr && limits_.cancelled->load(std::memory_order_relaxed)) {
    throw Failure(Failure::Kind::interrupted, "interrupted");
  }
  if (claim_turn(next_check_, kCheckInterval)) check_time_and_memory();
}

void Budget::check_time_and_memory() {
  take_turn();
  if (seconds_left() < 0) {
    const std::string message = deadline_ == limits_.seconds
                                    ? fmt::format("no answer within the time limit of {} s", deadline_)
                                    : fmt::format("the work was stopped after {:.1f} s", deadline_);
    throw Failure(Failure::Kind::time, message).note(recent_progress()).help("raise --timeout");
  }

  const uint64_t left = memory_left();
  if (left == 0) throw past_memory_limit(memory_limit_).note(recent_progress());

  if (!caution_.empty() && wants_warning() && is_costly()) warn(caution_);

  // A limit that nobody has set is most of the machine.
  if (!limits_.memory && left < memory_limit_ / 2 && wants_warning()) {
    warn(fmt::format("this has taken {} of memory, and may take up to {}; --memory sets a lower limit",
                     size_in_words(memory_limit_ - left), size_in_words(memory_limit_)));
  }
}

std::string Budget::recent_progress() {
  const std::scoped_lock lock(report_mutex_);
  if (last_share_done_ == 0 || coarse_nanoseconds() > next_report_ + kReportInterval) return "";
  return fmt::format("it had come this far: {}, {:.2g}%", last_task_, std::min(99.0, 100 * last_share_done_));
}

void Budget::reserve(double bytes, std::string_view what) const {
  // Polling catches small requests soon enough, and asking the system costs microseconds.
  constexpr double kSmall = 1 << 20;
  if (bytes < kSmall || bytes <= static_cast<double>(memory_left())) return;

  const auto left = static_cast<double>(memory_left());
  const std::string needed = size_in_words(bytes);
  const std::string limit = size_in_words(memory_limit_);

  // Two sizes that round alike would read as if it fitted.
  const std::string shortage =
      needed == size_in_words(left)
          ? fmt::format("which is {} more than is left of the limit of {}",
                        size_in_words(std::abs(bytes - left)), limit)
          : fmt::format("and {} of the limit of {} is left", size_in_words(left), limit);
  throw Failure(Failure::Kind::memory, fmt::format("{} needs {} of memory, {}", what, needed, shortage))
      .help("raise --memory");
}

void Budget::progress(std::string_view task, double done, double total) {
  poll();
  if (!claim_turn(next_report_, kReportInterval)) return;

  const double whole = total / portion_.size;
  const double done_of_whole = portion_.start * whole + done;
  if (limits_.on_progress && !is_quiet_) limits_.on_progress(task, done_of_whole, whole);

  const std::scoped_lock lock(report_mutex_);
  last_task_ = task;
  last_share_done_ = whole > 0 ? done_of_whole / whole : 0;
}

}  // namespace statesum
