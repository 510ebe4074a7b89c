// The instruction loop. `execute` has the quick cases, on small integers and plain sequences. Whatever it
// declines goes to `execute_slowly`, which is complete on its own.
#include "program/machine/machine.h"

#include <algorithm>

#include "base/invariant.h"
#include "program/containers/attributes.h"
#include "program/containers/sequences.h"
#include "program/operations/operators.h"
#include "program/undecided/kinds.h"
#include "program/undecided/numerals.h"
#include "program/values/errors.h"
#include "program/values/orders.h"
#include "program/values/printing.h"
#include "program/values/quick_cases.h"
#include "program/values/scalars.h"

namespace statesum {
namespace {

Raised unassigned(std::string_view name) {
  return raised("NameError", "`{}` is read before it has a value", name)
      .with_help("give it a value on every path that leads here");
}

}  // namespace

Frame& Stack::push(const Code& code, Frame::Purpose purpose) {
  STATESUM_INVARIANT(code.first_site != 0 && code.live.size() == code.instructions.size());
  constexpr uint32_t kDeepestCall = 10'000;
  const uint32_t depth = (frames.empty() ? 0 : frames.back().depth) + (code.is_prelude ? 0 : 1);
  if (depth > kDeepestCall || frames.size() > size_t{10} * kDeepestCall) {
    throw too_large("calls are nested more than 10,000 deep")
        .help("check that the recursion ends, or use a loop");
  }

  const auto base = static_cast<uint32_t>(registers.size());
  registers.resize(base + code.registers.size());
  return frames.emplace_back(Frame{&code, 0, base, depth, purpose, Value()});
}

void Stack::pop() {
  registers.resize(frames.back().base);
  frames.pop_back();
}

const Frame& Stack::user_frame() const {
  auto frame = frames.rbegin();
  while (frame->code->is_prelude && frame + 1 != frames.rend()) ++frame;
  return *frame;
}

Machine::Machine(Program& program, const Guesses& guesses, Overseer* overseer, Shortcuts shortcuts)
    : program_(program),
      store_(program.store()),
      overseer_(overseer),
      runtime_(store_, guesses, overseer != nullptr ? overseer->kinds : undecided_kinds(), shortcuts),
      record_classes_(program.global("<classes>")) {
  store_.set_host(*this);
}

Stop Machine::run() {
  wants_options_ = true;
  return run_guarded();
}

Stop Machine::run_to_next_state() {
  wants_options_ = false;
  return run_guarded();
}

inline Stop Machine::run_guarded() {
  jumps_until_pause_ = kJumpsBetweenPauses;
  if (!std::exchange(is_paused_, false)) memos_.forget();

  // Guesses are named after the site, so it must not be left over from the state that ran before.
  if (stack_.frames.size() > 1) runtime_.site = stack_.user_frame().site();
  while (!stack_.frames.empty()) {
    try {
      // A loop of plain arithmetic passes no other check of the limits.
      const Stop stop = watcher_ != nullptr ? execute<true>() : execute<false>();
      if (stop == Stop::pause) store_.budget().poll();
      is_paused_ = (stop == Stop::pause || stop == Stop::call) && !runtime_.guesses.can_be_withdrawn() &&
                   overseer_ == nullptr;

      // Any other pause becomes a state, which would lose the memos.
      if (stop != Stop::pause || is_paused_ || !memos_.take_progress()) return stop;
      jumps_until_pause_ = kJumpsBetweenPauses;
    } catch (Failure& failure) {
      memos_.forget();
      if (failure.kind() == Failure::Kind::fault && recover(failure)) continue;
      if (failure.kind() == Failure::Kind::size) expect_no_search_out_of_order();
      locate(failure);
      throw;
    }
  }
  return Stop::ended;
}

template <bool IsWatched>
Stop Machine::execute() {
  while (true) {
    Frame& frame = stack_.frames.back();
    const Code& code = *frame.code;
    const Instruction* const first = code.instructions.data();
    const Value* const constants = code.constants.data();
    Value* const registers = stack_.registers.data() + frame.base;
    const auto get = [&](Operand operand) {
      return *(operand < 0 ? constants + ~operand : registers + operand);
    };

    // Each quick case ends in `continue`, and each `break` declines.
    const Instruction* next = first + frame.pc;
    while (true) {
      if constexpr (IsWatched) watcher_->before(frame, static_cast<uint32_t>(next - first));
      const Instruction& now = *next++;
      switch (now.op) {
        case Op::move:
          registers[now.to] = get(now.a);
          continue;

        case Op::binary:
        case Op::in_place: {
          const Value result = calculate_quickly(static_cast<Operator>(now.variant), get(now.a), get(now.b));
          if (!result.is_bound()) break;
          registers[now.to] = result;
          continue;
        }

        case Op::compare:
        case Op::branch_compare: {
          const Value a = get(now.a);
          const Value b = get(now.b);
          const auto comparison = static_cast<Comparison>(now.variant);
          if (!a.is_small() || !b.is_small() || comparison > Comparison::not_equal) break;
          const bool truth = holds(comparison, a.as_small() - b.as_small());
          if (now.op == Op::compare) {
            registers[now.to] = Value::boolean(truth);
          } else if (!truth) {
            next = first + now.c;
          }
          continue;
        }

        case Op::branch: {
          const Value condition = get(now.a);
          if (!condition.is_word()) break;
          if ((condition.as_word() != 0) == (now.variant != 0)) next = first + now.c;
          continue;
        }

        case Op::jump:
          next = first + now.c;
          if (next > &now || --jumps_until_pause_ > 0) continue;
          frame.pc = now.c;
          return Stop::pause;

        case Op::get_item: {
          const Values* items = plain_items(store_, get(now.a));
          const std::optional<size_t> place = plain_place(items, get(now.b));
          if (!place) break;
          registers[now.to] = (*items)[*place];
          continue;
        }

        case Op::set_item: {
          const Value list = get(now.a);
          if (!list.is(Type::list) || !get(now.c).is_word() || store_.is_frozen(list) ||
              store_.object(list).extra.is_bound())
            break;
          const std::optional<size_t> place = plain_place(plain_items(store_, list), get(now.b));
          if (!place) break;
          store_.edit(list).items[*place] = get(now.c);
          continue;
        }

        case Op::load_cell: {
          const Value contents = store_.items(get(now.a))[0];
          if (!contents.is_bound()) break;
          registers[now.to] = contents;
          continue;
        }

        case Op::check_bound:
          if (!get(now.a).is_bound()) break;
          continue;

        case Op::load_global:
          if (runtime_.guesses.varies(now.c) || !stack_.globals[now.c].is_bound()) break;
          registers[now.to] = stack_.globals[now.c];
          continue;

        case Op::call: {
          const OperandList& list = code.lists[now.c];
          if (wants_options_ || !list.draws_with ||
              !std::ranges::equal(list.operands, *list.draws_with, {}, get))
            break;
          frame.pc = static_cast<uint32_t>(&now - first);
          return Stop::draw;
        }

        case Op::unpack: {
          const Values* items = plain_items(store_, get(now.a));
          const std::vector<Operand>& targets = code.lists[now.c].operands;
          if (items == nullptr || now.variant != 0 || items->size() != targets.size()) break;
          for (size_t i = 0; i < targets.size(); ++i) registers[targets[i]] = (*items)[i];
          continue;
        }

        case Op::next_item: {
          Value* const loop = registers + now.a;
          if (loop[0] == kClock) {
            frame.pc = static_cast<uint32_t>(&now - first);
            return Stop::tick;
          }
          if (const std::optional<bool> has_item =
                  step_plain_range(store_, loop[0], loop[1], registers[now.to])) {
            if (!*has_item) next = first + now.c;
            continue;
          }
          const Values* items = plain_items(store_, loop[0]);
          if (items == nullptr) break;
          if (const int64_t index = loop[1].as_small(); index < std::ssize(*items)) {
            registers[now.to] = (*items)[index];
            loop[1] = Value::small(index + 1);
          } else {
            next = first + now.c;
          }
          continue;
        }

        case Op::store_global:
        case Op::make_cell:
        case Op::store_cell:
        case Op::unary:
        case Op::delete_item:
        case Op::get_attribute:
        case Op::set_attribute:
        case Op::count_items:
        case Op::build:
        case Op::append:
        case Op::extend:
        case Op::make_function:
        case Op::call_method:
        case Op::begin_loop:
        case Op::pass_order:
        case Op::return_value:
        case Op::yield_value:
        case Op::fail:
          break;
      }

      frame.pc = static_cast<uint32_t>(&now - first);
      if (const std::optional<Stop> stop = execute_slowly(now)) return *stop;
      break;
    }
  }
}

std::optional<Stop> Machine::execute_slowly(const Instruction& now) {
  Frame& frame = stack_.frames.back();
  if (!frame.code->is_prelude) runtime_.site = frame.site();
  if (runtime_.guesses.is_bold() && reads_class(now)) {
    if (const Value result = execute_on_classes(now); result.is_bound()) return complete(now, result);
  }

  const auto operation = static_cast<Operator>(now.variant);
  const auto comparison = static_cast<Comparison>(now.variant);

  switch (now.op) {
    case Op::move:
      return complete(now, read(now.a));
    case Op::check_bound:
      if (!read(now.a).is_bound()) throw unassigned(frame.code->registers[now.a].name);
      return complete(now, Value());
    case Op::load_global:
      return complete(now, load_global(now.c));
    case Op::store_global:
      store_global(now.c, read(now.a));
      return complete(now, Value());
    case Op::make_cell:
      return complete(now, store_.allocate(Type::cell, std::array{read(now.a)}));
    case Op::load_cell:
      if (!store_.items(read(now.a))[0].is_bound()) throw unassigned(frame.code->registers[now.a].name);
      return complete(now, store_.items(read(now.a))[0]);
    case Op::store_cell:
      store_.edit(read(now.a)).items[0] = read(now.b);
      return complete(now, Value());

    case Op::binary:
      return complete(now, apply_binary(runtime_, operation, read(now.a), read(now.b)));
    case Op::in_place:
      return complete(now, apply_in_place(runtime_, operation, read(now.a), read(now.b)));
    case Op::unary:
      return complete(now, apply_unary(runtime_, static_cast<char>(now.variant), read(now.a)));
    case Op::compare:
      return complete(now, apply_comparison(runtime_, comparison, read(now.a), read(now.b)));

    case Op::get_item:
      return complete(now, read_item(runtime_, read(now.a), read(now.b)));
    case Op::set_item:
      return complete(now, write_item(runtime_, read(now.a), read(now.b), read(now.c)));
    case Op::delete_item:
      return complete(now, write_item(runtime_, read(now.a), read(now.b), Value()));
    case Op::get_attribute:
      return complete(now, get_attribute(read(now.a), read(now.b)));
    case Op::set_attribute:
      return complete(now, set_attribute(read(now.a), read(now.b), read(now.c)));
    case Op::count_items:
      count_items(read(now.a), now.c);
      return complete(now, Value());

    case Op::build:
      return complete(now, build(now));
    case Op::append:
      return complete(now, add_item(runtime_, read(now.a), read(now.b)));
    case Op::extend:
      return complete(now, add_all_items(runtime_, read(now.a), read(now.b)));
    case Op::unpack:
      return unpack(now, read(now.a));

    case Op::make_function:
      return complete(now, make_function(now));
    case Op::call:
    case Op::call_method:
      return call(now);
    case Op::return_value:
      if (stack_.frames.size() == 1 && runtime_.mode.stops_before_end) return Stop::ended;
      if (stack_.frames.size() == 1 && runtime_.mode.ends_in_outcome &&
          !runtime_.settle_outcome(read(now.a))) {
        return Stop::draw;
      }
      return leave(read(now.a));
    case Op::yield_value:
      yield_value(read(now.a));
      return std::nullopt;
    case Op::fail:
      throw Failure(frame.code->failures[now.c]);

    case Op::jump:
      frame.pc = now.c;
      return std::nullopt;
    case Op::branch:
      return complete(now, test_truth(runtime_, read(now.a)));
    case Op::branch_compare:
      return complete(now, apply_comparison(runtime_, comparison, read(now.a), read(now.b)));
    case Op::begin_loop:
      return begin_loop(now, read(now.a));
    case Op::next_item:
      return next_loop_item(now);
    case Op::pass_order:
      if (read(now.b).is_small()) {
        if (read(now.a).is(Type::history)) reject_history(store_, read(now.a));
        store_.edit(read(now.a)).scrambled = true;
        store_.edit(read(now.a)).tag = static_cast<Site>(read(now.b).as_small());
      }
      return complete(now, Value());
  }
  return std::nullopt;
}

// Stores the instruction's result and moves on, or acts on its signal.
std::optional<Stop> Machine::complete(const Instruction& instruction, Value result) {
  if (const Value reshaped = store_.take_reshaped(); reshaped.is_bound()) disturb_loops_over(reshaped);
  if (!is_signal(result)) {
    if (instruction.op == Op::branch || instruction.op == Op::branch_compare)
      return finish_branch(instruction, result);
    // The prelude has given the items of an instance.
    if (instruction.op == Op::begin_loop) return begin_loop(instruction, result);
    if (instruction.op == Op::unpack && result.is_bound()) return unpack(instruction, result);
    if (instruction.to != kNoOperand) at(instruction.to) = result;
    ++stack_.frames.back().pc;
    return std::nullopt;
  }
  if (result == kMoved) return std::nullopt;
  if (result == kMeasured) {
    result_ = runtime_.pending.measured;
    stack_.frames.clear();
    return Stop::ended;
  }
  runtime_.seen.has_drawn |= result == kDraws;
  if (result == kDraws) return Stop::draw;
  if (result == kDrops) return Stop::dropped;

  keywords_.clear();
  if (result == kDrains) {
    arguments_ = {runtime_.pending.generator_to_drain};
    enter(program_.library("builtins._drain"), Frame::Purpose::retry);
    return std::nullopt;
  }
  arguments_ = runtime_.pending.deferred_arguments;
  return invoke(instruction, program_.library(runtime_.pending.deferred_function));
}

// A special method may give something other than a boolean, whose truth is then asked in turn.
std::optional<Stop> Machine::finish_branch(const Instruction& instruction, Value result) {
  result = bare(store_, result);
  if (result.is(Type::alike)) runtime_.settle(result, Need::identity);
  if (!result.is(Type::boolean)) {
    arguments_ = {result};
    keywords_.clear();
    return invoke(instruction, program_.library("builtins._truth"));
  }

  Frame& frame = stack_.frames.back();
  const bool jumps_on = instruction.op == Op::branch && instruction.variant != 0;
  frame.pc = result == Value::boolean(jumps_on) ? instruction.c : frame.pc + 1;
  return std::nullopt;
}

void Machine::collect_garbage() {
  Values roots = stack_.registers;
  roots.insert(roots.end(), stack_.globals.begin(), stack_.globals.end());
  for (const Frame& frame : stack_.frames) roots.push_back(frame.generator);
  memos_.add_roots(roots);
  store_.collect_garbage(roots);
}

Value Machine::load_global(uint32_t global) {
  if (runtime_.guesses.varies(global)) ++runtime_.seen.varying_touches;
  if (!stack_.globals[global].is_bound()) throw unassigned(program_.global_names()[global]);
  return stack_.globals[global];
}

void Machine::store_global(uint32_t global, Value value) {
  if (runtime_.guesses.can_be_withdrawn() && !runtime_.guesses.varies(global)) {
    throw WrongGuess{WrongGuess::Kind::global_changes, global};
  }
  ++runtime_.seen.varying_touches;
  stack_.globals[global] = value;
}

Value Machine::build(const Instruction& instruction) {
  bound_.clear();
  for (const Operand operand : stack_.frames.back().code->lists[instruction.c].operands)
    bound_.push_back(read(operand));

  const auto type = static_cast<Type>(instruction.variant);
  if (type == Type::tuple || type == Type::slice) return store_.immutable(type, bound_);
  if (type != Type::string) return store_.allocate(type, bound_);

  if (bound_.size() == 1 && is_numeral_text(store_, bound_[0])) return bound_[0];
  std::string text;
  for (Value piece : bound_) {
    if (piece.is(Type::unknown)) return piece;
    if (piece.is(Type::phrase)) return runtime_.defer("script._concatenate", bound_);
    if (!runtime_.settle(piece, Need::identity)) return runtime_.wait();
    text += store_.text(piece);
  }
  store_.expect_items(static_cast<double>(text.size()));
  return store_.string(text);
}

std::optional<Stop> Machine::unpack(const Instruction& instruction, Value source) {
  const std::vector<Operand>& targets = stack_.frames.back().code->lists[instruction.c].operands;
  const bool has_star = instruction.variant != 0;
  const size_t wanted = targets.size() - (has_star ? 1 : 0);

  if (source.is(Type::alike) && unpack_class(instruction, source)) return complete(instruction, Value());
  source = plain_of(store_, source);
  if (has_attributes(source)) {
    const Value most = has_star ? Value::none() : Value::small(static_cast<int64_t>(wanted) + 1);
    return complete(instruction, runtime_.defer("objects._first_items", std::array{source, most}));
  }
  const bool stops_early = source.is(Type::iterator) && !has_star;
  if (!stops_early && !runtime_.settle(source, Need::items)) return complete(instruction, runtime_.wait());
  std::optional<Values> found = stops_early ? items_to_unpack(source, wanted + 1) : elements(store_, source);
  if (!found) return std::nullopt;

  Values& items = *found;
  if (items.size() < wanted || (items.size() > wanted && !has_star)) {
    throw value_error("cannot unpack {} values into {} names: {}", items.size(), wanted,
                      brief(store_, source));
  }

  if (has_star) {
    const auto start = items.begin() + (instruction.variant - 1);
    const Value rest = store_.list({start, items.size() - wanted});
    items.insert(items.erase(start, start + static_cast<ptrdiff_t>(items.size() - wanted)), rest);
  }
  for (size_t i = 0; i < targets.size(); ++i) at(targets[i]) = items[i];
  return complete(instruction, Value());
}

Value Machine::make_function(const Instruction& instruction) {
  bound_.clear();
  for (const Operand operand : stack_.frames.back().code->lists[instruction.c].operands)
    bound_.push_back(read(operand));
  return store_.immutable(Type::function, bound_, static_cast<uint32_t>(read(instruction.a).as_small()));
}

}  // namespace statesum
