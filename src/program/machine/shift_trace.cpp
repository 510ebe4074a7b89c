#include "program/machine/shift_trace.h"

#include "program/bytecode/instructions.h"
#include "program/values/numeric.h"

namespace statesum {
namespace {

// A moving value stays within this, so it is a small integer throughout the box.
constexpr int64_t kLargestMoving = int64_t{1} << 60;

// Remainders by less than this would cut a coordinate into more boxes than a search can afford.
constexpr int64_t kSmallestDivisor = 16;

Motion reversed(Motion motion) {
  return {motion.coordinate, static_cast<int8_t>(-motion.slope)};
}

int64_t distance(int64_t from, int64_t to) {
  int64_t difference = 0;
  return __builtin_sub_overflow(to, from, &difference) ? Leeway::kFar : std::min(difference, Leeway::kFar);
}

// How far `a - b` may move before `a ? b` comes out differently.
Leeway leeway_of_test(Comparison comparison, int64_t difference) {
  const auto is_alike = [&](int64_t other) {
    return holds(comparison, other) == holds(comparison, difference);
  };
  const int64_t nearest = is_alike(0) ? 0 : difference < 0 ? -1 : 1;
  const bool may_fall = difference < 0 || (difference == 0 && is_alike(-1));
  const bool may_rise = difference > 0 || (difference == 0 && is_alike(1));
  return Leeway::between(may_fall ? INT64_MIN : nearest, difference, may_rise ? INT64_MAX : nearest);
}

}  // namespace

Leeway Leeway::between(int64_t lowest, int64_t value, int64_t highest) {
  return {distance(lowest, value), distance(value, highest)};
}

ShiftTrace::ShiftTrace(Machine& machine, std::vector<Coordinate> coordinates)
    : machine_(machine),
      stack_(machine.stack()),
      absolute_(machine.program().library("builtins.abs")),
      coordinates_(std::move(coordinates)),
      motions_(stack_.registers.size()) {
  for (size_t index = 0; index < coordinates_.size(); ++index) {
    Coordinate& coordinate = coordinates_[index];
    const Value value = stack_.registers[coordinate.reg];
    if (!value.is_small() || std::abs(value.as_small()) > kLargestMoving) coordinate.leeway = {};
    if (coordinate.leeway.width() > 0) motions_[coordinate.reg] = {static_cast<uint8_t>(index), 1};
  }

  // What the bottom frame waits for may be handed to it unseen.
  if (stack_.frames.size() > 1) forget_writes(stack_.frames[0], stack_.frames[0].pc);
  machine_.watch(this);
}

ShiftTrace::~ShiftTrace() {
  machine_.watch(nullptr);
}

// A handler's register gets its exception unseen, and the old motion then counts for nothing.
ShiftTrace::Term ShiftTrace::term(const Frame& frame, Operand operand) const {
  const Value value = stack_.read(frame, operand);
  return {value, operand >= 0 && value.is_small() ? motions_[frame.base + operand] : Motion()};
}

void ShiftTrace::confine(Motion motion, Leeway leeway) {
  if (!motion) return;
  if (motion.slope < 0) std::swap(leeway.down, leeway.up);

  Leeway& own = coordinates_[motion.coordinate].leeway;
  own = {std::min(own.down, leeway.down), std::min(own.up, leeway.up)};
}

// Of two coordinates only one can go on moving. It is the later, unless that has far fewer values.
Motion ShiftTrace::sum(Motion a, Motion b) {
  if (!a || !b) return a ? a : b;
  if (a.coordinate == b.coordinate) {
    if (a.slope == b.slope) pin(a);
    return {};
  }

  const auto room = [&](Motion motion) {
    const Coordinate& coordinate = coordinates_[motion.coordinate];
    return std::min(coordinate.leeway.width(), coordinate.spread);
  };
  if (a.coordinate > b.coordinate) std::swap(a, b);
  if (room(a) > 4 * room(b)) std::swap(a, b);
  pin(a);
  return b;
}

void ShiftTrace::keep_outcome(Comparison comparison, const Term& a, const Term& b) {
  confine(sum(a.motion, reversed(b.motion)),
          leeway_of_test(comparison, a.value.as_word() - b.value.as_word()));
}

void ShiftTrace::before(const Frame& frame, uint32_t pc) {
  if (steps_left_ == 0) return;
  if (--steps_left_ == 0) return pin_all();

  // The arguments of a call that has just begun are in place already.
  motions_.resize(stack_.registers.size());
  const Instruction& now = frame.code->instructions[pc];
  if (now.op == Op::return_value) return follow_return(frame, now);
  if (follow(frame, now)) return;

  pin_reads(frame, pc);
  forget_writes(frame, pc);
}

bool ShiftTrace::follow(const Frame& frame, const Instruction& now) {
  const Term zero = {Value::small(0), {}};
  switch (now.op) {
    case Op::jump:
    case Op::check_bound:
      return true;
    case Op::move:
      set(frame, now.to, term(frame, now.a).motion);
      return true;
    case Op::binary:
    case Op::in_place:
      return follow_arithmetic(frame, now);
    case Op::call:
      return follow_call(frame, now);

    case Op::compare:
    case Op::branch_compare: {
      const auto comparison = static_cast<Comparison>(now.variant);
      const Term a = term(frame, now.a);
      const Term b = term(frame, now.b);
      if (comparison > Comparison::not_equal || !a.value.is_word() || !b.value.is_word()) return false;
      keep_outcome(comparison, a, b);
      if (now.op == Op::compare) set(frame, now.to, {});
      return true;
    }

    case Op::branch:
    case Op::unary: {
      const Term a = term(frame, now.a);
      const bool asks_truth = now.op == Op::branch || now.variant == '!';
      if (!a.value.is_word() || !(asks_truth || now.variant == '-')) return false;
      if (asks_truth) keep_outcome(Comparison::equal, a, zero);
      if (now.op == Op::unary) set(frame, now.to, asks_truth ? Motion() : reversed(a.motion));
      return true;
    }

    case Op::load_global:
    case Op::store_global:
    case Op::make_cell:
    case Op::load_cell:
    case Op::store_cell:
    case Op::get_item:
    case Op::set_item:
    case Op::delete_item:
    case Op::get_attribute:
    case Op::set_attribute:
    case Op::count_items:
    case Op::build:
    case Op::append:
    case Op::extend:
    case Op::unpack:
    case Op::make_function:
    case Op::call_method:
    case Op::begin_loop:
    case Op::next_item:
    case Op::pass_order:
    case Op::return_value:
    case Op::yield_value:
    case Op::fail:
      break;
  }
  return false;
}

bool ShiftTrace::follow_arithmetic(const Frame& frame, const Instruction& now) {
  const Term a = term(frame, now.a);
  const Term b = term(frame, now.b);
  if (!a.value.is_word() || !b.value.is_word()) return false;
  const int64_t left = a.value.as_word();
  const int64_t right = b.value.as_word();

  switch (const auto operation = static_cast<Operator>(now.variant)) {
    case Operator::add:
    case Operator::subtract: {
      const bool adds = operation == Operator::add;
      if (const int64_t result = adds ? left + right : left - right;
          result < -kLargestMoving || result > kLargestMoving)
        return false;
      set(frame, now.to, sum(a.motion, adds ? b.motion : reversed(b.motion)));
      return true;
    }

    // Between two multiples of the divisor, the quotient stands and the remainder moves along.
    case Operator::modulo:
    case Operator::floor_divide: {
      if (right < kSmallestDivisor || right > kLargestMoving) return false;
      pin(b.motion);
      confine(a.motion, Leeway::between(0, (left % right + right) % right, right - 1));
      set(frame, now.to, operation == Operator::modulo ? a.motion : Motion());
      return true;
    }

    default:
      return false;
  }
}

// A function that may draw is left out, since a summary of it reads its arguments.
bool ShiftTrace::follow_call(const Frame& frame, const Instruction& now) {
  const OperandList& list = frame.code->lists[now.c];
  const Value callee = stack_.read(frame, now.a);
  if (list.is_spread || !list.keywords.empty()) return false;

  if (callee == absolute_ && list.operands.size() == 1) {
    const Term number = term(frame, list.operands[0]);
    if (!number.motion) return false;
    keep_outcome(Comparison::less, number, {Value::small(0), {}});
    set(frame, now.to, number.value.as_small() < 0 ? reversed(number.motion) : number.motion);
    return true;
  }

  if (!callee.is(Type::function)) return false;
  const Code& code = machine_.program().code(machine_.store().object(callee).tag);
  const auto places = static_cast<size_t>(std::ranges::count_if(code.parameters, &Parameter::by_position));
  if (code.is_prelude || code.is_generator || code.may_draw || list.operands.size() > places) return false;

  // A fault in binding the arguments would leave their motions to whatever frame comes next.
  const auto is_required = [](const Parameter& parameter) { return !parameter.default_index; };
  if (std::ranges::any_of(std::span(code.parameters).subspan(list.operands.size()), is_required))
    return false;

  for (const Operand operand : list.operands) motions_.push_back(term(frame, operand).motion);
  return true;
}

void ShiftTrace::follow_return(const Frame& frame, const Instruction& now) {
  const Motion motion = term(frame, now.a).motion;
  const Frame* caller = stack_.frames.size() > 1 ? &frame - 1 : nullptr;
  if (caller != nullptr && frame.purpose == Frame::Purpose::result && caller->instruction().op == Op::call) {
    if (caller->instruction().to != kNoOperand) set(*caller, caller->instruction().to, motion);
  } else {
    pin(motion);
  }
  std::fill(motions_.begin() + frame.base, motions_.end(), Motion());
}

void ShiftTrace::pin_reads(const Frame& frame, uint32_t pc) {
  for (const uint32_t reg : registers_read(*frame.code, frame.code->instructions[pc]))
    pin(term(frame, static_cast<Operand>(reg)).motion);
}

// An instruction that jumps or raises leaves the old value in place, which matters if that is live.
void ShiftTrace::forget_writes(const Frame& frame, uint32_t pc) {
  for (const uint32_t written : registers_written(*frame.code, frame.code->instructions[pc])) {
    const auto reg = static_cast<Operand>(written);
    if (frame.code->is_live(pc, reg)) pin(term(frame, reg).motion);
    set(frame, reg, {});
  }
}

Motion ShiftTrace::motion_within(uint32_t reg, int64_t lowest, int64_t highest) {
  const auto [value, motion] = term(stack_.frames[0], static_cast<Operand>(reg));
  if (!motion) return {};

  const int64_t number = value.as_small();
  const bool is_within = lowest <= number && number <= highest;
  confine(motion, is_within ? Leeway::between(lowest, number, highest) : Leeway());
  return is_within ? motion : Motion();
}

// The frame below a tail call may be folded away, or have another frame's addend added to its own.
void ShiftTrace::pin_upper_frames() {
  if (stack_.frames.size() == 1) return;
  const Frame& bottom = stack_.frames[0];
  if (bottom.instruction().op == Op::call && bottom.code->lists[bottom.instruction().c].is_tail)
    return pin_all();

  for (size_t place = stack_.frames[1].base; place < motions_.size(); ++place) pin(motions_[place]);
}

void ShiftTrace::pin_all() {
  steps_left_ = 0;
  for (Coordinate& coordinate : coordinates_) coordinate.leeway = {};
}

}  // namespace statesum
