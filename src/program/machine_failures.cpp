// Catches a run's failure, or says where it failed in the user's terms.
#include <algorithm>

#include "base/text.h"
#include "program/errors.h"
#include "program/history.h"
#include "program/machine.h"
#include "program/objects.h"
#include "program/printing.h"
#include "program/tokens.h"

namespace statesum {
namespace {

constexpr size_t kMostVariables = 12;
constexpr size_t kMostCallers = 3;

// "name = value", unless the value would say nothing.
void add_variable(const Store& store, std::string_view name, Value value, std::vector<std::string>& shown) {
  if (value.is(Type::cell)) value = store.items(value)[0];
  if (!value.is_bound() || name.empty()) return;

  const std::string text = brief(store, value);
  if (text[0] == '<' || text[0] == '?') return;
  const bool scrambled = value.is_on_heap() && store.object(value).scrambled;
  shown.push_back(fmt::format("{} = {}{}", name, text, scrambled ? " (in some order)" : ""));
}

// A loop that ran through a scrambled list, where Python might have stopped early, proves no fault.
void expect_no_blame(Stack& stack, const Frame& frame) {
  for (const uint32_t reg : frame.code->live[frame.pc]) {
    const Value blame = stack.at(frame, static_cast<Operand>(reg));
    if (frame.code->registers[reg].role == Register::Role::loop_blame && blame.is_small()) {
      throw WrongGuess{WrongGuess::Kind::order_is_read, static_cast<Site>(blame.as_small())};
    }
  }
}

bool catches(const Handler& handler, const std::string& exception) {
  return !exception.empty() && (handler.types.empty() || std::ranges::count(handler.types, exception) > 0);
}

// Python can do more with these than statesum can, by special methods, broadcasting and the like.
bool is_opaque(Value value) {
  return has_special_methods(value) || value.is(Type::scalar) || value.is(Type::user_class) ||
         value.is(Type::builtin) || value.is(Type::lattice) || value.is(Type::exception) ||
         value.is(Type::uniform) || value.is(Type::function);
}

bool may_differ_in_numpy(std::string_view exception) {
  return exception.empty() || exception == "TypeError" || exception == "ZeroDivisionError";
}

}  // namespace

// Whether a TypeError of the instruction that is running may be only for want of support.
bool Machine::has_opaque_operand() const {
  const Instruction& now = stack_.frames.back().instruction();
  if (now.op == Op::call || now.op == Op::call_method) return std::ranges::any_of(arguments_, is_opaque);

  const bool has_two = now.op == Op::binary || now.op == Op::in_place || now.op == Op::get_item ||
                       now.op == Op::set_item || now.op == Op::extend;
  const bool has_one = has_two || now.op == Op::unary || now.op == Op::begin_loop || now.op == Op::unpack;
  const bool looks_inside = (now.op == Op::compare || now.op == Op::branch_compare) && is_opaque(read(now.b));
  return looks_inside || (has_one && is_opaque(read(now.a))) || (has_two && is_opaque(read(now.b)));
}

void Machine::unwind_to(size_t level) {
  for (; stack_.frames.size() > level + 1; stack_.pop()) {
    const Frame& frame = stack_.frames.back();
    if (!frame.generator.is_bound()) continue;

    // An exception ends a generator, but not Python's `map` and the like, which the prelude writes as such.
    store_.edit(frame.generator) = {.type = Type::iterator, .items = Values(frame.code->is_prelude ? 1 : 0)};
  }
}

// Goes on from the innermost region that ignores faults or handles this one, if there is one.
bool Machine::recover(const Failure& failure) {
  // A token is no number and no string, so the fault may be only its doing.
  for_each_value([](Value value) {
    if (is_token(value)) reject_token(value);
  });

  expect_no_histogram(store_);

  std::string exception = failure.exception();
  if (may_differ_in_numpy(exception)) store_.scalar_guesses().note_telling_use();
  if (exception == "TypeError" && has_opaque_operand()) exception.clear();

  for (size_t level = stack_.frames.size(); level-- > 0;) {
    Frame& frame = stack_.frames[level];
    expect_no_blame(stack_, frame);

    for (const Region& region : frame.code->guarded) {
      if (!region.holds(frame.pc)) continue;
      frame.pc = region.end;
      unwind_to(level);
      return true;
    }

    for (const Handler& handler : frame.code->handlers) {
      if (!handler.region.holds(frame.pc) || !catches(handler, exception)) continue;
      frame.pc = handler.target;
      stack_.at(frame, handler.reg) = store_.immutable(
          Type::exception, std::array{store_.string(exception), store_.string(failure.message())});
      unwind_to(level);
      return true;
    }
    if (frame.code->is_generator && exception == "StopIteration")
      exception = frame.code->is_prelude ? "" : "RuntimeError";
  }
  return false;
}

void Machine::locate(Failure& failure) const {
  if (stack_.frames.empty() || failure.kind() == Failure::Kind::interrupted) return;

  const Frame& frame = stack_.user_frame();
  failure.at(frame.code->spans[frame.pc]);

  std::vector<std::string> shown;
  for (size_t reg = 0; reg < frame.code->registers.size(); ++reg) {
    const Register& info = frame.code->registers[reg];
    if (info.role != Register::Role::variable && info.role != Register::Role::cell) continue;
    add_variable(store_, info.name, stack_.registers[frame.base + reg], shown);
  }
  for (uint32_t global = 0; global < stack_.globals.size(); ++global) {
    if (runtime_.guesses.varies(global))
      add_variable(store_, program_.global_names()[global], stack_.globals[global], shown);
  }
  shown.resize(std::min(shown.size(), kMostVariables));
  if (!shown.empty()) failure.note("on a run where " + joined(shown, ", "));

  size_t callers = 0;
  for (const Frame* caller = &frame; caller != stack_.frames.data() && callers < kMostCallers;) {
    --caller;
    const Span span = caller->code->spans[caller->pc];
    if (caller->code->is_prelude || !span) continue;
    failure.note(
        fmt::format("called from {}, line {}", caller->code->name, span.file->position(span.begin).line));
    ++callers;
  }
}

}  // namespace statesum
