#include "program/cards/sorted_runs.h"

#include <algorithm>

#include "program/cards/cards.h"
#include "program/cards/token_pools.h"
#include "program/containers/sequences.h"
#include "program/values/card_handles.h"

namespace statesum {
namespace {

// The pool's `extra` is the domain. It holds these, and then its cards in order. The pools of the draws
// themselves hold nothing any more, so that a look at one of those withdraws the guess.
enum RunsPlace : size_t { kIsReversed, kPlaced, kRuns, kLastRun, kFirstCard };

// The sum of C(N, m) / (k1! ... km!) over the ways to place `left` more items, without the factorials of the
// items so far. They have made that many runs, of which the last has that length and may go on.
Rational weight_of_endings(uint64_t values, uint64_t left, uint64_t runs, uint64_t last_run) {
  Rational weight;
  for (uint64_t more = 0; more <= left; ++more) {
    // The others make new runs. Their maps onto m values number the m-th difference of x^others at 0.
    const uint64_t others = left - more;
    Integer ways;
    std::vector<Integer> differences;
    for (uint64_t size = 0; size <= others; ++size)
      differences.push_back(power(Integer(gmp_word(size)), others));
    for (uint64_t added = 0; added <= others; ++added) {
      Integer choices;
      mpz_bin_uiui(choices.get_mpz_t(), values, runs + added);
      ways += choices * differences[0];
      for (uint64_t size = 0; size + added < others; ++size)
        differences[size] = differences[size + 1] - differences[size];
    }
    weight += ratio(ways * factorial(Integer(gmp_word(last_run))),
                    factorial(Integer(gmp_word(others))) * factorial(Integer(gmp_word(last_run + more))));
  }
  return weight;
}

}  // namespace

Value sort_into_runs(Runtime& runtime, Value list, bool reverse) {
  constexpr size_t kMostItems = 128;
  Store& store = runtime.store;
  if (!list.is(Type::list) || store.items(list).size() < 2 || store.items(list).size() > kMostItems)
    return {};
  const Values draws = store.items(list);
  if (!std::ranges::all_of(draws, is_card)) return {};

  const Object model = store.object(pool_of(draws[0]));
  const bool is_sorted_already = model.flavor == Flavor::sorted && !model.items.empty() &&
                                 model.items[kIsReversed] == Value::boolean(reverse) &&
                                 std::ranges::equal(draws, ValueSpan(model.items).subspan(kFirstCard));
  if (is_sorted_already) return store.list(draws);

  const auto is_like_first = [&](Value card) { return store.object(pool_of(card)) == model; };
  if (model.flavor != Flavor::postponed || !gives_tokens(model) || !model.items.empty() ||
      !std::ranges::all_of(draws, is_like_first) || find_cards(store, draws).repeated.is_bound())
    return {};

  for (const Value card : draws) store.edit(pool_of(card)).flavor = Flavor::sorted;

  const Value pool =
      store.allocate(Type::pool, std::array{Value::boolean(reverse), kOne, kOne, kOne}, Flavor::sorted);
  Object& runs = store.edit(pool);
  runs.tag = model.tag;
  runs.extra = model.extra;
  for (size_t serial = 0; serial < draws.size(); ++serial)
    runs.items.push_back(make_card(pool.payload(), serial));
  return store.list(ValueSpan(runs.items).subspan(kFirstCard));
}

Value are_in_one_run(Runtime& runtime, Value card, Value other) {
  Store& store = runtime.store;
  const Object& pool = store.object(pool_of(card));
  if (pool.items.empty()) return {};

  const ValueSpan cards = ValueSpan(pool.items).subspan(kFirstCard);
  const auto place_of = [&](Value each) { return std::ranges::find(cards, each) - cards.begin(); };
  const int64_t later = std::max(place_of(card), place_of(other));
  if (later == std::ssize(cards) || std::abs(place_of(card) - place_of(other)) != 1) return {};

  const int64_t placed = pool.items[kPlaced].as_small();
  const auto last_run = static_cast<uint64_t>(pool.items[kLastRun].as_small());
  if (later == placed - 1) return Value::boolean(last_run > 1);
  if (later != placed) return {};

  const auto values = static_cast<uint64_t>(length(store, pool.extra));
  const auto runs = static_cast<uint64_t>(pool.items[kRuns].as_small());
  const uint64_t left = cards.size() - placed;
  const Rational ends =
      weight_of_endings(values, left - 1, runs + 1, 1) / weight_of_endings(values, left, runs, last_run);

  Draw& draw = runtime.pending.draw;
  draw.reset_to_settle(Type::card, ends == 0 ? 1 : 2);
  draw.subject = card;
  draw.chances = {store.rational(1 - ends)};
  if (ends != 0) draw.chances.push_back(store.rational(ends));
  return kDraws;
}

void take_gap(Store& store, Value card, uint64_t option) {
  Values& counts = store.edit(pool_of(card)).items;
  if (option == 1) counts[kLastRun] = kZero;
  for (const RunsPlace place : {kPlaced, kRuns, kLastRun}) {
    if (place != kRuns || option == 1) counts[place] = Value::small(counts[place].as_small() + 1);
  }
}

}  // namespace statesum
