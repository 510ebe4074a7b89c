// How a history grows.
#include "program/undecided/history.h"

#include <algorithm>

#include "base/invariant.h"
#include "base/text.h"
#include "program/cards/classes.h"
#include "program/containers/compare.h"
#include "program/containers/mappings.h"
#include "program/containers/sequences.h"
#include "program/operations/operators.h"
#include "program/undecided/linear.h"
#include "program/values/orders.h"
#include "program/values/scalars.h"
#include "program/values/tokens.h"

namespace statesum {
namespace {

using Part = HistoryRule::Part;

[[noreturn]] void give_up(const Object& history) {
  throw history_is_read(history.tag);
}

Object blank_history(Runtime& runtime, uint32_t tag, Flavor flavor) {
  const HistoryRule& rule = runtime.guesses.history(tag);
  Object history = {.type = Type::history, .flavor = flavor, .tag = tag, .items = Values(kFirstCountPlace)};

  if (rule.keeps(Part::length)) history.items[kLengthPlace] = kZero;
  if (rule.keeps(Part::sum)) history.items[kSumPlace] = kZero;
  if (rule.keeps(Part::members)) history.items[kMembersPlace] = runtime.store.allocate(Type::set);
  if (rule.keeps(Part::kinds)) history.items[kKindsPlace] = runtime.store.tuple({});
  if (rule.keeps(Part::text)) {
    if (!may_be_forgotten(runtime.guesses, history_tag_of_joined(tag))) give_up(history);
    history.items[kTextPlace] =
        history_of_text(runtime, runtime.store.string(""), history_tag_of_joined(tag));
  }
  history.items.resize(kFirstCountPlace + rule.counted.size(), kZero);
  if (flavor == Flavor::text) history.items.push_back(runtime.store.string(""));
  return history;
}

void add_to(Runtime& runtime, Value& total, Value amount) {
  if (total.is_bound()) total = apply_binary(runtime, Operator::add, total, amount);
}

// A class of values will do for the other parts.
bool needs_very_value(const HistoryRule& rule) {
  return rule.keeps(Part::members) || rule.keeps(Part::largest) || rule.keeps(Part::smallest) ||
         rule.keeps(Part::histogram) || rule.keeps(Part::text);
}

bool looks_at_values(const HistoryRule& rule) {
  return needs_very_value(rule) || rule.keeps(Part::kinds) || !rule.counted.empty();
}

bool needs_faces(const HistoryRule& rule) {
  return looks_at_values(rule) || rule.keeps(Part::sum);
}

void note_kind(Store& store, Object& history, Value item) {
  if (is_token(item)) give_up(history);
  Values kinds = store.items(history.items[kKindsPlace]);
  const auto place = std::ranges::lower_bound(kinds, item.bits(), {}, &Value::bits);
  if (place != kinds.end() && *place == item) return;
  kinds.insert(place, item);
  history.items[kKindsPlace] = store.tuple(kinds);
}

bool looks_at_order(const HistoryRule& rule) {
  return rule.tail > 0 || rule.keeps(Part::text);
}

// Of True and 1, the first stays as a member or an extreme.
bool lacks_order_for(const Store& store, const HistoryRule& rule, const Object& list) {
  const auto is_disguised = [&](Value item) { return item.is_constant() && store.key(item) != item; };
  return list.scrambled && (looks_at_order(rule) || (std::ranges::any_of(list.items, is_disguised) &&
                                                     !are_ties_alike(store, list.items)));
}

void count_item(Runtime& runtime, Object& history, const HistoryRule& rule, Value item) {
  bool is_known = false;
  for (size_t index = 0; index < rule.counted.size(); ++index) {
    // A histogram gives its values back, so it must tell True from 1.
    if (rule.keeps(Part::histogram) ? item != rule.counted[index]
        : is_alike(item)            ? !class_equals(runtime, item, rule.counted[index])
                                    : !equals(runtime.store, item, rule.counted[index]))
      continue;
    add_to(runtime, history.items[kFirstCountPlace + index], Value::small(1));
    is_known = true;
  }

  if (is_known || !rule.keeps(Part::histogram)) return;
  if (is_token(item)) reject_token(item);
  throw history_is_read(history.tag, Part::count, 0, item);
}

void take_item(Runtime& runtime, Object& history, Value item) {
  Store& store = runtime.store;
  const HistoryRule& rule = runtime.guesses.history(history.tag);
  Values& parts = history.items;

  const bool needs_number = rule.keeps(Part::sum) || rule.keeps(Part::largest) || rule.keeps(Part::smallest);
  if ((needs_number || rule.keeps(Part::text)) && is_token(item)) reject_token(item);
  if (Value face = bare(store, item); face.is(Type::alike) && (needs_number || needs_very_value(rule) ||
                                                               (face != item && looks_at_values(rule))))
    runtime.settle(face, Need::identity);
  const Value number = bare(store, item);

  // An array asks for the sum just to see that it holds numbers. For text a histogram takes its place.
  if (item.is(Type::string) && rule.keeps(Part::sum) && !rule.keeps(Part::histogram))
    throw history_is_read(history.tag, Part::histogram, 0, item);
  if (needs_number && !number.is_finite() && !number.is(Type::linear)) give_up(history);
  if (looks_at_values(rule) && number.is(Type::linear)) reject_counter(store, number);
  if (looks_at_values(rule) && !is_token(item) && !is_alike(item) &&
      (!item.is_constant() || number.is(Type::real)))
    give_up(history);

  add_to(runtime, parts[kLengthPlace], Value::small(1));
  add_to(runtime, parts[kSumPlace], item);
  if (rule.keeps(Part::members)) set_add(store, parts[kMembersPlace], item);
  if (rule.keeps(Part::kinds)) note_kind(store, history, item);
  count_item(runtime, history, rule, item);

  if (rule.keeps(Part::text)) {
    if (!item.is(Type::string)) give_up(history);
    parts[kTextPlace] = history_extend(runtime, parts[kTextPlace], item);
  }

  for (const auto& [part, place, side] :
       {std::tuple(Part::largest, kLargestPlace, 1), std::tuple(Part::smallest, kSmallestPlace, -1)}) {
    if (rule.keeps(part) &&
        (!parts[place].is_bound() || compare_numbers(store, number, bare(store, parts[place])) == side))
      parts[place] = item;
  }

  const size_t first_of_tail = kFirstCountPlace + rule.counted.size();
  STATESUM_INVARIANT(first_of_tail <= parts.size() && parts.size() <= first_of_tail + rule.tail);
  parts.push_back(item);
  if (parts.size() > first_of_tail + rule.tail)
    parts.erase(parts.begin() + static_cast<ptrdiff_t>(first_of_tail));
}

// The tail is at most one character shorter than any counted text, so each place where one ends is seen.
void take_text(Runtime& runtime, Object& history, Value piece) {
  Store& store = runtime.store;
  const HistoryRule& rule = runtime.guesses.history(history.tag);
  add_to(runtime, history.items[kLengthPlace], Value::small(static_cast<int64_t>(store.characters(piece))));

  std::string text(store.text(history.items.back()));
  for (const char byte : store.text(piece)) {
    text += byte;
    for (size_t index = 0; index < rule.counted.size(); ++index) {
      if (text.ends_with(store.text(rule.counted[index])))
        add_to(runtime, history.items[kFirstCountPlace + index], Value::small(1));
    }
  }

  const std::vector<std::string_view> characters = split_characters(text);
  const size_t kept = std::min(characters.size(), rule.tail);
  history.items.back() =
      store.string(kept == 0 ? "" : text.substr(characters[characters.size() - kept].data() - text.data()));
}

}  // namespace

bool has_seen_all_items(const Guesses& guesses, const Object& history) {
  return (history.flavor == Flavor::plain || history.flavor == Flavor::sealed) &&
         needs_faces(guesses.history(history.tag));
}

bool waits_for_cards(const Guesses& guesses, const Object& list) {
  return !guesses.forgets && may_be_forgotten(guesses, list.tag) && needs_faces(guesses.history(list.tag)) &&
         std::ranges::any_of(list.items, [](Value item) { return item.is(Type::card); });
}

bool has_list_waiting_for_cards(Runtime& runtime) {
  Store& store = runtime.store;
  for (uint32_t index = store.base_size(); !runtime.guesses.forgets && index < store.heap_size(); ++index) {
    const Object& object = store.heap_object(index);
    if (object.type == Type::list && waits_for_cards(runtime.guesses, object)) return true;
  }
  return false;
}

Object history_of_list(Runtime& runtime, const Object& list) {
  Object history = blank_history(runtime, list.tag, Flavor::plain);
  const HistoryRule& rule = runtime.guesses.history(list.tag);

  if (lacks_order_for(runtime.store, rule, list)) give_up(history);

  for (const Value item : list.items) take_item(runtime, history, item);
  return history;
}

Value history_of_text(Runtime& runtime, Value text, uint32_t tag) {
  const Value history = runtime.store.allocate(Type::history);
  take_text(runtime, runtime.store.edit(history) = blank_history(runtime, tag, Flavor::text), text);
  return history;
}

std::optional<CounterId> counter_at(const Guesses& guesses, const Object& history, size_t place) {
  const std::vector<CounterId>& counters = guesses.history(history.tag).counters;
  const size_t index = place <= kSumPlace          ? place
                       : place >= kFirstCountPlace ? place - kFirstCountPlace + 2
                                                   : SIZE_MAX;
  return history.flavor != Flavor::tallied && index < counters.size() ? std::optional(counters[index])
                                                                      : std::nullopt;
}

Value history_append(Runtime& runtime, Value history, Value item) {
  Object& object = runtime.store.edit(history);
  if (object.flavor != Flavor::plain) give_up(object);

  const HistoryRule& rule = runtime.guesses.history(object.tag);
  const bool needs_face = item.is(Type::card) && needs_faces(rule);
  if (needs_face && !runtime.settle(item, Need::identity)) return runtime.wait();

  take_item(runtime, object, item);
  return Value::none();
}

Value history_extend(Runtime& runtime, Value history, Value items) {
  Store& store = runtime.store;
  if (items.is(Type::history)) reject_history(store, items);
  if (!runtime.settle(items, Need::identity)) return runtime.wait();

  if (store.object(history).flavor == Flavor::text) {
    if (!items.is(Type::string)) reject_history(store, history);
    const Value longer = shallow_copy(store, history);
    take_text(runtime, store.edit(longer), items);
    return longer;
  }

  const bool is_listed = items.is(Type::list) || items.is(Type::tuple);
  if (!is_listed || store.object(history).flavor != Flavor::plain) reject_history(store, history);
  if (lacks_order_for(store, runtime.guesses.history(store.object(history).tag), store.object(items)))
    reject_history(store, history);

  const bool turns_cards =
      !runtime.guesses.forgets && needs_faces(runtime.guesses.history(store.object(history).tag));
  for (Value item : store.items(items)) {
    if (turns_cards && item.is(Type::card) && !runtime.settle(item, Need::identity)) return runtime.wait();
  }
  for (const Value item : store.items(items)) take_item(runtime, store.edit(history), item);
  return history;
}

}  // namespace statesum
