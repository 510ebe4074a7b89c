#include "lattice/tracer/operators.h"

#include <algorithm>

#include "lattice/terms/totals.h"
#include "lattice/tracer/members.h"
#include "program/containers/attributes.h"
#include "program/operations/operators.h"
#include "program/operations/special_methods.h"
#include "program/values/scalars.h"

namespace statesum::lattice {
namespace {

using Kind = Term::Kind;

constexpr Value kMinusOne = Value::small(-1);

}  // namespace

// numpy's `a.any() or b.any()` picks between two scalars. Its truth is a disjunction, which must stay in
// sight.
Value Operators::truth_of_choice(Path& path, Value value, int depth) {
  constexpr int kMostChoices = 8;
  if (depth == kMostChoices || !terms_.is(value, Kind::choice)) return truth(path, value);
  const Values parts = terms_[value].operands;
  const Value if_true = truth_of_choice(path, parts[1], depth + 1);
  return terms_.choice(parts[0], if_true, truth_of_choice(path, parts[2], depth + 1));
}

Value Operators::truth(Path& path, Value value) {
  const auto test = [&session = session_](ValueSpan values) {
    if (has_special_methods(values[0])) session.decline("the truth of an instance is asked");
    return Value::boolean(is_true(session.store, bare(session.store, values[0])));
  };
  if (terms_.is_boolean(value)) return value;
  if (!is_symbol(value)) return test({&value, 1});

  if (is_term(value)) {
    session_.expect_not_running({&value, 1});
    if (const auto known = truths_.find(index_of(value)); known != truths_.end()) return known->second;
    const Value truth = test_term(terms_, capped(terms_, value, kZero), test, {Recipe::Kind::truth});
    return truths_[index_of(value)] = truth;
  }

  const Record& record = session_.record(path, value);
  if (session_.is_special(path, value) || record.type == Type::string)
    session_.decline("the truth of this object cannot be followed");
  if (record.type == Type::view) return truth(path, record.items[0]);
  if (record.type == Type::iterator) return kTrue;
  Value has_any = kFalse;
  for (size_t index = 0; index < record.size() && has_any != kTrue; ++index) {
    has_any = terms_.either(has_any, record.presence(index));
  }
  return has_any;
}

Value Operators::has_truth(Path& path, Value value, bool wanted) {
  if (session_.is_special(path, value) && !session_.holds(path, value, Type::user_class)) {
    throw Deferred{session_.holds(path, value, Type::array) ? "ndarray._has_truth" : "objects._has_truth",
                   {value, Value::boolean(wanted)}};
  }
  const bool may_be_scalar = terms_.gates != nullptr && is_term(value) && !terms_.is_number(value);
  const Value holds = may_be_scalar ? truth_of_choice(path, value, 0) : truth(path, value);
  return wanted ? holds : terms_.negation(holds);
}

// Whether an operator is left to the prelude whatever the operands hold.
bool Operators::has_methods(const Path& path, Value left, Value right) {
  const auto has_them = [&](Value value) {
    return session_.holds(path, value, Type::instance) || session_.holds(path, value, Type::array);
  };
  return has_them(left) || has_them(right);
}

Value Operators::unary(Path& path, char operation, Value operand) {
  if (operation == '!') return has_truth(path, operand, false);
  if (operation == '-' && terms_.is_number(operand)) return terms_.product(operand, kMinusOne);
  if (operation == '-' && uniforms_.is_uniform(path, operand))
    return uniforms_.binary(path, Operator::multiply, operand, kMinusOne);

  const auto apply = [&runtime = session_.runtime, operation](ValueSpan values) {
    return apply_unary(runtime, operation, values[0]);
  };
  if (has_methods(path, operand, operand)) return call_on_surface(session_, path, {operand}, apply);
  return call_in_depth(session_, path, {operand}, apply,
                       {Recipe::Kind::unary, static_cast<uint32_t>(operation)});
}

bool Operators::is_total(Value exponent) const {
  while (terms_.is(exponent, Kind::product) && !is_term(terms_[exponent].operands[1])) {
    exponent = terms_[exponent].operands[0];
  }
  return terms_.is(exponent, Kind::sum) || terms_.is(exponent, Kind::connection);
}

std::optional<Value> Operators::arithmetic(Operator operation, Value left, Value right) {
  Store& store = session_.store;
  if (!is_term(left) && !is_term(right)) return calculate(store, operation, left, right);

  switch (operation) {
    case Operator::add:
      return terms_.sum(left, right);
    case Operator::subtract:
      return terms_.sum(left, terms_.product(right, kMinusOne));
    case Operator::multiply:
      return terms_.product(left, right);
    case Operator::divide:
      if (!right.is_rational() || sign_of(store, right) == 0) return std::nullopt;
      return terms_.product(left, quotient_of(store, Value::small(1), right));
    case Operator::power:
      if (is_term(left) || !is_total(right) || sign_of(store, left) <= 0) return std::nullopt;
      session_.expect_not_running({&right, 1});
      return terms_.exponential(
          [&store, left](ValueSpan values) { return calculate(store, Operator::power, left, values[0]); },
          right);
    case Operator::bit_and:
    case Operator::bit_or:
      if (!terms_.is_boolean(left) || !terms_.is_boolean(right)) return std::nullopt;
      return operation == Operator::bit_and ? terms_.both(left, right) : terms_.either(left, right);
    default:
      return std::nullopt;
  }
}

Value Operators::binary(Path& path, Operator operation, Value left, Value right) {
  if (terms_.is_number(left) && terms_.is_number(right)) {
    if (const std::optional<Value> result = arithmetic(operation, left, right)) return *result;
    if (operation == Operator::modulo) left = reduced(terms_, left, right);
  }

  Runtime& runtime = session_.runtime;
  if (has_methods(path, left, right)) {
    if (!terms_.is_number(left) && !is_object(left) && operation == Operator::modulo)
      session_.decline("an object may be formatted");
    return call_on_surface(session_, path, {left, right}, [&](ValueSpan values) {
      return special_binary(runtime, operation, values[0], values[1], false);
    });
  }
  if (uniforms_.is_uniform(path, left) || uniforms_.is_uniform(path, right))
    return uniforms_.binary(path, operation, left, right);
  if (std::optional<Record> set = combine_sets(session_, path, operation, left, right))
    return session_.allocate(path, std::move(*set));

  const auto apply = [&runtime, operation](ValueSpan values) {
    return apply_binary(runtime, operation, values[0], values[1]);
  };
  const auto is_movable = [&](Value value) { return value.is_word() || sequence_items(path, value); };
  const bool only_moves = (operation == Operator::add || operation == Operator::multiply) &&
                          is_movable(left) && is_movable(right);
  if (only_moves) return call_on_surface(session_, path, {left, right}, apply);
  return call_in_depth(session_, path, {left, right}, apply,
                       {Recipe::Kind::binary, static_cast<uint32_t>(operation)});
}

Value Operators::in_place(Path& path, Operator operation, Value left, Value right) {
  const bool is_frozen = left.is(Type::list) || left.is(Type::set) || left.is(Type::dict);
  Runtime& runtime = session_.runtime;
  if (session_.is_special(path, left)) {
    return call_on_surface(session_, path, {left, right}, [&](ValueSpan values) {
      return apply_in_place(runtime, operation, values[0], values[1]);
    });
  }
  if (terms_.is_number(left) || (!is_symbol(left) && !is_frozen) || uniforms_.is_uniform(path, left))
    return binary(path, operation, left, right);
  if (session_.holds(path, right, Type::array)) session_.decline("a value is changed in place by an array");
  if (std::optional<Record> set = combine_sets(session_, path, operation, left, right)) {
    set->layout = session_.record(path, left).layout + 1;
    session_.edit(path, left) = std::move(*set);
    return left;
  }
  if (operation == Operator::add && session_.holds(path, left, Type::list)) {
    throw Deferred{
        "list._extend",
        {left, left == right ? session_.allocate(path, session_.record(path, left)) : right, left}};
  }

  const auto apply = [&runtime, operation](ValueSpan values) {
    return apply_in_place(runtime, operation, values[0], values[1]);
  };
  return call_in_depth(session_, path, {left, right}, apply,
                       {Recipe::Kind::in_place, static_cast<uint32_t>(operation)});
}

std::optional<Values> Operators::sequence_items(const Path& path, Value value) const {
  if (value.is(Type::tuple)) return session_.store.items(value);
  if (!session_.holds(path, value, Type::list) || !session_.record(path, value).present.empty())
    return std::nullopt;
  return session_.record(path, value).items;
}

Value Operators::compare(Path& path, Comparison comparison, Value left, Value right) {
  const bool is_negated = comparison == Comparison::not_in || comparison == Comparison::is_not;
  const auto answer = [&](Value holds) { return is_negated ? terms_.negation(holds) : holds; };

  if (comparison == Comparison::is || comparison == Comparison::is_not) return answer(identity(left, right));
  Runtime& runtime = session_.runtime;
  if (comparison == Comparison::in || comparison == Comparison::not_in) {
    if (session_.holds(path, right, Type::instance))
      throw Deferred{"objects._holds", {right, left, answer(kTrue)}};
    if (is_symbol(right, Symbol::long_view) || session_.holds(path, right, Type::iterator)) {
      throw Deferred{"builtins._contains", {right, left, answer(kTrue)}};
    }
    if (const std::optional<Value> found = membership(path, left, right)) return answer(*found);
  } else if (terms_.is_number(left) && terms_.is_number(right)) {
    return compare_numbers(comparison, left, right);
  } else if (has_methods(path, left, right)) {
    return call_on_surface(session_, path, {left, right}, [&](ValueSpan values) {
      return special_comparison(runtime, comparison, values[0], values[1]);
    });
  } else if (uniforms_.is_uniform(path, left) || uniforms_.is_uniform(path, right)) {
    return uniforms_.compare(path, comparison, left, right);
  } else if (const std::optional<Value> result = compare_containers(path, comparison, left, right)) {
    return *result;
  }

  const auto apply = [&runtime, comparison](ValueSpan values) {
    return apply_comparison(runtime, comparison, values[0], values[1]);
  };
  return call_in_depth(session_, path, {left, right}, apply,
                       {Recipe::Kind::comparison, static_cast<uint32_t>(comparison)});
}

// For an item of a container. What is left to the prelude would stand for the whole operation.
Value Operators::are_equal(Path& path, Value left, Value right) {
  if (left == right && is_object(left)) return kTrue;
  try {
    return truth(path, compare(path, Comparison::equal, left, right));
  } catch (const Deferred&) {
    session_.decline("instances are compared within containers");
  }
}

std::optional<Value> Operators::compare_containers(Path& path, Comparison comparison, Value left,
                                                   Value right) {
  if (const std::optional<Value> result = compare_sets(session_, path, comparison, left, right))
    return result;
  if (const std::optional<Value> result = compare_sequences(path, comparison, left, right)) return result;
  if (comparison < Comparison::equal) return std::nullopt;

  std::optional<Value> equal = match_whole(session_, path, left, right);
  if (!equal) equal = match_whole(session_, path, right, left);
  return equal && comparison == Comparison::not_equal ? terms_.negation(*equal) : equal;
}

Value Operators::compare_numbers(Comparison comparison, Value left, Value right) {
  Store& store = session_.store;
  const auto test = [&store, comparison](Value a, Value b) {
    return Value::boolean(holds(comparison, statesum::compare_numbers(store, a, b)));
  };
  if (!is_term(left))
    return is_term(right) ? compare_numbers(mirrored(comparison), right, left) : test(left, right);
  session_.expect_not_running(std::array{left, right});

  Recipe recipe = {Recipe::Kind::comparison_of_numbers, static_cast<uint32_t>(comparison)};
  const Gates* gates = terms_.gates;
  Value result;
  if (is_term(right) && gates != nullptr && (gates->is_long_sum(left) || gates->is_long_sum(right))) {
    result = compare_numbers(comparison, terms_.sum(left, terms_.product(right, kMinusOne)), kZero);
  } else if (is_term(right)) {
    const auto of_both = [test](ValueSpan values) { return test(values[0], values[1]); };
    result = apply_test(terms_, of_both, {left, right}, recipe);
  } else if (const std::optional<Value> each = compare_extreme(comparison, left, right)) {
    result = *each;
  } else {
    recipe.detail = right;
    const auto of_left = [test, right](ValueSpan values) { return test(values[0], right); };
    result = test_term(terms_, capped(terms_, left, right), of_left, recipe);
  }

  if (comparison == Comparison::greater || comparison == Comparison::greater_equal)
    merger_.note_order(result, left, right);
  if (comparison == Comparison::less || comparison == Comparison::less_equal)
    merger_.note_order(result, right, left);
  return result;
}

// max(...) <= k says that each operand is, which is a local rule again. The other comparisons follow from it.
std::optional<Value> Operators::compare_extreme(Comparison comparison, Value extreme, Value bound) {
  const Kind kind = terms_[extreme].kind;
  if ((kind != Kind::maximum && kind != Kind::minimum) || terms_[extreme].diagram) return std::nullopt;

  const auto facing = [&](Comparison of_maximum) {
    return kind == Kind::maximum ? of_maximum : mirrored(of_maximum);
  };
  const auto all_are = [&](Comparison of_maximum) {
    Value all = kTrue;
    for (const Value operand : terms_.flatten(extreme, kind)) {
      all = terms_.both(all, compare_numbers(facing(of_maximum), operand, bound));
    }
    return all;
  };

  switch (facing(comparison)) {
    case Comparison::less:
    case Comparison::less_equal:
      return all_are(facing(comparison));
    case Comparison::greater:
      return terms_.negation(all_are(Comparison::less_equal));
    case Comparison::greater_equal:
      return terms_.negation(all_are(Comparison::less));
    default:
      const Value equal =
          terms_.both(all_are(Comparison::less_equal), terms_.negation(all_are(Comparison::less)));
      return comparison == Comparison::equal ? equal : terms_.negation(equal);
  }
}

// Item by item, since all combinations of two whole lines would be far too many.
std::optional<Value> Operators::compare_sequences(Path& path, Comparison comparison, Value left,
                                                  Value right) {
  if (left.is(Type::tuple) != right.is(Type::tuple)) return std::nullopt;
  const std::optional<Values> a = sequence_items(path, left);
  const std::optional<Values> b = sequence_items(path, right);
  if (!a || !b || !depends_on_cells(session_, path, session_.store.pair(left, right))) return std::nullopt;

  if (terms_.stands_for_longer) terms_.on_reliance(std::ssize(*a) - std::ssize(*b), Terms::Reliance::sign);
  if (comparison == Comparison::equal || comparison == Comparison::not_equal) {
    Value equal = Value::boolean(a->size() == b->size());
    for (size_t index = 0; index < a->size() && equal != kFalse; ++index) {
      equal = terms_.both(equal, are_equal(path, (*a)[index], (*b)[index]));
    }
    return comparison == Comparison::equal ? equal : terms_.negation(equal);
  }

  const auto is_number = [&](Value item) { return terms_.is_number(item); };
  if (!std::ranges::all_of(*a, is_number) || !std::ranges::all_of(*b, is_number)) return std::nullopt;
  Value rest = Value::boolean(holds(comparison, std::ssize(*a) - std::ssize(*b)));
  for (size_t index = std::min(a->size(), b->size()); index-- > 0;) {
    const Value tie = compare_numbers(Comparison::equal, (*a)[index], (*b)[index]);
    rest = terms_.choice(tie, rest, compare_numbers(comparison, (*a)[index], (*b)[index]));
  }
  return rest;
}

bool Operators::is_hashable(Value value) {
  const auto all_are = [&](const Values& parts) {
    return std::ranges::all_of(parts, [&](Value part) { return is_hashable(part); });
  };
  if (is_term(value)) return terms_.is_number(value) || all_are(possible_values(terms_, value));
  if (value.is(Type::tuple)) return all_are(session_.store.items(value));
  return !is_symbol(value) && (!value.is_object() || value.is(Type::frozenset) || value.is(Type::scalar) ||
                               is_record_of(session_.store, value, Shape::Kind::member));
}

std::optional<Values> Operators::matches(Path& path, Value container, Value wanted) {
  const bool is_set = session_.holds(path, container, Type::set);
  if (!container.is(Type::tuple) && !session_.holds(path, container, Type::list) && !is_set)
    return std::nullopt;
  const std::optional<Values> parts = is_set ? std::nullopt : sequence_items(path, wanted);
  const bool is_wide = terms_.gates != nullptr && parts && std::ranges::count_if(*parts, is_term) > 2;
  if (!is_wide && !depends_on_cells(session_, path, container)) return std::nullopt;
  if (is_set && !is_hashable(wanted)) session_.decline("a set is asked for a container");

  const Record record = is_object(container) ? session_.record(path, container)
                                             : Record{.items = session_.store.items(container)};
  Values found;
  for (size_t index = 0; index < record.items.size(); ++index) {
    found.push_back(terms_.both(record.presence(index), are_equal(path, record.items[index], wanted)));
  }
  return found;
}

std::optional<Value> Operators::membership(Path& path, Value item, Value container) {
  if (session_.holds(path, container, Type::string)) return text_contains(session_, path, container, item);
  if (session_.holds(path, container, Type::dict) && depends_on_cells(session_, path, container) &&
      is_hashable(item)) {
    const Record dict = session_.record(path, container);
    Values keys;
    for (size_t index = 0; index < dict.items.size(); index += 2) keys.push_back(dict.items[index]);
    if (dict.present.empty()) return compare(path, Comparison::in, item, session_.store.tuple(keys));
    container = session_.allocate(path, {.items = keys, .present = dict.present});
  }

  const std::optional<Values> found = matches(path, container, item);
  if (!found) return std::nullopt;
  Value any = kFalse;
  for (const Value match : *found) any = terms_.either(any, match);
  return any;
}

Value Operators::identity(Value left, Value right) {
  Runtime& runtime = session_.runtime;
  if (!is_term(left) && !is_term(right)) {
    // Merging has made records anew, field by field.
    if (left.is(Type::record) && right.is(Type::record) &&
        (session_.has_symbols(left) || session_.has_symbols(right)))
      session_.decline("`is` compares a value that depends on the cells");
    return apply_comparison(runtime, Comparison::is, left, right);
  }
  if (!is_term(left)) std::swap(left, right);

  if (!is_term(right) && (terms_.sorts(left) & sort_of(right)) == 0) return kFalse;

  const bool is_singleton = right.is(Type::none) || right.is(Type::boolean) || right == kNothingYet;
  if (!is_singleton) session_.decline("`is` compares a value that depends on the cells");

  session_.expect_not_running({&left, 1});
  return test_option(terms_, left, right);
}

}  // namespace statesum::lattice
