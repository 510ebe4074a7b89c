#include "base/platform/fiber.h"

#include <utility>

namespace statesum {

Fiber::~Fiber() {
  if (!thread_.joinable()) return;
  is_cancelled_ = true;
  if (!is_done_) pass_turn(true);
  thread_.join();
}

// Returns when the turn comes back.
void Fiber::pass_turn(bool to_fiber) {
  std::unique_lock lock(mutex_);
  is_fibers_turn_ = to_fiber;
  if (to_fiber && !thread_.joinable()) thread_ = std::thread([this] { run(); });
  changed_.notify_one();
  changed_.wait(lock, [&] { return is_fibers_turn_ != to_fiber; });
}

void Fiber::run() {
  // The owner holds the lock until it waits.
  {
    const std::scoped_lock lock(mutex_);
  }
  try {
    work_();
  } catch (...) {
    error_ = std::current_exception();
  }

  const std::scoped_lock lock(mutex_);
  is_done_ = true;
  is_fibers_turn_ = false;
  changed_.notify_one();
}

void Fiber::resume() {
  if (!is_done_) pass_turn(true);
  if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
}

void Fiber::pause() {
  if (!is_cancelled_) pass_turn(false);
  if (is_cancelled_) throw Cancelled{};
}

}  // namespace statesum
