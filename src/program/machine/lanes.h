#pragma once

// Runs many copies of one function side by side, an instruction at a time.
//
// The cost of choosing an instruction is then shared, and no branch depends on a model's data. It has only
// the quick cases. A lane stops before any other instruction, and the machine can take it on from there.

#include "base/buffer.h"
#include "program/machine/machine.h"

namespace statesum {

// Whether the instruction calls a built-in that has drawn before with these constants, and so gives the same
// options again.
bool is_known_draw(const Code& code, uint32_t pc, const Value* registers);

class Lanes {
 public:
  using Lane = uint32_t;
  static constexpr size_t kMost = 1024;
  static constexpr size_t kMostRegisters = 256;  // so that the lanes stay in the cache

  // The code runs in the machine's bottom frame, and only frozen objects are on the heap.
  Lanes(Machine& machine, const Code& code);

  const Code& code() const { return code_; }
  size_t size() const { return size_; }
  void clear() { size_ = 0; }

  // The caller fills in the registers that are live there.
  Lane add(uint32_t pc) {
    pcs_[size_] = pc;
    return size_++;
  }

  // Adds a copy of the lane for each of the values, at `pc` and with that value in the register.
  void fork(Lane lane, uint32_t pc, Operand reg, ValueSpan values);

  uint32_t pc(Lane lane) const { return pcs_[lane]; }
  Value* registers(Lane lane) { return registers_.data() + lane * width_; }

  // Takes the lanes from `first` on as far as they can go.
  void run(Lane first);

 private:
  // An operand of every lane: a constant has a stride of 0.
  struct Column {
    const Value* first;
    size_t stride;

    Value operator[](Lane lane) const { return first[lane * stride]; }
  };

  struct Group {
    Buffer<Lane> lanes;
    size_t size = 0;
  };

  Column column(Operand operand) const;
  Group& waiting_at(uint32_t pc);
  void execute(const Instruction& now);

  template <class Step>
  void advance(Step step);
  template <class Test>
  void branch(uint32_t target, Test jumps);
  template <class Operation>
  void assign(Operand to, Operation operation);

  void calculate(const Instruction& now);
  void compare(const Instruction& now);
  template <class Holds>
  void branch_unless(const Instruction& now, Holds holds);
  void unpack(const Instruction& now);
  void next_item(const Instruction& now);

  Machine& machine_;
  Store& store_;
  const Code& code_;
  size_t width_;

  size_t size_ = 0;
  Buffer<Value> registers_;
  Buffer<uint32_t> pcs_;

  // The lanes at the instruction `pc_`, and those that wait at others.
  uint32_t pc_ = 0;
  Group running_;
  std::vector<Group> waiting_;
  uint32_t lowest_waiting_ = 0;
  int jumps_left_ = 0;
};

}  // namespace statesum
