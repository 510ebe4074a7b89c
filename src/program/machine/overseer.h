// Takes a hand in a run of the machine, as running a script needs; see script/driver.h.
#pragma once

#include <optional>
#include <string_view>
#include "base/failure.h"
#include "program/operations/builtin.h"
#include "program/undecided/kinds.h"

namespace statesum {

class Machine;

// What gives a Value here gives a result or a signal, such as kMoved.
class Overseer {
 public:
  virtual ~Overseer() = default;

  // The usual ones, and any of its own.
  UndecidedKinds kinds = undecided_kinds();

  // For a built-in that has no function.
  virtual Value serve(Machine& machine, std::string_view name, const Call& call) = 0;

  // The machine is at a begin_loop. Unbound if the loop is to run as usual, perhaps over another source.
  virtual Value begin_loop(Machine& /*machine*/, Value& /*source*/) { return {}; }
  // The machine is at the next_item of a loop whose source is kTrial.
  virtual Value next_item(Machine& /*machine*/) { return {}; }

  // For a fault that no handler takes: whether the run goes on. Nothing leaves that to the usual fallbacks.
  virtual std::optional<bool> recover(Machine& /*machine*/, const Failure& /*failure*/) {
    return std::nullopt;
  }
};

}  // namespace statesum
