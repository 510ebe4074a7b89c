#include "program/cards/card_kind.h"

#include <algorithm>

#include "program/cards/cards.h"
#include "program/cards/classes.h"
#include "program/cards/intervals.h"
#include "program/cards/postponed.h"
#include "program/cards/ranks.h"
#include "program/cards/sorted_runs.h"
#include "program/cards/token_pools.h"
#include "program/operations/runtime.h"
#include "program/values/card_handles.h"
#include "program/values/tokens.h"

namespace statesum {
namespace {

// For a card that is a number, and is not to be turned.
Value compare_number(Runtime& runtime, Comparison comparison, Value card, Value other) {
  if (comparison == Comparison::is)
    return other.is(Type::none) || other.is(Type::marker) ? Value::boolean(false) : Value();

  const bool has_ranks = runtime.store.object(pool_of(card)).flavor == Flavor::ranked;
  if (has_ranks && is_card(other) && pool_of(other) == pool_of(card))
    return compare_ranks(runtime, comparison, card, other);
  if (runtime.kind_of(other) != nullptr && !runtime.settle(other, Need::identity)) return runtime.wait();
  if (is_token(other)) reject_token(other);
  if (!other.is_rational() && !other.is(Type::infinity)) return {};
  return (has_ranks ? compare_ranks : compare_interval)(runtime, comparison, card, other);
}

class Cards : public Undecided {
 public:
  bool settle(Runtime& runtime, Value card, Need /*need*/) const override {
    const Object& pool = runtime.store.object(pool_of(card));
    if (pool.flavor == Flavor::sorted) reject_pool(runtime, pool);
    if (pool.flavor == Flavor::ranked)
      throw WrongGuess{WrongGuess::Kind::value_is_read, pool.tag, Type::card};
    if (pool.flavor == Flavor::interval) {
      offer_interval(runtime, card);
    } else if (is_listed(pool)) {
      offer_card(runtime.store, card, runtime.pending.draw);
    } else if (gives_tokens(pool)) {
      offer_token(runtime, card);
    } else {
      offer_postponed(runtime.store, card, runtime.pending.draw);
    }
    return runtime.wait_for(kDraws);
  }

  Value early_comparison(Runtime& runtime, Comparison comparison, Value left, Value right) const override {
    if (!is_card(left))
      return is_card(right) ? early_comparison(runtime, mirrored(comparison), right, left) : Value();
    const Flavor flavor = runtime.store.object(pool_of(left)).flavor;
    if (flavor == Flavor::interval || flavor == Flavor::ranked)
      return compare_number(runtime, comparison, left, right);
    if (comparison != Comparison::equal && comparison != Comparison::not_equal) return {};

    const bool is_token = flavor == Flavor::postponed && gives_tokens(runtime.store.object(pool_of(left)));
    const Value same = flavor == Flavor::sorted ? are_in_one_run(runtime, left, right)
                       : is_token               ? equals_token(runtime, left, right)
                                                : Value();
    return same.is(Type::boolean) ? Value::boolean(same == Value::boolean(comparison == Comparison::equal))
                                  : same;
  }

  Value magnitude(Runtime& runtime, Value card) const override {
    const Flavor flavor = runtime.store.object(pool_of(card)).flavor;
    return flavor == Flavor::interval || flavor == Flavor::ranked ? card : Value();
  }

  // With a value, that is a constant which a ranked card has been compared with.
  void withdraw(const WrongGuess& guess, const Revision& revision) const override {
    CutRule& rule = revision.guesses.cuts[guess.subject];
    rule.needs_values |= !guess.value.is_bound() || rule.cuts.size() == CutRule::kMostCuts;
    if (!rule.needs_values) rule.cuts.push_back(guess.value);
  }

  // Once the cards here are all that their pools hold, the pools say what they are, if not in which order.
  std::optional<bool> settle_together(Runtime& runtime, Value& container) const override {
    const bool is_sequence =
        container.is(Type::list) || container.is(Type::tuple) || container.is(Type::deque);
    if (!is_sequence || !runtime.guesses.can_be_withdrawn() || !runtime.shortcuts.has(Shortcut::orders) ||
        runtime.guesses.ordered_lists.contains(runtime.site))
      return std::nullopt;

    Store& store = runtime.store;
    const CardsFound found = find_cards(store, store.items(container));
    if (!found.are_listed) return std::nullopt;

    const auto is_ready = [&](Value item) { return runtime.settle_item(item); };
    Values members;
    std::ranges::remove_copy_if(store.items(container), std::back_inserter(members), is_card);
    if (!std::ranges::all_of(members, is_ready)) return false;

    if (found.repeated.is_bound()) return settle(runtime, found.repeated, Need::identity);
    for (const auto& [pool, cards] : found.by_pool) {
      // In a game no bold guess would turn these cards later, and a list that holds one cannot be a history.
      if (!runtime.guesses.forgets && (cards.size() == 1 || store.object(container).tag != 0))
        return settle(runtime, cards[0], Need::identity);
      if (cards.size() < pool_size(store, pool_of(cards[0])))
        return offer_hand(store, cards, runtime.pending.draw) ? runtime.wait_for(kDraws)
                                                              : settle(runtime, cards[0], Need::identity);
      append_pool_items(store, pool_of(cards[0]), members);
    }
    if (!std::ranges::all_of(members, is_ready)) return false;

    container = store.list(members);
    store.edit(container).scrambled = true;
    store.edit(container).tag = runtime.site;
    return true;
  }

  Value canonical(Value card, Renaming& renaming) const override {
    const uint32_t serial =
        is_ranked(card) ? serial_of(card) : renaming.number_of(pool_of(card), serial_of(card));
    return make_card(renaming.index_of(pool_of(card)), serial);
  }

  // For a listed pool, the draw is of a hand if it lists cards, and otherwise of which kind `subject` is.
  void choose(Store& store, const Draw& draw, uint64_t option, Settlement& result) const override {
    const Object& pool = store.object(pool_of(draw.subject));
    if (is_listed(pool) && !draw.items.empty()) return take_hand(store, draw, option, result);
    if (pool.flavor == Flavor::interval) return take_from_interval(store, draw, option, result);
    if (pool.flavor == Flavor::ranked) return take_rank(store, draw, option, result);
    if (pool.flavor == Flavor::postponed && draw.chances.empty()) {
      result = {draw.equal_chance,
                {draw.subject},
                {Value::small(draw.step.as_small() + static_cast<int64_t>(option))}};
      return;
    }

    result.chance = draw.chances[option];
    if (pool.flavor == Flavor::sorted) return take_gap(store, draw.subject, option);
    const Value face = is_listed(pool)      ? take_card(store, draw.subject, option)
                       : gives_tokens(pool) ? take_token(store, draw, option)
                                            : draw.items[option];
    if (face == draw.subject) return;
    result.from.push_back(draw.subject);
    result.to.push_back(face);
  }

  Description describe(const Store& store, Value card) const override {
    const Flavor flavor = store.object(pool_of(card)).flavor;
    if (flavor == Flavor::interval) return {"the interval that it lies in", ""};
    if (flavor == Flavor::ranked) return {"ranks among the cards that have been compared", ""};
    return {
        "face-down cards",
        "make equal the cards that the question does not tell apart, as in [\"ace\"] * 4 + [\"other\"] * 48"};
  }

  Value example(Store& store, Value card, Luck& luck) const override {
    const Values& kinds = store.items(pool_of(card));
    auto place = static_cast<int64_t>(luck.place_of(pool_of(card), card, pool_size(store, pool_of(card))));
    size_t kind = 0;
    for (; place >= kinds[kind + 1].as_small(); kind += 2) place -= kinds[kind + 1].as_small();
    return kinds[kind];
  }
};

}  // namespace

const Undecided& card_kind() {
  static const Cards kKind;
  return kKind;
}

// Until then the place that dealt it would only keep equal states apart.
void prepare_pool(Runtime& runtime, Object& pool) {
  if (!runtime.guesses.is_bold() && pool.flavor != Flavor::interval) pool.tag = 0;
  if (pool.tag == 0 || pool.flavor != Flavor::plain || turn_into_tokens(runtime, pool)) return;
  if (!turn_into_ranks(runtime, pool)) group_into_classes(runtime, pool);
}

}  // namespace statesum
