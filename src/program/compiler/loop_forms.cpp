// Loops that are compiled in another form than they are written, so that a long one stays cheap.
#include "program/compiler/function_compiler.h"

namespace statesum {
namespace {

// 1 for `name += 1` and `name = name + 1`, -1 for the same with a minus, and otherwise 0.
int step_of(const Node& statement, std::string_view name) {
  const bool is_spelled_out = statement.is(Kind::assign) && statement.children.size() == 2 &&
                              statement[0].is(Kind::name, name) && statement[1].is(Kind::binary);
  const Node& change = is_spelled_out ? statement[1] : statement;
  if (!is_spelled_out && !statement.is(Kind::augmented)) return 0;
  if (!change[0].is(Kind::name, name) || !change[1].is(Kind::number, "1")) return 0;
  return change.text == "+" ? 1 : change.text == "-" ? -1 : 0;
}

// Apart from a `return` and from what does not matter, which cannot make two passes differ for long.
bool depends_on(const Node& node, std::string_view name) {
  const bool is_exempt = node.is(Kind::return_statement) || has(node, Fact::is_excused);
  if (is_exempt) return ScopeNames(node).assigned.contains(name);
  return node.is(Kind::name, name) ||
         std::ranges::any_of(node.children, [&](const Node& part) { return depends_on(part, name); });
}

// Whether each pass takes that step exactly once, and has no other use for the variable.
bool only_steps(const Node& body, std::string_view name, int step) {
  bool has_stepped = false;
  for (const Node& statement : body.children) {
    if (!has_stepped && step_of(statement, name) == step) {
      has_stepped = true;
    } else if (depends_on(statement, name) ||
               (!has_stepped && has_own_jump(statement, Kind::continue_statement))) {
      return false;
    }
  }
  return has_stepped;
}

}  // namespace

// `while done < n: ... done += 1` is a loop over a range, and so may become a clock.
bool FunctionCompiler::counted_while_loop(const Node& node) {
  const Node& test = node[0];
  const Node& body = node[1];
  if (!takes(Shortcut::counted_loops) || module_.has_player || !has(test, Fact::runs_no_method) ||
      !may_draw(body))
    return false;
  if (!test.is(Kind::comparison) || test.children.size() != 2 ||
      !is_one_of(test[1].text, {"<", "<=", ">", ">="}))
    return false;

  const bool is_less = test[1].text.starts_with('<');
  const Node& lower = is_less ? test[0] : test[1][0];
  const Node& upper = is_less ? test[1][0] : test[0];
  const auto moves = [&](const Node& variable, int step, const Node& bound) {
    return plain_register(variable) != kNoOperand && only_steps(body, variable.text, step) &&
           has(bound, Fact::is_steady);
  };
  if (!moves(lower, 1, upper) && !moves(upper, -1, lower)) return false;

  const Node distance = {Kind::binary, test.span, "-", {upper, lower}};
  const Operand passes =
      call_library("builtins._passes",
                   {value(distance), constant(Value::boolean(test[1].text.ends_with('=')))}, test.span);

  const Loop labels = {out_.new_label(), out_.new_label()};
  const Label otherwise = out_.new_label();
  loop(passes, kOverRange | kMayDraw, out_.temporary(), test.span, otherwise, [&](Operand) {
    loops_.push_back(labels);
    statement(body);
    loops_.pop_back();
    out_.place(labels.again);
  });

  out_.place(otherwise);
  statement(node[2]);
  out_.place(labels.done);
  return true;
}

// `node` is the comprehension `items`, or the sum of it. Where that runs over a history and changes nothing,
// it need only visit each distinct value once.
Operand FunctionCompiler::or_from_histogram(const Node& node, const Node& items,
                                            const std::function<Operand()>& plainly) {
  const Node& source = items[1][1];
  const Span span = node.span;
  const auto is_loop = [](const Node& part) { return part.is(Kind::for_clause) || is_function(part); };
  const bool is_simple = std::ranges::none_of(items.children, [&](const Node& part) {
    return &part != &items[1] && find_node(part, is_loop) != nullptr;
  });
  if (code_.is_prelude || !source.is(Kind::name) || !is_simple || !takes(Shortcut::histories) ||
      blind_if_pure(items, true) == 0 || !has(node, Fact::runs_no_method))
    return plainly();

  const Node count = {Kind::name, span, "<count>"};
  Node pairs = items;
  pairs.text = "list";
  pairs.children[0] = {Kind::tuple, span, "", {items[0], count}};
  pairs.children[1].children = {{Kind::tuple, span, "", {items[1][0], count}},
                                call_of("builtins._histogram", {source}, span)};
  const Node tallied = call_of("builtins._tallied", {source, pairs}, span);

  const Operand result = out_.temporary();
  const Label otherwise = out_.new_label();
  const Label done = out_.new_label();
  jump_if(call_of("builtins._is_history", {source}, span), false, otherwise);
  value_into(&node == &items ? tallied : call_of("builtins.sum", {tallied}, span), result);
  jump(done, span);

  out_.place(otherwise);
  move(result, plainly(), span);
  out_.place(done);
  return result;
}

}  // namespace statesum
