#include "base/platform/threads.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

namespace statesum {

struct ThreadPool::Arena : tbb::task_arena {
  explicit Arena(int threads) : task_arena(threads) {}
};

ThreadPool::ThreadPool(int threads) : arena_(std::make_unique<Arena>(threads)) {}

ThreadPool::~ThreadPool() = default;

void ThreadPool::for_each(size_t count, const Work& work) {
  arena_->execute([&] { tbb::parallel_for(size_t{0}, count, work); });
}

void ThreadPool::for_each_pinned(size_t count, const Work& work) {
  arena_->execute([&] { tbb::parallel_for(size_t{0}, count, work, tbb::static_partitioner()); });
}

void ThreadPool::run_beside(const std::function<void()>& other, const std::function<void()>& own) {
  arena_->execute([&] {
    tbb::task_group helper;
    helper.run([&] { other(); });
    own();
    helper.wait();
  });
}

void ThreadPool::for_each_nested(size_t count, const Work& work) {
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(size_t{0}, count, work); });
}

size_t ThreadPool::index_of_this_thread() {
  return tbb::this_task_arena::current_thread_index();
}

}  // namespace statesum
