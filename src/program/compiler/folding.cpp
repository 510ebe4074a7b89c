#include "program/compiler/folding.h"

#include "program/values/numeric.h"

namespace statesum {

using syntax::Kind;
using syntax::Node;

namespace {

constexpr int64_t kLargestFoldedExponent = 1000;

// At run time, `365**23` or `10**-5` would count as a telling use; see scalar_guesses.h.
std::optional<Value> fold_power(Store& store, const Node& power) {
  const std::optional<Value> base = fold_constant(store, power[0]);
  const std::optional<Value> exponent = base ? fold_constant(store, power[1]) : std::nullopt;
  if (!base || !exponent || !base->is_small() || !exponent->is_small() || base->as_small() == 0 ||
      std::abs(exponent->as_small()) > kLargestFoldedExponent)
    return std::nullopt;
  return calculate(store, Operator::power, *base, *exponent);
}

}  // namespace

std::optional<Value> fold_constant(Store& store, const Node& expression) {
  switch (expression.kind) {
    case Kind::number:
      if (const std::optional<Rational> number = parse_rational(expression.text))
        return store.rational(*number);
      throw too_large("this number's exponent is beyond the size limit", expression.span);
    case Kind::string:
      return store.string(expression.text);
    case Kind::constant:
      if (expression.text == "None") return Value::none();
      return expression.text == "..." ? Value::of(Type::ellipsis) : Value::boolean(expression.text == "True");
    case Kind::tuple:
      return fold_items(store, expression);
    case Kind::unary:
      if (expression.text != "-" || !expression[0].is(Kind::number)) return std::nullopt;
      return difference_of(store, Value::small(0), *fold_constant(store, expression[0]));
    case Kind::binary:
      return expression.text == "**" ? fold_power(store, expression) : std::nullopt;
    default:
      return std::nullopt;
  }
}

std::optional<Value> fold_items(Store& store, const Node& display) {
  Values items;
  for (const Node& child : display.children) {
    const std::optional<Value> item = fold_constant(store, child);
    if (!item) return std::nullopt;
    items.push_back(*item);
  }
  return store.tuple(items);
}

}  // namespace statesum
