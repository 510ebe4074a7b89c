#include "program/compiler/folding.h"

#include "program/errors.h"
#include "program/numeric.h"

namespace statesum {

using syntax::Kind;
using syntax::Node;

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
