// Turns the values of a state into constants, which outlive it and are equal if their bits are.
#pragma once

#include <unordered_map>

#include "program/machine/machine.h"

namespace statesum {

class Freezer {
 public:
  // The tag of a dict that stands for an instance.
  static constexpr uint32_t kInstance = 1;

  // It stands for a counter that is left out of the state. One beyond a threshold becomes an infinity.
  static constexpr Value kBlank = Value::of(Type::ellipsis);

  enum class Purpose {
    showing,    // any value; what cannot be shown becomes kBlank
    comparing,  // one that `decide` has settled; two that are equal in Python get the same constant
  };

  // What it has met since this was last taken.
  struct Findings {
    uint64_t shape =
        0;  // where the lists were that have lost their order or their items, and how; 0 for none
    bool has_blurred = false;
    bool has_counter = false;
    bool has_object = false;  // an instance or a function, which its text does not identify
  };

  // If it blurs, a list is sorted as soon as its order is guessed not to matter, and so looks the same before
  // and after a state has forgotten that.
  Freezer(Machine& machine, Purpose purpose, bool blurs)
      : machine_(machine), store_(machine.store()), purpose_(purpose), blurs_(blurs) {}

  Value freeze(Value value) { return freeze_at(value, 0, 1); }
  Findings take_findings() { return std::exchange(findings_, {}); }

 private:
  Value freeze_at(Value value, int depth, uint64_t path);
  Value freeze_shared(Value value);
  Value freeze_object(Value value, int depth, uint64_t path);
  Value name_of(Value callable);
  Value blank_for(Value linear);

  Machine& machine_;
  Store& store_;
  Purpose purpose_;
  bool blurs_;
  Findings findings_;
  std::unordered_map<uint64_t, std::pair<Value, Findings>>
      shared_;  // variables that are the same in every state, by their bits
};

}  // namespace statesum
