#include "program/operations/shared_caches.h"

#include <algorithm>

namespace statesum {

// Only a function that is the same in every state may have its results shared.
bool SharedCaches::may_share(Value function) const {
  return is_allowed_ && guesses_.can_be_withdrawn() && (!function.is_on_heap() || store_.is_frozen(function));
}

void SharedCaches::withdraw() {
  is_allowed_ = false;
  throw WrongGuess{WrongGuess::Kind::is_withdrawn};
}

// The result that this call must give too, if an equal key with another spelling came first.
std::optional<Value> SharedCaches::result_of_other_spelling(Table& table, Value key) {
  const Value first = table.first_spellings.try_emplace(store_.key(key).bits(), key).first->second;
  if (first == key) return std::nullopt;

  const auto shared = table.results.find(first.bits());
  if (shared == table.results.end()) withdraw();
  return shared->second;
}

// No run can have used more keys than all the shared ones and those that its state keeps.
void SharedCaches::expect_no_eviction(Table& table, int64_t bound, int64_t entries_in_state) {
  if (bound < INT64_MAX && entries_in_state > 0) {
    table.smallest_bound = std::min(table.smallest_bound, bound);
    table.most_in_a_state = std::max(table.most_in_a_state, entries_in_state);
  }
  if (!table.results.empty() && std::ssize(table.results) + table.most_in_a_state > table.smallest_bound)
    withdraw();
}

std::optional<Value> SharedCaches::recall(const CachedCall& call) {
  const Value key = call.key;
  if (!key.is_constant() || !may_share(call.function)) return std::nullopt;

  Table& table = tables_[call.function.bits()];
  expect_no_eviction(table, call.most_entries, call.entries_in_state);
  if (const auto known = table.results.find(key.bits()); known != table.results.end()) return known->second;
  if (result_of_other_spelling(table, key)) ++calls_in_doubt_;
  return std::nullopt;
}

bool SharedCaches::try_to_share(Table& table, const CachedCall& call) {
  const bool holds_always = call.key.is_constant() && call.result.is_constant() && !call.has_touched_state;
  if (const auto wanted = call.key.is_constant() ? result_of_other_spelling(table, call.key) : std::nullopt) {
    if (!holds_always || call.result != *wanted) withdraw();
    --calls_in_doubt_;
  }

  if (holds_always) table.results[call.key.bits()] = call.result;
  expect_no_eviction(table, call.most_entries, call.entries_in_state + (holds_always ? 0 : 1));
  return holds_always;
}

bool SharedCaches::share(const CachedCall& call) {
  if (may_share(call.function) && try_to_share(tables_[call.function.bits()], call)) return true;

  // Whether a lone argument is numpy's decides which of the state's entries it has.
  if (store_.scalar_guesses().has_scalars()) store_.scalar_guesses().note_telling_use();
  return false;
}

void SharedCaches::expect_no_call_in_doubt() {
  if (calls_in_doubt_ != 0) withdraw();
}

void SharedCaches::forget_results() {
  tables_.clear();
  calls_in_doubt_ = 0;
}

}  // namespace statesum
