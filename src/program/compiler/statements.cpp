// Statements, apart from loops.
#include "base/collections.h"
#include "program/compiler/function_compiler.h"
#include "program/values/errors.h"

namespace statesum {
namespace {

bool is_sequence_display(const Node& node) {
  return node.is(Kind::tuple) || node.is(Kind::list);
}

// Whether the value is `name + ...` or `name - ...`, with the name anywhere among the added terms.
bool adds_to(const Node& value, std::string_view name) {
  if (!value.is(Kind::binary, "+") && !value.is(Kind::binary, "-")) return false;
  return value[0].is(Kind::name, name) || (value.text == "+" && value[1].is(Kind::name, name)) ||
         adds_to(value[0], name);
}

// `x.n = x.n + 1`, or `d[k] = d.get(k, 0) + 1`.
bool adds_to_itself(const Node& target, const Node& value) {
  if (!value.is(Kind::binary, "+") && !value.is(Kind::binary, "-")) return false;
  const bool gets_it =
      target.is(Kind::subscript) && value[0].is(Kind::call) && value[0][0].is(Kind::attribute, "get");
  return gets_it || value[0].span.text() == target.span.text();
}

}  // namespace

void FunctionCompiler::statement(const Node& node) {
  const uint32_t begin = out_.position();
  if (has(node, Fact::is_excused)) {
    excused_statement(node);
  } else {
    plain_statement(node);
  }

  if (marks_parts() && !node.is(Kind::block) && !has_jump(node) && !has_yield(node))
    code_.parts.push_back({{begin, out_.position()}, out_.position(), kNoOperand, node.span, false});
}

// Where it is left, all that it assigns is unknown.
void FunctionCompiler::excused_statement(const Node& node) {
  const Scoped forgiving(may_fail_, may_fail_ || has(node, Fact::may_fail));
  const uint32_t begin = out_.position();
  plain_statement(node);

  const Region region = {begin, out_.position()};
  if (region.begin == region.end) return;
  const Names assigned = ScopeNames(node).assigned;
  const Label done = out_.new_label();
  if (!assigned.empty()) jump(done, node.span);
  code_.fallbacks.push_back(
      {region, out_.position(), kNoOperand, has(node, Fact::cannot_raise), has(node, Fact::may_fail)});
  for (const std::string& name : assigned) {
    const Failure cause = fault(fmt::format("`{}` is not known, since this cannot be run", name), node.span);
    store_name(name, constant(store_.unknown(cause)), node.span);
  }
  out_.place(done);
}

void FunctionCompiler::plain_statement(const Node& node) {
  store_.budget().poll();
  const Scoped describing = out_.describing(node.facts);
  const size_t mark = out_.temporary_mark();
  switch (node.kind) {
    case Kind::block:
      for (const Node& child : node.children) statement(child);
      break;
    case Kind::expression:
      node[0].is(Kind::yield) ? yield(node[0]) : value(node[0]);
      break;
    case Kind::assign:
      assignment(node);
      break;
    case Kind::augmented:
      augmented_assignment(node);
      break;
    case Kind::del:
      for (const Node& target : node.children) delete_target(target);
      break;

    case Kind::if_statement:
      if_statement(node);
      break;
    case Kind::while_loop:
      while_loop(node);
      break;
    case Kind::for_loop:
      for_loop(node);
      break;
    case Kind::break_statement:
    case Kind::continue_statement:
      leave_loop(node.kind, node.span);
      break;
    case Kind::return_statement:
      return_statement(node);
      break;

    case Kind::assert_statement: {
      const Label holds = out_.new_label();
      jump_if(node[0], true, holds);
      raise("AssertionError", node[1], node.span);
      out_.place(holds);
      break;
    }
    case Kind::raise:
      raise_statement(node);
      break;
    case Kind::function:
      define_function(node);
      break;
    case Kind::import:
    case Kind::import_from:
      import_statement(node);
      break;

    case Kind::class_definition:
      define_class(node);
      break;
    case Kind::try_statement:
      try_statement(node);
      break;
    case Kind::with_statement:
      with_statement(node, 1);
      break;
    case Kind::unsupported_statement:
      fail(unsupported(node.text, node.span));
      break;
    case Kind::broken:
      if (!may_fail_) throw fault(node.text, node.span).help(node[0].text);
      fail(fault(node.text, node.span));
      break;
    default:
      break;
  }
  out_.release_temporaries(mark);
}

void FunctionCompiler::leave_loop(Kind how, Span span) {
  if (!leave_by_finally(how, kNoOperand, span))
    jump(how == Kind::break_statement ? loops_.back().done : loops_.back().again, span);
}

// Marks a global, an attribute or the items of a container as something that may be a counter.
void FunctionCompiler::note_addition(const Node& target, Operand container, bool falls) {
  Program& program = module_.program;
  if (code_.is_prelude || (target.is(Kind::name) && find_variable(target.text) != nullptr)) return;

  const CounterId counter = target.is(Kind::subscript) ? program.add_counter(std::string(target.span.text()))
                                                       : program.counter_named(target.text);
  program.counters()[counter].only_falls &= falls;
  if (target.is(Kind::subscript))
    emit({.op = Op::count_items, .a = container, .c = static_cast<int32_t>(counter)}, target.span);
}

void FunctionCompiler::assignment(const Node& node) {
  const Node& source = node.children.back();
  const Node& first = node[0];
  if (node.children.size() > 2) {
    const Operand shared = copy_of(value(source), source.span);
    for (const Node* target : targets_of(node)) assign_to(*target, shared);
    return;
  }

  if (const Operand reg = plain_register(first); reg != kNoOperand) {
    if (adds_to(source, first.text)) mark_counter(reg, first.text, source.text == "-");
    value_into(source, reg);
  } else if (is_sequence_display(first) && is_sequence_display(source) && !has_star(first) &&
             !has_star(source) && first.children.size() == source.children.size()) {
    // `a, b = b, a + b` needs no tuple.
    const auto items =
        mapped(source.children, [&](const Node& item) { return value_into(item, out_.temporary()); });
    for (size_t i = 0; i < items.size(); ++i) {
      const Operand part = plain_register(first[i]);
      if (part != kNoOperand && adds_to(source[i], first[i].text))
        mark_counter(part, first[i].text, source[i].text == "-");
      assign_to(first[i], items[i]);
    }
  } else if (!is_sequence_display(first) && adds_to_itself(first, source)) {
    const Operand sum = value(source);
    const bool is_item = first.is(Kind::subscript);
    const Operand container = is_item ? value(first[0]) : kNoOperand;
    note_addition(first, container, source.text == "-");
    if (is_item) {
      emit({.op = Op::set_item, .a = container, .b = value(first[1]), .c = sum}, first.span);
    } else {
      assign_to(first, sum);
    }
  } else {
    assign_to(first, value(source));
  }
}

void FunctionCompiler::assign_to(const Node& target, Operand source) {
  if (target.is(Kind::name)) {
    store_name(target.text, source, target.span);
  } else if (target.is(Kind::subscript)) {
    const Operand container = value(target[0]);
    emit({.op = Op::set_item, .a = container, .b = value(target[1]), .c = source}, target.span);
  } else if (is_sequence_display(target)) {
    unpack_to(target, source);
  } else {
    emit({.op = Op::set_attribute, .a = value(target[0]), .b = text(target.text), .c = source}, target.span);
  }
}

void FunctionCompiler::unpack_to(const Node& targets, Operand source) {
  const auto bare = [](const Node& target) -> const Node& {
    return target.is(Kind::starred) ? target[0] : target;
  };
  const bool is_direct = std::ranges::all_of(
      targets.children, [&](const Node& t) { return plain_register(bare(t)) != kNoOperand; });

  OperandList list;
  size_t star = 0;
  for (const Node& target : targets.children) {
    list.operands.push_back(is_direct ? plain_register(bare(target)) : out_.temporary());
    if (target.is(Kind::starred)) star = list.operands.size();
  }
  if (star > UINT8_MAX) throw fault("there are too many names before this `*`", targets.span);

  emit({.op = Op::unpack, .variant = static_cast<uint8_t>(star), .a = source, .c = out_.add_list(list)},
       targets.span);
  for (size_t i = 0; i < list.operands.size() && !is_direct; ++i)
    assign_to(bare(targets[i]), list.operands[i]);
}

void FunctionCompiler::augmented_assignment(const Node& node) {
  const Node& target = node[0];
  const auto combine = [&](Operand old_value, Operand to) {
    const Operand operand = value(node[1]);
    const auto operation = static_cast<uint8_t>(operator_spelled(node.text));
    return emit({.op = Op::in_place,
                 .variant = operation,
                 .to = target_or_temporary(to),
                 .a = old_value,
                 .b = operand},
                node.span);
  };

  const bool adds = node.text == "+" || node.text == "-";
  if (target.is(Kind::subscript) || target.is(Kind::attribute)) {
    const bool is_item = target.is(Kind::subscript);
    const Operand container = value(target[0]);
    const Operand index = is_item ? value(target[1]) : text(target.text);
    const Operand old_value = emit({.op = is_item ? Op::get_item : Op::get_attribute,
                                    .to = out_.temporary(),
                                    .a = container,
                                    .b = index},
                                   target.span);
    emit({.op = is_item ? Op::set_item : Op::set_attribute,
          .a = container,
          .b = index,
          .c = combine(old_value, kNoOperand)},
         target.span);
    if (adds) note_addition(target, container, node.text == "-");
    return;
  }

  const Operand reg = plain_register(target);
  if (adds && reg != kNoOperand) mark_counter(reg, target.text, node.text == "-");
  if (adds && reg == kNoOperand) note_addition(target, kNoOperand, node.text == "-");
  assign_to(target, combine(value(target), reg));
}

void FunctionCompiler::delete_target(const Node& target) {
  if (is_sequence_display(target)) {
    for (const Node& part : target.children) delete_target(part);
  } else if (target.is(Kind::subscript)) {
    const Operand container = value(target[0]);
    emit({.op = Op::delete_item, .a = container, .b = value(target[1])}, target.span);
  } else {
    if (target.is(Kind::name)) value(target);
    assign_to(target, constant(Value()));
  }
}

void FunctionCompiler::if_statement(const Node& node) {
  const Label otherwise = out_.new_label();
  const Label done = out_.new_label();
  jump_if(node[0], false, otherwise);
  statement(node[1]);
  if (!node[2].children.empty()) jump(done, node.span);
  out_.place(otherwise);
  statement(node[2]);
  out_.place(done);
}

// A call that is returned at once, perhaps after an addition, is marked so that a state can leave its frame
// out.
void FunctionCompiler::return_value(const Node& returned, Span span) {
  if (returned.is(Kind::conditional)) {
    const Label otherwise = out_.new_label();
    jump_if(returned[0], false, otherwise);
    return_value(returned[1], span);
    out_.place(otherwise);
    return_value(returned[2], span);
    return;
  }

  const auto is_own_call = [&](const Node& node) {
    return node.is(Kind::call) && node[0].is(Kind::name) && !library_name(node[0]) && !code_.is_generator &&
           try_depth_ == 0 && takes(Shortcut::tail_calls) && may_draw(node);
  };
  const auto tail_call = [&](const Node& node, Operand addend) {
    const Operand result = value(node);
    code_.lists.back().is_tail = true;
    code_.lists.back().addend = addend;
    return result;
  };

  // Addends are added up before the result is there, so it must be a number.
  const bool is_sum =
      returned.is(Kind::binary, "+") && has(returned, Fact::is_number) && has(returned, Fact::runs_no_method);
  const bool adds_before = is_sum && is_own_call(returned[1]);

  // An addend behind the call is read before it, so the call's arguments must not bind it anew.
  const auto binds_addend = [&](const Node& node) {
    return node.is(Kind::walrus) && node[0].text == returned[1].text;
  };
  const bool adds_after = is_sum && is_own_call(returned[0]) &&
                          find_node(returned[0], binds_addend) == nullptr &&
                          (returned[1].is(Kind::number) || plain_register(returned[1]) != kNoOperand);
  Operand result = kNoOperand;
  if (adds_before || adds_after) {
    const Node& added = returned[adds_before ? 0 : 1];
    const Operand addend = value_into(added, out_.add_register(Register::Role::temporary));
    mark_counter(addend, std::string(added.span.text()), false);
    const Operand called = tail_call(returned[adds_before ? 1 : 0], addend);
    result = emit({.op = Op::binary,
                   .to = called,
                   .a = adds_before ? addend : called,
                   .b = adds_before ? called : addend},
                  returned.span);
  } else if (is_own_call(returned)) {
    result = tail_call(returned, kNoOperand);
  } else {
    result = returned.is(Kind::absent) ? constant(Value::none()) : value(returned);
  }
  if (!leave_by_finally(Kind::return_statement, result, span))
    emit({.op = Op::return_value, .a = result}, span);
}

// The outcome is no part of the model: its `try` does not catch it, and its `finally` comes first.
void FunctionCompiler::return_statement(const Node& node) {
  if (node.text != kReturnsOutcome || try_depth_ == 0) return return_value(node[0], node.span);

  if (!epilogue_) epilogue_ = {out_.new_label(), &node[0]};
  if (!leave_by_finally(Kind::return_statement, constant(Value::none()), node.span))
    jump(epilogue_->start, node.span);
}

void FunctionCompiler::define_function(const Node& node) {
  const auto decorators =
      mapped(std::span(node.children).subspan(2), [&](const Node& each) { return value(each); });
  store_name(node.text, decorate(node, decorators, make_closure(node)), node.span);
}

// An imported name is resolved where it is used, unless something else assigns to it too.
void FunctionCompiler::import_statement(const Node& node) {
  if (try_depth_ > 0 && !is_certain_import(node)) {
    const Value works = store_.unknown(fault("statesum cannot tell whether this import works", node.span)
                                           .help("set what depends on it outside the `try`"));
    call_library("builtins.bool", {constant(works)}, node.span);
  }

  Imports imports;
  imports.add(node);
  for (const auto& [name, qualified] : imports.names) {
    if (find_variable(name) != nullptr || is_global(name))
      store_name(name, load_library(qualified, node.span), node.span);
  }
}

}  // namespace statesum
