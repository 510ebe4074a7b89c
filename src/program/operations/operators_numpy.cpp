// Operators as numpy applies them to its scalars.

#include "program/operations/operators.h"
#include "program/values/errors.h"
#include "program/values/printing.h"

namespace statesum {
namespace {

bool is_item_sequence(Value value) {
  return value.is(Type::list) || value.is(Type::tuple) || value.is(Type::range) || value.is(Type::deque);
}

bool is_bitwise(Operator operation) {
  return operation >= Operator::bit_and && operation <= Operator::bit_xor;
}

bool takes_count(Operator operation) {
  return operation >= Operator::power && operation <= Operator::shift_right;
}

Operator on_booleans(Operator operation) {
  if (operation == Operator::add) return Operator::bit_or;
  if (operation == Operator::multiply) return Operator::bit_and;
  if (is_bitwise(operation)) return operation;
  if (operation == Operator::subtract)
    throw type_error("numpy does not subtract booleans").with_help("convert one with int(...)");
  throw unsupported(
      fmt::format("`{}` between two of numpy's booleans, which gives an int8", symbol(operation)));
}

Value with_other(Runtime& runtime, Operator operation, Value left, Value right) {
  Store& store = runtime.store;
  if (!runtime.settle(left, Need::identity) || !runtime.settle(right, Need::identity)) return runtime.wait();
  const Value scalar = left.is(Type::scalar) ? left : right;
  if (operation == Operator::multiply && !is_scalar_of(store, scalar, ScalarKind::boolean))
    return apply_binary(runtime, operation, bare(store, left), bare(store, right));

  throw unsupported(fmt::format("`{}` between {} and {}", symbol(operation), described(store, left),
                                described(store, right)))
      .help("convert the number with int(...), or make an array of the other side");
}

}  // namespace

Value calculate_as_numpy(Runtime& runtime, Operator operation, Value left, Value right, ScalarKind result) {
  Store& store = runtime.store;
  left = bare(store, left);
  right = bare(store, right);
  if (!runtime.settle(left, Need::number) || !runtime.settle(right, Need::number)) return runtime.wait();
  if (is_narrow(result) &&
      !(runtime.settle(left, Need::everything) && runtime.settle(right, Need::everything)))
    return runtime.wait();
  if (result == ScalarKind::boolean) return calculate(store, on_booleans(operation), left, right);

  if (result != ScalarKind::floating && takes_count(operation) && right.is_integer() &&
      sign_of(store, right) < 0) {
    throw unsupported(
        fmt::format("`{}` with a negative number, on what may be numpy's integers", symbol(operation)))
        .help("write `1 / 2**k`, or convert with float(...)");
  }

  try {
    const Value number = left.is_number() && right.is_number()
                             ? calculate(store, operation, as_number(left), as_number(right))
                             : apply_binary(runtime, operation, as_number(left), as_number(right));
    if (result == ScalarKind::whole) {
      for (const Value each : {left, right, number}) expect_int64(store, each);
    } else if (is_narrow(result)) {
      for (const Value each : {left, right, number}) expect_in_range(each, result);
    }
    return number;
  } catch (Failure& failure) {
    if (failure.exception() == "ZeroDivisionError")
      failure.note("numpy raises nothing here: it warns, and goes on with inf, nan or 0");
    failure.catchable_as("");
    throw;
  }
}

Value scalar_binary(Runtime& runtime, Operator operation, Value left, Value right) {
  Store& store = runtime.store;
  Value a = bare(store, left);
  Value b = bare(store, right);
  if (!runtime.settle(a, Need::number) || !runtime.settle(b, Need::number)) return runtime.wait();
  if (!may_be_scalar(a) || !may_be_scalar(b)) return with_other(runtime, operation, left, right);

  const ScalarKind kind = operation == Operator::divide
                              ? ScalarKind::floating
                              : common_kind(scalar_kind_of(store, left), scalar_kind_of(store, right));
  return make_scalar(store, calculate_as_numpy(runtime, operation, a, b, kind), kind);
}

Value scalar_unary(Runtime& runtime, char operation, Value operand) {
  Store& store = runtime.store;
  if (!is_scalar_of(store, operand, ScalarKind::boolean)) {
    return operation == '~'
               ? scalar_binary(runtime, Operator::bit_xor, operand, Value::small(-1))
               : scalar_binary(runtime, Operator::multiply, operand, Value::small(operation == '-' ? -1 : 1));
  }
  if (operation != '~') throw type_error("`{}` does not apply to numpy's booleans", operation);
  return scalar_binary(runtime, Operator::bit_xor, operand, Value::boolean(true));
}

Value scalar_comparison(Runtime& runtime, Comparison comparison, Value left, Value right) {
  Store& store = runtime.store;
  if (is_item_sequence(left) || is_item_sequence(right))
    throw unsupported("comparing one of numpy's numbers with a sequence, which gives an array");

  const Value truth = apply_comparison(runtime, comparison, bare(store, left), bare(store, right));
  if (left.is(Type::none) || right.is(Type::none)) return truth;
  return make_scalar(store, truth, ScalarKind::boolean);
}

Value calculate_as_python(Store& store, Operator operation, Value left, Value right) {
  const bool on_two_booleans = left.is(Type::boolean) && right.is(Type::boolean) && !is_bitwise(operation);
  const bool has_negative_count = takes_count(operation) && right.is_small() && right.as_small() < 0;
  if (on_two_booleans || has_negative_count) store.scalar_guesses().note_telling_use();

  const Value result = calculate(store, operation, left, right);
  const bool is_large =
      left.is(Type::big_integer) || right.is(Type::big_integer) || result.is(Type::big_integer);
  if (is_large && operation != Operator::divide) store.scalar_guesses().note_telling_use();
  return result;
}

}  // namespace statesum
