#include "program/values/scalars.h"

#include <algorithm>
#include <array>

#include "program/values/card_handles.h"
#include "program/values/errors.h"
#include "program/values/tokens.h"

namespace statesum {
namespace {

bool is_fractional(Value number) {
  return (number.is_number() && !number.is_integer()) || number.is(Type::uniform);
}

struct NarrowKind {
  std::string_view name;
  int64_t least;
  int64_t most;
};

// In the order of ScalarKind.
constexpr auto kNarrowKinds = std::to_array<NarrowKind>({{"int8", INT8_MIN, INT8_MAX},
                                                         {"int16", INT16_MIN, INT16_MAX},
                                                         {"int32", INT32_MIN, INT32_MAX},
                                                         {"uint8", 0, UINT8_MAX},
                                                         {"uint16", 0, UINT16_MAX},
                                                         {"uint32", 0, UINT32_MAX},
                                                         {"uint64", 0, INT64_MAX}});
constexpr auto kFirstNarrow = static_cast<uint32_t>(ScalarKind::int8);

}  // namespace

ScalarKind scalar_kind_named(std::string_view dtype) {
  if (dtype == "int" || dtype == "auto") return ScalarKind::whole;
  if (dtype == "bool") return ScalarKind::boolean;
  if (dtype == "float") return ScalarKind::floating;
  for (uint32_t index = 0; index < kNarrowKinds.size(); ++index) {
    if (kNarrowKinds[index].name == dtype) return ScalarKind{kFirstNarrow + index};
  }
  return ScalarKind::whole;
}

ScalarKind common_kind(ScalarKind first, ScalarKind second) {
  if (is_narrow(first) && is_narrow(second) && first != second)
    throw unsupported("arithmetic between two of numpy's small integer types")
        .help("convert one with int(...)");
  return first == ScalarKind::floating || second == ScalarKind::floating ? ScalarKind::floating
                                                                         : std::max(first, second);
}

std::string_view narrow_name(ScalarKind kind) {
  return kNarrowKinds.at(static_cast<uint32_t>(kind) - kFirstNarrow).name;
}

void expect_in_range(Value number, ScalarKind kind) {
  const NarrowKind& narrow = kNarrowKinds.at(static_cast<uint32_t>(kind) - kFirstNarrow);
  if (number.is_word() && number.as_word() >= narrow.least && number.as_word() <= narrow.most) return;
  throw unsupported(fmt::format("a number that numpy's {} cannot hold, and may wrap round", narrow.name))
      .help("use the dtype int");
}

ScalarKind scalar_kind_of(const Store& store, Value operand) {
  if (operand.is(Type::scalar)) return ScalarKind{store.object(operand).tag};
  if (operand.is(Type::boolean)) return ScalarKind::boolean;
  return is_fractional(operand) ? ScalarKind::floating : ScalarKind::whole;
}

Value make_scalar(Store& store, Value number, ScalarKind kind) {
  number = bare(store, number);
  if (!may_be_scalar(number) && !number.is(Type::card) && !number.is(Type::alike)) return number;
  if (kind != ScalarKind::boolean) number = as_number(number);
  if (store.scalar_guesses().leaves_bare() && !is_narrow(kind)) return number;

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
    if (item.is(Type::alike)) return store.object(Value::of(Type::tuple, item.payload())).tag == kAllOwnKeys;
    return (item.is_constant() || is_token(item)) && store.key(item) == item;
  };
  const auto is_like_first = [&](Value item) {
    if (item.type() != items[0].type() || !item.is_constant()) return false;
    if (item.is(Type::record)) {
      return store.object(item).tag == store.object(items[0]).tag &&
             std::ranges::all_of(store.items(item), is_own_key);
    }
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
