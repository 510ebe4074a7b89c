// Results of cached functions that hold in every state, and so are kept once, outside all states.
//
// That is a guess: that no run can tell which of those results its own cache would hold. It fails where
//
// - equal keys, such as (True, 0) and (1, 0), do not share one result, since Python runs only the first;
// - the shared results might push one that a state keeps out of a bounded cache.
#pragma once

#include <optional>
#include <unordered_map>

#include "program/values/store.h"

namespace statesum {

struct CachedCall {
  Value function;
  Value key;
  Value result;
  bool has_touched_state = false;
  int64_t most_entries = INT64_MAX;
  int64_t entries_in_state = 0;
};

class SharedCaches {
 public:
  SharedCaches(Store& store, const Guesses& guesses, bool is_allowed)
      : store_(store), guesses_(guesses), is_allowed_(is_allowed) {}

  bool may_share(Value function) const;

  // The call has no result yet.
  std::optional<Value> recall(const CachedCall& call);

  // False if the state has to keep the result itself.
  bool share(const CachedCall& call);

  // For a run that has failed: throws if Python might not have made the call that it failed in.
  void expect_no_call_in_doubt();

  // For a restart. A guess that has failed stays withdrawn.
  void forget_results();

 private:
  // All the caches of one function share it.
  struct Table {
    std::unordered_map<uint64_t, Value> results;          // by key
    std::unordered_map<uint64_t, Value> first_spellings;  // by the form that all equal keys have

    // Of the bounded caches.
    int64_t smallest_bound = INT64_MAX;
    int64_t most_in_a_state = 0;
  };

  bool try_to_share(Table& table, const CachedCall& call);
  std::optional<Value> result_of_other_spelling(Table& table, Value key);
  void expect_no_eviction(Table& table, int64_t bound, int64_t entries_in_state);
  [[noreturn]] void withdraw();

  Store& store_;
  const Guesses& guesses_;
  bool is_allowed_;
  std::unordered_map<uint64_t, Table> tables_;  // by function
  int64_t calls_in_doubt_ = 0;  // those that are running for another spelling of a key that has a result
};

}  // namespace statesum
