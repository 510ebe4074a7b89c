// What the undecided values of a script's own run have in common.
#pragma once

#include "script/estimates/estimates.h"
#include "script/values/stand_in.h"

namespace statesum::script {

inline bool is_estimate(Value value) {
  return value.is(Type::statistic) || value.is(Type::sample) || value.is(Type::histogram) ||
         value.is(Type::phrase);
}

class ScriptKind : public StandIn {
 public:
  explicit ScriptKind(Estimates& estimates)
      : estimates_(estimates), store_(estimates.store), statistics_(estimates.statistics) {}

 protected:
  Value unknown_for(Runtime& /*runtime*/, Value /*value*/) const final { return estimates_.drawn(); }
  Value or_give_up(Value result) const {
    if (!result.is_bound()) estimates_.give_up(estimates_.drawn());
    return result;
  }

  Estimates& estimates_;
  Store& store_;
  Statistics& statistics_;
};

}  // namespace statesum::script
