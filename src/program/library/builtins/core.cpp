// The built-in functions on containers and iterators, and what the prelude needs of the machine.
#include <algorithm>

#include "program/cards/sorted_runs.h"
#include "program/containers/arrays.h"
#include "program/containers/attributes.h"
#include "program/containers/sequences.h"
#include "program/library/builtins/groups.h"
#include "program/operations/arrangements.h"
#include "program/operations/builtin.h"
#include "program/operations/operators.h"
#include "program/undecided/history.h"
#include "program/undecided/linear.h"
#include "program/values/card_handles.h"
#include "program/values/errors.h"
#include "program/values/orders.h"
#include "program/values/postponed.h"
#include "program/values/printing.h"
#include "program/values/ranges.h"
#include "program/values/scalars.h"
#include "program/values/tokens.h"

namespace statesum {
namespace {

Value len(const Call& call) {
  if (has_attributes(call[0])) return call.runtime.defer("objects._length", call.arguments);

  Value sized = call[0];
  if (sized.is(Type::array)) {
    const Values& parts = call.store.items(sized);
    sized = parts[1].is(Type::range) ? parts[1] : parts[0];
  }
  if (sized.is(Type::history)) return history_length(call.runtime, sized);
  if (is_of_trials(sized)) return call.runtime.defer("builtins.len", {&sized, 1});
  return sized.is(Type::range) ? range_length(call.store, sized) : Value::small(length(call.store, sized));
}

Value range(const Call& call) {
  for (Value& bound : call.arguments) {
    if (!is_scalar_of(call.store, bound, ScalarKind::boolean)) bound = bare(call.store, bound);
  }
  const bool has_start = call[1].is_bound();
  const Value start = has_start ? call[0] : Value::small(0);
  const Value stop = has_start ? call[1] : call[0];
  const Value step = call.get_or(2, Value::small(1));

  const bool is_endless = stop == Value::infinity(1) && call.runtime.mode.allows_endless_ranges;
  for (const Value bound : {start, is_endless ? start : stop, step}) {
    if (!bound.is_small()) expect_integer(call.store, bound, "an argument of range()");
  }
  if (sign_of(call.store, step) == 0) throw value_error("the step of range() cannot be zero");
  return make_range(call.store, start, stop, step);
}

Value list(const Call& call) {
  const Value result = call.store.list({});
  if (!call[0].is_bound()) return result;

  const Value done = add_all_items(call.runtime, result, call[0]);
  if (done == kDefers) call.runtime.pending.deferred_arguments.push_back(result);
  return is_signal(done) ? done : result;
}

Value tuple(const Call& call) {
  return call.store.tuple(call[0].is_bound() ? elements(call.store, call[0]) : Values());
}

Value iter(const Call& call) {
  if (call[0].is(Type::iterator)) return call[0];
  return call.store.allocate(Type::iterator, std::array{call[0], first_position(call.store, call[0])});
}

// A generator may draw, and counters and uniforms need the machine's own operators: the prelude takes those.
bool needs_prelude(const Store& store, Value iterable) {
  if (iterable.is(Type::iterator) || holds_postponed(store, iterable)) return true;
  if (!iterable.is_on_heap()) return false;
  const Value holder = iterable.is(Type::view) ? store.items(iterable)[0] : iterable;
  return std::ranges::any_of(store.items(holder), [](Value item) {
    return item.is(Type::linear) || item.is(Type::uniform) || item.is(Type::statistic) ||
           has_special_methods(item) || (item.is(Type::scalar) && !item.is_constant());
  });
}

// n * first + step * n * (n - 1) / 2
Value sum_of_range(Store& store, Value range) {
  const Rational count = store.to_rational(range_length(store, range));
  const Values& parts = store.items(range);
  return store.rational(count * store.to_rational(parts[0]) +
                        store.to_rational(parts[2]) * count * (count - 1) / 2);
}

Value sum(const Call& call) {
  if (call[0].is(Type::array) && !call[1].is_bound())
    return call.runtime.defer("ndarray._sum", call.arguments.first(1));
  if (call[0].is(Type::array)) return call.runtime.defer("builtins._sum", call.arguments);

  const Value original = call[0];
  const Value start = call.get_or(1, Value::small(0));
  if (start.is(Type::boolean)) call.store.scalar_guesses().note_telling_use();
  if (start.is(Type::string)) throw type_error("sum() cannot add strings").with_help("use \"\".join(...)");

  if (start.is_number() && original.is(Type::range) && range_length(call.store, original).is_integer())
    return sum_of(call.store, start, sum_of_range(call.store, original));

  if (start.is_number() && !needs_prelude(call.store, original)) {
    if (!call.settle(0, Need::members)) return call.runtime.wait();
    if (const Values items = elements(call.store, call[0]); std::ranges::all_of(items, &Value::is_number)) {
      Value total = start;
      for (const Value item : items) total = sum_of(call.store, total, item);
      if (total.is(Type::big_integer)) call.store.scalar_guesses().note_telling_use();
      return total;
    }
  }
  return call.runtime.defer("builtins._sum", std::array{original, start});
}

// Whether it can matter which of two tied items is taken.
bool ties_differ(const Store& store, const Values& items) {
  return !are_ties_alike(store, items) ||
         std::ranges::any_of(items, [](Value item) { return item.is_set() || is_token(item); });
}

// The prelude's min and max call this where there is no key.
Value extreme(const Call& call) {
  const Value original = call[0];
  if (needs_prelude(call.store, original)) return call.runtime.defer("builtins._extreme_by", call.arguments);
  if (!call.settle(0, Need::members)) return call.runtime.wait();

  const Values items = elements(call.store, call[0]);
  if (ties_differ(call.store, items) && !call.settle(0, Need::positions)) return call.runtime.wait();

  const Comparison better = call[1] == Value::boolean(true) ? Comparison::greater : Comparison::less;
  Value best = items.empty() ? kNothingYet : items[0];
  for (size_t i = 1; i < items.size(); ++i) {
    if (compare(call.store, better, items[i], best)) best = items[i];
  }
  return best;
}

template <bool kWanted>
Value find_truth(const Call& call) {
  // Cards are turned one by one, since the first few usually settle it.
  const bool is_open =
      call[0].is_on_heap() && !std::ranges::all_of(call.store.items(call[0]), &Value::is_constant);
  const bool has_methods =
      call[0].is_object() && std::ranges::any_of(call.store.items(call[0]), has_special_methods);
  if (call[0].is(Type::iterator) || is_open || has_methods)
    return call.runtime.defer(kWanted ? "builtins._any" : "builtins._all", call.arguments);

  const bool found = std::ranges::any_of(elements(call.store, call[0]), [&](Value item) {
    return test_truth(call.runtime, item) == Value::boolean(kWanted);
  });
  return Value::boolean(found == kWanted);
}

Value sort_plainly(const Call& call) {
  if (const Value runs = sort_into_runs(call.runtime, call[0], is_true(call.store, call[1])); runs.is_bound())
    return runs;
  if (!call.settle(0, Need::members)) return call.runtime.wait();

  const Values items = elements(call.store, call[0]);
  if (ties_differ(call.store, items) && !call.settle(0, Need::positions)) return call.runtime.wait();
  return call.store.list(sorted_by(call.store, items, items, is_true(call.store, call[1])));
}

Value sort_by_keys(const Call& call) {
  return call.store.list(sorted_by(call.store, call.store.items(call[0]), call.store.items(call[1]),
                                   is_true(call.store, call[2])));
}

// A drained generator becomes an iterator over what it gave.
Value refill(const Call& call) {
  call.store.edit(call[1]).tag = 0;
  call.store.edit(call[0]) = {.type = Type::iterator, .items = {call[1], Value::small(0)}};
  return Value::none();
}

// Puts the items that were read from a generator in front of it, for Machine::items_to_unpack to take.
Value hold_back(const Call& call) {
  const Value rest = shallow_copy(call.store, call[0]);
  call.store.edit(call[0]) = {.type = Type::iterator, .items = {call[1], Value::small(0), rest}};
  return Value::none();
}

Value raise(const Call& call) {
  throw Raised(call.store.text(call[0]), call.has(1) ? to_str(call.store, call[1]) : "");
}

Value type_of(const Call& call) {
  const Value value = call[0];
  if (!is_token(value)) return call.store.string(type_name(call.store, value));
  if (!domain_of(value).is(Type::range)) reject_token(value);
  return call.store.string("int");
}

Value none(const Call& /*call*/) {
  return Value::none();
}

Value refuse_before_draws(const Call& call) {
  if (!call.runtime.seen.has_drawn) throw fault(std::string(call.store.text(call[0])));
  return Value::none();
}

Value sleep(const Call& call) {
  if (call[0].is(Type::linear)) reject_counter(call.store, call[0]);
  if (call[0].is_number() && sign_of(call.store, call[0]) < 0)
    throw value_error("sleep() of a negative time");
  return Value::none();
}

// A stream that statesum lacks is unknown, and writing to it has no effect.
Value check_print(const Call& call) {
  for (const Value text : {call[0], call[1]}) {
    if (text.is(Type::linear) || (!text.is(Type::none) && text.is_constant() && !text.is(Type::string)))
      throw type_error("`sep` and `end` must be None or strings");
  }
  if (call[2].is(Type::string) || call[2].is_number())
    throw raised("AttributeError", "`file` must be a file, not {}", described(call.store, call[2]));
  if (!call[2].is(Type::none) && !call[2].is(Type::unknown))
    throw unsupported("printing to an object of the model's");
  return Value::none();
}

// For a `min` or `max` that takes its items out of order. The first of two that tie would stay, and only
// numbers, strings and tuples of those are sure not to tie unless they are equal.
Value expect_no_tie(const Call& call) {
  const std::function<bool(Value)> is_plain = [&](Value value) {
    if (!value.is(Type::tuple) || value.is_on_heap()) return value.is_number() || value.is(Type::string);
    return std::ranges::all_of(call.store.items(value), is_plain);
  };
  if (is_plain(call[1]) && is_plain(call[2]) &&
      (call[1] == call[2] || call.store.key(call[1]) != call.store.key(call[2])))
    return Value::none();
  throw WrongGuess{WrongGuess::Kind::order_is_read, static_cast<Site>(call[0].as_small())};
}

// Likewise for a set that has just been given the item, and may have kept an equal one in its place.
Value expect_own_member(const Call& call) {
  if (std::ranges::count(call.store.items(call[2]), call[1]) > 0) return Value::none();
  throw WrongGuess{WrongGuess::Kind::order_is_read, static_cast<Site>(call[0].as_small())};
}

}  // namespace

Builtins core_builtins() {
  return {
      {"builtins.len", "obj:identity", len, kTakesNumpy},
      {"builtins.range", "start stop? step?", range, kTakesNumpy},
      {"builtins.xrange", "start stop? step?", range, kTakesNumpy},
      {"builtins.bool", "x?:nothing",
       [](const Call& call) { return test_truth(call.runtime, call.get_or(0, Value::none())); }},
      {"builtins.list", "iterable?:identity", list},
      {"builtins.tuple", "iterable?:items", tuple},
      {"builtins.iter", "iterable:positions", iter, kTakesNumpy},
      {"builtins.sum", "iterable:identity start?:number", sum, kTakesNumpy},
      {"builtins.any", "iterable:identity", find_truth<true>},
      {"builtins.all", "iterable:identity", find_truth<false>},

      {"builtins._extreme", "iterable:identity largest", extreme},
      {"builtins._expect_no_tie", "guess item:nothing best:nothing", expect_no_tie},
      {"builtins._expect_own_member", "guess item:nothing set:nothing", expect_own_member},
      {"builtins._check_print", "sep:nothing end:nothing file:nothing", check_print},
      {"builtins._refuse_before_draws", "message", refuse_before_draws},
      {"builtins._may_hold_instances", "value:nothing",
       [](const Call& call) { return Value::boolean(may_hold_instances(call.store, call[0])); }},
      {"builtins._sort", "iterable:identity reverse", sort_plainly},
      {"builtins._sort_by", "items:positions keys reverse", sort_by_keys},
      {"builtins._refill", "generator:nothing items:positions", refill},
      {"builtins._hold_back", "generator:nothing items:nothing", hold_back},
      {"builtins._raise", "type message?", raise},
      {"builtins._unsupported", "what",
       [](const Call& call) -> Value { throw unsupported(call.store.text(call[0])); }},
      {"builtins._type", "value:number", type_of},
      {"builtins._is_history", "value:nothing",
       [](const Call& call) { return Value::boolean(call[0].is(Type::history)); }},

      // These two are only ever given a history, which `call_on_history` sees to.
      {"builtins._is_scrambled", "list:nothing",
       [](const Call& call) {
         return Value::boolean(call[0].is(Type::list) && is_scrambled(call.store, call[0]));
       }},
      {"builtins._arrangements", "list:members length",
       [](const Call& call) {
         return arrangements_of(call.store, call[0], expect_word(call.store, call[1], "the length"));
       }},
      {"builtins._histogram", "history", none},
      {"builtins._tallied", "history pairs", none},
      {"builtins._nothing_yet", "", [](const Call& /*call*/) { return kNothingYet; }},

      {"time.sleep", "seconds:nothing", sleep},
  };
}

}  // namespace statesum
