#include "lattice/tracer/members.h"

#include <algorithm>

#include "program/containers/mappings.h"

namespace statesum::lattice {
namespace {

constexpr int kFewPieces = 10;
constexpr Value kMismatch = Value::small(-1);

struct Member {
  Value item;
  Value in_left;
  Value in_right;
};

std::optional<Record> as_set(const Session& session, const Path& path, Value value) {
  if (value.is(Type::frozenset)) return Record{.type = Type::frozenset, .items = session.store.items(value)};
  return session.holds(path, value, Type::set) ? std::optional(session.record(path, value)) : std::nullopt;
}

// Those of both, ascending.
std::optional<std::vector<Member>> members_of(Session& session, const Path& path, Value left, Value right) {
  const std::optional<Record> a = as_set(session, path, left);
  const std::optional<Record> b = a ? as_set(session, path, right) : std::nullopt;
  if (!b || (a->present.empty() && b->present.empty())) return std::nullopt;

  std::vector<Member> members;
  for (size_t in_a = 0, in_b = 0; in_a < a->size() || in_b < b->size();) {
    const int order = in_a == a->size()   ? 1
                      : in_b == b->size() ? -1
                                          : ascending_order(session.store, a->items[in_a], b->items[in_b]);
    const bool is_ambiguous = order == 0 && a->items[in_a] != b->items[in_b];
    const Value item = is_ambiguous ? Value() : order <= 0 ? a->items[in_a] : b->items[in_b];
    const Value in_left = order <= 0 ? a->presence(in_a++) : kFalse;
    members.push_back({item, in_left, order >= 0 ? b->presence(in_b++) : kFalse});
  }
  return members;
}

// Runs an automaton over the items that are there. Its states are small integers, from 0.
Value run_over(Session& session, const Record& sequence, const std::function<Value(Value, Value)>& step,
               Recipe recipe) {
  const auto step_if_there = [&](ValueSpan values) {
    return values[1] == kTrue && values[0] != kMismatch ? step(values[0], values[2]) : values[0];
  };
  Value state = kZero;
  for (size_t index = 0; index < sequence.size(); ++index)
    state = session.trace.gates->apply_safe(step_if_there,
                                            {state, sequence.presence(index), sequence.items[index]}, recipe);
  return state;
}

}  // namespace

std::optional<Value> compare_sets(Session& session, const Path& path, Comparison comparison, Value left,
                                  Value right) {
  const std::optional<std::vector<Member>> members = members_of(session, path, left, right);
  if (!members) return std::nullopt;

  Terms& terms = session.terms;
  Value is_subset = kTrue;
  Value is_superset = kTrue;
  for (const auto& [item, in_left, in_right] : *members) {
    is_subset = terms.both(is_subset, terms.either(terms.negation(in_left), in_right));
    is_superset = terms.both(is_superset, terms.either(in_left, terms.negation(in_right)));
  }
  if (comparison == Comparison::greater || comparison == Comparison::greater_equal)
    std::swap(is_subset, is_superset);
  if (comparison == Comparison::less_equal || comparison == Comparison::greater_equal) return is_subset;
  if (comparison < Comparison::equal) return terms.both(is_subset, terms.negation(is_superset));
  const Value are_equal = terms.both(is_subset, is_superset);
  return comparison == Comparison::equal ? are_equal : terms.negation(are_equal);
}

std::optional<Record> combine_sets(Session& session, const Path& path, Operator operation, Value left,
                                   Value right) {
  const bool is_for_sets =
      operation == Operator::subtract || (operation >= Operator::bit_and && operation <= Operator::bit_xor);
  const auto members = is_for_sets && is_object(left) ? members_of(session, path, left, right) : std::nullopt;
  if (!members) return std::nullopt;

  Terms& terms = session.terms;
  Record result = {.type = Type::set};
  for (const auto& [item, in_left, in_right] : *members) {
    if (!item.is_bound()) session.decline("a set may hold either of True and 1");
    const Value if_left = operation == Operator::bit_or    ? kTrue
                          : operation == Operator::bit_and ? in_right
                                                           : terms.negation(in_right);
    const bool takes_right = operation == Operator::bit_or || operation == Operator::bit_xor;
    const Value presence = terms.choice(in_left, if_left, takes_right ? in_right : kFalse);
    if (presence == kFalse) continue;
    result.items.push_back(item);
    result.present.push_back(presence);
  }
  return result;
}

std::optional<Value> join_text(Session& session, Path& path, Value separator, Value pieces) {
  if (!session.trace.gates || separator != session.store.string("") ||
      !session.holds(path, pieces, Type::list))
    return std::nullopt;

  Record text = session.record(path, pieces);
  const auto is_string = [&](Value item) {
    return std::ranges::all_of(possible_values(session.terms, item),
                               [](Value each) { return each.is(Type::string); });
  };
  const auto terms =
      std::ranges::count_if(text.items, is_term) + std::ranges::count_if(text.present, is_term);
  if (terms <= kFewPieces || text.is_unordered || !std::ranges::all_of(text.items, is_string))
    return std::nullopt;
  const auto is_letter = [&](Value item) {
    return std::ranges::all_of(possible_values(session.terms, item),
                               [&](Value each) { return session.store.text(each).size() == 1; });
  };
  text.type = Type::string;
  text.extra = Value::boolean(text.present.empty() && std::ranges::all_of(text.items, is_letter));
  return session.allocate(path, std::move(text));
}

bool has_letters(Session& session, const Path& path, Value value) {
  return session.holds(path, value, Type::string) && session.record(path, value).extra == kTrue;
}

// The state is how much has matched.
std::optional<Value> match_whole(Session& session, const Path& path, Value sequence, Value wanted) {
  Store& store = session.store;
  if (!session.trace.gates || !is_object(sequence)) return std::nullopt;
  const Record& record = session.record(path, sequence);

  if (record.type == Type::string && wanted.is(Type::string)) {
    const std::string_view whole = store.text(wanted);
    const auto step = [&](Value state, Value piece) {
      const std::string_view text = store.text(piece);
      return whole.substr(state.as_small()).starts_with(text)
                 ? Value::small(state.as_small() + std::ssize(text))
                 : kMismatch;
    };
    const Value end = run_over(session, record, step, {Recipe::Kind::matching, 0, wanted});
    return test_option(session.terms, end, Value::small(std::ssize(whole)));
  }

  const auto is_simple = [&](Value item) {
    return std::ranges::all_of(possible_values(session.terms, item),
                               [](Value each) { return each.is_word() || each.is(Type::string); });
  };
  if (record.type != Type::list || record.present.empty() || record.is_unordered ||
      !session.holds(path, wanted, Type::list) || depends_on_cells(session, path, wanted))
    return std::nullopt;
  const Values& items = session.record(path, wanted).items;
  if (!std::ranges::all_of(items, is_simple) || !std::ranges::all_of(record.items, is_simple))
    return std::nullopt;

  const auto step = [&](Value state, Value item) {
    const int64_t place = state.as_small();
    return place < std::ssize(items) && store.key(items[place]) == store.key(item) ? Value::small(place + 1)
                                                                                   : kMismatch;
  };
  const Value end = run_over(session, record, step, {Recipe::Kind::matching, 1, store.tuple(items)});
  return test_option(session.terms, end, Value::small(std::ssize(items)));
}

// The state is the longest start of the wanted text with which the text so far ends, until all of it is
// found.
Value text_contains(Session& session, const Path& path, Value text, Value wanted) {
  if (!wanted.is(Type::string)) session.decline("this use of a text cannot be followed");
  const std::string_view whole = session.store.text(wanted);
  const auto step = [&](Value state, Value piece) {
    const std::string seen = std::string(whole.substr(0, state.as_small())).append(session.store.text(piece));
    size_t length = whole.size();
    if (seen.find(whole) != std::string::npos) return Value::small(std::ssize(whole));
    while (!seen.ends_with(whole.substr(0, length))) --length;
    return Value::small(static_cast<int64_t>(length));
  };
  const Value end = run_over(session, session.record(path, text), step, {Recipe::Kind::matching, 2, wanted});
  return test_option(session.terms, end, Value::small(std::ssize(whole)));
}

// The state is as above, and starts anew after each match, since matches do not overlap.
Value count_in_text(Session& session, const Path& path, Value text, Value wanted) {
  Store& store = session.store;
  if (!wanted.is(Type::string) || store.text(wanted).empty() || !has_letters(session, path, text))
    session.decline("this use of a text cannot be followed");

  const std::string_view whole = store.text(wanted);
  const auto step = [&](ValueSpan values) {
    const std::string seen =
        std::string(whole.substr(0, values[0].as_small() % whole.size())).append(store.text(values[1]));
    size_t length = whole.size();
    while (!seen.ends_with(whole.substr(0, length))) --length;
    return Value::small(static_cast<int64_t>(length));
  };
  Value state = kZero;
  Value count = kZero;
  for (const Value letter : session.record(path, text).items) {
    state = session.trace.gates->apply_safe(step, {state, letter}, {Recipe::Kind::matching, 3, wanted});
    count = session.terms.sum(count, test_option(session.terms, state, Value::small(std::ssize(whole))));
  }
  return count;
}

}  // namespace statesum::lattice
