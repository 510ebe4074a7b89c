#include "program/runtime.h"

#include <algorithm>

#include "program/cards.h"
#include "program/compare.h"
#include "program/errors.h"
#include "program/history.h"
#include "program/linear.h"
#include "program/objects.h"
#include "program/open_length.h"
#include "program/sequences.h"
#include "program/tokens.h"
#include "program/unknown.h"

namespace statesum {
namespace {

bool is_card(Value value) {
  return value.is(Type::card);
}

bool is_container(Value value) {
  return value.is(Type::list) || value.is(Type::tuple) || value.is(Type::dict) || value.is(Type::deque) ||
         value.is(Type::view) || value.is(Type::slice);
}

}  // namespace

Value Runtime::defer(std::string_view function, ValueSpan arguments) {
  deferred_function = function;
  deferred_arguments.assign(arguments.begin(), arguments.end());
  return kDefers;
}

Value Runtime::fixed_divisor(Value linear) {
  divisor_counter_ = first_counter(store, linear);
  if (sign_of_unknown) reject_counter(store, linear);

  const size_t index = std::ranges::find(divisors_used_, linear) - divisors_used_.begin();
  if (index == divisors_used_.size()) divisors_used_.push_back(linear);
  if (index < guesses.divisors.size()) return guesses.divisors[index];
  if (!guesses.measures_divisor) throw WrongGuess{WrongGuess::Kind::counter_divides, divisor_counter_};

  measured = linear;
  return kMeasured;
}

void Runtime::guess_unordered(Value list) {
  Object& object = store.edit(list);
  if (object.tag == 0 && shortcuts.has(Shortcut::orders) && !guesses.ordered_lists.contains(site))
    object.tag = site;
}

bool Runtime::settle_open(Value& value, Need need) {
  if (is_card(value)) return reveal(value);
  if (value.is(Type::history)) reject_history(store, value);
  if (is_open_range(value)) reject_length();
  if (value.is(Type::scalar)) {
    Value number = store.items(value)[0];
    return settle(number, need);
  }
  if (value.is(Type::unknown)) throw UnknownUsed(store.cause_of(value), value);
  if (need == Need::number) return true;
  if (value.is(Type::linear)) reject_counter(store, value);
  if (need == Need::identity || !value.is_on_heap()) return true;

  if (value.is(Type::array) && need < Need::everything) {
    value = list_of_array(store, value);
    return settle_open(value, need);
  }
  if (need < Need::members) expect_no_token_order(store, value);

  if (need >= Need::items && is_generator(store, value)) {
    generator_to_drain = value;
    obstacle_ = kDrains;
    return false;
  }
  if (need == Need::members && !value.is(Type::iterator)) return settle_members(value);

  expect_order(value);
  if (need < Need::members) return true;

  // An iterator's source stands for what it has left.
  if (value.is(Type::iterator) && !store.items(value).empty())
    return settle_contents(store.items(value)[0], 0);
  return settle_contents(value, 0);
}

void Runtime::expect_order(Value value) const {
  const Object& object = store.object(value.is(Type::view) ? store.items(value)[0] : value);
  if (object.scrambled) throw WrongGuess{WrongGuess::Kind::order_is_read, object.tag};
}

bool Runtime::reveal(Value card) {
  offer_card(store, card, draw);
  obstacle_ = kDraws;
  return false;
}

bool Runtime::settle_contents(Value value, int depth, bool counters_may_stay) {
  if (!value.is_on_heap())
    return (counters_may_stay && value.is(Type::linear)) || settle(value, Need::identity);
  if (value.is(Type::history)) reject_history(store, value);
  if (is_open_range(value)) reject_length();
  if (!(is_container(value) || value.is(Type::array) || value.is(Type::scalar)) || store.is_frozen(value))
    return true;

  expect_shallow(depth);
  expect_order(value);
  if (depth > 2) store.budget().poll();
  return std::ranges::all_of(store.items(value), [&](Value item) {
    return item.is_small() || settle_contents(item, depth + 1, counters_may_stay);
  });
}

bool Runtime::settle_members(Value& value) {
  if (!is_container(value) || store.is_frozen(value)) return true;

  const Values& items = store.items(value.is(Type::view) ? store.items(value)[0] : value);
  const bool may_skip_faces = (value.is(Type::list) || value.is(Type::tuple) || value.is(Type::deque)) &&
                              std::ranges::any_of(items, is_card) && guesses.can_be_withdrawn() &&
                              shortcuts.has(Shortcut::orders) && !guesses.ordered_lists.contains(site);
  const auto settled = [&](Value item) {
    return item.is_small() || (may_skip_faces && is_card(item)) || settle_contents(item, 1);
  };
  if (!std::ranges::all_of(items, settled)) return false;
  if (!may_skip_faces) return true;

  // Once the cards here are all that their pools hold, the pools say what they are, if not in which order.
  const CardsFound found = find_cards(items);
  if (found.repeated.is_bound()) return reveal(found.repeated);
  Values members;
  std::ranges::remove_copy_if(items, std::back_inserter(members), is_card);
  for (const auto& [pool, cards] : found.by_pool) {
    if (cards.size() < pool_size(store, pool_of(cards[0]))) {
      obstacle_ = kDraws;
      return offer_hand(store, cards, draw) ? false : reveal(cards[0]);
    }
    append_pool_items(store, pool_of(cards[0]), members);
  }
  if (!std::ranges::all_of(members, [&](Value item) { return settle_contents(item, 1); })) return false;

  value = store.list(members);
  store.edit(value).scrambled = true;
  store.edit(value).tag = site;
  return true;
}

}  // namespace statesum
