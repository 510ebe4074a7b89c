// Loops and generators.
#include <algorithm>

#include "program/cards/cards.h"
#include "program/containers/arrays.h"
#include "program/containers/attributes.h"
#include "program/containers/sequences.h"
#include "program/machine/machine.h"
#include "program/operations/arrangements.h"
#include "program/undecided/history.h"
#include "program/undecided/numerals.h"
#include "program/undecided/open_length.h"
#include "program/values/errors.h"
#include "program/values/numeric.h"
#include "program/values/orders.h"
#include "program/values/ranges.h"

namespace statesum {
namespace {

bool holds_listed_cards(const Store& store, Value value) {
  return value.is_on_heap() && (value.is(Type::list) || value.is(Type::tuple)) &&
         std::ranges::any_of(store.items(value), is_card) && find_cards(store, store.items(value)).are_listed;
}

// A state holds what is left of a list that a loop goes through, and only the name of a tuple.
Value as_constant_source(Store& store, Value source) {
  constexpr size_t kManyItems = 256;
  const bool is_long = source.is(Type::list) && store.items(source).size() >= kManyItems;
  return is_long && std::ranges::all_of(store.items(source), &Value::is_constant)
             ? store.tuple(store.items(source))
             : source;
}

}  // namespace

// A loop over a range whose items nobody reads holds just the number of passes left, in place of a source.
std::optional<Stop> Machine::begin_loop(const Instruction& instruction, Value source) {
  const auto has = [&](LoopTraits trait) { return (instruction.variant & trait) != 0; };
  source = plain_of(store_, source);
  if (has_attributes(source)) return complete(instruction, runtime_.defer("objects._iterable", {&source, 1}));
  if (is_numeral_text(store_, source))
    return complete(instruction, runtime_.defer("digits._characters", {&source, 1}));
  if (source.is(Type::array)) source = loop_source_of(store_, source);
  if (const Value signal = overseer_ != nullptr ? overseer_->begin_loop(*this, source) : Value();
      signal.is_bound())
    return complete(instruction, signal);
  Value guess = Value::none();

  const bool only_counts = has(kIgnoresItems) && source.is(Type::range);

  // A search finds the same if each item is there once.
  if (has(kOrderBlind) && has(kMayStopEarly))
    source = source.is(Type::history) ? history_kinds(runtime_, source) : take_arrangements(store_, source);

  // A loop that may stop early is better off turning cards one by one.
  if (has(kOrderBlind) &&
      (is_scrambled(store_, source) || (!has(kMayStopEarly) && holds_listed_cards(store_, source)))) {
    if (!runtime_.gather_members(source)) return complete(instruction, runtime_.wait());
    const Value copy = store_.list(elements(store_, source));
    inherit_scrambling(store_, copy, source);
    if (std::exchange(store_.edit(copy).scrambled, false))
      guess = Value::small(std::exchange(store_.edit(copy).tag, 0));
    source = copy;
  } else if (!only_counts && !source.is(Type::array) && !runtime_.settle(source, Need::positions)) {
    return complete(instruction, runtime_.wait());
  }

  if (has(kOwnsSource) && runtime_.guesses.can_be_withdrawn()) source = as_constant_source(store_, source);
  const Value position = only_counts ? Value::small(0) : first_position(store_, source);
  if (only_counts)
    source = is_open_range(source) ? size_of_open_range(runtime_, source) : range_length(store_, source);
  at(instruction.to) = source;
  at(instruction.to + 1) = position;
  at(instruction.to + 2) = guess;
  ++stack_.frames.back().pc;

  return is_at_long_loop() ? std::optional(Stop::loop) : std::nullopt;
}

bool Machine::is_at_long_loop() const {
  const Frame& frame = stack_.frames.back();
  if (frame.instruction().op != Op::next_item) return false;

  // A loop that draws nothing is quicker to run than to explore, unless it has no end.
  const Value count = read(frame.instruction().a);
  if (count.is(Type::linear)) return true;
  if ((frame.code->instructions[frame.pc - 1].variant & kMayDraw) == 0) return count == Value::infinity(1);
  return count.is_number() && compare_numbers(store_, count, Value::small(runtime_.mode.shortest_clock)) >= 0;
}

std::optional<Stop> Machine::next_loop_item(const Instruction& instruction) {
  Frame& frame = stack_.frames.back();
  Value& source = at(instruction.a);
  if (source == kClock) return Stop::tick;
  if (source == kTrial) return complete(instruction, overseer_->next_item(*this));
  if (source.is(Type::linear)) reject_length();
  if (overseer_ != nullptr) {
    // What a loop goes through may have come to depend on draws.
    const bool is_handle =
        source.is(Type::iterator) && !is_generator(store_, source) && !store_.items(source).empty();
    Value items = is_handle ? store_.items(source)[0] : source;
    runtime_.settle(items, Need::identity);
  }
  if (source.is(Type::infinity) || (source.is(Type::range) && store_.items(source)[1].is(Type::infinity))) {
    throw fault("this loop cannot have an infinite length")
        .help(
            "`inf` suits a `for _ in range(n)` that does not use its variable, and is not inside "
            "another loop");
  }

  if (source.is_integer()) {
    const bool again = source != Value::small(0);
    if (again) source = difference_of(store_, source, Value::small(1));
    answer_tick(again);
  } else if (is_generator(store_, source)) {
    resume_generator(source);
  } else if (const std::optional<Value> item = next_item(store_, source, at(instruction.a + 1))) {
    return complete(instruction, *item);
  } else {
    frame.pc = instruction.c;
  }
  return std::nullopt;
}

void Machine::disturb_loops_over(Value container) {
  for (const Frame& frame : stack_.frames) {
    Value* const registers = stack_.registers.data() + frame.base;
    for (size_t reg = 0; reg < frame.code->registers.size(); ++reg) {
      if (frame.code->registers[reg].role == Register::Role::loop_source)
        disturb_loop(store_, registers[reg], registers[reg + 1], container);
    }
  }
}

// Unpacking reads an iterator only until it has one item too many. A generator is run that far by the
// prelude, which leaves those items in front of it; see `_hold_back`.
std::optional<Values> Machine::items_to_unpack(Value iterator, size_t most) {
  if (is_generator(store_, iterator)) {
    arguments_ = {iterator, Value::small(static_cast<int64_t>(most))};
    keywords_.clear();
    enter(program_.library("builtins._read_ahead"), Frame::Purpose::retry);
    return std::nullopt;
  }
  if (const Values held = store_.items(iterator); held.size() == 3) {
    store_.edit(iterator) = store_.object(held[2]);
    return store_.items(held[0]);
  }

  Values items;
  for (Value position; items.size() < most;) {
    const std::optional<Value> item = next_item(store_, iterator, position);
    if (!item) break;
    items.push_back(*item);
  }
  return items;
}

void Machine::answer_tick(bool again) {
  Frame& frame = stack_.frames.back();
  frame.pc = again ? frame.pc + 1 : frame.instruction().c;
}

void Machine::resume_generator(Value generator) {
  Object& object = store_.edit(generator);
  if (object.flavor == Flavor::running_generator) throw value_error("the generator is already running");

  const Program::Location& place = program_.place(object.tag);
  Frame& frame = stack_.push(*place.code, Frame::Purpose::item);
  frame.pc = place.pc;
  frame.generator = generator;
  std::ranges::copy(object.items, stack_.registers.begin() + frame.base);

  object.flavor = Flavor::running_generator;
  object.tag = 0;
  object.items.clear();
}

void Machine::yield_value(Value value) {
  Frame& frame = stack_.frames.back();
  ++frame.pc;

  Object& object = store_.edit(frame.generator);
  object.flavor = Flavor::generator;
  object.tag = frame.site();
  object.items.assign(frame.code->registers.size(), Value());
  for (const uint32_t reg : frame.code->live[frame.pc])
    object.items[reg] = stack_.registers[frame.base + reg];

  stack_.pop();
  complete(stack_.frames.back().instruction(), value);
}

}  // namespace statesum
