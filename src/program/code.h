// Register bytecode.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/failure.h"
#include "program/guesses.h"
#include "program/value.h"

namespace statesum {

// A register if it is not negative, and otherwise `~index` of a constant.
using Operand = int32_t;
constexpr Operand kNoOperand = INT32_MAX;

// `to` is the register that is written. `a` and `b` are operands that are read. `c` is what the comment says.
enum class Op : uint8_t {
  move,            // to = a
  check_bound,     // a must have a value
  load_global,     // to = global c
  store_global,    // global c = a
  make_cell,       // to = a cell that holds a
  load_cell,       // to = the contents of a
  store_cell,      // the contents of a = b
  binary,          // to = a ? b, for the Operator in `variant`
  in_place,        // the same for an augmented assignment
  unary,           // to = ?a, for the character in `variant`; '!' is `not`
  compare,         // to = a ? b, for the Comparison in `variant`
  get_item,        // to = a[b]
  set_item,        // a[b] = operand c
  delete_item,     // del a[b]
  get_attribute,   // to = a.b, where b is a constant string
  set_attribute,   // a.b = operand c, or `del` if that is unbound
  count_items,     // the numbers in the list or dict a are the counter c
  build,           // to = a container of the Type in `variant`, or a joined string, from operand list c
  append,          // adds b to the list or set a
  extend,          // adds the items of b to the list or dict a
  unpack,          // the registers of list c = the items of a; `variant` - 1 is the starred one
  make_function,   // to = a closure of the code that constant a names, with operand list c as defaults and
                   // cells
  call,            // to = a(operand list c)
  call_method,     // to = a.b(operand list c)
  jump,            // to instruction c
  branch,          // to instruction c if the truth of a is `variant`
  branch_compare,  // to instruction c unless a ? b, for the Comparison in `variant`
  begin_loop,      // registers to, to + 1 and to + 2 = the source, position and blame for a loop over a
  next_item,       // to = the next item of the loop in registers a and a + 1, or else go to instruction c
  pass_blame,      // the list a is scrambled if the blame b is a site
  return_value,    // a
  yield_value,     // a
  fail,            // throws failure c
};

constexpr bool jumps(Op op) {
  return op == Op::jump || op == Op::branch || op == Op::branch_compare || op == Op::next_item;
}

// Flags in the `variant` of begin_loop.
enum LoopTraits : uint8_t {
  kIgnoresItems = 1,  // nobody reads the loop's variable
  kMayDraw = 2,
  kOrderBlind = 4,  // the result does not depend on the order of the items
  kMayStopEarly = 8,
  kOverRange = 16,  // written as `range(...)`, so it certainly ends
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
    loop_blame,
    search_blame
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
  bool may_draw = false;

  std::vector<Instruction> instructions;
  std::vector<Span> spans;
  std::vector<Register> registers;
  Values constants;
  std::vector<OperandList> lists;
  std::vector<Failure> failures;

  // Inner ones come first.
  std::vector<Fallback> fallbacks;

  // The generator expressions that are compiled as loops.
  std::vector<Region> inlined_generators;

  // Inner ones come first, and those of one `try` in their order.
  std::vector<Handler> handlers;

  // The bodies of the loops that may never end.
  std::vector<Region> open_loops;

  // By instruction: the registers whose values may still be read when it is about to run.
  std::vector<std::vector<uint32_t>> live;

  Site first_site = 0;

  bool is_live(uint32_t pc, Operand reg) const;
  uint32_t argument_count() const { return parameters.size() + (takes_rest ? 1 : 0) + (takes_named ? 1 : 0); }
};

}  // namespace statesum
