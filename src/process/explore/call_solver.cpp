#include "process/explore/call_solver.h"

#include "base/collections.h"
#include "chain/paths/paths.h"
#include "engine/components.h"
#include "engine/explorer.h"
#include "process/explore/diagnosis.h"
#include "process/explore/process_source.h"
#include "process/states/header.h"
#include "program/undecided/history.h"

namespace statesum {
namespace {

// A larger function may have no end of states, or may do better in line, where counters and clocks apply.
constexpr uint64_t kMostSummarizedStates = 1 << 15;

// One that counts within a `while` loop has most likely no end of them.
constexpr uint64_t kMostCountingStates = 1 << 11;

// Exact weights through a large cycle get long.
constexpr size_t kMostCyclicStates = 1 << 9;

// The result cannot be handed on as a constant.
struct OpenResult {};

bool may_count_for_ever(const Code& code) {
  const auto is_while_loop = [&](Region loop) { return code.instructions[loop.begin].op != Op::next_item; };
  return std::ranges::any_of(code.open_loops, is_while_loop) &&
         std::ranges::any_of(code.registers, [](const Register& each) { return each.counter.has_value(); });
}

std::optional<Summary> summarize(Machine& machine, ProcessSource& source, Explorer& explorer) {
  Store& store = machine.store();
  Runtime& runtime = machine.runtime();
  const Code& code = *machine.stack().frames[0].code;

  // A fault is left for the run in line to meet, where the callers and their variables are known.
  const int64_t touches = runtime.seen.varying_touches;
  const bool ends_in_outcome = std::exchange(runtime.mode.ends_in_outcome, false);
  bool is_complete = false;
  try {
    is_complete = explorer.explore(may_count_for_ever(code) ? kMostCountingStates : kMostSummarizedStates);
    code.has_many_states |= !is_complete;
  } catch (const WrongGuess& guess) {
    // In line, such a list may need no more than its history, and would lose that with its order.
    if (guess.kind != WrongGuess::Kind::order_is_read || !may_be_forgotten(runtime.guesses, guess.subject))
      throw;
  } catch (const OpenResult&) {
    is_complete = false;
  } catch (const Failure& failure) {
    if (failure.kind() != Failure::Kind::fault) throw;
  }
  runtime.mode.ends_in_outcome = ends_in_outcome;
  if (!is_complete || runtime.seen.varying_touches != touches || !source.decisions().empty())
    return std::nullopt;

  const Stage& stage = explorer.stages()[0];
  const std::vector<Quantity> weights = source.labels().weights();
  const std::vector<NodeId> ends = mapped(stage.ends, &Stage::End::node);

  const Components components(stage.graph, store.budget());
  const std::vector<bool> can_end = leading_to(stage.graph, components, ends);
  if (stage.graph.size() - components.size() > kMostCyclicStates || std::ranges::count(can_end, false) > 0 ||
      !std::ranges::all_of(weights, &Quantity::is_exact)) {
    return std::nullopt;
  }

  const std::vector<Quantity> sums =
      sum_paths({stage.graph, weights, std::array{Inflow{0, 1}}, ends}, Arithmetic::exact(), store.budget());
  Summary summary = {.states = stage.graph.size()};
  for (size_t i = 0; i < sums.size(); ++i) {
    if (sums[i].is_infinite()) return std::nullopt;
    summary.results.push_back({outcome_of_end(stage.ends[i].state), store.number(sums[i])});
  }
  return summary;
}

}  // namespace

std::optional<Summary> solve_call(Machine& machine, Summaries& summaries) {
  Store& store = machine.store();
  std::vector<Frame>& frames = machine.stack().frames;
  frames.erase(frames.begin(), frames.end() - 1);

  const auto outcome_of = [&](Value result, Span /*place*/) {
    if (result.is(Type::alike)) machine.runtime().settle(result, Need::identity);
    if (const std::optional<Value> kept = Summaries::keep(store, result)) return *kept;
    throw OpenResult{};
  };
  ProcessSource source(machine, &summaries,
                       {.with_counters = false, .with_clocks = false, .outcome_of = outcome_of});
  Explorer explorer(source, source.state_now(), store.budget());

  try {
    return summarize(machine, source, explorer);
  } catch (Failure& failure) {
    if (failure.is_time_or_memory() && failure.begin_diagnosis()) {
      const Diagnosis diagnosis(machine, source, explorer, summaries);
      diagnosis.describe(failure);
      failure.help(diagnosis.advice(nullptr));
    }
    throw;
  }
}

}  // namespace statesum
