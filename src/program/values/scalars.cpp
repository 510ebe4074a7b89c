#include "program/values/scalars.h"

#include <algorithm>

#include "program/values/errors.h"
#include "program/values/tokens.h"

namespace statesum {
namespace {

bool is_fractional(Value number) {
  return (number.is_number() && !number.is_integer()) || number.is(Type::uniform);
}

}  // namespace

ScalarKind scalar_kind_of(const Store& store, Value operand) {
  if (operand.is(Type::scalar)) return ScalarKind{store.object(operand).tag};
  if (operand.is(Type::boolean)) return ScalarKind::boolean;
  return is_fractional(operand) ? ScalarKind::floating : ScalarKind::whole;
}

Value make_scalar(Store& store, Value number, ScalarKind kind) {
  number = bare(store, number);
  if (!may_be_scalar(number) && !number.is(Type::card)) return number;
  if (kind != ScalarKind::boolean) number = as_number(number);
  if (store.scalar_guesses().leaves_bare()) return number;

  if (is_token(number)) reject_token(number);
  if (is_fractional(number)) kind = ScalarKind::floating;
  return store.immutable(Type::scalar, {&number, 1}, static_cast<uint32_t>(kind));
}

Value scalar_of_item(Store& store, Value item, Value dtype) {
  const std::string_view name = store.text(dtype);
  if (name == "str") return item;
  return make_scalar(store, item, scalar_kind_named(name));
}

bool are_ties_alike(const Store& store, ValueSpan items) {
  const auto is_own_key = [&](Value item) {
    return (item.is_constant() || is_token(item)) && store.key(item) == item;
  };
  const auto is_like_first = [&](Value item) {
    if (item.type() != items[0].type() || !item.is_constant()) return false;
    return item.is(Type::boolean) || is_scalar_of(store, item, scalar_kind_of(store, items[0]));
  };
  return std::ranges::all_of(items, is_own_key) || std::ranges::all_of(items, is_like_first);
}

void expect_int64(const Store& store, Value number) {
  if (number.is(Type::big_integer) && !store.to_integer(number).fits_slong_p()) {
    throw unsupported("integers this large in numpy, which may wrap them round")
        .help("convert them with int(...) first");
  }
}

}  // namespace statesum
