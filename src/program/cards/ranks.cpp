#include "program/cards/ranks.h"

#include <algorithm>

#include "program/values/card_handles.h"

namespace statesum {
namespace {

// The pool's `extra` is a pair: its values, ascending, and where each segment begins among them, with the
// end. Its items are the pending card's segment or None, its first and last slot, and how many cards of each
// segment have been placed.
enum RanksPlace : size_t { kPendingSegment, kFirstSlot, kLastSlot, kFirstCount };

// A ranked card's serial has kRankedBit, its segment, and its position among the placed cards of that
// segment.
constexpr int kPositionBits = 20;
constexpr uint32_t kPending = (1U << kPositionBits) - 1;
constexpr size_t kFewestCards = 7;

// `draw.step` says what is drawn.
constexpr Value kSegmentIsDrawn = Value::small(0);
constexpr Value kSlotsAreDrawn = Value::small(1);

Value ranked_card(Value pool, int64_t segment, int64_t position) {
  return make_card(pool.payload(), kRankedBit | segment << kPositionBits | position);
}

int64_t segment_of(Value card) {
  return (serial_of(card) & ~kRankedBit) >> kPositionBits;
}

int64_t position_of(Value card) {
  return serial_of(card) & kPending;
}

const Values& part_of(const Store& store, Value pool, size_t part) {
  return store.items(store.items(store.object(pool).extra)[part]);
}

// Each option is a range of slots, from one of the cuts up to the next.
Value offer_slots(Runtime& runtime, Value pool, const std::vector<int64_t>& cuts, bool places_it) {
  Store& store = runtime.store;
  Draw& draw = runtime.pending.draw;
  draw.reset_to_settle(Type::card, cuts.size() - 1);
  draw.subject = ranked_card(pool, store.items(pool)[kPendingSegment].as_small(), kPending);
  draw.step = kSlotsAreDrawn;
  for (size_t piece = 0; piece < draw.count; ++piece) {
    draw.items.insert(draw.items.end(), {Value::small(cuts[piece]),
                                         Value::small(places_it ? cuts[piece] : cuts[piece + 1] - 1)});
    draw.chances.push_back(
        quotient_of(store, Value::small(cuts[piece + 1] - cuts[piece]), Value::small(cuts.back() - cuts[0])));
  }
  return kDraws;
}

// Slot s has s placed cards below it.
Value place_pending(Runtime& runtime, Value pool) {
  const Values& items = runtime.store.items(pool);
  const int64_t first = items[kFirstSlot].as_small();
  const int64_t end = items[kLastSlot].as_small() + 1;
  std::vector<int64_t> cuts = {first};
  for (const Value card : runtime.store.host().cards_in_use(pool)) {
    if (!is_ranked(card) || segment_of(card) != items[kPendingSegment].as_small()) continue;
    if (position_of(card) == kPending) {
      cuts.clear();
      for (int64_t slot = first; slot < end; ++slot) cuts.push_back(slot);
    } else if (position_of(card) >= first && position_of(card) + 1 < end) {
      cuts.push_back(position_of(card) + 1);
    }
  }
  cuts.push_back(end);
  return offer_slots(runtime, pool, cuts, true);
}

Value offer_segments(Runtime& runtime, Value card) {
  Store& store = runtime.store;
  const Value pool = pool_of(card);
  if (!store.items(pool)[kPendingSegment].is(Type::none)) return place_pending(runtime, pool);

  Draw& draw = runtime.pending.draw;
  draw.reset_to_settle(Type::card, 0);
  draw.subject = card;
  draw.step = kSegmentIsDrawn;
  const Values& starts = part_of(store, pool, 1);
  int64_t total = 0;
  for (int64_t segment = 0; segment + 1 < std::ssize(starts); ++segment) {
    const int64_t unseen = starts[segment + 1].as_small() - starts[segment].as_small() -
                           store.items(pool)[kFirstCount + segment].as_small();
    if (unseen == 0) continue;
    draw.items.push_back(Value::small(segment));
    draw.chances.push_back(Value::small(unseen));
    total += unseen;
  }
  for (Value& chance : draw.chances) chance = quotient_of(store, chance, Value::small(total));
  draw.count = draw.items.size();
  return kDraws;
}

// Nothing if the values from `first` up to `end` do not all lie on one side of the number, or at it.
std::optional<int> order_of_all(Store& store, const Values& values, int64_t first, int64_t end,
                                Value number) {
  const int order = compare_numbers(store, values[first], number);
  return order == compare_numbers(store, values[end - 1], number) ? std::optional(order) : std::nullopt;
}

Value compare_with_number(Runtime& runtime, Comparison comparison, Value card, Value number) {
  Store& store = runtime.store;
  const Values& values = part_of(store, pool_of(card), 0);
  const Values& starts = part_of(store, pool_of(card), 1);
  std::optional<int> order = order_of_all(store, values, 0, std::ssize(values), number);
  if (!order && !is_ranked(card)) return offer_segments(runtime, card);
  if (!order)
    order = order_of_all(store, values, starts[segment_of(card)].as_small(),
                         starts[segment_of(card) + 1].as_small(), number);
  if (!order) {
    throw WrongGuess{.kind = WrongGuess::Kind::value_is_read,
                     .subject = store.object(pool_of(card)).tag,
                     .type = Type::card,
                     .value = number};
  }
  return Value::boolean(holds(comparison, *order));
}

void place(Store& store, Value pending, int64_t slot, Settlement& result) {
  const Value pool = pool_of(pending);
  const int64_t segment = segment_of(pending);
  for (const Value card : store.host().cards_in_use(pool)) {
    if (!is_ranked(card) || segment_of(card) != segment || position_of(card) < slot) continue;
    result.from.push_back(card);
    result.to.push_back(ranked_card(pool, segment, card == pending ? slot : position_of(card) + 1));
  }
  Values& items = store.edit(pool).items;
  items[kPendingSegment] = Value::none();
  items[kFirstSlot] = items[kLastSlot] = kZero;
  items[kFirstCount + segment] = Value::small(items[kFirstCount + segment].as_small() + 1);
}

}  // namespace

bool turn_into_ranks(Runtime& runtime, Object& pool) {
  Store& store = runtime.store;
  const CutRule& rule = runtime.guesses.cuts_of(pool.tag);
  if (!runtime.shortcuts.has(Shortcut::ranks) || rule.needs_values || pool.items.size() < 2 * kFewestCards ||
      pool.items.size() / 2 >= kPending)
    return false;

  Values values;
  for (size_t index = 0; index < pool.items.size(); index += 2) {
    if (pool.items[index + 1] != kOne || !pool.items[index].is_rational() ||
        pool.items[index].is(Type::boolean))
      return false;
    values.push_back(pool.items[index]);
  }
  const auto is_less = [&](Value a, Value b) { return compare_numbers(store, a, b) < 0; };
  std::ranges::sort(values, is_less);

  Values starts = {kZero, Value::small(std::ssize(values))};
  for (const Value cut : rule.cuts) {
    const auto equal = std::ranges::equal_range(values, cut, is_less);
    starts.insert(starts.end(),
                  {Value::small(equal.begin() - values.begin()), Value::small(equal.end() - values.begin())});
  }
  std::ranges::sort(starts, {}, &Value::as_small);
  starts.erase(std::ranges::unique(starts).begin(), starts.end());

  pool = {.type = Type::pool,
          .flavor = Flavor::ranked,
          .tag = pool.tag,
          .extra = store.pair(store.tuple(values), store.tuple(starts)),
          .items = Values(kFirstCount + starts.size() - 1, kZero)};
  pool.items[kPendingSegment] = Value::none();
  return true;
}

Value compare_ranks(Runtime& runtime, Comparison comparison, Value card, Value other) {
  if (!other.is(Type::card)) return compare_with_number(runtime, comparison, card, other);
  if (card == other || comparison >= Comparison::equal)
    return Value::boolean(holds(comparison, card == other ? 0 : 1));
  if (!is_ranked(card) || !is_ranked(other)) return offer_segments(runtime, is_ranked(other) ? card : other);

  if (segment_of(card) != segment_of(other))
    return Value::boolean(holds(comparison, segment_of(card) - segment_of(other)));
  if (position_of(other) == kPending) return compare_ranks(runtime, mirrored(comparison), other, card);
  if (position_of(card) != kPending)
    return Value::boolean(holds(comparison, position_of(card) - position_of(other)));

  const Values& items = runtime.store.items(pool_of(card));
  const std::vector<int64_t> cuts = {items[kFirstSlot].as_small(), position_of(other) + 1,
                                     items[kLastSlot].as_small() + 1};
  if (cuts[0] < cuts[1] && cuts[1] < cuts[2]) return offer_slots(runtime, pool_of(card), cuts, false);
  return Value::boolean(holds(comparison, cuts[0] < cuts[1] ? -1 : 1));
}

void take_rank(Store& store, const Draw& draw, uint64_t option, Settlement& result) {
  const Value pool = pool_of(draw.subject);
  Values& items = store.edit(pool).items;
  result.chance = draw.chances[option];
  if (draw.step == kSegmentIsDrawn) {
    const int64_t segment = draw.items[option].as_small();
    items[kPendingSegment] = draw.items[option];
    items[kLastSlot] = items[kFirstCount + segment];
    result.from = {draw.subject};
    result.to = {ranked_card(pool, segment, kPending)};
    return;
  }
  items[kFirstSlot] = draw.items[2 * option];
  items[kLastSlot] = draw.items[2 * option + 1];
  if (items[kFirstSlot] == items[kLastSlot]) place(store, draw.subject, items[kFirstSlot].as_small(), result);
}

}  // namespace statesum
