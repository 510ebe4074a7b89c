// Catches a run's failure, or says where it failed in the user's terms.
#include <algorithm>

#include "base/text.h"
#include "program/containers/attributes.h"
#include "program/machine/machine.h"
#include "program/undecided/open_length.h"
#include "program/undecided/unknown.h"
#include "program/values/errors.h"
#include "program/values/printing.h"

namespace statesum {
namespace {

constexpr size_t kMostVariables = 12;
constexpr size_t kMostCallers = 3;

// "name = value", unless the value would say nothing.
void add_variable(const Store& store, std::string_view name, Value value, std::vector<std::string>& shown) {
  if (value.is(Type::cell)) value = store.items(value)[0];
  if (!value.is_bound() || name.empty() || name[0] == '<') return;

  const std::string text = brief(store, value);
  if (text[0] == '<' || text[0] == '?') return;
  const bool scrambled = value.is_on_heap() && store.object(value).scrambled;
  shown.push_back(fmt::format("{} = {}{}", name, text, scrambled ? " (in some order)" : ""));
}

// A loop that ran through a scrambled list proves no fault where Python might have stopped early, and does
// not say which of several comes first.
void expect_no_order_guess(Stack& stack, const Frame& frame, bool may_be_caught) {
  for (const uint32_t reg : frame.code->live[frame.pc]) {
    const Value guess = stack.at(frame, static_cast<Operand>(reg));
    const Register::Role role = frame.code->registers[reg].role;
    if (guess.is_small() && (role == Register::Role::search_order_guess ||
                             (role == Register::Role::order_guess && may_be_caught)))
      throw WrongGuess{WrongGuess::Kind::order_is_read, static_cast<Site>(guess.as_small())};
  }
}

bool takes_faults(const Handler& handler) {
  return handler.types != std::vector<std::string>{"KeyboardInterrupt"};
}

bool is_in_try(const Frame& frame) {
  return std::ranges::any_of(frame.code->handlers, [&](const Handler& handler) {
    return handler.region.holds(frame.pc) && takes_faults(handler);
  });
}

bool is_in_generator(const Frame& frame) {
  return std::ranges::any_of(frame.code->inlined_generators,
                             [&](const Region& region) { return region.holds(frame.pc); });
}

bool catches(const Handler& handler, const std::string& exception) {
  return !exception.empty() && (handler.types.empty() || std::ranges::count(handler.types, exception) > 0);
}

// Python can do more with these than statesum can, by special methods, broadcasting and the like.
bool is_opaque(Value value) {
  return has_special_methods(value) || value.is(Type::scalar) || value.is(Type::user_class) ||
         value.is(Type::method) || value.is(Type::builtin) || value.is(Type::lattice) ||
         value.is(Type::exception) || value.is(Type::uniform) || value.is(Type::function) ||
         value.is(Type::iterator);
}

// Whether it may raise for one string and not for another.
bool may_depend_on_text(const Instruction& now) {
  if (now.op == Op::binary || now.op == Op::in_place) return Operator{now.variant} != Operator::add;
  return now.op == Op::get_item || now.op == Op::unpack || now.op == Op::begin_loop || now.op == Op::branch ||
         now.op == Op::branch_compare;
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

// Python might have stopped before the item that is too large to work out.
void Machine::expect_no_search_out_of_order() {
  for (const Frame& frame : stack_.frames) expect_no_order_guess(stack_, frame, false);
}

bool Machine::may_be_caught(size_t level, Region region) const {
  const auto encloses = [&](const Handler& handler) {
    return handler.region.begin <= region.begin && region.end <= handler.region.end && takes_faults(handler);
  };
  return std::ranges::any_of(stack_.frames[level].code->handlers, encloses) ||
         std::ranges::any_of(std::span(stack_.frames).first(level), is_in_try);
}

void Machine::unwind_to(size_t level) {
  memos_.forget();
  for (; stack_.frames.size() > level + 1; stack_.pop()) {
    const Frame& frame = stack_.frames.back();
    if (!frame.generator.is_bound()) continue;

    // An exception ends a generator, but not Python's `map` and the like, which the prelude writes as such.
    store_.edit(frame.generator) = {.type = Type::iterator, .items = Values(frame.code->is_prelude ? 1 : 0)};
  }
}

// Within a `try` it matters whether an operation raises, which is not known of one on an unknown value.
// A statement that does not matter is also left where statesum cannot run it.
bool Machine::fall_back(const Failure& failure) {
  if (const auto goes_on = overseer_ != nullptr ? overseer_->recover(*this, failure) : std::nullopt)
    return *goes_on;

  const auto* unknown = dynamic_cast<const UnknownUsed*>(&failure);
  const auto takes_it = [&](const Fallback& fallback) {
    return unknown != nullptr || fallback.takes_faults ||
           (fallback.reg == kNoOperand && is_unsupported(failure));
  };

  for (size_t level = stack_.frames.size(); level-- > 0;) {
    Frame& frame = stack_.frames[level];
    for (const Fallback& fallback : frame.code->fallbacks) {
      if (!fallback.region.holds(frame.pc) || !takes_it(fallback)) continue;
      if (!fallback.cannot_raise && may_be_caught(level, fallback.region)) continue;

      if (unknown != nullptr && runtime_.length && unknown->value() == runtime_.length->lost_text &&
          may_depend_on_text(stack_.frames.back().instruction()))
        reject_length();

      frame.pc = fallback.target;
      if (fallback.reg != kNoOperand) stack_.at(frame, fallback.reg) = unknown->value();
      unwind_to(level);
      return true;
    }
  }
  return false;
}

// Goes on from the innermost handler or fallback that takes this failure, if there is one.
bool Machine::recover(const Failure& failure) {
  if (dynamic_cast<const UnknownUsed*>(&failure) != nullptr && fall_back(failure)) return true;

  Values held;
  for_each_value([&](Value value) {
    if (runtime_.kind_of(value) != nullptr) held.push_back(value);
  });
  for (const Undecided* kind : runtime_.kinds) {
    if (kind != nullptr) kind->check_fault(store_, held);
  }
  runtime_.caches.expect_no_call_in_doubt();

  const bool is_tried = std::ranges::any_of(stack_.frames, is_in_try);
  std::string exception = failure.exception();
  if (may_differ_in_numpy(exception)) store_.scalar_guesses().note_telling_use();
  if (exception == "TypeError" && has_opaque_operand()) exception.clear();

  for (size_t level = stack_.frames.size(); level-- > 0;) {
    Frame& frame = stack_.frames[level];
    expect_no_order_guess(stack_, frame, is_tried);
    if (exception == "StopIteration" && is_in_generator(frame))
      exception = frame.code->is_prelude ? "" : "RuntimeError";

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
  return fall_back(failure);
}

void Machine::locate(Failure& failure) const {
  if (stack_.frames.empty() || failure.kind() == Failure::Kind::interrupted) return;

  const Frame& frame = stack_.user_frame();
  const Span here = frame.code->spans[frame.pc];
  failure.at(here);
  if (const int line = here ? here.file->position(here.begin).line : 0;
      here && dynamic_cast<UnknownUsed*>(&failure) != nullptr &&
      (here.file->name() != failure.file() || line != failure.position().line))
    failure.note(fmt::format("it is needed at line {} of {}", line, here.file->name()));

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
