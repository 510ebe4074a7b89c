#include "lattice/tracer/outcomes.h"

#include <algorithm>

#include "program/model/outcomes.h"

namespace statesum::lattice {
namespace {

using Statistic = Query::Statistic;

Value checked(Session& session, const Query& query, Path& path, Value result) {
  return call_in_depth(session, path, {result},
                       [&store = session.store, &query, span = session.span](ValueSpan values) {
                         const Value outcome = freeze_outcome(store, values[0]);
                         check_outcome(store, query, outcome, span);
                         return has_parts(outcome) ? store.tuple(store.items(outcome)) : outcome;
                       });
}

bool are_numbers(const Terms& terms, const Values& values) {
  return std::ranges::all_of(values, [&](Value value) { return terms.is_number(value); });
}

}  // namespace

Value Outcomes::as_one_term(Session& session, const Path& path, Value result) {
  if (is_term(result)) return result;

  Values terms;
  const Function build = builder_of(session, path, result, terms);
  return terms.empty() ? build({}) : session.terms.deferred(build, terms, kOther);
}

Value Outcomes::at_return(Session& session, Operators& operators, Path& path, Value result) const {
  Terms& terms = session.terms;
  if (is_term(result) || !session.trace.outcome_span) session.trace.outcome_span = session.span;

  if (!gives_value) return kTrue;
  if (session.holds(path, result, Type::array)) session.decline("the outcome is an array");

  switch (query.statistic) {
    case Statistic::successes:
      if (!terms.is_boolean(result)) checked(session, query, path, result);
      return is_term(result) ? operators.has_truth(path, result, true) : operators.truth(path, result);

    case Statistic::moments:
      if (const auto parts = operators.sequence_items(path, result); parts && are_numbers(terms, *parts)) {
        return session.store.tuple(*parts);
      }
      [[fallthrough]];
    case Statistic::extreme:
      return terms.is_number(result) ? result : checked(session, query, path, result);

    default:
      return as_one_term(session, path, result);
  }
}

Value Outcomes::after_merging(Session& session, Containers& containers, Path& path, Value outcome) const {
  Terms& terms = session.terms;
  session.span = session.trace.outcome_span;
  if (outcome == kConflict || is_selection(outcome)) session.decline("the outcomes differ in shape");
  if (query.statistic != Statistic::moments || terms.is_number(outcome)) return outcome;

  try {
    if (terms.sorts(outcome) == kOther) {
      const Values parts = containers.elements(path, outcome);
      if (are_numbers(terms, parts)) return session.store.tuple(parts);
    }
  } catch (const NeedsValue&) {
    session.decline("the outcomes differ in length");
  }
  session.decline("the outcomes differ in shape");
}

}  // namespace statesum::lattice
