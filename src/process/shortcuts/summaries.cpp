#include "process/shortcuts/summaries.h"

#include <algorithm>

namespace statesum {
namespace {

// Each level is a call on the C++ stack.
constexpr int kDeepestNesting = 400;

// A function whose calls are seldom alike is run in line after all, if a summary of it spares the caller
// nothing. That is judged once so many have been of no use.
constexpr size_t kIdleSummaries = 2048;
constexpr size_t kStatesWorthSparing = 8;

constexpr int64_t kCostlyLoops = 40;

}  // namespace

// A list of constants is kept as a constant of Type::list, whose tag holds its own tag and whether it is
// scrambled.
std::optional<Value> Summaries::keep(Store& store, Value result) {
  if (result.is_constant()) return result;
  if (!result.is(Type::list) || store.is_frozen(result)) return std::nullopt;

  Object list = store.object(result);
  if (!std::ranges::all_of(list.items, &Value::is_constant)) return std::nullopt;
  if (list.scrambled) std::ranges::sort(list.items, {}, &Value::bits);
  return store.constant(Type::list, list.items, list.tag * 2 + (list.scrambled ? 1 : 0));
}

Value Summaries::revive(Store& store, Value result) {
  if (!result.is(Type::list)) return result;

  const Object& kept = store.object(result);
  const Value list = store.list(kept.items);
  store.edit(list).tag = kept.tag / 2;
  store.edit(list).scrambled = kept.tag % 2 == 1;
  return list;
}

bool Summaries::may_serve(const Stack& stack) const {
  const Frame& frame = stack.frames.back();
  if (!frame.code->may_draw || frame.code->has_many_states || stack.frames.size() == 1 ||
      nesting_ >= kDeepestNesting)
    return false;
  if (const auto usage = usage_.find(frame.code); usage != usage_.end() && usage->second.runs_in_line)
    return false;

  const Store& store = machine_.store();
  return std::ranges::all_of(frame.code->live[0], [&](uint32_t reg) {
    const Value value = stack.registers[frame.base + reg];
    return value.is_constant() || (value.is_on_heap() && store.is_frozen(value));
  });
}

Value Summaries::key_of_call(const Stack& stack) const {
  const Frame& frame = stack.frames.back();
  Values bits;
  for (const uint32_t reg : frame.code->live[0]) {
    const Value value = stack.registers[frame.base + reg];
    bits.push_back(value.is_on_heap() ? Value::of(Type::marker, value.payload()) : value);
  }
  return machine_.store().constant(Type::function, bits, frame.code->index);
}

const Summary* Summaries::summarize_call() {
  const Code* code = machine_.stack().frames.back().code;
  const auto [entry, is_new] = by_call_.try_emplace(key_of_call(machine_.stack()).bits());
  std::optional<Summary>& summary = entry->second;
  Usage& usage = usage_[code];
  if (!is_new) {
    ++usage.useful;
    return summary ? &*summary : nullptr;
  }

  ++nesting_;
  ++usage.open;
  const Code* caller = std::exchange(unsolved_, code);
  summary = solver_(machine_, *this);
  unsolved_ = caller;
  --usage.open;
  --nesting_;
  ++usage.solved;
  const bool spares = summary && summary->states >= kStatesWorthSparing * summary->results.size();
  ++(spares || usage.open > 0 ? usage.useful : usage.idle);
  usage.runs_in_line |= !summary || (usage.idle > kIdleSummaries && usage.useful < usage.idle);
  return summary ? &*summary : nullptr;
}

std::map<std::string, size_t> Summaries::counts() const {
  std::map<std::string, size_t> counts;
  for (const auto& [code, usage] : usage_) {
    if (!usage.runs_in_line) counts[code->name] += usage.solved;
  }
  return counts;
}

bool SummarizedCalls::branch_on_call() {
  stepper_.save_run();
  Watcher* const watcher = machine_.watch(nullptr);
  const Summary* summary = summaries_.summarize_call();
  machine_.watch(watcher);
  if (summary == nullptr) return false;

  const std::vector<Summary::Result>& results = summary->results;
  const auto is_kept = [](const Summary::Result& result) { return result.value.is_bound(); };
  const auto choose = [&](uint64_t option) {
    machine_.runtime().weight = results[option].weight;
    if (is_kept(results[option]))
      machine_.finish_call(Summaries::revive(machine_.store(), results[option].value));
  };
  if (postponed_.is_on() && std::ranges::all_of(results, is_kept) && postponed_.merge(results.size(), choose))
    return true;

  for (uint64_t option = 0; option < results.size(); ++option) {
    stepper_.restore_run();
    choose(option);
    is_kept(results[option]) ? follow_return() : stepper_.add_edge_at(Stop::dropped);
  }
  return true;
}

// Many calls give the same results. If much work follows before the next draw, runs are merged first.
void SummarizedCalls::follow_return() {
  const Site site = machine_.stack().frames.back().site();
  if (costly_returns_.contains(site)) return stepper_.add_edge_at(Stop::pause);

  stepper_.follow();
  if (machine_.loops_taken() >= kCostlyLoops) costly_returns_.insert(site);
}

}  // namespace statesum
