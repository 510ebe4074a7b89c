#include "program/shared_caches.h"

#include <algorithm>
#include <array>

namespace statesum {
namespace {

// What `Runtime::shared_results` holds for a function and a key.
enum class Entry : uint8_t {
  result,
  first_spelling,  // by the form that all equal keys have

  // Of a bounded cache, with no key.
  shared_entries,
  most_entries_in_a_state,
};

// No tuple has these bits. A call is in doubt while it runs for another spelling of a key that has a result.
constexpr uint64_t kWithdrawn = Value::none().bits();
constexpr uint64_t kCallsInDoubt = Value::small(0).bits();

uint64_t place_of(Store& store, Entry entry, Value function, Value key) {
  const Value identity = Value::small(static_cast<int64_t>(function.bits()));
  return store.tuple(std::array{Value::small(static_cast<int64_t>(entry)), identity, key}).bits();
}

// Only a function that is the same in every state may have its results shared.
bool may_share(const Runtime& runtime, Value function) {
  return (!function.is_on_heap() || runtime.store.is_frozen(function)) &&
         runtime.guesses.can_be_withdrawn() && runtime.shortcuts.has(Shortcut::shared_caches) &&
         !runtime.shared_results.contains(kWithdrawn);
}

[[noreturn]] void withdraw(Runtime& runtime) {
  runtime.shared_results[kWithdrawn] = Value::none();
  throw WrongCacheGuess{};
}

// No run can have used more keys than all the shared ones and those that its state keeps.
void expect_no_eviction(Runtime& runtime, const CachedCall& call, bool is_shared) {
  const auto tally = [&](Entry entry) -> Value& {
    const uint64_t place = place_of(runtime.store, entry, call.function, Value::none());
    return runtime.shared_results.try_emplace(place, Value::small(0)).first->second;
  };
  Value& shared = tally(Entry::shared_entries);
  Value& kept = tally(Entry::most_entries_in_a_state);
  shared = Value::small(shared.as_small() + (is_shared ? 1 : 0));
  kept = Value::small(std::max(kept.as_small(), call.entries_in_state + (is_shared ? 0 : 1)));
  if (shared.as_small() > 0 && kept.as_small() > 0 && shared.as_small() + kept.as_small() > call.most_entries)
    withdraw(runtime);
}

void count_calls_in_doubt(Runtime& runtime, int64_t more) {
  Value& count = runtime.shared_results.try_emplace(kCallsInDoubt, Value::small(0)).first->second;
  count = Value::small(count.as_small() + more);
}

// The result that this call must give too, if an equal key with another spelling came first.
std::optional<Value> result_of_other_spelling(Runtime& runtime, Value function, Value key) {
  Store& store = runtime.store;
  auto& results = runtime.shared_results;
  const uint64_t place = place_of(store, Entry::first_spelling, function, store.key(key));
  const Value first = results.try_emplace(place, key).first->second;
  if (first == key) return std::nullopt;

  const auto shared = results.find(place_of(store, Entry::result, function, first));
  if (shared == results.end()) withdraw(runtime);
  return shared->second;
}

bool try_to_share(Runtime& runtime, const CachedCall& call) {
  const bool holds_always = call.key.is_constant() && call.result.is_constant() && !call.has_touched_state;
  if (call.most_entries < INT64_MAX) expect_no_eviction(runtime, call, holds_always);
  if (!call.key.is_constant()) return false;

  if (const std::optional<Value> wanted = result_of_other_spelling(runtime, call.function, call.key)) {
    if (!holds_always || call.result != *wanted) withdraw(runtime);
    count_calls_in_doubt(runtime, -1);
  }
  if (holds_always)
    runtime.shared_results[place_of(runtime.store, Entry::result, call.function, call.key)] = call.result;
  return holds_always;
}

}  // namespace

std::optional<Value> recall_shared(Runtime& runtime, Value function, Value key) {
  if (!key.is_constant() || !may_share(runtime, function)) return std::nullopt;
  const auto known = runtime.shared_results.find(place_of(runtime.store, Entry::result, function, key));
  if (known != runtime.shared_results.end()) return known->second;

  if (result_of_other_spelling(runtime, function, key)) count_calls_in_doubt(runtime, 1);
  return std::nullopt;
}

void expect_no_call_in_doubt(Runtime& runtime) {
  const auto count = runtime.shared_results.find(kCallsInDoubt);
  if (count != runtime.shared_results.end() && count->second != Value::small(0)) withdraw(runtime);
}

bool share_result(Runtime& runtime, const CachedCall& call) {
  if (may_share(runtime, call.function) && try_to_share(runtime, call)) return true;

  // Whether a lone argument is numpy's decides which of the state's entries it has.
  if (runtime.store.scalar_guesses().has_scalars()) runtime.store.scalar_guesses().note_telling_use();
  return false;
}

void forget_shared_results(Runtime& runtime) {
  std::erase_if(runtime.shared_results, [](const auto& entry) { return entry.first != kWithdrawn; });
}

}  // namespace statesum
