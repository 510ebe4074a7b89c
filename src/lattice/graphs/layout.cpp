#include "lattice/graphs/layout.h"

#include <algorithm>

#include "base/collections.h"
#include "lattice/graphs/runs.h"
#include "lattice/terms/calls.h"
#include "lattice/terms/declined.h"
#include "program/values/numeric.h"

namespace statesum::lattice {
namespace {

bool are_single(const Values& weights) {
  return std::ranges::all_of(weights, [](Value weight) { return weight == kZero || weight == kOne; });
}

// What a draw may give, and the weight of each where that is its own.
struct Options {
  Values values;
  Values chances;
};

Options options_of(Trace& trace, const Trace::Unknown& unknown) {
  const Store& store = trace.terms.store();
  const Values& weights = store.items(store.items(unknown.law)[1]);
  const auto possible = indexes_where(weights.size(), [&](size_t index) { return weights[index] != kZero; });
  return {mapped(possible, [&](size_t index) { return trace.gates->values(unknown.term)[index]; }),
          mapped(possible, [&](size_t index) { return weights[index]; })};
}

// A law that depends on other draws is a factor. Its condition comes first, so that no fault is met on a run
// that cannot happen.
std::vector<Options> take_laws(Trace& trace, Measure measure) {
  Runs runs(trace, {}, Measure::runs);
  std::vector<Options> all;
  std::vector<Trace::Condition> conditions;
  for (const Trace::Unknown& unknown : trace.unknowns) {
    if (has_own_law(trace.terms.store(), unknown, measure)) {
      all.push_back(options_of(trace, unknown));
      continue;
    }

    const Value weight = runs.weight_of(unknown.term);
    if (measure != Measure::chance && !are_single(possible_values(trace.terms, weight)))
      throw Declined{"this draw has an option more than once", unknown.span};
    const Values& values = trace.gates->values(unknown.term);
    all.push_back({values, Values(values.size(), kOne)});
    conditions.push_back({trace.terms.negation(test_option(trace.terms, weight, kZero)), unknown.span});
    trace.chances.push_back({weight, false});
  }

  trace.conditions.insert(trace.conditions.begin(), conditions.begin(), conditions.end());
  for (Trace::Fault& fault : trace.faults) fault.conditions_before += conditions.size();
  return all;
}

}  // namespace

bool has_own_law(const Store& store, const Trace::Unknown& unknown, Measure measure) {
  return !is_term(unknown.law) && unknown.is_drawn == kTrue &&
         (measure == Measure::chance || are_single(store.items(store.items(unknown.law)[1])));
}

// An unknown with fewer values than the others repeats its first, and a condition rules the repeats out.
std::vector<Values> lay_out(Trace& trace, const Layout& layout, Measure measure) {
  Terms& terms = trace.terms;
  std::vector<Options> options = take_laws(trace, measure);
  size_t choices = 1;
  for (const Options& each : options) choices = std::max(choices, each.values.size());

  Diagrams& diagrams = terms.diagrams();
  diagrams.set_choices(choices);
  trace.board = layout.board;
  trace.board_span = layout.span;
  for (size_t index = 0; index < options.size(); ++index) {
    auto& [values, chances] = options[index];
    const uint32_t cell = layout.cells[index];
    Values is_own(values.size(), kTrue);
    is_own.resize(choices, kFalse);
    values.resize(choices, Value(values[0]));
    chances.resize(choices, Value(chances[0]));

    terms.define(trace.unknowns[index].term, diagrams.lookup(cell, values));
    trace.chances.push_back({terms.of(diagrams.lookup(cell, chances)), false});
    if (is_own.back() == kFalse) trace.conditions.push_back({terms.of(diagrams.lookup(cell, is_own))});
  }
  return mapped(options, &Options::values);
}

}  // namespace statesum::lattice
