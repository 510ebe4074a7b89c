// `raise`, `try` and `with`.
#include <ranges>

#include "base/collections.h"
#include "program/analysis/exception_types.h"
#include "program/compiler/function_compiler.h"
#include "program/values/errors.h"

namespace statesum {

void FunctionCompiler::raise(std::string_view type, const Node& message, Span span) {
  std::vector<Operand> operands = {text(type)};
  if (!message.is(Kind::absent)) operands.push_back(value(message));
  call_library("builtins._raise", operands, span);

  // It is never reached, and tells the analyses so.
  fail(fault(std::string(type), span));
}

void FunctionCompiler::raise_statement(const Node& node) {
  const Node& exception = node[0];
  const bool is_call = exception.is(Kind::call);
  const Node& type = is_call ? exception[0] : exception;

  if (exception.is(Kind::absent) && handled_.empty()) {
    fail(unsupported("a bare `raise` outside an `except` block", node.span));
  } else if (type.is(Kind::name) && module_.exception_bases.contains(type.text)) {
    const bool has_message = is_call && exception.children.size() == 2 && !exception[1].is(Kind::keyword) &&
                             !exception[1].is(Kind::starred);
    if (is_call && !has_message && exception.children.size() > 1) spread_arguments(exception);
    raise(type.text, has_message ? exception[1] : Node(), node.span);
  } else {
    call_library("builtins._raise_again", {exception.is(Kind::absent) ? handled_.back() : value(exception)},
                 node.span);
    fail(fault("raise", node.span));
  }
}

// None stand for all of them. It gives nothing if a name is not that of an exception.
std::optional<std::vector<std::string>> FunctionCompiler::types_caught(const Node& names) const {
  std::vector<std::string> types;
  for (const Node& name : names.is(Kind::tuple) ? std::span(names.children)
                                                : std::span(&names, names.is(Kind::absent) ? 0 : 1)) {
    if (!module_.exception_bases.contains(name.text)) return std::nullopt;
    std::ranges::move(exceptions_under(module_.exception_bases, name.text), std::back_inserter(types));
  }
  if (types.empty() && names.is(Kind::tuple)) return std::nullopt;
  return types;
}

void FunctionCompiler::try_and_except(const Node& node) {
  const std::span handlers = std::span(node.children).subspan(3);
  for (const Node& handler : handlers) {
    if (!types_caught(handler[0]))
      fail(unsupported("catching anything but Python's built-in exceptions", handler[0].span));
  }

  const Label done = out_.new_label();
  const uint32_t begin = out_.position();
  ++try_depth_;
  attempts_.push_back(&node);
  statement(node[0]);
  attempts_.pop_back();
  --try_depth_;
  const Region region = {begin, out_.position()};

  statement(node[1]);
  for (const Node& handler : handlers) {
    jump(done, node.span);
    const Operand exception = out_.add_register(Register::Role::temporary);
    code_.handlers.push_back(
        {region, out_.position(), exception, types_caught(handler[0]).value_or(std::vector<std::string>())});

    if (!handler[1].is(Kind::absent)) assign_to(handler[1], exception);
    handled_.push_back(exception);
    statement(handler[2]);
    handled_.pop_back();
    if (!handler[1].is(Kind::absent)) assign_to(handler[1], constant(Value()));
  }
  out_.place(done);
}

void FunctionCompiler::try_statement(const Node& node) {
  const Node& last_block = node[2];
  if (last_block.children.empty()) return try_and_except(node);
  const auto cleanup = [&] { statement(last_block); };
  with_cleanup(node.span, [&] { try_and_except(node); }, cleanup, [&](Operand, Label) { cleanup(); });
}

// From that item of the statement on.
void FunctionCompiler::with_statement(const Node& node, size_t item) {
  if (item == node.children.size()) return statement(node[0]);
  const Span span = node[item].span;
  const Operand manager = value_into(node[item][0], out_.add_register(Register::Role::temporary));
  const Operand entered = call_library("objects._enter", {manager}, span);
  const auto body = [&] {
    if (!node[item][1].is(Kind::absent)) assign_to(node[item][1], entered);
    with_statement(node, item + 1);
  };
  const auto swallow = [&](Operand exception, Label done) {
    branch(call_library("objects._exit", {manager, exception}, span), true, done, span);
  };
  with_cleanup(span, body, [&] { call_library("objects._exit", {manager}, span); }, swallow);
}

// Every way out of the body leads through `cleanup`, but that of an exception leads through `on_exception`.
// That may jump to its label, and otherwise the exception goes on.
void FunctionCompiler::with_cleanup(Span span, const Body& body, const Body& cleanup,
                                    const std::function<void(Operand, Label)>& on_exception) {
  if (code_.is_generator) fail(unsupported("`finally` and `with` in a generator", span));
  finals_.push_back({loops_.size(), out_.add_register(Register::Role::temporary)});
  const uint32_t begin = out_.position();
  ++try_depth_;
  body();
  --try_depth_;
  const Region region = {begin, out_.position()};
  const Finally waiting = take_last(finals_);

  const Label done = out_.new_label();
  cleanup();
  jump(done, span);
  for (const auto& [how, label] : waiting.exits) {
    out_.place(label);
    cleanup();
    if (how != Kind::return_statement) {
      leave_loop(how, span);
    } else if (!leave_by_finally(how, waiting.result, span)) {
      if (epilogue_) jump(epilogue_->start, span);
      emit({.op = Op::return_value, .a = waiting.result}, span);
    }
  }

  code_.handlers.push_back({region, out_.position(), waiting.result, {}});
  on_exception(waiting.result, done);
  call_library("builtins._raise_again", {waiting.result}, span);
  fail(fault("finally", span));
  out_.place(done);
}

// A `try` that names the exception is a probe, and finds what it would in Python 3. One that catches
// everything may as well be Python 2's.
void FunctionCompiler::miss_obsolete_name(const std::string& qualified, Span span) {
  const std::string exception = qualified.starts_with("builtins.") ? "NameError" : "AttributeError";
  for (const Node* attempt : attempts_ | std::views::reverse) {
    for (const Node& handler : std::span(attempt->children).subspan(3)) {
      if (mentions(handler[0], exception)) return raise(exception, {Kind::string, span, qualified}, span);

      const std::optional<std::vector<std::string>> types = types_caught(handler[0]);
      if (types && !types->empty() && std::ranges::count(*types, exception) == 0) continue;
      fail(unsupported(
               fmt::format("`{}` within this `try`, which catches its absence from Python 3", span.text()),
               span)
               .help("use today's name for it"));
    }
  }
}

// False if no `finally` lies on the way out.
bool FunctionCompiler::leave_by_finally(Kind how, Operand result, Span span) {
  if (finals_.empty() || (how != Kind::return_statement && finals_.back().loop_depth != loops_.size()))
    return false;

  if (how == Kind::return_statement) move(finals_.back().result, result, span);
  jump(finals_.back().exits.try_emplace(how, out_.new_label()).first->second, span);
  return true;
}

}  // namespace statesum
