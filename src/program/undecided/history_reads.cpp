// How a history is read.
#include <algorithm>

#include "base/text.h"
#include "program/containers/compare.h"
#include "program/containers/indexing.h"
#include "program/containers/mappings.h"
#include "program/containers/sequences.h"
#include "program/operations/operators.h"
#include "program/undecided/history.h"
#include "program/values/orders.h"
#include "program/values/scalars.h"
#include "program/values/tokens.h"

namespace statesum {
namespace {

using Part = HistoryRule::Part;

class Reader {
 public:
  Reader(Runtime& runtime, Value history)
      : runtime_(runtime),
        store_(runtime.store),
        history_(history),
        object_(store_.object(history)),
        rule_(runtime.guesses.history(object_.tag)) {
    if (object_.flavor == Flavor::sealed) give_up();
  }

  bool is_text() const { return object_.flavor == Flavor::text; }
  int64_t tail_size() const { return static_cast<int64_t>(rule_.tail); }
  [[noreturn]] void give_up() const { reject_history(store_, history_); }

  Value length() const {
    return is_tallied() ? add_up([](Value) { return Value::small(1); }) : part(Part::length, kLengthPlace);
  }

  Value sum() const {
    if (is_text()) give_up();
    return is_tallied() ? add_up([](Value item) { return item; }) : part(Part::sum, kSumPlace);
  }

  Value part(Part part, HistoryPlace place) const {
    if (is_tallied() || (is_text() && part != Part::length)) give_up();
    if (!rule_.keeps(part)) ask_for(part);
    return object_.items[place];
  }

  // In a string, the places where the text ends, overlapping or not.
  Value count(Value item) const {
    if (!item.is_constant() || item.is(Type::real) ||
        (is_text() && (!item.is(Type::string) || store_.text(item).empty())))
      give_up();
    if (is_tallied() || rule_.keeps(Part::histogram)) {
      return add_up([&](Value each) { return Value::boolean(equals(store_, each, item)); });
    }

    const size_t index = std::ranges::find(rule_.counted, item) - rule_.counted.begin();
    if (index == rule_.counted.size())
      ask_for(Part::count, is_text() ? store_.characters(item) - 1 : 0, item);
    return object_.items[kFirstCountPlace + index];
  }

  Value holds(Value item) const {
    const bool is_one_of_many =
        rule_.keeps(Part::members) ||
        (rule_.counted.size() >= HistoryRule::kFewCounted && !rule_.keeps(Part::histogram) &&
         std::ranges::count(rule_.counted, item) == 0);
    const bool by_members =
        !is_text() && !is_tallied() && (is_token(item) || (is_one_of_many && item.is_constant()));
    if (by_members) return Value::boolean(set_contains(store_, part(Part::members, kMembersPlace), item));
    return apply_comparison(runtime_, Comparison::greater, count(item), Value::small(0));
  }

  // A list or a string with at least that many of the last items, or with all that there are.
  Value tail(size_t size) const {
    if (is_tallied()) give_up();
    if (size > rule_.tail) ask_for(Part::tail, size);
    return is_text() ? object_.items.back()
                     : store_.list(ValueSpan(object_.items).subspan(kFirstCountPlace + rule_.counted.size()));
  }

  // Value, count, value, count...
  Values histogram() const {
    if (is_tallied()) return object_.items;
    if (is_text()) give_up();
    if (!rule_.keeps(Part::histogram)) ask_for(Part::histogram);

    Values entries;
    for (size_t index = 0; index < rule_.counted.size(); ++index) {
      entries.insert(entries.end(), {rule_.counted[index], object_.items[kFirstCountPlace + index]});
    }
    return entries;
  }

  Value copy() const {
    if (is_text()) give_up();
    const Value copy = shallow_copy(store_, history_);
    if (!is_tallied() && rule_.keeps(Part::members))
      store_.edit(copy).items[kMembersPlace] = shallow_copy(store_, object_.items[kMembersPlace]);
    return copy;
  }

  // From a list of pairs (value, count).
  Value tallied(Value pairs) const {
    Values entries;
    for (const Value pair : store_.items(pairs)) {
      if (!store_.items(pair)[0].is_constant()) give_up();
      entries.insert(entries.end(), store_.items(pair).begin(), store_.items(pair).end());
    }
    const Value result = store_.allocate(Type::history, entries, Flavor::tallied);
    store_.edit(result).tag = object_.tag;
    return result;
  }

 private:
  bool is_tallied() const { return object_.flavor == Flavor::tallied; }

  [[noreturn]] void ask_for(Part part, size_t tail = 0, Value value = Value()) const {
    throw history_is_read(object_.tag, part, static_cast<int64_t>(tail), value);
  }

  template <class Worth>
  Value add_up(Worth worth_of) const {
    const Values entries = histogram();
    Value total = Value::small(0);
    for (size_t index = 0; index < entries.size(); index += 2) {
      const Value worth = worth_of(entries[index]);
      if (!bare(store_, worth).is_rational()) give_up();
      total = apply_binary(runtime_, Operator::add, total,
                           apply_binary(runtime_, Operator::multiply, entries[index + 1], worth));
    }
    return total;
  }

  Runtime& runtime_;
  Store& store_;
  Value history_;
  const Object& object_;
  const HistoryRule& rule_;
};

bool is_negative(Value index) {
  return index.is_small() && index.as_small() < 0;
}

// The same index from the end, if it lies near that. One further off is likely to begin a scan of the whole.
Value from_end(Runtime& runtime, const Reader& reader, Value index) {
  constexpr int64_t kFurthest = 6;
  constexpr int64_t kLongestReach = 2;  // beyond the tail so far
  Value distance = apply_binary(runtime, Operator::subtract, index, reader.length());
  runtime.settle(distance, Need::identity);
  if (!is_negative(distance) ||
      -distance.as_small() > std::min(kFurthest, reader.tail_size() + kLongestReach))
    reader.give_up();
  return distance;
}

Value ends_with(Runtime& runtime, const Reader& reader, std::span<Value> arguments) {
  Store& store = runtime.store;
  const Values suffixes = arguments[1].is(Type::tuple) ? store.items(arguments[1]) : Values{arguments[1]};
  if (!reader.is_text() || arguments[2].is_bound() || arguments[3].is_bound()) reader.give_up();

  return Value::boolean(std::ranges::any_of(suffixes, [&](Value suffix) {
    if (!suffix.is(Type::string)) reader.give_up();
    return store.text(reader.tail(store.characters(suffix))).ends_with(store.text(suffix));
  }));
}

// The list is marked, since a count in it may be 0: a fault while it is in use may not be the run's own.
Value as_pairs(Store& store, const Values& entries, uint32_t tag) {
  Values pairs;
  for (size_t index = 0; index < entries.size(); index += 2) {
    if (entries[index + 1] != Value::small(0))
      pairs.push_back(store.pair(entries[index], entries[index + 1]));
  }
  const Value list = store.allocate(Type::list, pairs, Flavor::tallied);
  store.edit(list).extra = Value::small(tag);
  return list;
}

// What it keeps must follow from the sorted items, and those must be numbers, or sorting could fail.
bool may_seal(const Runtime& runtime, const Object& history) {
  const HistoryRule& rule = runtime.guesses.history(history.tag);
  return !runtime.guesses.forgets && runtime.guesses.blurs_sights &&
         has_seen_all_items(runtime.guesses, history) && rule.keeps(Part::sum) && rule.tail == 0;
}

}  // namespace

void expect_no_histogram(Store& store) {
  for (uint32_t index = store.base_size(); index < store.heap_size(); ++index) {
    const Object& object = store.heap_object(index);
    if (object.type == Type::list && object.flavor == Flavor::tallied) {
      throw history_is_read(static_cast<uint32_t>(object.extra.as_small()));
    }
  }
}

Value history_kinds(Runtime& runtime, Value history) {
  Store& store = runtime.store;
  const Value list = store.list(store.items(Reader(runtime, history).part(Part::kinds, kKindsPlace)));
  store.edit(list).scrambled = true;
  store.edit(list).tag = store.object(history).tag;
  return list;
}

Value history_length(Runtime& runtime, Value history) {
  return Reader(runtime, history).length();
}

Value history_copy(Runtime& runtime, Value history) {
  return Reader(runtime, history).copy();
}

Value history_holds(Runtime& runtime, Value history, Value item) {
  if (!runtime.settle(item, Need::identity)) return runtime.wait();
  return Reader(runtime, history).holds(item);
}

Value history_item(Runtime& runtime, Value history, Value index) {
  Store& store = runtime.store;
  const Reader reader(runtime, history);

  // A counter may be negative, and the tail is then too short.
  if (index.is(Type::linear) || (index.is_small() && index.as_small() >= 0)) {
    index = from_end(runtime, reader, index);
    if (length(store, reader.tail(-index.as_small())) < -index.as_small()) reader.give_up();
  }

  Value start = index;
  if (index.is(Type::slice)) {
    const Values& parts = store.items(index);
    if (!(parts[1].is(Type::none) || is_negative(parts[1])) || !parts[2].is(Type::none)) reader.give_up();
    start = parts[0];
  }
  if (!is_negative(start)) reader.give_up();
  return get_item(store, reader.tail(-start.as_small()), index);
}

Value call_on_history(Runtime& runtime, std::string_view name, std::span<Value> arguments, size_t position) {
  Store& store = runtime.store;
  const Value history = arguments[position];
  if (position == 0 && is_one_of(name, {"builtins.tuple", "builtins._sort"}) &&
      may_seal(runtime, store.object(history)) &&
      std::ranges::all_of(arguments.subspan(1), [](Value reverse) { return reverse.is(Type::boolean); })) {
    if (store.object(history).flavor == Flavor::sealed) return history;
    const Value copy = history_copy(runtime, history);
    store.edit(copy).flavor = Flavor::sealed;
    return copy;
  }

  const Reader reader(runtime, history);

  if (name == "str.join" && arguments[0] == store.string("")) return reader.part(Part::text, kTextPlace);
  if (position > 0) reader.give_up();

  if (name == "builtins.len") return reader.length();
  if (name == "builtins._type") return store.string(type_name(store, history));
  if (name == "sequence.append") return history_append(runtime, history, arguments[1]);
  if (name == "sequence.extend") return add_all_items(runtime, history, arguments[1]);
  if (name == "builtins.list" || name == "sequence.copy") return reader.copy();
  if (name == "builtins.set") return shallow_copy(store, reader.part(Part::members, kMembersPlace));
  if (name == "str.endswith") return ends_with(runtime, reader, arguments);
  if (name == "builtins._histogram") return as_pairs(store, reader.histogram(), store.object(history).tag);
  if (name == "builtins._tallied") return reader.tallied(arguments[1]);

  if (name == "builtins.sum" && !arguments[1].is_bound()) return reader.sum();
  if (name == "builtins._extreme") {
    const Value best = arguments[1] == Value::boolean(true) ? reader.part(Part::largest, kLargestPlace)
                                                            : reader.part(Part::smallest, kSmallestPlace);
    return best.is_bound() ? best : kNothingYet;
  }

  // Only single characters cannot overlap.
  const bool counts_character = name == "str.count" && !arguments[2].is_bound() && !arguments[3].is_bound() &&
                                arguments[1].is(Type::string) && store.characters(arguments[1]) == 1;
  if (name == "sequence.count" || counts_character) return reader.count(arguments[1]);
  reader.give_up();
}

}  // namespace statesum
