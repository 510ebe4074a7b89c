// Something whose runs can be explored: a model, or one trial of a script.
#pragma once

#include <optional>
#include <string>
#include "program/machine/machine.h"

namespace statesum {

class Experiment {
 public:
  virtual ~Experiment() = default;

  virtual Machine& machine() = 0;
  virtual Guesses& guesses() = 0;
  Store& store() { return machine().store(); }
  Program& program() { return machine().program(); }

  // Puts the beginning of a run on the machine's stack.
  virtual void start() = 0;

  // Whether a run has an outcome, other than that it ends.
  virtual bool gives_value() const { return true; }

  // Whether a run may use that function of the module `statesum`.
  virtual bool may_use(const std::string& /*function*/) { return false; }

  // Every outcome that a run can have, if its text shows them all.
  virtual std::optional<Values> literal_outcomes() { return std::nullopt; }
};

}  // namespace statesum
