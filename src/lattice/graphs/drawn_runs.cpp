#include "lattice/graphs/drawn_runs.h"

#include <algorithm>

#include "base/collections.h"
#include "lattice/paths/natives.h"
#include "program/undecided/uniform.h"
#include "program/values/printing.h"

namespace statesum::lattice {
namespace {

class Evaluator {
 public:
  Evaluator(Trace& trace, const Values& values) : trace_(trace) {
    for (size_t index = 0; index < values.size(); ++index)
      known_[index_of(trace.unknowns[index].term)] = values[index];
  }

  Value operator()(Value root) {
    const auto is_open = [&](Value value) { return is_term(value) && !known_.contains(index_of(value)); };
    const auto value_of = [&](Value value) { return is_term(value) ? known_[index_of(value)] : value; };
    for (Values pending = {root}; !pending.empty();) {
      const Value next = pending.back();
      const size_t size = pending.size();
      if (is_open(next))
        std::ranges::copy_if(trace_.terms[next].operands, std::back_inserter(pending), is_open);
      if (pending.size() > size) continue;
      if (is_open(next))
        known_[index_of(next)] = trace_.gates->evaluate(next, mapped(trace_.terms[next].operands, value_of));
      pending.pop_back();
    }
    return value_of(root);
  }

 private:
  Trace& trace_;
  std::unordered_map<uint32_t, Value> known_;
};

Value shown_value(Store& store, const Trace::Entry& entry, Evaluator& evaluate, Dice& dice) {
  if (!entry.width.is_bound()) return evaluate(entry.value);

  Value interval = store.pair(kZero, kOne);
  for (const auto& [is_narrowed, narrower] : entry.intervals) {
    if (evaluate(is_narrowed) == kTrue) interval = evaluate(narrower);
  }
  return point_of_uniform(store, store.items(interval), evaluate(entry.width), evaluate(entry.value),
                          dice.below(kPointsOfUniform));
}

}  // namespace

bool has_picture(const Trace& trace) {
  return trace.cells && trace.cells->are_nested_lists && trace.log &&
         trace.log->size() == trace.cells->values.size() &&
         std::ranges::all_of(*trace.log, [](const Trace::Entry& entry) { return entry.is_made == kTrue; });
}

SampledRun run_with(Trace& trace, const Values& values, Dice& dice) {
  Store& store = trace.terms.store();
  store.budget().poll();
  Evaluator evaluate(trace, values);
  const auto text_of = [&](Value value) {
    store.drop_state();
    return to_repr(store, thawed(store, value));
  };

  SampledRun run;
  if (has_picture(trace)) {
    run.set_grid({.rows = trace.cells->rows, .cols = trace.cells->cols},
                 mapped(trace.cells->values, [&](Value cell) { return text_of(evaluate(cell)); }));
    return run;
  }
  Values drawn;
  for (const Trace::Entry& entry : *trace.log) {
    if (evaluate(entry.is_made) == kTrue) drawn.push_back(shown_value(store, entry, evaluate, dice));
  }

  // A set of edges is announced as on the machine; see draw_log.h. The draws of a second are listed one by
  // one.
  for (size_t next = 0; next < drawn.size(); ++next) {
    if (!drawn[next].is(Type::lattice) || store.items(drawn[next]).size() != 1) {
      run.draws.push_back(text_of(drawn[next]));
    } else if (run.lattice == SampledRun::Lattice::none) {
      next += run.read_links(store, store.items(drawn[next])[0], ValueSpan(drawn).subspan(next + 1));
    }
  }
  return run;
}

}  // namespace statesum::lattice
