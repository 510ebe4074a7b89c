// Remembers the results of a pure function that calls itself, as if it had a cache.
//
// While its outermost call runs, nothing changes that was there before. So two calls within it give one
// result if they are of the same closure, and each argument is a constant or the very object that the
// outermost call got. Only constant results are kept, and only until that call returns.
#pragma once

#include "program/bytecode/code.h"
#include "program/values/store.h"

namespace statesum {

class Memos {
 public:
  // A short recursion is quicker to run.
  Memos(Store& store, bool is_patient) : store_(store), calls_before_memo_(is_patient ? 64 : 0) {}

  // For a call whose frame would be at that level. Unbound if it has to be run.
  Value recall(const Code& code, Value function, ValueSpan arguments, size_t level);

  // The frame at that level returns.
  void note_return(size_t level, Value result) {
    if (!calls_.empty() && calls_.back().level == level) finish_call(result);
  }

  // For whenever frames go in another way, or the run is set to another.
  void forget() {
    while (!calls_.empty()) finish_call(Value());
  }

  // Whether a result has been kept since this was last asked.
  bool take_progress() { return std::exchange(has_progressed_, false) && !calls_.empty(); }

  // The objects whose identity the results rest on.
  void add_roots(Values& roots) const;

 private:
  struct Memo {
    Value function;  // unbound unless an outermost call is running
    Values arguments;
    Values table;
    int64_t calls = 0;
    int64_t hits = 0;
    bool is_given_up = false;
  };

  struct RunningCall {
    size_t level;
    uint32_t code;
    size_t key_size;  // 0 for the outermost
  };

  void finish_call(Value result);
  bool pays(const Memo& memo) const;

  Store& store_;
  int64_t calls_before_memo_;
  std::vector<Memo> memos_;  // by code
  std::vector<RunningCall> calls_;
  Values keys_;  // of those, one after the other
  bool has_progressed_ = false;
};

}  // namespace statesum
