// Work that can be put aside at any depth and taken up again. It has a thread for the sake of its stack, but
// never runs at the same time as its owner.
#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

namespace statesum {

class Fiber {
 public:
  // What `pause` throws when the fiber is destroyed, so that its stack is unwound. The work must let it pass.
  struct Cancelled {};

  // It begins at the first `resume`.
  explicit Fiber(std::function<void()> work) : work_(std::move(work)) {}
  Fiber(const Fiber&) = delete;
  Fiber& operator=(const Fiber&) = delete;
  ~Fiber();

  // For the owner. It returns once the work pauses or ends, and throws what the work throws.
  void resume();
  bool is_done() const { return is_done_; }

  // For the work.
  void pause();

 private:
  void pass_turn(bool to_fiber);
  void run();

  std::function<void()> work_;
  std::exception_ptr error_;
  bool is_done_ = false;
  bool is_cancelled_ = false;

  std::mutex mutex_;
  std::condition_variable changed_;
  bool is_fibers_turn_ = false;
  std::thread thread_;
};

}  // namespace statesum
