#include "lattice/graphs/pool_laws.h"

#include <algorithm>

#include "base/collections.h"
#include "lattice/terms/calls.h"
#include "program/values/numeric.h"

namespace statesum::lattice {
namespace {

// The names of the tables here. Whatever else one depends on is among its operands.
enum Variant : uint32_t { kWaysOfCount, kTaken, kNextRun, kNextClass, kSameCard, kLeftOfCard };

Integer binomial(int64_t n, int64_t k) {
  Integer ways;
  if (k >= 0 && k <= n) mpz_bin_uiui(ways.get_mpz_t(), n, k);
  return ways;
}

}  // namespace

Value PoolLaws::table(uint32_t variant, const Values& operands, const Function& function) {
  store_.budget().poll();
  return gates_.tabulated(function, operands, {Recipe::Kind::pooled, variant});
}

// To have so many of one class. Dice choose their places among those that are left, and cards are chosen.
Value PoolLaws::ways(bool is_deck, int64_t places, int64_t count, Value weight) {
  if (count > places) return kZero;
  if (is_deck) return store_.integer(binomial(weight.as_small(), count));
  return store_.integer(binomial(places, count) *
                        power(Integer(store_.to_rational(weight).get_num()), count));
}

Values PoolLaws::whole_weights(const Urn& urn, const std::vector<int64_t>& sizes) {
  Rational unit = urn.is_deck ? 1 : 0;
  Rational total;
  for (const Rational& weight : urn.weights) {
    unit = common_unit(unit, weight);
    total += weight;
  }
  for (const int64_t size : sizes) {
    weights_.push_back(store_.rational(urn.is_deck ? ratio(1, binomial(total.get_num().get_si(), size))
                                                   : power(unit, size)));
    total -= gmp_word(size);
  }
  return mapped(urn.weights, [&](const Rational& weight) { return store_.rational(weight / unit); });
}

std::vector<Values> PoolLaws::counts(const Urn& urn, const std::vector<int64_t>& sizes) {
  const Values weights = whole_weights(urn, sizes);
  const auto ways_of = [&](ValueSpan own) {
    const int64_t places = own[0].as_small();
    const int64_t count = own[1].as_small();
    return own[4] == kTrue && count != places ? kZero : ways(own[3] == kTrue, places, count, own[2]);
  };
  const auto less = [](ValueSpan own) {
    return Value::small(std::max<int64_t>(own[0].as_small() - own[1].as_small(), 0));
  };

  std::vector<Values> counts(sizes.size());
  Values places = mapped(sizes, &Value::small);
  for (size_t index = 0; index < weights.size(); ++index) {
    Value weight = weights[index];
    for (size_t hand = 0; hand < sizes.size(); ++hand) {
      const int64_t most = urn.is_deck ? std::min(sizes[hand], weights[index].as_small()) : sizes[hand];
      const Value count = counts[hand].emplace_back(gates_.unknown(gates_.up_to(most)));
      const Value is_last = Value::boolean(index + 1 == weights.size());
      weights_.push_back(
          table(kWaysOfCount, {places[hand], count, weight, Value::boolean(urn.is_deck), is_last}, ways_of));
      places[hand] = table(kTaken, {places[hand], count}, less);
      if (urn.is_deck) weight = table(kTaken, {weight, count}, less);
    }
  }
  return counts;
}

Values PoolLaws::in_order(const Urn& urn, int64_t size) {
  const Value weights = store_.tuple(whole_weights(urn, {size}));
  const auto ways_of_run = [&](ValueSpan own) {
    const int64_t left = own[2].as_small();
    if (own[0] != kZero) return own[0].as_small() == left + 1 ? kOne : kZero;
    return ways(own[3] == kTrue, own[4].as_small(), left + 1, store_.items(own[5])[own[1].as_small()]);
  };
  const auto follows = [](ValueSpan own) {
    return (own[2] == kTrue ? own[1].as_small() > own[0].as_small() : own[1] == own[0]) ? kOne : kZero;
  };

  Values classes;
  const Value all_classes = gates_.up_to(std::ssize(urn.weights) - 1);
  Value left = kZero;
  for (int64_t places = size; places > 0; --places) {
    const Value own = gates_.unknown(all_classes);
    if (!classes.empty())
      weights_.push_back(table(kNextClass, {classes.back(), own, test_option(terms_, left, kZero)}, follows));
    const Value before = std::exchange(left, gates_.unknown(gates_.up_to(places - 1)));
    weights_.push_back(table(kNextRun,
                             {before, own, left, Value::boolean(urn.is_deck), Value::small(places), weights},
                             ways_of_run));
    classes.push_back(own);
  }
  return classes;
}

void PoolLaws::deal_singly(Value law, const Values& cards) {
  const Values& copies = store_.items(store_.items(law)[1]);
  const auto are_same = [](ValueSpan own) { return own[0] == own[1] ? kOne : kZero; };
  const auto left_of = [&](ValueSpan own) {
    const Values& parts = store_.items(own[2]);
    const Value all = store_.items(parts[1])[*find_in(store_, parts[0], own[0])];
    return Value::small(std::max<int64_t>(all.as_small() - own[1].as_small(), 0));
  };

  int64_t size = 0;
  for (const Value count : copies) size += count.as_small();
  for (size_t index = 0; index < cards.size(); ++index) {
    weights_.push_back(store_.rational(ratio(1, gmp_word(size - static_cast<int64_t>(index)))));
    Value taken = kZero;
    for (const Value earlier : std::span(cards).first(index)) {
      const Value is_same = table(kSameCard, {earlier, cards[index]}, are_same);
      if (size == std::ssize(copies)) {
        weights_.push_back(test_option(terms_, is_same, kZero));
      } else {
        taken = terms_.sum(taken, is_same);
      }
    }
    weights_.push_back(table(kLeftOfCard, {cards[index], taken, law}, left_of));
  }
}

}  // namespace statesum::lattice
