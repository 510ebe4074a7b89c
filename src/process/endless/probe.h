// Runs a state with some of its integers left as unknowns, to learn about endlessly many states at once.
// The unknowns are linear values, as counters are, but each comparison of them is put to an oracle.
#pragma once

#include <functional>

#include "base/scoped.h"
#include "process/explore/exploration.h"
#include "program/undecided/linear.h"

namespace statesum {

class Probe : Pinned {
 public:
  // The oracle gives the sign of a form in the unknowns, or throws.
  Probe(Exploration& exploration, std::function<int(const LinearForm&)> oracle);
  ~Probe();

  // constant + coefficient * (the unknown with this index)
  Value unknown(uint32_t index, Value coefficient = Value::small(1), Value constant = Value::small(0));
  static uint32_t index_of(const LinearTerm& term) { return term.slot - kFirstSlot; }

  // Sets the machine to the state, and gives the places in it that hold small integers: variables, and the
  // items of lists. States of one shape give them in one order.
  std::vector<Value*> load(std::string_view state);

  // The machine's state with each value in the unknowns left out, and those values in their order.
  struct Shape {
    std::string bytes;
    Values open;

    bool operator==(const Shape&) const = default;
  };
  Shape shape();

  // The bytes of a state's shape with all its small integers left out, and those integers.
  std::pair<std::string, Values> split(std::string_view state);

  // Runs to the next draw or to the end. Anything else that stops the machine is passed over.
  Stop run() { return run_to({}, false); }

  // The same, but if `may_arrive` it gives Stop::pause on coming to a state of this shape.
  Stop run_to(const Shape& wanted, bool may_arrive);

 private:
  // Clear of the slots that the state's counters have.
  static constexpr uint32_t kFirstSlot = 1 << 20;

  Exploration& exploration_;
  Machine& machine_;
  StateCodec codec_;
  Snapshot snapshot_;
};

// A probe learned nothing. It is also what an oracle throws.
struct Inconclusive {};

// Runs `work`, and gives false if it meets something that unknowns cannot go through, or a fault.
bool try_probing(const std::function<void()>& work);

}  // namespace statesum
