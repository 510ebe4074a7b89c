#include "lattice/terms/calls.h"

#include <algorithm>
#include <unordered_set>

#include "lattice/terms/declined.h"
#include "lattice/terms/gates.h"
#include "lattice/terms/totals.h"

namespace statesum::lattice {
namespace {

using Kind = Term::Kind;

constexpr double kMostCombinations = 2e6;
constexpr uint32_t kFewDiagrams = 48;
constexpr int kDeepestSearch = 50;

[[noreturn]] void decline_too_many_values() {
  throw Declined{"a value that depends on much of the lattice can be too many different things"};
}

std::optional<Diagram> work_out_call(Terms& terms, const Function& function, const Values& operands) {
  std::vector<Diagram> diagrams;
  for (const Value operand : operands) {
    const std::optional<Diagram> diagram = terms.work_out(operand, terms.quick_limit());
    if (!diagram) return std::nullopt;
    diagrams.push_back(*diagram);
  }
  if (terms.are_stretched_together(operands)) return std::nullopt;
  return terms.diagrams().combine(diagrams, function, terms.quick_limit());
}

Values possible_results(Terms& terms, const Function& function, const Values& operands, int depth) {
  std::vector<Values> options;
  double combinations = 1;
  for (const Value operand : operands) {
    options.push_back(possible_values(terms, operand, depth + 1));
    combinations *= options.back().size();
    if (combinations > kMostCombinations) decline_too_many_values();
  }

  Values results;
  std::unordered_set<uint64_t> seen;
  Values arguments(operands.size());
  for (size_t combination = 0; combination < static_cast<size_t>(combinations); ++combination) {
    terms.store().budget().poll();
    for (size_t index = 0, rest = combination; index < options.size(); rest /= options[index++].size()) {
      arguments[index] = options[index][rest % options[index].size()];
    }
    const Value result = function(arguments);
    if (seen.insert(result.bits()).second) results.push_back(result);
  }
  return results;
}

// Among gates, such a choice is tested as a whole, so that it can be narrowed by the outcome.
bool is_running_variable(const Terms& terms, Value choice) {
  if (terms.gates == nullptr) return false;
  const auto is_small_number = [&](Value part) {
    return is_term(part) && !terms.is_boolean(part) && !terms.is(part, Kind::choice) &&
           !terms.gates->is_long_sum(part);
  };
  return terms.gates->has_domain(choice) || std::ranges::any_of(terms[choice].operands, is_small_number);
}

}  // namespace

Applied apply(Terms& terms, const Function& function, const Values& operands, Recipe recipe) {
  if (terms.gates != nullptr) return terms.gates->apply(function, operands, recipe);

  const auto catcher = std::make_shared<Catcher>(function);
  const Function caught = [catcher](ValueSpan arguments) { return (*catcher)(arguments); };

  const std::optional<Diagram> diagram = work_out_call(terms, caught, operands);
  if (diagram && catcher->failures().empty()) return {terms.of(*diagram)};

  const Values results =
      diagram ? terms.diagrams().values(*diagram) : possible_results(terms, caught, operands, 0);
  const auto derive = [&](const std::function<Value(Value)>& change, uint8_t sorts) {
    if (!diagram)
      return terms.deferred([=](ValueSpan values) { return change(caught(values)); }, operands, sorts);
    const auto changed = [&](ValueSpan values) { return change(values[0]); };
    return terms.of(*terms.diagrams().combine({&*diagram, 1}, changed, SIZE_MAX));
  };

  Applied applied;
  Value filler;
  uint8_t sorts = 0;
  for (const Value result : results) {
    if (Catcher::is_failure(result)) {
      const Value condition =
          derive([result](Value value) { return Value::boolean(value == result); }, kBoolean);
      applied.faults.push_back({condition, catcher->failures()[index_of(result)]});
    } else {
      filler = result;
      sorts |= sort_of(result);
    }
  }
  if (filler.is_bound()) {
    applied.value =
        derive([filler](Value value) { return Catcher::is_failure(value) ? filler : value; }, sorts);
  }
  return applied;
}

Value apply_test(Terms& terms, const Function& test, const Values& operands, Recipe recipe) {
  if (terms.gates != nullptr) return terms.gates->apply_safe(test, operands, recipe);

  const std::optional<Diagram> diagram = work_out_call(terms, test, operands);
  return diagram ? terms.of(*diagram) : terms.deferred(test, operands, kBoolean);
}

Value test_term(Terms& terms, Value value, const Function& test, Recipe recipe, int depth) {
  constexpr int kDeepestChoice = 8;
  if (!is_term(value)) return test({&value, 1});

  if (terms.is_boolean(value)) return terms.choice(value, test({&kTrue, 1}), test({&kFalse, 1}));
  if (!terms.is(value, Kind::choice) || depth == kDeepestChoice || is_running_variable(terms, value))
    return apply_test(terms, test, {value}, recipe);

  const Values& parts = terms[value].operands;
  const Value if_true = test_term(terms, parts[1], test, recipe, depth + 1);
  return terms.choice(parts[0], if_true, test_term(terms, parts[2], test, recipe, depth + 1));
}

Value test_option(Terms& terms, Value value, Value option) {
  const auto is_option = [option](ValueSpan values) { return Value::boolean(values[0] == option); };
  return test_term(terms, value, is_option, {Recipe::Kind::is_option, 0, option});
}

Values possible_values(Terms& terms, Value value, int depth) {
  if (!is_term(value)) return {value};
  if (terms.is_boolean(value)) return {kFalse, kTrue};
  if (terms.gates != nullptr) return terms.gates->values(value);
  if (const auto diagram = terms.work_out(value, terms.quick_limit()))
    return terms.diagrams().values(*diagram);
  if (depth > kDeepestSearch) decline_too_many_values();

  const Term& term = terms[value];
  const bool may_grow =
      term.kind == Kind::sum || (term.kind == Kind::connection && term.cap == sweep::CountRule::kNoCap);
  if (terms.stands_for_longer && may_grow)
    throw Declined{"this needs every value of a total that grows with it"};
  const auto evaluate = [&](ValueSpan values) { return terms.evaluate(term, values); };
  if (term.kind == Kind::sum || term.kind == Kind::repeated || term.kind == Kind::connection) {
    const std::optional<Total> total = as_total(terms, value);
    if (!total && term.kind == Kind::sum && term.size <= kFewDiagrams)
      return possible_results(terms, evaluate, term.operands, depth);
    if (!total || total->largest_tally > kMostCombinations) decline_too_many_values();
    Values values;
    for (uint64_t tally = 0; gmp_word(tally) <= total->largest_tally; ++tally) {
      values.push_back(terms.store().rational(total->value_at(tally)));
    }
    return values;
  }
  return possible_results(terms, evaluate, term.operands, depth);
}

Value compacted(Terms& terms, Value value) {
  if (!is_term(value) || terms[value].size > kFewDiagrams) return value;
  if (terms.gates != nullptr) return terms.gates->collapsed(value);
  const std::optional<Diagram> diagram = terms.work_out(value, terms.quick_limit());
  return diagram ? terms.of(*diagram) : value;
}

}  // namespace statesum::lattice
