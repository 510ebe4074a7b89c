// Variables that are set aside while a stretch of a run is explored, and put back afterwards.
//
// A *ticket* takes the place of each. It is a constant that no instruction may read, so whatever the machine
// does before it would read one is the same for all their values.
#pragma once

#include "program/machine/machine.h"

namespace statesum {

// The registers of one variable, or the two of a loop, as places in the stack.
struct Bag {
  uint32_t first;
  uint32_t count;
};

class Luggage {
 public:
  explicit Luggage(Machine& machine) : machine_(machine), store_(machine.store()) {}

  // Of the state that the machine has been set to.
  static std::vector<Bag> bags_of(const Stack& stack);

  // Replaces the bags by tickets. It gives up with the place of one that shares an object with the rest of
  // the state, or holds something undecided other than a counter or a history. The machine must then be set
  // anew.
  std::optional<size_t> set_aside(std::span<const Bag> bags);

  // Into whatever state the machine is in now.
  void put_back() const;

  // The place of the bag that the value stands for, if it is a ticket.
  static std::optional<size_t> bag_of(Value value);

 private:
  bool is_own(Value value) const { return value.is_on_heap() && !store_.is_frozen(value); }
  bool pack(Value& value, size_t bag);
  std::optional<size_t> find_shared();

  Machine& machine_;
  Store& store_;

  // Their references to objects are places among `objects_`, counted from the end of the heap's base.
  Values values_;  // two for each bag
  std::vector<Object> objects_;

  struct Packed {
    uint32_t place;
    size_t bag;
  };
  std::unordered_map<uint64_t, Packed> packed_;  // by heap index
};

}  // namespace statesum
