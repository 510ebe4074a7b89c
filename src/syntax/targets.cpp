#include "syntax/targets.h"

#include <fmt/format.h>

namespace statesum::syntax {
namespace {

std::string in_words(const Node& value) {
  switch (value.kind) {
    case Kind::call:
      return "the result of a call";
    case Kind::number:
      return "a number";
    case Kind::string:
    case Kind::f_string:
      return "a string";
    case Kind::constant:
      return fmt::format("`{}`", value.text);
    case Kind::comparison:
      return "a comparison";
    default:
      return "an expression";
  }
}

}  // namespace

void check_target(const Node& target, std::string_view verb) {
  if (target.is(Kind::name) || target.is(Kind::attribute) || target.is(Kind::subscript)) return;

  const bool assigning = verb != "delete";
  if (!target.is(Kind::tuple) && !target.is(Kind::list)) {
    const char* help = target.is(Kind::call)
                           ? "an item is written with square brackets, and a comparison with `==`"
                           : "the name goes on the left of `=`; a comparison is written `==`";
    throw SyntaxError{target.span, fmt::format("cannot {} {}", verb, in_words(target)),
                      assigning ? help : ""};
  }

  int stars = 0;
  for (const Node& item : target.children) {
    const bool starred = assigning && item.is(Kind::starred);
    if (starred && ++stars > 1)
      throw SyntaxError{item.span, "only one target can have a `*`", "remove one of the stars"};
    check_target(starred ? item[0] : item, verb);
  }
}

void refuse_lone_star(const Node& value) {
  if (value.is(Kind::starred)) {
    throw SyntaxError{value.span, "`*` can only unpack into a list, a tuple, a set or a call",
                      "add a comma, or remove the `*`"};
  }
}

}  // namespace statesum::syntax
