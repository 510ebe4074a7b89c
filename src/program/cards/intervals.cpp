#include "program/cards/intervals.h"

#include <algorithm>
#include <ranges>

#include "program/values/card_handles.h"

namespace statesum {
namespace {

enum IntervalPlace : size_t { kFirst, kEnd, kIsNarrowed };

}  // namespace

Value make_interval(Store& store, Value first, Value end, Site site) {
  const Value pool =
      store.allocate(Type::pool, std::array{first, end, Value::boolean(false)}, Flavor::interval);
  store.edit(pool).tag = site;
  return make_card(pool.payload(), 0);
}

// The pieces are those below the number, at it and above it. Neighbors with one answer stay together.
Value compare_interval(Runtime& runtime, Comparison comparison, Value card, Value number) {
  Store& store = runtime.store;
  const Values& ends = store.items(pool_of(card));
  const auto first_beyond = [&](int order) {
    const auto all = std::views::iota(ends[kFirst].as_small(), ends[kEnd].as_small());
    const auto is_before = [&](int64_t value) {
      return compare_numbers(store, Value::small(value), number) < order;
    };
    return ends[kFirst].as_small() + (std::ranges::partition_point(all, is_before) - all.begin());
  };
  const auto truth_at = [&](Value value) { return holds(comparison, compare_numbers(store, value, number)); };

  Values cuts = {ends[kFirst]};
  for (const int64_t cut : {first_beyond(0), first_beyond(1)}) {
    if (cut < ends[kEnd].as_small() && truth_at(Value::small(cut)) != truth_at(cuts.back()))
      cuts.push_back(Value::small(cut));
  }
  if (cuts.size() == 1) return Value::boolean(truth_at(cuts[0]));

  Draw& draw = runtime.pending.draw;
  draw.reset_to_settle(Type::card, cuts.size());
  draw.subject = card;
  cuts.push_back(ends[kEnd]);
  const Value width = difference_of(store, ends[kEnd], ends[kFirst]);
  for (size_t piece = 0; piece < draw.count; ++piece)
    draw.chances.push_back(quotient_of(store, difference_of(store, cuts[piece + 1], cuts[piece]), width));
  draw.items = std::move(cuts);
  return kDraws;
}

void offer_interval(Runtime& runtime, Value card) {
  const Object& pool = runtime.store.object(pool_of(card));
  if (pool.items[kIsNarrowed] == Value::boolean(false))
    throw WrongGuess{WrongGuess::Kind::value_is_read, pool.tag, Type::card};

  Draw& draw = runtime.pending.draw;
  const Value width = difference_of(runtime.store, pool.items[kEnd], pool.items[kFirst]);
  draw.reset_to_settle(Type::card, width.as_small());
  draw.subject = card;
  draw.equal_chance = quotient_of(runtime.store, kOne, width);
}

// The draw is of a piece if it lists their ends, and otherwise of the value.
void take_from_interval(Store& store, const Draw& draw, uint64_t option, Settlement& result) {
  Values& ends = store.edit(pool_of(draw.subject)).items;
  if (!draw.items.empty()) {
    ends = {draw.items[option], draw.items[option + 1], Value::boolean(true)};
    result.chance = draw.chances[option];
    return;
  }
  result = {draw.equal_chance,
            {draw.subject},
            {Value::small(ends[kFirst].as_small() + static_cast<int64_t>(option))}};
}

}  // namespace statesum
