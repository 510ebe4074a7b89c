// The draws of `random`, and `require` and `weigh`.
#include <algorithm>

#include "program/cards/card_kind.h"
#include "program/cards/cards.h"
#include "program/cards/reshuffles.h"
#include "program/containers/attributes.h"
#include "program/containers/sequences.h"
#include "program/library/builtins/groups.h"
#include "program/library/builtins/variates.h"
#include "program/operations/builtin.h"
#include "program/operations/draw_log.h"
#include "program/operations/operators.h"
#include "program/undecided/numerals.h"
#include "program/undecided/uniform.h"
#include "program/values/card_handles.h"
#include "program/values/errors.h"
#include "program/values/printing.h"
#include "program/values/ranges.h"
#include "program/values/scalars.h"

namespace statesum {
namespace {

Value offer_equal_chances(const Call& call, Draw::Kind kind, Value count) {
  if (!count.is_small() || static_cast<uint64_t>(count.as_small()) >= kMostOptions) {
    throw too_large(fmt::format("this draw has {} options, too many to follow", brief(call.store, count)));
  }
  call.runtime.pending.draw.reset(kind, count.as_small());
  call.runtime.pending.draw.equal_chance = quotient_of(call.store, kOne, count);
  return kDraws;
}

Value offer_integers(const Call& call, Value first, Value count, Value step) {
  if (count == kOne) return logged(call.runtime, call.store.key(first));
  if (step == kOne && suits_numeral(call.runtime, count)) return draw_numeral(call.runtime, first, count);
  call.runtime.pending.draw.subject = first;
  call.runtime.pending.draw.step = step;
  return offer_equal_chances(call, Draw::Kind::integers, count);
}

void expect_integers(const Call& call, std::string_view what) {
  for (const Value bound : call.arguments) {
    // Python 3.11 raises a ValueError for a fraction, and later ones a TypeError.
    if (bound.is(Type::fraction)) {
      throw type_error("{} must be an integer, not {}", what, described(call.store, bound))
          .unsure()
          .with_help("`/` gives a fraction; `//` or int() gives an integer");
    }
    if (bound.is_bound() && !bound.is_word()) expect_integer(call.store, bound, what);
  }
}

Value randint(const Call& call) {
  expect_integers(call, "an argument of randint()");
  const Value count = sum_of(call.store, difference_of(call.store, call[1], call[0]), kOne);
  if (sign_of(call.store, count) <= 0) {
    throw value_error("randint({}, {}) has nothing to draw from", brief(call.store, call[0]),
                      brief(call.store, call[1]));
  }
  return offer_integers(call, call[0], count, kOne);
}

Value offer_range(const Call& call, Value range, std::string_view function) {
  const Value count = range_length(call.store, range);
  if (count == kZero)
    throw value_error("{}() has nothing to draw from: {} is empty", function, brief(call.store, range));
  return offer_integers(call, call.store.items(range)[0], count, call.store.items(range)[2]);
}

Value randrange(const Call& call) {
  if (call[1].is(Type::none)) call.arguments[1] = Value();
  expect_integers(call, "an argument of randrange()");
  const Value step = call.get_or(2, kOne);
  if (sign_of(call.store, step) == 0) throw value_error("the step of randrange() cannot be zero");
  if (!call.has(1) && step != kOne) throw type_error("randrange() needs a stop to go with its step");
  const Value start = call.has(1) ? call[0] : kZero;
  const Value stop = call.get_or(1, call[0]);
  const Value width = difference_of(call.store, stop, start);
  if (step == kOne && sign_of(call.store, width) > 0) return offer_integers(call, start, width, step);
  return offer_range(call, make_range(call.store, start, stop, step), "randrange");
}

Value getrandbits(const Call& call) {
  if (expect_integer(call.store, call[0], "the number of bits") < 0)
    throw value_error("getrandbits() of a negative number");
  return offer_integers(call, kZero, calculate(call.store, Operator::shift_left, kOne, call[0]), kOne);
}

void expect_sequence(const Call& call, std::string_view function) {
  const Value value = call[0];
  if (value.is(Type::list) || value.is(Type::tuple) || value.is(Type::string) || value.is(Type::range) ||
      value.is(Type::deque)) {
    return;
  }
  Raised error =
      type_error("{}() draws from a sequence, not from {}", function, described(call.store, value))
          .with_help(has_length(value) || value.is(Type::iterator) ? "make a list of it first: list(...)"
                                                                   : "");

  // Python only takes the length and indexes it, which a dict may allow, and which an empty set never gets
  // to.
  if (value.is(Type::dict) || (has_length(value) && length(call.store, value) == 0)) error.catchable_as("");
  throw error;
}

Raised empty_sequence(std::string_view function) {
  return raised("IndexError", "{}() has nothing to draw from: the sequence is empty", function);
}

// Every position is as likely, so the order of the items does not matter.
Value offer_items(const Call& call, std::string_view function) {
  expect_sequence(call, function);
  if (call[0].is(Type::range) && range_length(call.store, call[0]) != kZero)
    return offer_range(call, call[0], function);

  const int64_t count = length(call.store, call[0]);
  if (count == 0) throw empty_sequence(function);
  offer_equal_chances(call, Draw::Kind::items, Value::small(count));
  if (call[0].is(Type::string)) {
    call.runtime.pending.draw.items = elements(call.store, call[0]);
  } else {
    call.runtime.pending.draw.items = call.store.items(call[0]);
  }
  return count == 1 ? logged(call.runtime, call.runtime.pending.draw.items[0]) : kDraws;
}

// Offers the items of positive weight.
Value offer_weighted(const Call& call, const Values& items, const Values& weights, Value total) {
  Draw& draw = call.runtime.pending.draw;
  draw.reset(Draw::Kind::items, 0);
  for (size_t i = 0; i < items.size(); ++i) {
    if (sign_of(call.store, weights[i]) == 0) continue;
    draw.items.push_back(items[i]);
    draw.chances.push_back(quotient_of(call.store, weights[i], total));
  }
  draw.count = draw.items.size();
  return draw.count == 1 ? logged(call.runtime, draw.items[0]) : kDraws;
}

// choices() adds the weights up from the first, and two of numpy's booleans do not add up as numbers.
Values weights_of(const Call& call) {
  Values weights = elements(call.store, call[1]);
  const auto is_boolean = [&](size_t index) { return bare(call.store, weights[index]).is(Type::boolean); };
  if (weights.size() > 1 && is_boolean(0) && is_boolean(1)) {
    call.store.scalar_guesses().note_telling_use();
    if (weights[0].is(Type::scalar) || weights[1].is(Type::scalar))
      throw unsupported("numpy's booleans as weights").help("convert them: mask.astype(int)");
  }
  for (Value& weight : weights) weight = bare(call.store, weight);
  return weights;
}

// Checks the arguments of choices(), and gives the sum of the weights.
Value total_weight(const Call& call) {
  expect_sequence(call, "choices");
  const Values weights = weights_of(call);
  if (std::ssize(weights) != length(call.store, call[0])) {
    throw value_error("there are {} weights for {} items", weights.size(), length(call.store, call[0]));
  }
  if (weights.empty()) throw empty_sequence("choices");

  Value total = kZero;
  for (const Value weight : weights) {
    if (!expect_number(call.store, weight, "a weight").is_finite())
      throw value_error("a weight must be finite");
    if (sign_of(call.store, weight) < 0) {
      throw value_error("the weight {} is negative", brief(call.store, weight)).unsure();
    }
    total = sum_of(call.store, total, weight);
  }
  if (total == kZero) throw value_error("the weights are all zero, so there is nothing to draw");
  return total;
}

Value weighted_choice(const Call& call) {
  const Value total = total_weight(call);
  return offer_weighted(call, elements(call.store, call[0]), weights_of(call), total);
}

Value binomial(const Call& call) {
  Store& store = call.store;
  const int64_t trials = expect_word(store, call.get_or(0, kOne), "the number of trials");
  const Value p = expect_number(store, call.get_or(1, store.rational(Rational(1, 2))), "the chance");
  const Value q = difference_of(store, kOne, p);
  if (trials < 0) throw value_error("binomialvariate() of a negative number of trials");
  if (sign_of(store, p) < 0 || sign_of(store, q) < 0)
    throw value_error("the chance {} is not between 0 and 1", brief(store, p));
  if (q == kZero || sign_of(store, p) == 0)
    return logged(call.runtime, q == kZero ? Value::small(trials) : kZero);
  if (call.runtime.mode.roll_uniform)
    return logged(call.runtime, Value::small(Variates(call.runtime).binomial(trials, store.to_double(p))));

  store.expect_items(static_cast<double>(trials) + 1);
  Values successes;
  Values chances;
  const Value odds = quotient_of(store, p, q);
  Value chance = calculate(store, Operator::power, q, Value::small(trials));
  for (int64_t k = 0; k <= trials; ++k) {
    successes.push_back(Value::small(k));
    chances.push_back(chance);
    chance = product_of(
        store, chance,
        product_of(store, odds, quotient_of(store, Value::small(trials - k), Value::small(k + 1))));
  }
  return offer_weighted(call, successes, chances, kOne);
}

Value uniform_between(const Call& call, Value from, Value to) {
  if (call.runtime.mode.measure != Measure::chance) {
    UncountableRuns failure(Failure::Kind::fault,
                            "runs cannot be counted, since random() and uniform() have endless outcomes");
    failure.help("ask for a chance with `prob`, or draw with randint, choice or choices");
    throw failure;
  }
  for (const Value end : {from, to}) {
    if (!expect_number(call.store, end, "an end of uniform()").is_finite())
      throw value_error("uniform() needs finite ends").unsure();
  }
  if (!call.runtime.mode.roll_uniform) return make_uniform(call.store, from, to);
  const Value width = difference_of(call.store, to, from);
  return sum_of(call.store, from, product_of(call.store, width, call.runtime.mode.roll_uniform()));
}

// Python works it out from the ends, so it is numpy's if one of them is.
Value uniform(const Call& call) {
  const Value drawn =
      logged(call.runtime, uniform_between(call, bare(call.store, call[0]), bare(call.store, call[1])));
  const bool is_numpy = call[0].is(Type::scalar) || call[1].is(Type::scalar);
  return is_numpy ? make_scalar(call.store, drawn, ScalarKind::floating) : drawn;
}

// `count` face-down cards from the items. Each order of positions counts as a run.
Values deal(const Call& call, int64_t count) {
  call.runtime.seen.has_dealt = true;
  // The items, each with its count in the pool, which is copied once, and the cards.
  constexpr double kBytesPerItem = 6 * sizeof(Value);
  call.store.budget().reserve(kBytesPerItem * static_cast<double>(length(call.store, call[0])),
                              "dealing these items");

  Values items = elements(call.store, call[0]);
  if (call.runtime.mode.measure != Measure::chance) {
    Integer orders;
    mpz_bin_uiui(orders.get_mpz_t(), items.size(), count);
    orders *= factorial(Integer(gmp_word(count)));
    call.runtime.weight = product_of(call.store, call.runtime.weight, call.store.integer(orders));
  }
  Values cards = deal_cards(call.store, std::move(items), count, call.runtime.site);
  if (call.runtime.guesses.is_bold() && count > 0)
    prepare_pool(call.runtime, call.store.edit(pool_of(cards[0])));
  return cards;
}

// Face-down cards must be resolved to their pool's items, or the new cards would hide the old. Others may
// stay open.
bool settle_population(const Call& call) {
  if (!call[0].is_on_heap()) return true;
  const Object& object = call.store.object(call[0]);
  if (is_shuffled(object) && object.extra.is(Type::tuple)) {
    call.arguments[0] = call.store.list(*members_of(call.store, object));
    return true;
  }
  return std::ranges::none_of(object.items, is_card) || call.runtime.gather_members(call.arguments[0]);
}

// The log gets a list of its own, since the model may change the one that it is given.
bool log_cards(const Call& call, const Values& cards) {
  return !is_logging(call.runtime) || logged(call.runtime, call.store.list(cards)) != kDraws;
}

// Gives the result, once the cards are as the shortcuts allow.
Value after_dealing(const Call& call, Value cards, Value result) {
  if (call.runtime.shortcuts.has(Shortcut::cards)) return result;
  return call.runtime.defer("random._turn_all", std::array{cards, result});
}

Value shuffle(const Call& call) {
  const Value list = call[0];
  if (list.is(Type::array)) return call.runtime.defer("ndarray._shuffle", call.arguments);
  if (!list.is(Type::list) && !list.is(Type::deque)) {
    Raised error = type_error("shuffle() reorders a list, not {}", described(call.store, list))
                       .with_help("make a list of it first: list(...)");

    // Python only fails when it first assigns an item.
    if (list.is(Type::dict) || (has_length(list) && length(call.store, list) < 2)) error.catchable_as("");
    throw error;
  }
  if (!settle_population(call)) return call.runtime.wait();

  Values cards = deal(call, length(call.store, list));
  if (!log_cards(call, cards)) return kDraws;

  Values members = elements(call.store, call[0]);
  Object& object = call.store.edit(list);
  call.runtime.seen.has_shuffled = true;
  object.items = std::move(cards);
  object.scrambled = false;
  object.tag = 0;
  if (list.is(Type::list)) mark_as_shuffled(call.runtime, object, std::move(members));
  return after_dealing(call, list, Value::none());
}

Value sample(const Call& call) {
  expect_sequence(call, "sample");
  const int64_t count = expect_word(call.store, call[1], "the size of a sample");
  if (const int64_t size = length(call.store, call[0]); count < 0 || count > size) {
    throw value_error("sample() cannot take {} items from {}", brief(call.store, call[1]), size);
  }
  if (!settle_population(call)) return call.runtime.wait();

  const Values cards = deal(call, count);
  if (!log_cards(call, cards)) return kDraws;
  const Value hand = call.store.list(cards);
  return after_dealing(call, hand, hand);
}

Value turn_card(const Call& call) {
  return !call[0].is(Type::card) || call.settle(0, Need::identity) ? Value::none() : call.runtime.wait();
}

Value require(const Call& call) {
  call.runtime.seen.has_required = true;
  if (has_special_methods(call[0]))
    throw unsupported("require() of an array or an instance").help("wrap it in bool(...)");
  const Value truth = test_truth(call.runtime, call[0]);
  return is_signal(truth) ? truth : truth == Value::boolean(true) ? Value::none() : kDrops;
}

Value weigh(const Call& call) {
  call.runtime.seen.has_weighed = true;
  ++call.runtime.seen.weighings;
  if (!expect_number(call.store, call[0], "the argument of weigh()").is_finite())
    throw value_error("weigh() needs a finite number");
  const int sign = sign_of(call.store, call[0]);
  if (sign < 0) throw value_error("weigh() got the negative weight {}", brief(call.store, call[0]));
  if (sign == 0) return kDrops;

  if (call.runtime.mode.measure != Measure::runs)
    call.runtime.weight = product_of(call.store, call.runtime.weight, call[0]);
  return Value::none();
}

}  // namespace

Builtins draw_builtins() {
  return {
      {"random.randint", "a b", randint},
      {"random.randrange", "start stop? step?", randrange},
      {"random.getrandbits", "k", getrandbits},
      {"random.choice", "seq:identity", [](const Call& call) { return offer_items(call, "choice"); }},
      {"random.binomialvariate", "n? p?", binomial},
      {"random.random", "",
       [](const Call& call) { return logged(call.runtime, uniform_between(call, kZero, kOne)); }},
      {"random.uniform", "a b", uniform, kTakesNumpy},
      {"random.shuffle", "x:identity", shuffle, kTakesNumpy},
      {"random._turn", "card:nothing", turn_card},
      {"numpy.random._generator", "namespace",
       [](const Call& call) { return call.store.immutable(Type::module, call.arguments); }},
      {"random._sample", "population:identity k", sample},
      {"random._any_of", "population:identity",
       [](const Call& call) { return offer_items(call, "choices"); }},
      {"random._weighted", "population:positions weights", weighted_choice},
      {"random._total_weight", "population:identity weights", total_weight},

      {"statesum.require", "condition:nothing", require},
      {"statesum.weigh", "w", weigh},
  };
}

}  // namespace statesum
