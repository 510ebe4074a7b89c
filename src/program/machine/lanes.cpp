#include "program/machine/lanes.h"

#include <functional>

#include "program/containers/compare.h"
#include "program/undecided/linear.h"
#include "program/values/quick_cases.h"

namespace statesum {
namespace {

// A loop that goes on for longer is left to the machine, which sees to it that a run can be interrupted.
constexpr int kMostJumpsBack = 256;

enum class Verdict : uint8_t { stays, jumps, stops };

Verdict jumps_if(bool condition) {
  return static_cast<Verdict>(condition);
}

bool are_both_small(Value a, Value b) {
  return Value::from_bits(a.bits() | b.bits()).is_small();
}

// Bit 0, 1 or 2 says whether it holds for less, equal or greater.
unsigned truth_table(Comparison comparison) {
  return (holds(comparison, -1) ? 1 : 0) | (holds(comparison, 0) ? 2 : 0) | (holds(comparison, 1) ? 4 : 0);
}

// True or False, or unbound if it takes more than a look at the two values.
[[gnu::const]] [[gnu::noinline]] Value compare_quickly(unsigned table, Value a, Value b) {
  const auto by_order = [table](int64_t x, int64_t y) {
    return Value::boolean((table >> (static_cast<int>(x >= y) + static_cast<int>(x > y)) & 1) != 0);
  };
  if (a.is_small() && b.is_small()) [[likely]]
    return by_order(a.as_small(), b.as_small());
  if (a.is_word() && b.is_word()) return by_order(a.as_word(), b.as_word());

  const bool ignores_order = (table & 1) == table >> 2;
  if (!ignores_order || !a.is(Type::string) || !b.is(Type::string)) return {};
  return by_order(0, a == b ? 0 : 1);
}

}  // namespace

bool is_known_draw(const Code& code, uint32_t pc, const Value* registers) {
  const Instruction& call = code.instructions[pc];
  if (call.op != Op::call || call.a >= 0) return false;

  const OperandList& list = code.lists[call.c];
  const auto read = [&](Operand operand) {
    return operand < 0 ? code.constants[~operand] : registers[operand];
  };
  return list.draws_with && std::ranges::equal(list.operands, *list.draws_with, {}, read);
}

Lanes::Lanes(Machine& machine, const Code& code)
    : machine_(machine),
      store_(machine.store()),
      code_(code),
      width_(code.registers.size()),
      waiting_(code.instructions.size() + 1) {
  registers_.extend(kMost * width_);
  pcs_.extend(kMost);
  running_.lanes.extend(kMost);
}

void Lanes::fork(Lane lane, uint32_t pc, Operand reg, ValueSpan values) {
  const size_t width = width_;
  Value* const first = registers(size_);
  Value* const end = registers(size_ + values.size());
  for (const uint32_t live : code_.live[pc]) {
    const Value value = registers(lane)[live];
    for (Value* copy = first; copy != end; copy += width) copy[live] = value;
  }

  Value* copy = first;
  for (const Value value : values) {
    copy[reg] = value;
    copy += width;
  }
  std::fill_n(pcs_.data() + size_, values.size(), pc);
  size_ += values.size();
}

Lanes::Column Lanes::column(Operand operand) const {
  return operand < 0 ? Column{&code_.constants[~operand], 0} : Column{&registers_[operand], width_};
}

Lanes::Group& Lanes::waiting_at(uint32_t pc) {
  lowest_waiting_ = std::min(lowest_waiting_, pc);

  // A branch writes one past the last lane.
  if (waiting_[pc].lanes.empty()) waiting_[pc].lanes.extend(kMost + 1);
  return waiting_[pc];
}

// The lanes that are furthest behind go first, so that the two sides of a branch meet again.
void Lanes::run(Lane first) {
  jumps_left_ = kMostJumpsBack;
  lowest_waiting_ = code_.instructions.size();
  for (Lane lane = first; lane < size_;) {
    const uint32_t pc = pcs_[lane];
    Group& group = waiting_at(pc);
    Lane* next = group.lanes.data() + group.size;
    for (; lane < size_ && pcs_[lane] == pc; ++lane) *next++ = lane;
    group.size = next - group.lanes.data();
  }

  while (lowest_waiting_ < code_.instructions.size()) {
    pc_ = lowest_waiting_++;
    Group& arriving = waiting_[pc_];
    std::copy_n(arriving.lanes.data(), arriving.size, running_.lanes.data() + running_.size);
    running_.size += std::exchange(arriving.size, 0);
    if (running_.size > 0) execute(code_.instructions[pc_]);

    // After a jump back, those that went straight on must wait.
    if (lowest_waiting_ <= pc_) branch(pc_ + 1, [](Lane) { return Verdict::jumps; });
  }
}

// A lane for which the step gives false stops here. The step must then have changed nothing.
template <class Step>
void Lanes::advance(Step step) {
  Lane* const lanes = running_.lanes.data();
  size_t kept = 0;
  for (const Lane lane : std::span(lanes, running_.size)) {
    if (step(lane)) [[likely]] {
      lanes[kept++] = lane;
    } else {
      pcs_[lane] = pc_;
    }
  }
  running_.size = kept;
}

template <class Test>
void Lanes::branch(uint32_t target, Test jumps) {
  if (target <= pc_ && --jumps_left_ < 0) return advance([](Lane) { return false; });

  Group& there = waiting_at(target);
  Lane* const lanes = running_.lanes.data();
  Lane* staying = lanes;
  Lane* jumping = there.lanes.data() + there.size;
  for (const Lane lane : std::span(lanes, running_.size)) {
    const Verdict verdict = jumps(lane);
    if (verdict == Verdict::stops) [[unlikely]] {
      pcs_[lane] = pc_;
      continue;
    }

    // Both lists get the lane, and one of them keeps it.
    *staying = *jumping = lane;
    jumping += static_cast<int>(verdict);
    staying += 1 - static_cast<int>(verdict);
  }
  running_.size = staying - lanes;
  there.size = jumping - there.lanes.data();
}

// The operation gives an unbound value to stop the lane.
template <class Operation>
void Lanes::assign(Operand to, Operation operation) {
  advance([operation, results = &registers_[to], width = width_](Lane lane) {
    const Value result = operation(lane);
    if (result.is_bound()) results[lane * width] = result;
    return result.is_bound();
  });
}

void Lanes::execute(const Instruction& now) {
  switch (now.op) {
    case Op::move:
      return assign(now.to, [a = column(now.a)](Lane lane) { return a[lane]; });
    case Op::check_bound:
      return advance([a = column(now.a)](Lane lane) { return a[lane].is_bound(); });
    case Op::load_global:
      if (machine_.runtime().guesses.varies(now.c)) break;
      return assign(now.to, [value = machine_.stack().globals[now.c]](Lane) { return value; });
    case Op::binary:
    case Op::in_place:
      return calculate(now);
    case Op::unary:
      if (now.variant != '!' && now.variant != '-') break;
      return assign(now.to, [a = column(now.a), negates = now.variant == '-'](Lane lane) {
        if (negates ? !a[lane].is_small() : !a[lane].is_word()) return Value();
        const int64_t number = a[lane].as_word();
        return negates ? calculate_small(Operator::subtract, 0, number) : Value::boolean(number == 0);
      });
    case Op::compare:
    case Op::branch_compare:
      if (static_cast<Comparison>(now.variant) > Comparison::not_equal) break;
      return compare(now);
    case Op::branch:
      return branch(now.c, [a = column(now.a), wanted = now.variant != 0](Lane lane) {
        return a[lane].is_word() ? jumps_if((a[lane].as_word() != 0) == wanted) : Verdict::stops;
      });
    case Op::jump:
      return branch(now.c, [](Lane) { return Verdict::jumps; });
    case Op::get_item:
      return assign(now.to, [this, a = column(now.a), b = column(now.b)](Lane lane) {
        const Values* items = plain_items(store_, a[lane]);
        const auto index = static_cast<uint64_t>(b[lane].as_small());
        return items != nullptr && b[lane].is_small() && index < items->size() ? (*items)[index] : Value();
      });
    case Op::unpack:
      if (now.variant != 0) break;
      return unpack(now);
    case Op::next_item:
      return next_item(now);
    case Op::store_global:
    case Op::make_cell:
    case Op::load_cell:
    case Op::store_cell:
    case Op::set_item:
    case Op::delete_item:
    case Op::get_attribute:
    case Op::set_attribute:
    case Op::count_items:
    case Op::build:
    case Op::append:
    case Op::extend:
    case Op::make_function:
    case Op::call:
    case Op::call_method:
    case Op::begin_loop:
    case Op::pass_order:
    case Op::return_value:
    case Op::yield_value:
    case Op::fail:
      break;
  }
  advance([](Lane) { return false; });
}

void Lanes::calculate(const Instruction& now) {
  const auto operation = static_cast<Operator>(now.variant);
  const Column a = column(now.a);
  const Column b = column(now.b);
  if (operation != Operator::add && operation != Operator::subtract)
    return assign(now.to, [=](Lane lane) { return calculate_quickly(operation, a[lane], b[lane]); });

  const int64_t sign = operation == Operator::add ? 1 : -1;
  assign(now.to, [=, this](Lane lane) {
    const Value left = a[lane];
    const Value right = b[lane];
    if (are_both_small(left, right)) [[likely]] {
      const int64_t result = left.as_small() + sign * right.as_small();
      return Value::fits(result) ? Value::small(result) : Value();
    }

    // Adding a number to a counter cannot prove a guess wrong.
    if (left.is(Type::linear) && right.is_word()) return calculate_linear(store_, operation, left, right);
    return calculate_quickly(operation, left, right);
  });
}

void Lanes::compare(const Instruction& now) {
  const auto comparison = static_cast<Comparison>(now.variant);
  if (now.op == Op::compare) {
    return assign(now.to, [table = truth_table(comparison), a = column(now.a), b = column(now.b)](Lane lane) {
      return compare_quickly(table, a[lane], b[lane]);
    });
  }

  switch (comparison) {
    case Comparison::less:
      return branch_unless(now, std::less());
    case Comparison::less_equal:
      return branch_unless(now, std::less_equal());
    case Comparison::greater:
      return branch_unless(now, std::greater());
    case Comparison::greater_equal:
      return branch_unless(now, std::greater_equal());
    case Comparison::equal:
      return branch_unless(now, std::equal_to());
    default:
      return branch_unless(now, std::not_equal_to());
  }
}

// Small integers are in the order of their bits.
template <class Holds>
void Lanes::branch_unless(const Instruction& now, Holds holds) {
  const unsigned table = truth_table(static_cast<Comparison>(now.variant));
  branch(now.c, [=, a = column(now.a), b = column(now.b)](Lane lane) {
    const Value left = a[lane];
    const Value right = b[lane];
    if (are_both_small(left, right)) [[likely]]
      return jumps_if(!holds(static_cast<int64_t>(left.bits()), static_cast<int64_t>(right.bits())));

    const Value truth = compare_quickly(table, left, right);
    return truth.is_bound() ? jumps_if(truth == Value::boolean(false)) : Verdict::stops;
  });
}

void Lanes::unpack(const Instruction& now) {
  const std::vector<Operand>& targets = code_.lists[now.c].operands;
  advance([&, a = column(now.a)](Lane lane) {
    const Values* items = plain_items(store_, a[lane]);
    if (items == nullptr || items->size() != targets.size()) return false;

    for (size_t index = 0; index < targets.size(); ++index) registers(lane)[targets[index]] = (*items)[index];
    return true;
  });
}

// Over a number of passes, or over a plain sequence.
void Lanes::next_item(const Instruction& now) {
  branch(now.c, [&](Lane lane) {
    Value* const loop = registers(lane) + now.a;
    if (loop[0].is_small()) {
      if (loop[0] == Value::small(0)) return Verdict::jumps;
      loop[0] = Value::small(loop[0].as_small() - 1);
      return Verdict::stays;
    }

    const Values* items = plain_items(store_, loop[0]);
    if (items == nullptr) return Verdict::stops;
    const int64_t index = loop[1].as_small();
    if (index >= std::ssize(*items)) return Verdict::jumps;

    registers(lane)[now.to] = (*items)[index];
    loop[1] = Value::small(index + 1);
    return Verdict::stays;
  });
}

}  // namespace statesum
