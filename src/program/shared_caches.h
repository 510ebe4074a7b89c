// Results of cached functions that hold in every state, and so are kept once, outside all states.
//
// That is a guess: that no run can tell which of those results its own cache would hold. It fails where
//
// - equal keys, such as (True, 0) and (1, 0), do not share one result, since Python runs only the first;
// - the shared results might push one that a state keeps out of a bounded cache.
#pragma once

#include <optional>

#include "program/runtime.h"

namespace statesum {

// By the time that this is thrown all sharing has stopped, and only the restart is left to do.
struct WrongCacheGuess : WrongGuess {};

struct CachedCall {
  Value function;
  Value key;
  Value result;
  bool has_touched_state = false;
  int64_t most_entries = INT64_MAX;
  int64_t entries_in_state = 0;
};

std::optional<Value> recall_shared(Runtime& runtime, Value function, Value key);

// False if the state has to keep the result itself.
bool share_result(Runtime& runtime, const CachedCall& call);

// For a run that has failed: throws if Python might not have made the call that it failed in.
void expect_no_call_in_doubt(Runtime& runtime);

// For a restart. A guess that has failed stays withdrawn.
void forget_shared_results(Runtime& runtime);

}  // namespace statesum
