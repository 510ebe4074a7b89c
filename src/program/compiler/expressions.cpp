// Expressions, apart from calls and comprehensions.
#include "base/collections.h"
#include "program/compiler/folding.h"
#include "program/compiler/function_compiler.h"
#include "program/operations/runtime.h"
#include "program/values/errors.h"

namespace statesum {
namespace {

// A longer display is built an item at a time, so that it needs few registers.
constexpr size_t kLongestBuilt = 16;

bool is_plain_comparison(const Node& node) {
  return node.is(Kind::comparison) &&
         std::all_of(node.children.begin() + 1, node.children.end(),
                     [](const Node& link) { return comparison_spelled(link.text) <= Comparison::not_equal; });
}

}  // namespace

void FunctionCompiler::move(Operand to, Operand from, Span span) {
  if (to != from) emit({.op = Op::move, .to = to, .a = from}, span);
}

void FunctionCompiler::jump_unless_nothing_yet(Operand tested, Label target, Span span) {
  const auto is = static_cast<uint8_t>(Comparison::is);
  const Operand is_missing = emit(
      {.op = Op::compare, .variant = is, .to = out_.temporary(), .a = tested, .b = constant(kNothingYet)},
      span);
  branch(is_missing, false, target, span);
}

Operand FunctionCompiler::copy_of(Operand operand, Span span) {
  return operand < 0 ? operand : emit({.op = Op::move, .to = out_.temporary(), .a = operand}, span);
}

Operand FunctionCompiler::build(Type type, std::vector<Operand> items, Span span, Operand to) {
  return emit({.op = Op::build,
               .variant = static_cast<uint8_t>(type),
               .to = target_or_temporary(to),
               .c = out_.add_list({std::move(items)})},
              span);
}

Operand FunctionCompiler::value_into(const Node& node, Operand to) {
  move(to, value(node, to), node.span);
  return to;
}

// A list of literals that is only looked at can be a constant tuple, which states need not hold.
Operand FunctionCompiler::read_only_value(const Node& node) {
  const std::optional<Value> items =
      node.is(Kind::list) && takes(Shortcut::inlining) ? fold_items(store_, node) : std::nullopt;
  return items ? constant(*items) : value(node);
}

Operand FunctionCompiler::value(const Node& node, Operand to) {
  if (const std::optional<Value> literal = fold_constant(store_, node)) return constant(*literal);

  const Scoped describing = out_.describing(node.facts);
  const uint32_t begin = out_.position();
  const Operand result = operation(node, to);
  if (result >= 0 && out_.position() > begin && !node.is(Kind::name)) pass_unknown_on(node, begin, result);
  return result;
}

// An expression that does nothing but give a value gives an unknown one where it needs one. So does such an
// operation, whatever its operands do.
void FunctionCompiler::pass_unknown_on(const Node& node, uint32_t begin, Operand result) {
  const uint32_t end = out_.position();
  const Instruction& last = code_.instructions.back();
  const bool ends_in_operation = node.is(Kind::call)
                                     ? last.op == Op::call || last.op == Op::call_method
                                     : node.is(Kind::binary) || node.is(Kind::unary) ||
                                           node.is(Kind::subscript) || node.is(Kind::attribute);
  if (ends_in_operation && last.to == result && has(node, Fact::is_harmless_itself))
    code_.fallbacks.push_back({{end - 1, end}, end, result, has(node, Fact::cannot_raise_itself)});
  if (has(node, Fact::is_harmless))
    code_.fallbacks.push_back({{begin, end}, end, result, has(node, Fact::cannot_raise)});

  if (!marks_parts() || (code_.is_generator && has_yield(node))) return;
  if (ends_in_operation && last.to == result)
    code_.parts.push_back({{end - 1, end}, end, result, node.span, true});
  code_.parts.push_back({{begin, end}, end, result, node.span, false});
}

Operand FunctionCompiler::operation(const Node& node, Operand to) {
  const auto operate = [&](Op op, uint8_t variant, Operand a, Operand b) {
    return emit({.op = op, .variant = variant, .to = target_or_temporary(to), .a = a, .b = b}, node.span);
  };
  switch (node.kind) {
    case Kind::name:
      if (const std::optional<Operand> member = load_member(node)) return *member;
      return load_outside_class(node, to);
    case Kind::attribute:
      if (const std::optional<std::string> name = library_name(node)) return load_library(*name, node.span);
      return operate(Op::get_attribute, 0, value(node[0]), text(node.text));
    case Kind::subscript: {
      const Operand container = node[1].is(Kind::slice) ? value(node[0]) : read_only_value(node[0]);
      return operate(Op::get_item, 0, container, value(node[1]));
    }
    case Kind::slice: {
      const auto bound = [&](const Node& part) {
        return part.is(Kind::absent) ? constant(Value::none()) : value(part);
      };
      return build(Type::slice, mapped(node.children, bound), node.span);
    }

    case Kind::unary:
      return operate(Op::unary, node.text == "not" ? '!' : node.text[0], value(node[0]), kNoOperand);
    case Kind::binary: {
      const Operand left = value(node[0]);
      return operate(Op::binary, static_cast<uint8_t>(operator_spelled(node.text)), left, value(node[1]));
    }
    case Kind::logical:
      return logical(node);
    case Kind::comparison:
      return comparison(node, to);
    case Kind::conditional:
      return conditional(node, target_or_temporary(to));
    case Kind::walrus: {
      const Operand assigned = value_into(node[1], out_.temporary());
      store_name(node[0].text, assigned, node.span);
      return assigned;
    }

    case Kind::tuple:
    case Kind::list:
    case Kind::set:
    case Kind::dict:
      return display(node, to);
    case Kind::comprehension:
      return comprehension(node, node.text);
    case Kind::f_string:
      return f_string(node);
    case Kind::lambda:
      return make_closure(node);
    case Kind::call:
      return call(node, to);
    case Kind::yield:
      return node.text == "from" ? fail(unsupported("the value of `yield from`", node.span)) : yield(node);
    case Kind::unsupported:
      return fail(unsupported(node.text, node.span));
    default:
      throw fault("this cannot stand here", node.span)
          .help(node.is(Kind::starred) ? "`*` unpacks into a list, a tuple or a call" : "");
  }
}

Operand FunctionCompiler::logical(const Node& node) {
  const Operand result = out_.temporary();
  const Label done = out_.new_label();
  for (const Node& operand : node.children) {
    value_into(operand, result);
    if (&operand == &node.children.back()) break;
    branch(result, node.text == "or", done, operand.span);
  }
  out_.place(done);
  return result;
}

Operand FunctionCompiler::comparison(const Node& node, Operand to) {
  const Operand result = target_or_temporary(node.children.size() == 2 ? to : kNoOperand);
  const Label done = out_.new_label();
  Operand left = value(node[0]);
  for (size_t i = 1; i < node.children.size(); ++i) {
    const bool is_last = i + 1 == node.children.size();
    const Operand right =
        is_last && node[i].text.ends_with("in") ? read_only_value(node[i][0]) : value(node[i][0]);
    emit({.op = Op::compare,
          .variant = static_cast<uint8_t>(comparison_spelled(node[i].text)),
          .to = result,
          .a = left,
          .b = right},
         node.span);
    if (!is_last) branch(result, false, done, node.span);
    left = right;
  }
  out_.place(done);
  return result;
}

Operand FunctionCompiler::conditional(const Node& node, Operand to) {
  const Label otherwise = out_.new_label();
  const Label done = out_.new_label();
  jump_if(node[0], false, otherwise);
  value_into(node[1], to);
  jump(done, node.span);
  out_.place(otherwise);
  value_into(node[2], to);
  out_.place(done);
  return to;
}

Operand FunctionCompiler::display(const Node& node, Operand to) {
  const Type type = node.is(Kind::set)    ? Type::set
                    : node.is(Kind::dict) ? Type::dict
                    : node.is(Kind::list) ? Type::list
                                          : Type::tuple;
  const bool is_sequence = type == Type::list || type == Type::tuple;

  if (is_sequence && !has_star(node) && node.children.size() <= kLongestBuilt)
    return build(type, mapped(node.children, [&](const Node& item) { return value(item); }), node.span, to);

  // `[*items, item]` starts from a copy, which a history can give.
  const bool copies = type == Type::list && node[0].is(Kind::starred);
  const Operand container = copies ? call_library("builtins.list", {value(node[0][0])}, node[0].span)
                                   : build(type == Type::dict ? type : Type::list, {}, node.span);
  for (const Node& item : std::span(node.children).subspan(copies ? 1 : 0)) add_to_display(container, item);
  if (type == Type::list || type == Type::dict) return container;
  return call_library(type == Type::set ? "builtins.set" : "builtins.tuple", {container}, node.span);
}

void FunctionCompiler::add_to_display(Operand container, const Node& item) {
  const size_t mark = out_.temporary_mark();
  if (item.is(Kind::entry)) {
    const Operand key = value(item[0]);
    emit({.op = Op::set_item, .a = container, .b = key, .c = value(item[1])}, item.span);
  } else if (item.is(Kind::starred) || item.is(Kind::double_starred)) {
    emit({.op = Op::extend, .a = container, .b = value(item[0])}, item.span);
  } else {
    emit({.op = Op::append, .a = container, .b = value(item)}, item.span);
  }
  out_.release_temporaries(mark);
}

Operand FunctionCompiler::f_string(const Node& node) {
  std::vector<Operand> pieces;
  for (const Node& piece : node.children) {
    if (piece.is(Kind::string)) {
      pieces.push_back(text(piece.text));
      continue;
    }
    if (piece.text == "a") return fail(unsupported("`!a` in an f-string", piece.span));

    std::vector<Operand> operands = {value(piece[0])};
    if (!piece.text.empty())
      operands[0] = call_library(piece.text == "r" ? "builtins.repr" : "builtins.str", operands, piece.span);
    if (!piece[1].is(Kind::absent)) operands.push_back(value(piece[1]));
    pieces.push_back(call_library("builtins.format", operands, piece.span));
    if (has(piece, Fact::is_harmless_itself))
      code_.fallbacks.push_back({{out_.position() - 1, out_.position()},
                                 out_.position(),
                                 pieces.back(),
                                 has(piece, Fact::cannot_raise_itself)});
  }
  return build(Type::string, pieces, node.span);
}

Operand FunctionCompiler::yield(const Node& node) {
  if (!code_.is_generator) throw fault("`yield` stands outside a function", node.span);

  const Operand given = node[0].is(Kind::absent) ? constant(Value::none()) : value(node[0]);
  const auto give = [&](Operand item) { emit({.op = Op::yield_value, .a = item}, node.span); };
  if (node.text == "from") {
    const Label done = out_.new_label();
    const Operand item = out_.temporary();
    loop(given, 0, item, node.span, done, [&](Operand) { give(item); });
    out_.place(done);
  } else {
    give(given);
  }
  return constant(Value::none());
}

void FunctionCompiler::jump_if(const Node& condition, bool truth, Label target) {
  if (condition.is(Kind::unary, "not")) return jump_if(condition[0], !truth, target);
  if (const std::optional<Value> literal = fold_constant(store_, condition)) {
    if (is_true(store_, *literal) == truth) jump(target, condition.span);
    return;
  }

  const Scoped describing = out_.describing(condition.facts);
  const Label skip = out_.new_label();
  if (condition.is(Kind::logical)) {
    // An operand with this truth settles the whole.
    const bool decisive = condition.text == "or";
    for (size_t i = 0; i + 1 < condition.children.size(); ++i)
      jump_if(condition[i], decisive, decisive == truth ? target : skip);
    jump_if(condition.children.back(), truth, target);
  } else if (is_plain_comparison(condition)) {
    Operand left = value(condition[0]);
    for (size_t i = 1; i < condition.children.size(); ++i) {
      const Operand right = value(condition[i][0]);
      const auto kind = static_cast<uint8_t>(comparison_spelled(condition[i].text));
      emit({.op = Op::branch_compare, .variant = kind, .a = left, .b = right, .c = truth ? skip : target},
           condition.span);
      left = right;
    }
    if (truth) jump(target, condition.span);
  } else {
    branch(value(condition), truth, target, condition.span);
  }
  out_.place(skip);
}

}  // namespace statesum
