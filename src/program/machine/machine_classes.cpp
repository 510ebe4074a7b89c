// The instructions that can be run on a whole class of cards; see cards/classes.h. Each gives an unbound
// value or false if it cannot, and the instruction then settles its operands as usual.
#include <algorithm>

#include "program/cards/classes.h"
#include "program/library/library.h"
#include "program/library/traits.h"
#include "program/machine/machine.h"
#include "program/operations/operators.h"

namespace statesum {
namespace {

bool changes_nothing(const BuiltinEntry& entry) {
  const Traits* traits = traits_of(entry.builtin.name);
  if (traits == nullptr) traits = traits_of(std::string(".").append(entry.short_name()));
  return entry.builtin.run != nullptr && traits != nullptr &&
         (traits->flags & ~(Traits::only_moves | Traits::shows)) == 0;
}

}  // namespace

bool Machine::reads_class(const Instruction& now) const {
  return (now.a != kNoOperand && is_alike(read(now.a))) || (now.b != kNoOperand && is_alike(read(now.b)));
}

Value Machine::execute_on_classes(const Instruction& now) {
  std::array operands = {read(now.a), now.b == kNoOperand ? Value::none() : read(now.b)};
  const Value& a = operands[0];
  const Value& b = operands[1];
  const auto evaluate = [&]() -> Value {
    if (now.op == Op::binary || (now.op == Op::in_place && !a.is_on_heap() && !a.is(Type::record)))
      return apply_binary(runtime_, static_cast<Operator>(now.variant), a, b);
    if (now.op == Op::compare || now.op == Op::branch_compare)
      return apply_comparison(runtime_, static_cast<Comparison>(now.variant), a, b);
    if (now.op == Op::unary) return apply_unary(runtime_, static_cast<char>(now.variant), a);
    if (now.op == Op::branch) return test_truth(runtime_, a);
    if (now.op == Op::get_item) return read_item(runtime_, a, b);
    return now.op == Op::get_attribute ? get_attribute(a, b) : Value();
  };

  return for_each_member(runtime_, operands, evaluate);
}

Value Machine::call_on_classes(Value builtin) {
  if (!changes_nothing(builtin_table()[builtin.payload()])) return {};

  Values operands = arguments_;
  const Value result = for_each_member(runtime_, operands, [&] {
    arguments_ = operands;
    return call_builtin(builtin);
  });
  arguments_ = operands;
  return result;
}

bool Machine::unpack_class(const Instruction& now, Value source) {
  const std::vector<Operand>& targets = stack_.frames.back().code->lists[now.c].operands;
  Values items;
  for (size_t index = 0; index < targets.size() && now.variant == 0; ++index) {
    items.push_back(for_each_member(runtime_, {&source, 1}, [&] {
      const bool fits = source.is(Type::tuple) && store_.items(source).size() == targets.size();
      return fits ? store_.items(source)[index] : Value();
    }));
  }
  if (items.empty() || !std::ranges::all_of(items, &Value::is_bound)) return false;

  for (size_t index = 0; index < targets.size(); ++index) at(targets[index]) = items[index];
  return true;
}

}  // namespace statesum
