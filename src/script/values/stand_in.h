// The kinds of undecided value that stand in for what a script's trials leave.
//
//     While the script runs                      Within one trial
//     statistic   a number; see statistics.h     tally      what a location held as the trial began
//     sample      a list of trials' items        increment  a tally, and what has been added to it
//     histogram   a dict of counts               index      the number of the trial, and an offset
//     phrase      text that shows estimates      sink       a list that is only appended to
//                                                bins       a dict whose entries are only added to
//
// Each has rules for a few operations. Any other needs a value that is not known; see parts.h.
#pragma once

#include "base/text.h"
#include "program/machine/overseer.h"
#include "program/undecided/unknown.h"

namespace statesum::script {

class StandIn : public Undecided {
 public:
  bool settle(Runtime& runtime, Value value, Need need) const final {
    if (need > (has_known_type(value) ? Need::number : Need::nothing)) give_up(runtime, value);
    return true;
  }

  // A built-in that would take a counter does not know what to do with these.
  Value call(Runtime& runtime, const Builtin& builtin, std::span<Value> arguments, size_t position,
             Need need) const final {
    const bool only_asks_type = is_one_of(builtin.name, {"builtins._type", "builtins._dtype_of_item",
                                                         "builtins._is_whole", "builtins._is_infinite"});
    if (need == Need::nothing || only_asks_type) return {};

    const Value result = serve(runtime, builtin, arguments, position);
    if (!result.is_bound() && need == Need::number && runtime.kind_of(arguments[position]) == this)
      give_up(runtime, arguments[position]);
    return result;
  }

 protected:
  virtual bool has_known_type(Value /*value*/) const { return true; }

  // The argument may be a tuple or an iterator that holds the stand-in.
  virtual Value serve(Runtime& /*runtime*/, const Builtin& /*builtin*/, std::span<Value> /*arguments*/,
                      size_t /*position*/) const {
    return {};
  }

  // The unknown value that comes of an operation for which there is no rule.
  virtual Value unknown_for(Runtime& runtime, Value value) const = 0;

  [[noreturn]] void give_up(Runtime& runtime, Value value) const {
    const Value unknown = unknown_for(runtime, value);
    throw UnknownUsed(runtime.store.cause_of(unknown), unknown);
  }
};

inline void install(Overseer& overseer, Type type, const Undecided& kind) {
  overseer.kinds.at(static_cast<size_t>(type)) = &kind;
}

inline Value make_object(Store& store, Type type, ValueSpan items, uint32_t tag) {
  const Value object = store.allocate(type, items);
  store.edit(object).tag = tag;
  return object;
}

}  // namespace statesum::script
