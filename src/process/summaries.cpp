#include "process/summaries.h"

#include <algorithm>

#include "chain/paths/paths.h"
#include "engine/components.h"
#include "engine/explorer.h"
#include "process/process_source.h"

namespace statesum {
namespace {

// A larger function may have no end of states, or may do better in line, where counters and clocks apply.
constexpr uint64_t kMostSummarizedStates = 1 << 15;

// Exact weights through a large cycle get long.
constexpr size_t kMostCyclicStates = 1 << 9;

// Each level is a call on the C++ stack.
constexpr int kDeepestNesting = 400;

// After this many tuples of arguments, a function must show that its summaries are reused.
constexpr size_t kTrialSummaries = 2048;

// The result cannot be handed on as a constant.
struct OpenResult {};

// A list of constants is kept as a constant of Type::list, whose tag holds its own tag and whether it is
// scrambled.
Value keep_result(Store& store, Value result) {
  if (result.is_constant()) return result;
  if (!result.is(Type::list) || store.is_frozen(result)) throw OpenResult{};

  Object list = store.object(result);
  if (!std::ranges::all_of(list.items, &Value::is_constant)) throw OpenResult{};
  if (list.scrambled) std::ranges::sort(list.items, {}, &Value::bits);
  return store.constant(Type::list, list.items, list.tag * 2 + (list.scrambled ? 1 : 0));
}

}  // namespace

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
  if (!frame.code->may_draw || stack.frames.size() == 1 || nesting_ >= kDeepestNesting) return false;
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
    ++usage.reused;
    return summary ? &*summary : nullptr;
  }

  ++nesting_;
  summary = solve();
  --nesting_;
  ++usage.solved;
  usage.runs_in_line |= !summary || (usage.solved > kTrialSummaries && usage.reused < usage.solved);
  return summary ? &*summary : nullptr;
}

std::optional<Summary> Summaries::solve() {
  Store& store = machine_.store();
  Runtime& runtime = machine_.runtime();
  std::vector<Frame>& frames = machine_.stack().frames;
  frames.erase(frames.begin(), frames.end() - 1);

  const auto outcome_of = [&](Value result, Span /*place*/) { return keep_result(store, result); };
  ProcessSource source(machine_, this,
                       {.with_counters = false, .with_clocks = false, .outcome_of = outcome_of});
  Explorer explorer(source, source.state_now(), store.budget());

  // A fault is left for the run in line to meet, where the callers and their variables are known.
  const int64_t touches = runtime.varying_touches;
  const bool ends_in_outcome = std::exchange(runtime.ends_in_outcome, false);
  bool is_complete = false;
  try {
    is_complete = explorer.explore(kMostSummarizedStates);
  } catch (const OpenResult&) {
    is_complete = false;
  } catch (const Failure& failure) {
    if (failure.kind() != Failure::Kind::fault) throw;
  }
  runtime.ends_in_outcome = ends_in_outcome;
  if (!is_complete || runtime.varying_touches != touches || !source.decisions().empty()) return std::nullopt;

  const Stage& stage = explorer.stages()[0];
  const std::vector<Quantity> weights = source.labels().weights();
  std::vector<NodeId> ends;
  ends.reserve(stage.ends.size());
  for (const Stage::End& end : stage.ends) ends.push_back(end.node);

  const Components components(stage.graph, store.budget());
  const std::vector<bool> can_end = leading_to(stage.graph, components, ends);
  if (stage.graph.size() - components.size() > kMostCyclicStates || std::ranges::count(can_end, false) > 0 ||
      !std::ranges::all_of(weights, &Quantity::is_exact)) {
    return std::nullopt;
  }

  const std::vector<Quantity> sums =
      sum_paths({stage.graph, weights, std::array{Inflow{0, 1}}, ends}, Arithmetic::exact(), store.budget());
  Summary summary;
  for (size_t i = 0; i < sums.size(); ++i) {
    if (sums[i].is_infinite()) return std::nullopt;
    summary.results.push_back({ProcessSource::outcome_of_end(stage.ends[i].state), store.number(sums[i])});
  }
  return summary;
}

std::map<std::string, size_t> Summaries::counts() const {
  std::map<std::string, size_t> counts;
  for (const auto& [code, usage] : usage_) {
    if (!usage.runs_in_line) counts[code->name] += usage.solved;
  }
  return counts;
}

}  // namespace statesum
