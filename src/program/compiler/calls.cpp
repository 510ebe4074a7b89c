// Calls, and the few that are compiled as something simpler.
#include "base/collections.h"
#include "program/compiler/function_compiler.h"
#include "program/library/traits.h"

namespace statesum {
namespace {

bool is_spread(const Node& argument) {
  return argument.is(Kind::starred) || argument.is(Kind::double_starred);
}

bool is_positional(const Node& argument) {
  return !is_spread(argument) && !argument.is(Kind::keyword);
}

}  // namespace

Operand FunctionCompiler::call(const Node& node, Operand to) {
  const Node& callee = node[0];
  const std::string name = library_name(callee).value_or("");
  if (consumer_of(node, module_.rebound) == Consumer::folds) {
    return callee.text == "sum" ? or_from_histogram(node, node[1], [&] { return fold(node); }) : fold(node);
  }
  if (is_one_of(name, {"builtins.min", "builtins.max"}) && takes(Shortcut::inlining) &&
      node.children.size() > 2 && std::ranges::all_of(node.children, is_positional)) {
    return extreme_of_arguments(node);
  }

  if (const std::optional<Operand> result = special_call(node, name)) return *result;

  // A property runs before the arguments are worked out.
  const bool may_be_property =
      callee.facts != 0 && !has(callee, Fact::runs_no_method) && node.children.size() > 1;
  const bool is_method = callee.is(Kind::attribute) && name.empty() && !may_be_property;
  // A progress bar that only a loop gets to see need not be made.
  const Traits* traits = &node == looped_over_ ? traits_of(name) : nullptr;
  const bool skips_bar = traits != nullptr && traits->has(Traits::gives_bar);
  const Operand function =
      skips_bar ? constant(module_.program.library("tqdm._items_of_" + name.substr(name.rfind('.') + 1)))
                : value(is_method ? callee[0] : callee);
  OperandList list =
      std::ranges::any_of(node.children, is_spread)
          ? spread_arguments(node)
          : arguments(node, is_one_of(name, {"random.choice", "random.choices", "statesum.decide"}));
  list.library_name = name;
  return emit({.op = is_method ? Op::call_method : Op::call,
               .to = target_or_temporary(to),
               .a = function,
               .b = is_method ? text(callee.text) : kNoOperand,
               .c = out_.add_list(list)},
              node.span);
}

// The calls that need to know something of the code around them.
std::optional<Operand> FunctionCompiler::special_call(const Node& node, const std::string& name) {
  if (!std::ranges::all_of(node.children, is_positional)) return std::nullopt;
  const size_t count = node.children.size() - 1;
  if ((name == "builtins.isinstance" && count == 2) || (name == "builtins.type" && count == 1)) {
    // Exact numbers do not remember their types in Python.
    std::vector<Operand> operands = arguments(node, false).operands;
    operands.push_back(text(has(node[1], Fact::is_no_float) ? "int"
                            : module_.may_have_fractions    ? "int float Fraction"
                                                            : "int float"));
    return call_library(count == 2 ? "typecheck._is_instance" : "typecheck._type_of", operands, node.span);
  }

  // In the prelude, the name of an attribute need not be written out.
  if (!code_.is_prelude || !node[0].is(Kind::name)) return std::nullopt;
  if (node[0].text == "_get_attribute")
    return emit({.op = Op::get_attribute, .to = out_.temporary(), .a = value(node[1]), .b = value(node[2])},
                node.span);
  if (node[0].text != "_set_attribute") return std::nullopt;
  emit({.op = Op::set_attribute,
        .a = value(node[1]),
        .b = value(node[2]),
        .c = count > 2 ? value(node[3]) : constant(Value())},
       node.span);
  return constant(Value::none());
}

Operand FunctionCompiler::loop_source(const Node& iterable) {
  looped_over_ = &iterable;
  return read_only_value(iterable);
}

OperandList FunctionCompiler::arguments(const Node& node, bool are_read_only) {
  OperandList list;
  for (size_t i = 1; i < node.children.size(); ++i) {
    const bool is_keyword = node[i].is(Kind::keyword);
    const Node& argument = is_keyword ? node[i][0] : node[i];
    if (is_keyword) list.keywords.push_back(store_.string(node[i].text));

    if (i == 1 && consumer_of(node, module_.rebound) == Consumer::collects) {
      list.operands.push_back(comprehension(argument, node[0].text.ends_with("set") ? "set" : "list"));
    } else {
      list.operands.push_back(are_read_only ? read_only_value(argument) : value(argument));
    }
  }
  return list;
}

OperandList FunctionCompiler::spread_arguments(const Node& node) {
  const Operand positional = build(Type::list, {}, node.span);
  const Operand named = build(Type::dict, {}, node.span);
  const auto is_named = [](const Node& argument) {
    return argument.is(Kind::keyword) || argument.is(Kind::double_starred);
  };

  for (size_t i = 1; i < node.children.size(); ++i) {
    if (i == 1 && consumer_of(node, module_.rebound) == Consumer::collects) {
      emit({.op = Op::append, .a = positional, .b = comprehension(node[1], "list")}, node.span);
    } else if (!is_named(node[i])) {
      add_to_display(positional, node[i]);
    }
  }
  for (const Node& argument : node.children) {
    if (argument.is(Kind::double_starred)) add_to_display(named, argument);
    if (argument.is(Kind::keyword)) {
      emit({.op = Op::set_item, .a = named, .b = text(argument.text), .c = value(argument[0])},
           argument.span);
    }
  }
  return {.operands = {positional, named}, .is_spread = true};
}

Operand FunctionCompiler::call_with(Operand function, Operand argument, Span span) {
  return emit({.op = Op::call, .to = out_.temporary(), .a = function, .c = out_.add_list({{argument}})},
              span);
}

Operand FunctionCompiler::decorate(const Node& definition, std::span<const Operand> decorators,
                                   Operand subject) {
  for (size_t i = decorators.size(); i-- > 0;)
    subject = call_with(decorators[i], subject, definition[i + 2].span);
  return subject;
}

Operand FunctionCompiler::call_library(std::string_view qualified, std::vector<Operand> operands, Span span) {
  return emit({.op = Op::call,
               .to = out_.temporary(),
               .a = constant(module_.program.library(qualified)),
               .c = out_.add_list({.operands = std::move(operands), .library_name = std::string(qualified)})},
              span);
}

Operand FunctionCompiler::extreme_of_arguments(const Node& node) {
  const auto items =
      mapped(std::span(node.children).subspan(1), [&](const Node& item) { return value(item); });

  const Operand best = out_.temporary();
  move(best, items[0], node.span);
  for (size_t i = 1; i < items.size(); ++i)
    keep_better(best, items[i], library_name(node[0]) == "builtins.max", node.span);
  return best;
}

// Of two that tie, the first stays.
void FunctionCompiler::keep_better(Operand best, Operand item, bool largest, Span span) {
  const Label keep = out_.new_label();
  const auto better = static_cast<uint8_t>(largest ? Comparison::greater : Comparison::less);
  emit({.op = Op::branch_compare, .variant = better, .a = item, .b = best, .c = keep}, span);
  move(best, item, span);
  out_.place(keep);
}

}  // namespace statesum
