// The forms that bind names: a loop's targets, and parameters.

#include <fmt/format.h>

#include <unordered_set>

#include "syntax/expressions.h"
#include "syntax/targets.h"

namespace statesum::syntax {
namespace {

Node parse_one_target(Cursor& in) {
  return in.at("*") ? parse_item(in) : parse_arithmetic(in);
}

// `flavor` is what the parameter is unless it has stars of its own.
Node parse_parameter(Cursor& in, std::string_view flavor, bool annotated) {
  const Span start = in.here();
  const bool starred = in.at("*") || in.at("**");
  if (starred) flavor = in.advance().text;

  Node name = in.expect_name();
  if (annotated && in.accept(":")) parse_item(in);
  Node fallback = !starred && in.accept("=") ? parse_value(in) : Node();
  return in.finish(Kind::parameter, start, flavor, nodes(std::move(name), std::move(fallback)));
}

void check_parameters(const std::vector<Node>& parameters) {
  std::unordered_set<std::string_view> names;
  bool defaults_began = false;
  for (const Node& parameter : parameters) {
    const std::string& name = parameter[0].text;
    if (!names.insert(name).second) {
      throw SyntaxError{parameter.span, fmt::format("two parameters are called `{}`", name),
                        "rename one of them"};
    }
    if (parameter.text == "**" && &parameter != &parameters.back()) {
      throw SyntaxError{parameter.span, fmt::format("`**{}` must be the last parameter", name),
                        "move it to the end"};
    }

    const bool has_default = !parameter[1].is(Kind::absent);
    if (defaults_began && !has_default && (parameter.text.empty() || parameter.text == "/")) {
      throw SyntaxError{parameter.span,
                        fmt::format("`{}` has no default, but follows a parameter that has one", name),
                        "give it a default too, or move it forward"};
    }
    defaults_began |= has_default;
  }
}

}  // namespace

Node parse_loop_target(Cursor& in) {
  const Span start = in.here();
  Node target = parse_one_target(in);
  if (in.at(",")) {
    std::vector<Node> items = nodes(std::move(target));
    while (in.accept(",") && !in.at("in")) items.push_back(parse_one_target(in));
    target = in.finish(Kind::tuple, start, "", std::move(items));
  }

  if (!in.accept("in"))
    throw SyntaxError{in.here(), "expected `in` after the loop's variable",
                      "a loop is written `for i in range(n):`"};
  check_target(target);
  return target;
}

Node parse_parameters(Cursor& in, std::string_view closer) {
  const Span start = in.here();
  std::vector<Node> parameters;
  bool after_slash = false;
  bool after_star = false;

  while (!in.at(closer)) {
    if (after_star && in.at("*")) in.fail_expecting("a parameter without a `*`");
    const bool by_keyword = after_star;
    after_star |= in.at("*");

    if (!after_star && !after_slash && !parameters.empty() && parameters.back().text.empty() &&
        in.accept("/")) {
      after_slash = true;
      for (Node& parameter : parameters) parameter.text.assign(1, '/');
    } else if (in.at("*") && in.peek_second().is(",")) {
      in.advance();
    } else {
      parameters.push_back(parse_parameter(in, by_keyword ? "=" : "", closer == ")"));
    }
    if (!in.accept(",")) break;
  }

  if (!in.accept(closer)) in.fail_expecting(fmt::format("`,` or `{}`", closer));
  check_parameters(parameters);
  return in.finish(Kind::parameters, start, "", std::move(parameters));
}

}  // namespace statesum::syntax
