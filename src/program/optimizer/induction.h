// Induction variables: values that move by the same amount in each pass of a loop.
//
//     i += 2                 has the slope 2
//     n - 3 * i              has the slope -6, if the loop cannot change n
//     len(rolls)             has the slope 1, if each pass appends one item and nothing else holds the list
//
// Where passes may be *redone*, a single step may be one that some passes skip, and may be written in
// several branches. The slopes are then those from one pass that takes it to the next.
//
// A slope holds only where the value is a number, which is for the code that relies on it to check. A value
// with the slope 0 depends on no variable that steps.
#pragma once

#include <optional>
#include <set>

#include "program/bytecode/control_flow.h"
#include "program/values/store.h"

namespace statesum {

class Induction {
 public:
  Induction(const ControlFlow& flow, const Loop& loop, Store& store, bool allows_redoing = false)
      : flow_(flow), code_(flow.code()), loop_(loop), store_(store), allows_redoing_(allows_redoing) {}

  // Of the operand as that instruction reads it, from one pass to the next. The instruction runs once a pass.
  std::optional<Value> slope(uint32_t pc, Operand operand);

  // What the slopes so far rest on: the variables that step, and the instructions that only step them or work
  // something out from them.
  const std::set<Operand>& variables() const { return variables_; }
  const std::set<uint32_t>& calculations() const { return calculations_; }

  // Where the step is that some passes skip, if the slopes rest on one. No pass comes to two of them.
  const std::vector<uint32_t>& skipped_steps() const { return skipped_steps_; }

 private:
  std::optional<Value> common_step(const std::vector<uint32_t>& writers, Operand variable);
  bool take_as_step(const std::vector<uint32_t>& places);
  bool follows_any(uint32_t pc, const std::vector<uint32_t>& places) const;
  std::optional<uint32_t> definition_in_pass(uint32_t pc, Operand operand) const;
  std::optional<Value> step_of(uint32_t pc, Operand variable);
  std::optional<Value> offset_from(Operand variable, uint32_t pc, Operand operand);
  std::optional<Value> slope_of_result(uint32_t pc);
  std::optional<Value> slope_of_length(uint32_t pc, Operand list);
  std::optional<int64_t> growth_at(uint32_t pc, Operand list) const;

  const ControlFlow& flow_;
  const Code& code_;
  const Loop& loop_;
  Store& store_;
  bool allows_redoing_;
  bool has_steps_ = false;
  std::vector<uint32_t> skipped_steps_;
  std::set<Operand> variables_;
  std::set<uint32_t> calculations_;
};

}  // namespace statesum
