#include "program/machine/memos.h"

#include <algorithm>
#include <bit>

#include "program/containers/call_tables.h"

namespace statesum {
namespace {

// From this many entries on, there must be a hit for every few of them.
constexpr int64_t kEntriesToJudge = 1 << 16;
constexpr int64_t kEntriesPerHit = 16;

}  // namespace

Value Memos::recall(const Code& code, Value function, ValueSpan arguments, size_t level) {
  if (code.index >= memos_.size()) memos_.resize(code.index + 1);
  Memo& memo = memos_[code.index];
  if (!memo.function.is_bound()) {
    memo.function = function;
    memo.arguments.assign(arguments.begin(), arguments.end());
    calls_.push_back({level, code.index, 0});
    return {};
  }

  const auto is_fixed = [](Value argument, Value outermost) {
    return argument.is_constant() || argument == outermost;
  };
  if (++memo.calls < calls_before_memo_ || memo.is_given_up || function != memo.function ||
      arguments.empty() || !std::ranges::equal(arguments, memo.arguments, is_fixed))
    return {};

  if (memo.table.empty()) memo.table = empty_call_table();
  if (const Value result = find_call(memo.table, arguments); result.is_bound()) {
    ++memo.hits;
    return result;
  }
  calls_.push_back({level, code.index, arguments.size()});
  keys_.insert(keys_.end(), arguments.begin(), arguments.end());
  return {};
}

// It must not take the memory that the run would have done without.
bool Memos::pays(const Memo& memo) const {
  const int64_t entries = memo.table[kEntriesPlace].as_small();
  if (entries < kEntriesToJudge || !std::has_single_bit(static_cast<uint64_t>(entries))) return true;
  return memo.hits * kEntriesPerHit >= entries &&
         3 * memo.table.size() * sizeof(Value) < store_.budget().memory_left();
}

void Memos::finish_call(Value result) {
  const RunningCall call = calls_.back();
  calls_.pop_back();
  Memo& memo = memos_[call.code];
  if (call.key_size == 0) {
    memo = {.arguments = std::move(memo.arguments)};
    return;
  }

  if (result.is_bound() && result.is_constant() && !memo.is_given_up) {
    add_call(memo.table, ValueSpan(keys_).last(call.key_size), result, store_.budget());
    has_progressed_ = true;
    memo.is_given_up = !pays(memo);
    if (memo.is_given_up) memo.table = Values();
  }
  keys_.resize(keys_.size() - call.key_size);
}

void Memos::add_roots(Values& roots) const {
  for (const Memo& memo : memos_) {
    if (!memo.function.is_bound()) continue;
    roots.push_back(memo.function);
    std::ranges::copy(memo.arguments, std::back_inserter(roots));
  }
}

}  // namespace statesum
