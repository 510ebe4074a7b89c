// Register bytecode.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/failure.h"
#include "program/bytecode/facts.h"
#include "program/bytecode/opcodes.h"
#include "program/containers/compare.h"
#include "program/values/guesses.h"
#include "program/values/value.h"

namespace statesum {

// A register if it is not negative, and otherwise `~index` of a constant.
using Operand = int32_t;
constexpr Operand kNoOperand = INT32_MAX;

constexpr bool is_register(Operand operand) {
  return operand >= 0 && operand != kNoOperand;
}

// Flags in the `variant` of begin_loop, which is always followed by its next_item.
enum LoopTraits : uint8_t {
  kIgnoresItems = 1,  // nobody reads the loop's variable
  kMayDraw = 2,
  kOrderBlind = 4,  // the result does not depend on the order of the items
  kMayStopEarly = 8,
  kOverRange = 16,   // written as `range(...)`, so it certainly ends
  kOwnsSource = 32,  // nothing else holds the list that it goes through
};

struct Instruction {
  Op op;
  uint8_t variant = 0;
  Operand to = kNoOperand;
  Operand a = kNoOperand;
  Operand b = kNoOperand;
  int32_t c = 0;
};

struct OperandList {
  std::vector<Operand> operands;

  // For a call: the names of the last operands.
  Values keywords;

  // For a call: the member of the library that it certainly calls, if there is one.
  std::string library_name;

  // For a call: the two operands are a list and a dict, to be spread out as `*` and `**` do.
  bool is_spread = false;

  // For a call: its result is returned at once, after adding the register `addend` if there is one.
  bool is_tail = false;
  Operand addend = kNoOperand;

  // For a method call: the receiver's type name last time, and the method that it led to.
  mutable std::string_view cached_type;
  mutable Value cached_method;

  // For a call of a built-in: arguments with which it certainly draws, if any are known.
  mutable std::optional<Values> draws_with;
};

struct Register {
  enum class Role : uint8_t {
    temporary,
    variable,
    cell,
    loop_source,
    loop_position,
    order_guess,
    search_order_guess
  };

  Role role = Role::temporary;
  std::string name;
  std::optional<CounterId> counter;  // if something is added to it
};

struct Parameter {
  Value name;
  bool by_position = true;
  bool by_keyword = true;
  std::optional<uint32_t> default_index;  // among the function's items
};

// Instructions [begin, end).
struct Region {
  uint32_t begin;
  uint32_t end;

  bool holds(uint32_t pc) const { return begin <= pc && pc < end; }
};

// Catches exceptions of these types, or all if there are none, and goes to `target` with the exception in
// `reg`.
struct Handler {
  Region region;
  uint32_t target;
  Operand reg;
  std::vector<std::string> types;
};

// Where the run goes on if it needs an unknown value within the region; see unknown.h.
struct Fallback {
  Region region;
  uint32_t target;
  Operand reg;        // gets the unknown value, unless it is kNoOperand
  bool cannot_raise;  // so it also serves within a `try`
  bool takes_faults = false;
};

// An expression or a statement of a script, which is left as a whole where it needs what depends on draws.
struct Part {
  Region region;
  uint32_t target;
  Operand reg;  // of an expression's value
  Span span;
  bool is_operation;  // it is only the last step, on operands that have their values
};

// A draw among fewer integers is cheaper as plain edges than as windows.
constexpr uint64_t kNarrowestWideDraw = 32;

// What certainly becomes of a call's result, which matters if the call draws.
struct ResultUse {
  bool is_calculated_with = false;

  // If not 0, the instructions from the next one up to here only add it to a score. Each takes the result of
  // the one before, and none but the last is read again.
  uint32_t end_of_sum = 0;
  Operand score = kNoOperand;  // if the sum goes back into the register that the score came from
};

// Of the function that a run begins with, and that nothing else calls. No model can spell it.
inline const std::string kModelName = "<model>";

struct Code {
  std::string name;
  Span span;
  uint32_t index = 0;

  // Registers begin with the parameters, then *rest and **named if it has them, then the closure's cells.
  std::vector<Parameter> parameters;
  bool takes_rest = false;
  bool takes_named = false;
  uint32_t default_count = 0;
  uint32_t cell_count = 0;

  bool is_generator = false;
  bool is_prelude = false;
  bool is_top_level = false;
  bool is_made_once = false;  // no run comes to its `def` or `lambda` twice
  bool may_draw = false;
  bool recurs_purely = false;

  std::vector<Instruction> instructions;
  std::vector<Span> spans;
  std::vector<Facts> facts;  // of the innermost node that each instruction comes from
  std::vector<Register> registers;
  Values constants;
  std::vector<OperandList> lists;
  std::vector<Failure> failures;

  // Inner ones come first.
  std::vector<Fallback> fallbacks;
  std::vector<Part> parts;

  // A call of it has had too many states for a summary, which no later exploration need find out again.
  mutable bool has_many_states = false;

  // The generator expressions that are compiled as loops.
  std::vector<Region> inlined_generators;

  // Inner ones come first, and those of one `try` in their order.
  std::vector<Handler> handlers;

  // The bodies of the loops that may never end.
  std::vector<Region> open_loops;

  // By instruction: the registers whose values may still be read when it is about to run.
  std::vector<std::vector<uint32_t>> live;

  // These are set when it is first run; see optimizer/optimizer.h.
  std::vector<ResultUse> result_uses;  // by instruction
  Site first_site = 0;

  // Unbound for a register.
  Value constant(Operand operand) const { return operand < 0 ? constants[~operand] : Value(); }

  bool is_live(uint32_t pc, Operand reg) const;
  uint32_t argument_count() const { return parameters.size() + (takes_rest ? 1 : 0) + (takes_named ? 1 : 0); }
};

}  // namespace statesum
