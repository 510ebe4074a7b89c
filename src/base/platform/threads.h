// Work that is shared among threads. This is the only user of oneTBB.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace statesum {

// The threads start at the first use, and the caller is one of them. An exception from any of them reaches
// the caller.
class ThreadPool {
 public:
  using Work = std::function<void(size_t index)>;

  explicit ThreadPool(int threads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  // Each index below `count` goes to whichever thread is free.
  void for_each(size_t count, const Work& work);

  // An index goes to the same thread from call to call where it can, which then finds its data in its own
  // cache.
  void for_each_pinned(size_t count, const Work& work);

  // Returns once both are done. `own` runs on the calling thread.
  void run_beside(const std::function<void()>& other, const std::function<void()>& own);

  // Within some work of a pool: a loop that its free threads help with. While the caller waits for them, it
  // begins none of the pool's other work.
  static void for_each_nested(size_t count, const Work& work);

  // Within some work of a pool of several threads: a number below theirs that no other running thread has.
  static size_t index_of_this_thread();

 private:
  struct Arena;
  std::unique_ptr<Arena> arena_;
};

}  // namespace statesum
