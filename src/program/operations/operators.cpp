#include "program/operations/operators.h"

#include "program/containers/arrays.h"
#include "program/containers/attributes.h"
#include "program/containers/formatting.h"
#include "program/containers/indexing.h"
#include "program/containers/mappings.h"
#include "program/containers/sequences.h"
#include "program/grids/views.h"
#include "program/operations/slots.h"
#include "program/operations/special_methods.h"
#include "program/values/card_handles.h"
#include "program/values/errors.h"
#include "program/values/orders.h"
#include "program/values/postponed.h"
#include "program/values/printing.h"
#include "program/values/quick_cases.h"
#include "program/values/scalars.h"
#include "program/values/tokens.h"

namespace statesum {
namespace {

bool is_sequence(Value value) {
  return value.is(Type::list) || value.is(Type::tuple) || value.is(Type::string) || value.is(Type::deque);
}

bool is_set_operator(Operator operation) {
  return operation == Operator::subtract ||
         (operation >= Operator::bit_and && operation <= Operator::bit_xor);
}

bool has_flavor(const Store& store, Value value, Flavor flavor) {
  return value.is_on_heap() && store.object(value).flavor == flavor;
}

bool is_set_view(const Store& store, Value value) {
  return value.is(Type::view) && !has_flavor(store, value, Flavor::values);
}

Value repeat_text(Store& store, std::string_view text, int64_t times) {
  store.expect_items(static_cast<double>(text.size()) * static_cast<double>(times));
  std::string result;
  for (int64_t i = 0; i < times && !text.empty(); ++i) result += text;
  return store.string(result);
}

Values repeated_items(Store& store, const Values& items, int64_t times) {
  store.expect_items(static_cast<double>(items.size()) * static_cast<double>(times));
  Values result;
  if (times > 0) result.reserve(items.size() * times);
  for (int64_t i = 0; i < times && !items.empty(); ++i)
    result.insert(result.end(), items.begin(), items.end());
  return result;
}

// A list or deque of the same kind as `model`.
Value like(Store& store, Value model, Values items) {
  const Value result = store.allocate(model.type());
  store.edit(result).extra = store.object(model).extra;
  store.edit(result).items = std::move(items);
  append_items(store, result, {});
  inherit_scrambling(store, result, model);
  return result;
}

Value repeat(Store& store, Value sequence, Value count) {
  const int64_t times =
      expect_word(store, count, fmt::format("the count that repeats a {}", type_name(store, sequence)));
  if (sequence.is(Type::string)) return repeat_text(store, store.text(sequence), times);

  Values items = repeated_items(store, store.items(sequence), times);
  return sequence.is(Type::tuple) ? store.tuple(items) : like(store, sequence, std::move(items));
}

Value concatenate(Store& store, Value left, Value right) {
  store.expect_items(static_cast<double>(length(store, left) + length(store, right)));
  if (left.is(Type::string)) return store.string(std::string(store.text(left)).append(store.text(right)));

  Values items = store.items(left);
  items.insert(items.end(), store.items(right).begin(), store.items(right).end());
  if (left.is(Type::tuple)) return store.tuple(items);

  const Value result = like(store, left, std::move(items));
  inherit_scrambling(store, result, right);
  return result;
}

Raised mismatch(const Store& store, Operator operation, Value left, Value right) {
  const auto one_is = [&](Type type) { return left.is(type) || right.is(type); };
  const bool with_number = left.is_number() || right.is_number();
  const char* help = one_is(Type::list) && with_number
                         ? "choices() and sample() give a list: take its item with [0]"
                     : one_is(Type::string) && with_number ? "convert one side with str(...) or int(...)"
                     : one_is(Type::none)                  ? "a function without a `return` gives None"
                                                           : "";
  return type_error("`{}` does not apply to {} and {}", symbol(operation), described(store, left),
                    described(store, right))
      .with_help(help);
}

Value on_containers(Runtime& runtime, Operator operation, Value left, Value right) {
  Store& store = runtime.store;
  if (operation == Operator::add && is_sequence(left) && left.type() == right.type()) {
    const Value joined = concatenate(store, left, right);

    // `items + [item]` grows a list, as `append` does.
    if (joined.is(Type::list) && (store.items(left).size() == 1 || store.items(right).size() == 1))
      runtime.guess_unordered(joined);
    return joined;
  }
  if (operation == Operator::multiply && is_sequence(left) && right.is_number())
    return repeat(store, left, right);
  if (operation == Operator::multiply && is_sequence(right) && left.is_number())
    return repeat(store, right, left);

  if (!runtime.settle(left, left.is(Type::dict) ? Need::positions : Need::everything)) return runtime.wait();
  if (!runtime.settle(right,
                      right.is(Type::dict) && !left.is(Type::string) ? Need::positions : Need::everything))
    return runtime.wait();
  if (operation == Operator::modulo && left.is(Type::string)) {
    if (may_hold_instances(store, right)) return runtime.defer("texts._percent", std::array{left, right});
    return store.string(format_percent(store, store.text(left), right));
  }
  if (is_set_operator(operation) &&
      ((left.is_set() && right.is_set()) || is_set_view(store, left) || is_set_view(store, right))) {
    return make_set(store, left.is(Type::frozenset) && right.is_set() ? Type::frozenset : Type::set,
                    combine_sets(store, operation, left, right));
  }
  if (has_flavor(store, left, Flavor::counter) && has_flavor(store, right, Flavor::counter)) {
    return runtime.defer("Counter._combined", std::array{left, right, store.string(symbol(operation))});
  }
  if (operation == Operator::bit_or && left.is(Type::dict) && right.is(Type::dict)) {
    const Value result = shallow_copy(store, left);
    if (has_flavor(store, right, Flavor::ordered_dict) && has_flavor(store, left, Flavor::plain)) {
      store.edit(result).flavor = Flavor::ordered_dict;
    } else if (!has_flavor(store, left, Flavor::default_dict) &&
               !has_flavor(store, left, Flavor::ordered_dict)) {
      const bool keeps_default = has_flavor(store, right, Flavor::default_dict);
      store.edit(result).flavor = keeps_default ? Flavor::default_dict : Flavor::plain;
      store.edit(result).extra = store.object(right).extra;
    }
    dict_update(store, result, right);
    return result;
  }
  throw mismatch(store, operation, left, right);
}

// What the kind of an undecided operand makes of an operation, or an unbound value.
template <class Rule, class... Arguments>
Value ask_kind(Runtime& runtime, Value operand, Rule rule, Arguments... arguments) {
  const Undecided* kind = runtime.kind_of(operand);
  return kind != nullptr ? (kind->*rule)(runtime, arguments...) : Value();
}

// The items of a tuple count as operands too, for the sake of `%`.
template <class Rule, class... Arguments>
Value ask_kinds(Runtime& runtime, Value left, Value right, Rule rule, Arguments... arguments) {
  if (const Value result = ask_kind(runtime, left, rule, arguments..., left, right); result.is_bound())
    return result;
  const Undecided* kind = runtime.kind_within(right);
  return kind != nullptr ? (kind->*rule)(runtime, arguments..., left, right) : Value();
}

// One is a record, which has forgotten which of several equal objects it is, unless it is a member.
Value identical_records(const Store& store, Value left, Value right) {
  if (!is_instance(left) || !is_instance(right) || class_of(store, left) != class_of(store, right))
    return Value::boolean(false);
  const bool differ = left != right && left.is_constant() && right.is_constant();
  if (differ || is_record_of(store, left, Shape::Kind::member)) return Value::boolean(left == right);
  throw unsupported(fmt::format("`is` between two equal instances of {}", class_name(store, left)))
      .help("use `==`");
}

Value identical(Runtime& runtime, Value left, Value right) {
  if (const Value early = ask_kinds(runtime, left, right, &Undecided::early_comparison, Comparison::is);
      early.is_bound())
    return early;
  if (!runtime.settle(left, Need::number) || !runtime.settle(right, Need::number)) return runtime.wait();

  if (left.is(Type::boolean) && right.is(Type::boolean)) runtime.store.scalar_guesses().note_telling_use();

  if (left.is(Type::record) || right.is(Type::record)) return identical_records(runtime.store, left, right);

  const auto has_identity = [&](Value value) {
    if (value.is(Type::scalar)) return false;
    if (value.is(Type::user_class) || (value.is(Type::function) && runtime.store.host().is_of_library(value)))
      return true;
    if (value.is_on_heap())
      return !value.is(Type::tuple) && !value.is(Type::uniform) && !value.is(Type::method);
    return value.is(Type::none) || value.is(Type::boolean) || value.is(Type::ellipsis) ||
           value.is(Type::marker) || value.is(Type::builtin);
  };
  const bool different_functions = left.is(Type::function) && right.is(Type::function) && left != right;
  if (has_identity(left) || has_identity(right) || different_functions) return Value::boolean(left == right);

  throw unsupported(fmt::format("`is` between {} and {}, since Python does not define the result",
                                described(runtime.store, left), described(runtime.store, right)))
      .help("use `==`");
}

Value membership(Runtime& runtime, Value item, Value container, bool wanted) {
  if (container.is(Type::array)) {
    if (!runtime.settle(item, Need::number)) return runtime.wait();
    if (has_special_methods(item) || (has_length(item) && !item.is(Type::string)))
      throw unsupported("looking for a container in an array");
    if (runtime.store.items(container).size() > 2)
      return runtime.defer("ndarray._holds", std::array{container, item, Value::boolean(wanted)});
    container = bare_list_of(runtime.store, container);
  }
  const Comparison asked = wanted ? Comparison::in : Comparison::not_in;
  if (const Value result = ask_kind(runtime, container, &Undecided::comparison, asked, item, container);
      result.is_bound())
    return result;
  if (const Value holds = ask_kind(runtime, container, &Undecided::holds, container, item); holds.is_bound())
    return is_signal(holds) ? holds : Value::boolean(holds == Value::boolean(wanted));
  container = plain_of(runtime.store, container);
  if (has_attributes(container))
    return runtime.defer("objects._holds", std::array{container, item, Value::boolean(wanted)});
  if (!runtime.settle(container, Need::identity)) return runtime.wait();
  if (item.is(Type::card) && !runtime.settle(item, Need::identity)) return runtime.wait();

  // The prelude compares item by item, which a counter or a postponed draw can survive.
  if (container.is(Type::iterator) || holds_postponed(runtime.store, container) ||
      (bare(runtime.store, item).is(Type::linear) && container.is(Type::tuple))) {
    return runtime.defer("builtins._contains", std::array{container, item, Value::boolean(wanted)});
  }

  // Counting asks of a class of values only whether it is the item.
  const auto is_alike = [](Value each) { return each.is(Type::alike); };
  if (runtime.guesses.is_bold() && container.is_on_heap() &&
      (container.is(Type::list) || container.is(Type::tuple)) &&
      std::ranges::any_of(runtime.store.items(container), is_alike))
    return runtime.defer("builtins._is_counted", std::array{container, item, Value::boolean(wanted)});

  const Value original = container;
  const bool by_key = container.is_set() || container.is(Type::dict);
  if (!runtime.settle(item, Need::everything)) return runtime.wait();
  if (!by_key && !runtime.settle(container, Need::members)) return runtime.wait();
  try {
    return Value::boolean(contains(runtime.store, container, item) == wanted);
  } catch (const NeedsMethod&) {
    return runtime.defer("objects._search", std::array{original, item, Value::boolean(wanted)});
  }
}

Value has_truth(Runtime& runtime, Value value, bool wanted) {
  value = bare(runtime.store, value);
  if (const Value number = ask_kind(runtime, value, &Undecided::magnitude, value); number.is_bound())
    return apply_comparison(runtime, wanted ? Comparison::not_equal : Comparison::equal, number, kZero);
  if (has_special_methods(value)) {
    return runtime.defer(value.is(Type::array) ? "ndarray._has_truth" : "objects._has_truth",
                         std::array{value, Value::boolean(wanted)});
  }

  if (!runtime.settle(value, Need::identity)) return runtime.wait();
  return Value::boolean(is_true(runtime.store, value) == wanted);
}

bool compares_by_method(const Store& store, Comparison comparison, Value operand) {
  if (!operand.is(Type::record)) return has_special_methods(operand);
  return comparison < Comparison::equal && !shape_of(store, operand).orders_plainly;
}

// A dict keeps a key as it is given.
Value as_index(Store& store, Value container, Value index) {
  const bool takes_any = container.is(Type::dict) || has_attributes(container);
  return takes_any ? index : plain_of(store, index);
}

// What an index needs of its container.
Need need_of_indexed(Value container) {
  return container.is(Type::dict) ? Need::identity : Need::positions;
}

}  // namespace

Value apply_binary(Runtime& runtime, Operator operation, Value left, Value right) {
  Store& store = runtime.store;
  if (left.is_number() && right.is_number()) return calculate_as_python(store, operation, left, right);
  if (const Value result = ask_kinds(runtime, left, right, &Undecided::binary, operation); result.is_bound())
    return result;
  if (!runtime.settle(left, Need::number) || !runtime.settle(right, Need::number)) return runtime.wait();

  const bool is_formatting = left.is(Type::string) && operation == Operator::modulo;
  if ((has_special_methods(left) || has_special_methods(right)) && !is_formatting)
    return special_binary(runtime, operation, left, right, false);
  if ((left.is(Type::scalar) || right.is(Type::scalar)) && !is_formatting)
    return scalar_binary(runtime, operation, left, right);
  return on_containers(runtime, operation, left, right);
}

Value apply_in_place(Runtime& runtime, Operator operation, Value left, Value right) {
  Store& store = runtime.store;
  const bool repeats = operation == Operator::multiply && is_sequence(left);
  if ((!left.is_on_heap() && !left.is(Type::record)) || left.is(Type::scalar) ||
      (right.is(Type::scalar) && !repeats && !has_special_methods(left)))
    return apply_binary(runtime, operation, left, right);
  if (operation == Operator::add) {
    if (const Value result = ask_kind(runtime, left, &Undecided::extend, left, right); result.is_bound())
      return result;
  }
  if (!runtime.settle(right, Need::number)) return runtime.wait();
  if (has_special_methods(left)) return special_binary(runtime, operation, left, right, true);
  if (right.is(Type::array) && !left.is(Type::uniform))
    throw unsupported("changing a list in place by an array")
        .help("use extend(), or make an array of the list");

  const bool is_list = left.is(Type::list) || left.is(Type::deque);
  const bool is_counter = has_flavor(store, left, Flavor::counter);
  if ((is_list && operation == Operator::add) ||
      (left.is(Type::dict) && !is_counter && operation == Operator::bit_or)) {
    const Value result = add_all_items(runtime, left, right);
    if (result == kDefers) runtime.pending.deferred_arguments.push_back(left);
    return is_signal(result) ? result : left;
  }
  if (is_counter && right.is(Type::dict)) {
    return runtime.defer("Counter._combine", std::array{left, right, store.string(symbol(operation))});
  }

  const Value result = apply_binary(runtime, operation, left, right);
  if (is_signal(result) || !(is_list || (left.is(Type::set) && right.is_set()))) return result;
  edit_members(store, left, store.items(result).size()).items = store.items(result);
  return left;
}

Value apply_unary(Runtime& runtime, char operation, Value operand) {
  if (operation == '!') {
    return has_truth(runtime, operand, false);
  }
  if (operand.is(Type::array))
    return runtime.defer("ndarray._unary", std::array{operand, runtime.store.string({&operation, 1})});
  if (is_instance(operand))
    return runtime.defer("objects._unary", std::array{operand, runtime.store.string({&operation, 1})});

  Store& store = runtime.store;
  if (operand.is(Type::scalar)) return scalar_unary(runtime, operation, operand);
  if (operand.is(Type::boolean)) store.scalar_guesses().note_telling_use();
  if (!runtime.settle(operand, operation == '~' ? Need::identity : Need::number)) return runtime.wait();
  if (operation == '~' && operand.is_integer()) return difference_of(store, Value::small(-1), operand);

  const Value sign = Value::small(operation == '-' ? -1 : 1);
  if (operation != '~' && has_flavor(store, operand, Flavor::counter)) {
    return runtime.defer("Counter._signed", std::array{operand, sign});
  }
  if (operation != '~' && (operand.is_number() || runtime.kind_of(operand) != nullptr)) {
    return apply_binary(runtime, Operator::multiply, operand, sign);
  }
  throw type_error("`{}` does not apply to {}", operation, described(store, operand));
}

Value apply_comparison(Runtime& runtime, Comparison comparison, Value left, Value right) {
  Store& store = runtime.store;
  if (comparison == Comparison::in || comparison == Comparison::not_in) {
    return membership(runtime, left, right, comparison == Comparison::in);
  }
  if (comparison == Comparison::is || comparison == Comparison::is_not) {
    const Value same = identical(runtime, left, right);
    return is_signal(same) ? same
                           : Value::boolean((same == Value::boolean(true)) == (comparison == Comparison::is));
  }

  if (const Value early = ask_kinds(runtime, left, right, &Undecided::early_comparison, comparison);
      early.is_bound())
    return early;
  if (!runtime.settle(left, Need::number) || !runtime.settle(right, Need::number)) return runtime.wait();
  if (compares_by_method(store, comparison, left) || compares_by_method(store, comparison, right))
    return special_comparison(runtime, comparison, left, right);
  left = plain_of(store, left);
  right = plain_of(store, right);
  if (const Value result = ask_kinds(runtime, left, right, &Undecided::comparison, comparison);
      result.is_bound())
    return result;
  if (left.is(Type::scalar) || right.is(Type::scalar))
    return scalar_comparison(runtime, comparison, left, right);

  if (const Value order = ask_kinds(runtime, left, right, &Undecided::order); order.is_bound())
    return is_signal(order) ? order : Value::boolean(holds(comparison, order.as_small()));

  // Iterators are compared by identity, and must not run.
  for (Value operand : {left, right}) {
    if (!operand.is(Type::iterator) && !runtime.settle(operand, Need::everything)) return runtime.wait();
  }
  try {
    // Two sequences give what their first unequal items give, which may be one of numpy's booleans.
    if (const auto items =
            comparison < Comparison::equal ? first_difference(store, left, right) : std::nullopt)
      return apply_comparison(runtime, comparison, items->first, items->second);
    return Value::boolean(compare(store, comparison, left, right));
  } catch (const NeedsMethod&) {
    return runtime.defer("comparing._containers", std::array{left, right, store.string(symbol(comparison))});
  }
}

Value test_truth(Runtime& runtime, Value value) {
  return has_truth(runtime, value, true);
}

Value read_item(Runtime& runtime, Value container, Value index) {
  Store& store = runtime.store;
  container = plain_of(store, container);
  index = as_index(store, container, index);
  if (const Value item = ask_kind(runtime, container, &Undecided::item, container, index); item.is_bound())
    return item;
  if (container.is(Type::list) && is_token(index)) return read_slot(runtime, container, index);
  if (container.is(Type::array)) return runtime.defer("ndarray._get", std::array{container, index});
  if (is_instance(container))
    return runtime.defer("objects._use", std::array{container, store.string("__getitem__"), index});
  if (container.is(Type::user_class))
    return runtime.defer("objects._item_of_class", std::array{container, index});

  if (!runtime.settle(container, need_of_indexed(container)) || !runtime.settle(index, Need::everything)) {
    return runtime.wait();
  }
  if (has_flavor(store, container, Flavor::default_dict) && !store.object(container).extra.is(Type::none) &&
      !dict_get(store, container, index)) {
    return runtime.defer("dict._missing", std::array{container, index, store.object(container).extra});
  }
  return container.is(Type::lattice) ? grid_item(store, container, index) : get_item(store, container, index);
}

Value write_item(Runtime& runtime, Value container, Value index, Value value) {
  if (container.is(Type::list) && value.is_bound() && !runtime.store.object(container).extra.is_bound()) {
    if (const std::optional<size_t> place = plain_place(plain_items(runtime.store, container), index)) {
      runtime.store.edit(container).items[*place] = value;
      return Value::none();
    }
  }
  if (const Value done = ask_kind(runtime, container, &Undecided::set_item, container, index, value);
      done.is_bound())
    return done;
  index = as_index(runtime.store, container, index);
  if (container.is(Type::list) && is_token(index)) {
    if (!runtime.settle(value, Need::identity)) return runtime.wait();
    write_slot(runtime, container, index, value);
    return Value::none();
  }
  if (is_instance(container) && !value.is_bound())
    return runtime.defer("objects._use", std::array{container, runtime.store.string("__delitem__"), index});
  if (has_special_methods(container)) {
    if (!value.is_bound())
      throw unsupported(fmt::format("`del` on the items of this {}", type_name(runtime.store, container)));
    if (container.is(Type::array)) return runtime.defer("ndarray._set", std::array{container, index, value});
    return runtime.defer("objects._use",
                         std::array{container, runtime.store.string("__setitem__"), index, value});
  }

  if (!runtime.settle(container, need_of_indexed(container)) || !runtime.settle(index, Need::everything) ||
      (index.is(Type::slice) && !runtime.settle(value, Need::items))) {
    return runtime.wait();
  }

  if (value.is_bound()) {
    set_item(runtime.store, container, index, value);
  } else {
    delete_item(runtime.store, container, index);
  }
  return Value::none();
}

Value add_item(Runtime& runtime, Value container, Value item) {
  if (const Value done = ask_kind(runtime, container, &Undecided::append, container, item); done.is_bound())
    return done;
  if (container.is(Type::set)) {
    if (!runtime.settle(item, Need::everything)) return runtime.wait();
    set_add(runtime.store, container, item);
    return Value::none();
  }

  append_items(runtime.store, container, {&item, 1});
  if (container.is(Type::list)) runtime.guess_unordered(container);
  return Value::none();
}

Value add_all_items(Runtime& runtime, Value container, Value iterable) {
  Store& store = runtime.store;
  if (iterable.is(Type::array)) iterable = list_of_array(store, iterable);
  iterable = plain_of(store, iterable);
  if (has_attributes(iterable) && !container.is(Type::dict))
    return runtime.defer("list._extend", std::array{container, iterable});
  if (const Value done = ask_kind(runtime, container, &Undecided::extend, container, iterable);
      done.is_bound())
    return is_signal(done) ? done : Value::none();

  if (container.is(Type::dict)) {
    if (is_generator(store, iterable))
      return runtime.defer("dict._take_pairs", std::array{container, iterable});
    if (!runtime.settle(iterable, iterable.is(Type::dict) ? Need::positions : Need::everything))
      return runtime.wait();
    dict_update(store, container, iterable);
    return Value::none();
  }

  // A generator may look at the list while it grows. A list may take on another's forgotten order.
  const bool joins_lists = container.is(Type::list) && iterable.is(Type::list);
  if (is_generator(store, iterable)) return runtime.defer("list._extend", std::array{container, iterable});
  if (!joins_lists && !runtime.settle(iterable, Need::items)) return runtime.wait();

  append_items(store, container, elements(store, iterable));
  if (joins_lists) {
    inherit_scrambling(store, container, iterable);
    runtime.guess_unordered(container);
  }
  return Value::none();
}

}  // namespace statesum
