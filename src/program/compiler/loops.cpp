// Loops and comprehensions. Only a generator that outlives its expression becomes a function; the others are
// plain loops, so that the analyses see their variables.
#include "program/compiler/function_compiler.h"
#include "program/operations/runtime.h"

namespace statesum {

void FunctionCompiler::while_loop(const Node& node) {
  const LoopLabels labels = {out_.new_label(), out_.new_label()};
  const Label otherwise = out_.new_label();
  const Label head = out_.new_label();
  const uint32_t begin = out_.position();
  out_.place(head);
  jump_if(node[0], false, otherwise);

  loops_.push_back(labels);
  statement(node[1]);
  loops_.pop_back();
  out_.place(labels.again);
  jump(head, node[0].span);
  code_.open_loops.push_back({begin, out_.position()});

  out_.place(otherwise);
  statement(node[2]);
  out_.place(labels.done);
}

void FunctionCompiler::for_loop(const Node& node) {
  const LoopLabels labels = {out_.new_label(), out_.new_label()};
  const Label otherwise = out_.new_label();
  const Operand item = target_or_temporary(plain_register(node[0]));
  loop(loop_source(node[1]), loop_traits(node[1], node[2]), item, node[1].span, otherwise, [&](Operand) {
    assign_to(node[0], item);
    loops_.push_back(labels);
    statement(node[2]);
    loops_.pop_back();
    out_.place(labels.again);
  });

  out_.place(otherwise);
  statement(node[3]);
  out_.place(labels.done);
}

// Puts each item of the source in `item`, runs the body, and at the end goes to `done`. The body is given the
// register of the loop's order guess, which is also returned: the site that guessed the order not to matter,
// or None.
Operand FunctionCompiler::loop(Operand source, uint8_t traits, Operand item, Span span, Label done,
                               const std::function<void(Operand)>& body) {
  using Role = Register::Role;
  const Operand state = out_.add_register(Role::loop_source, std::string(span.text()));
  out_.add_register(Role::loop_position, std::string(span.text()));
  const Operand guess = out_.add_register((traits & kMayStopEarly) != 0 ? Role::search_order_guess
                                          : (traits & kOrderBlind) != 0 ? Role::order_guess
                                                                        : Role::temporary);
  emit({.op = Op::begin_loop, .variant = traits, .to = state, .a = source}, span);

  const Label again = out_.new_label();
  const uint32_t begin = out_.position();
  out_.place(again);
  emit({.op = Op::next_item, .to = item, .a = state, .c = done}, span);
  body(guess);
  jump(again, span);
  if ((traits & kOverRange) == 0) code_.open_loops.push_back({begin, out_.position()});
  return guess;
}

uint8_t FunctionCompiler::loop_traits(const Node& iterable, const Node& body) const {
  const bool is_range = iterable.is(Kind::call) && is_one_of(library_name(iterable[0]).value_or(""),
                                                             {"builtins.range", "builtins.xrange"});
  return (is_range ? kOverRange : 0) | (may_draw(body) ? kMayDraw : 0);
}

// The loops and tests of a comprehension around `body`. `first` is its first iterable. If a loop takes a list
// out of order, `list_result` is marked as scrambled too.
void FunctionCompiler::clauses(const Node& node, Operand first, uint8_t traits, Operand list_result,
                               const std::function<void(Operand)>& body) {
  const std::function<void(size_t, Operand)> from = [&](size_t index, Operand guess) {
    if (index == node.children.size()) return body(guess);

    const Node& clause = node[index];
    const Label done = out_.new_label();
    if (clause.is(Kind::if_clause)) {
      jump_if(clause[0], false, done);
      from(index + 1, guess);
      out_.place(done);
      return;
    }

    const Operand source = index == 1 ? first : loop_source(clause[1]);
    const Operand item = target_or_temporary(plain_register(clause[0]));
    const Operand own_guess =
        loop(source, traits | loop_traits(clause[1], node), item, clause[1].span, done, [&](Operand inner) {
          assign_to(clause[0], item);
          order_guesses_.push_back(inner);
          from(index + 1, inner);
          order_guesses_.pop_back();
        });
    out_.place(done);
    if (list_result != kNoOperand && (traits & kOrderBlind) != 0) {
      emit({.op = Op::pass_order, .a = list_result, .b = own_guess}, node.span);
    }
  };

  const uint32_t begin = out_.position();
  from(1, kNoOperand);
  if (node.text == "generator") code_.inlined_generators.push_back({begin, out_.position()});
}

// A comprehension's variables hide any others of their names.
void FunctionCompiler::with_own_scope(const Node& node, const Body& body) {
  const Scoped variables(variables_, variables_);
  const Scoped names(local_names_, local_names_);
  const Scoped<std::optional<ClassScope>> class_scope(class_scope_, std::nullopt);
  const Names captured = captured_names(node, module_.rebound);
  for (const std::string& name : loop_targets(node)) {
    variables_.erase(name);
    declare(name, captured.contains(name), node.span);
  }
  body();
}

// If no pass of the loop affects another, their order only shows in the order of the results, and in which
// fault comes first, which the machine sees to. A pass that Python might never come to must also end.
uint8_t FunctionCompiler::blind_if_pure(const Node& node, bool must_end) const {
  if (!takes(Shortcut::orders)) return 0;
  if (code_.is_prelude && code_.name == "_map_in_any_order") return kOrderBlind;

  const Fact wanted = must_end ? Fact::is_harmless : Fact::is_pure;
  const bool all_pure = std::ranges::all_of(
      node.children, [&](const Node& part) { return has(&part == &node[1] ? part[0] : part, wanted); });
  return all_pure ? kOrderBlind : 0;
}

Operand FunctionCompiler::comprehension(const Node& node, std::string_view kind) {
  if (kind != "list") return collect(node, kind);
  return or_from_histogram(node, node, [&] { return collect(node, kind); });
}

Operand FunctionCompiler::collect(const Node& node, std::string_view kind) {
  const Operand first = loop_source(node[1][1]);
  if (kind == "generator") {
    const Operand iterator = call_library("builtins.iter", {first}, node[1][1].span);
    return call_with(make_closure(node), iterator, node.span);
  }

  const Type type = kind == "list" ? Type::list : kind == "set" ? Type::set : Type::dict;
  const Operand result =
      build(type, {}, node.span, out_.add_register(Register::Role::temporary, std::string(node.span.text())));
  const size_t outer_loops = order_guesses_.size();
  with_own_scope(node, [&] {
    const uint8_t traits = type == Type::dict ? 0 : blind_if_pure(node);
    clauses(node, first, traits, type == Type::list ? result : kNoOperand, [&](Operand) {
      if (type != Type::set || traits == 0) return add_to_display(result, node[0]);
      const Operand item = value(node[0]);
      emit({.op = Op::append, .a = result, .b = item}, node[0].span);
      check_if_out_of_order(outer_loops, "builtins._expect_own_member", item, result, node.span);
    });
  });
  return result;
}

// Calls the check for each of the loops from `first_loop` inwards that takes its items out of order.
void FunctionCompiler::check_if_out_of_order(size_t first_loop, std::string_view check, Operand item,
                                             Operand result, Span span) {
  for (const Operand guess : std::span(order_guesses_).subspan(first_loop)) {
    const Label in_order = out_.new_label();
    branch(guess, false, in_order, span);
    call_library(check, {guess, item, result}, span);
    out_.place(in_order);
  }
}

// sum, min, max, any or all of a comprehension.
Operand FunctionCompiler::fold(const Node& node) {
  const std::string& function = node[0].text;
  const Node& items = node[1];
  const Operand first = loop_source(items[1][1]);
  const Operand result = out_.add_register(Register::Role::temporary, std::string(node.span.text()));

  with_own_scope(items, [&] {
    if (function == "any" || function == "all") return search(node, first, result);
    if (function != "sum") return find_extreme(node, first, result);

    // A method of the model's need not add in any order.
    mark_counter(result, std::string(node.span.text()), false);
    move(result, constant(Value::small(0)), node.span);
    clauses(items, first, has(node, Fact::runs_no_method) ? blind_if_pure(items) : 0, kNoOperand,
            [&](Operand) {
              emit({.op = Op::binary, .to = result, .a = result, .b = value(items[0])}, node.span);
            });
  });
  return result;
}

// The first of several that tie is kept, so out of order no two may tie unless they are the same.
void FunctionCompiler::find_extreme(const Node& node, Operand first, Operand result) {
  const std::string& function = node[0].text;
  const Node& items = node[1];

  const size_t outer_loops = order_guesses_.size();
  const uint8_t traits = blind_if_pure(items);
  move(result, constant(kNothingYet), node.span);
  clauses(items, first, traits, kNoOperand, [&](Operand) {
    const Operand item = value(items[0]);
    const Label later = out_.new_label();
    const Label done = out_.new_label();
    jump_unless_nothing_yet(result, later, node.span);
    move(result, item, node.span);
    jump(done, node.span);
    out_.place(later);
    if (traits != 0) check_if_out_of_order(outer_loops, "builtins._expect_no_tie", item, result, node.span);
    keep_better(result, item, function == "max", node.span);
    out_.place(done);
  });

  const Label found = out_.new_label();
  jump_unless_nothing_yet(result, found, node.span);
  raise("ValueError", {Kind::string, node.span, function + "() of an empty sequence"}, node.span);
  out_.place(found);
}

// Over a scrambled list it does not stop early, since a later item might have come first and raised an error.
void FunctionCompiler::search(const Node& node, Operand first, Operand result) {
  const Node& items = node[1];
  const bool wanted = node[0].text == "any";
  const bool is_single = std::ranges::count(items.children, Kind::for_clause, &Node::kind) == 1;
  const Label done = out_.new_label();

  move(result, constant(Value::boolean(!wanted)), node.span);
  clauses(items, first,
          is_single && has(node, Fact::runs_no_method) ? blind_if_pure(items, true) | kMayStopEarly : 0,
          kNoOperand, [&](Operand guess) {
            const Label next = out_.new_label();
            jump_if(items[0], !wanted, next);
            move(result, constant(Value::boolean(wanted)), node.span);
            branch(guess, false, done, node.span);
            out_.place(next);
          });
  out_.place(done);
}

// `node` is the comprehension `items`, or the sum of it. Where that runs over a history and changes nothing,
// it need only visit each distinct value once.
Operand FunctionCompiler::or_from_histogram(const Node& node, const Node& items,
                                            const std::function<Operand()>& plainly) {
  const Node& source = items[1][1];
  const Span span = node.span;
  const auto is_loop = [](const Node& part) { return part.is(Kind::for_clause) || is_function(part); };
  const bool is_simple = std::ranges::none_of(
      items.children, [&](const Node& part) { return &part != &items[1] && has_node(part, is_loop); });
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
