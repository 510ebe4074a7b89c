#include "lattice/graphs/graph_faults.h"

#include <algorithm>

#include "base/collections.h"
#include "base/text.h"
#include "lattice/terms/declined.h"
#include "program/values/printing.h"

namespace statesum::lattice {
namespace {

constexpr size_t kMostVariables = 8;

bool is_possible(Trace& trace, Relations& relations, Value condition) {
  if (!is_term(condition)) return condition == kTrue;
  Runs runs(trace, std::array{Trace::Condition{condition}}, std::nullopt);
  const Network network(runs, relations, {});
  expect_to_fit(network);
  return network.sum(Arithmetic::modular(2), elimination::Tally::ignored).has_value();
}

// For each fault, that a run gets to it and meets it.
Values conditions_of_faults(Trace& trace) {
  Value is_kept = kTrue;
  size_t taken = 0;
  return mapped(trace.faults, [&](const Trace::Fault& fault) {
    for (; taken < fault.conditions_before; ++taken)
      is_kept = trace.terms.both(is_kept, trace.conditions[taken].holds);
    return trace.terms.both(is_kept, fault.condition);
  });
}

Value any_of(Terms& terms, ValueSpan conditions) {
  Value any = kFalse;
  for (const Value condition : conditions) any = terms.either(any, condition);
  return any;
}

std::string describe_run(Trace& trace, Relations& relations, Value condition,
                         std::vector<Trace::Variable> variables) {
  variables.resize(std::min(variables.size(), kMostVariables));
  Runs runs(trace, std::array{Trace::Condition{condition}}, std::nullopt);
  const Network network(runs, relations, {.watched = mapped(variables, &Trace::Variable::value)});
  if (variables.empty() || std::isinf(network.tree().cost)) return "";

  Dice dice(0, 0);
  const Values values = network.sample({&dice, 1}, Arithmetic::bounded())[0];
  std::vector<std::string> shown;
  shown.reserve(values.size());
  for (size_t index = 0; index < values.size(); ++index)
    shown.push_back(variables[index].name + " = " + brief(trace.terms.store(), values[index]));
  return "on a run where " + joined(shown, ", ");
}

}  // namespace

void expect_to_fit(const Network& network) {
  if (std::isinf(network.tree().cost)) throw Declined{"too many of them are tied to each other"};
}

// Most cannot happen wherever they stand, which is cheaper to show.
std::optional<Failure> find_fault(Trace& trace, Relations& relations) {
  const auto is_any_possible = [&](ValueSpan conditions) {
    return is_possible(trace, relations, any_of(trace.terms, conditions));
  };
  if (!is_any_possible(mapped(trace.faults, &Trace::Fault::cause))) return std::nullopt;
  const Values conditions = conditions_of_faults(trace);
  if (!is_any_possible(conditions)) return std::nullopt;

  const size_t first = *std::ranges::partition_point(
      std::views::iota(size_t{0}, conditions.size()),
      [&](size_t last) { return !is_any_possible(std::span(conditions).first(last + 1)); });
  const Trace::Fault& fault = trace.faults[first];
  return Failure(fault.failure).note(describe_run(trace, relations, conditions[first], fault.variables));
}

}  // namespace statesum::lattice
