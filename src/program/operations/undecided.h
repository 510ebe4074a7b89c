// The interface of all values that the machine leaves undecided: cards, counters, histories and so on.
//
// Each has a Type of its own. The machine moves such a value like any other, and asks its kind about
// everything else. A kind need only say how it is settled: every rule that it lacks falls back on that.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "program/containers/compare.h"
#include "program/operations/draw.h"
#include "program/values/guesses.h"
#include "program/values/numeric.h"

namespace statesum {

enum class Need : uint8_t {
  nothing,     // it is only moved around
  number,      // what it is, though a counter will do
  identity,    // what it is, and the size of a container
  positions,   // also the order of its items, but not their values
  items,       // the same, and a generator is run to its end
  members,     // the values of all its items, in any order
  everything,  // those, and their order
};

class Runtime;
struct Builtin;
struct Observations;

// Gives the canonical numbers of things as a state is written, in the order in which they are met.
class Renaming {
 public:
  virtual ~Renaming() = default;

  // The heap index that the object will have when the state is read.
  virtual uint32_t index_of(Value object) = 0;

  // From 0 within each group, such as the cards of a pool.
  virtual uint32_t number_of(Value group, uint32_t serial) = 0;
};

// Decides at the end of a sampled run what the run never looked at.
class Luck {
 public:
  virtual ~Luck() = default;

  // Below `size`, and uniform among the places that no other member of the group has.
  virtual uint64_t place_of(Value group, Value member, uint64_t size) = 0;
};

// One option of a draw that settles something. Each of `from`, in the order of their bits, becomes that of
// `to`.
struct Settlement {
  Value chance;
  Values from;
  Values to;
};

// What a wrong guess may change, and what is known of the exploration that met it.
struct Revision {
  Store& store;
  Guesses& guesses;
  std::vector<CounterVariable>& counters;
  const Observations& seen;
  uint64_t longest_clock;
};

// For `explain`, and for a refusal. Either may be empty.
struct Description {
  std::string_view kept_as;
  std::string_view advice;  // on how to get fewer states
};

class Undecided {
 public:
  virtual ~Undecided() = default;

  // Settle. True if the need is met. Otherwise it throws WrongGuess, or gives `runtime.wait_for(kDraws)`.

  virtual bool settle(Runtime& runtime, Value value, Need need) const = 0;

  // The same for Need::members of a container with such items, where they cost less together than one by one.
  virtual std::optional<bool> settle_together(Runtime& /*runtime*/, Value& /*container*/) const { return {}; }

  // Operate. Each gives a result or a signal, or an unbound value if it has no rule. Other operands may still
  // be undecided.

  virtual Value binary(Runtime& /*runtime*/, Operator /*operation*/, Value /*left*/, Value /*right*/) const {
    return {};
  }

  virtual Value comparison(Runtime& /*runtime*/, Comparison /*comparison*/, Value /*left*/,
                           Value /*right*/) const {
    return {};
  }
  // The same, or for `is`, before either is settled.
  virtual Value early_comparison(Runtime& /*runtime*/, Comparison /*comparison*/, Value /*left*/,
                                 Value /*right*/) const {
    return {};
  }

  // For one without a `comparison`: -1, 0 or 1.
  virtual Value order(Runtime& /*runtime*/, Value /*left*/, Value /*right*/) const { return {}; }

  // A number that is 0 just where the value is false.
  virtual Value magnitude(Runtime& /*runtime*/, Value /*value*/) const { return {}; }

  virtual Value item(Runtime& /*runtime*/, Value /*container*/, Value /*index*/) const { return {}; }
  virtual Value set_item(Runtime& /*runtime*/, Value /*container*/, Value /*index*/, Value /*item*/) const {
    return {};
  }
  virtual Value holds(Runtime& /*runtime*/, Value /*container*/, Value /*item*/) const { return {}; }
  virtual Value append(Runtime& /*runtime*/, Value /*container*/, Value /*item*/) const { return {}; }

  // As `+=` does, which gives the container.
  virtual Value extend(Runtime& /*runtime*/, Value /*container*/, Value /*items*/) const { return {}; }

  // A built-in that has this need of the argument at `position`, which is such a value or a tuple with one.
  virtual Value call(Runtime& /*runtime*/, const Builtin& /*builtin*/, std::span<Value> /*arguments*/,
                     size_t /*position*/, Need /*need*/) const {
    return {};
  }

  // Whether its methods can be found without settling it.
  virtual bool has_methods() const { return false; }

  // For a run that has failed while it held these values: throws WrongGuess if the fault may not be real.
  virtual void check_fault(Store& /*store*/, ValueSpan /*held*/) const {}

  // Canonicalize, so that runs with the same future merge. One on the heap is written as any object is.
  virtual Value canonical(Value value, Renaming& /*renaming*/) const { return value; }

  // Choose an option of a draw that `settle` or a rule has offered. The lists come empty.
  virtual void choose(Store& /*store*/, const Draw& /*draw*/, uint64_t /*option*/,
                      Settlement& /*result*/) const {}

  // Withdraw enough of a guess that the same one cannot fail again.
  virtual void withdraw(const WrongGuess& /*guess*/, const Revision& /*revision*/) const {}

  // Describe.

  virtual Description describe(const Store& /*store*/, Value /*value*/) const { return {}; }

  // For a sample: one of the values that it may be, each by its chance. Unbound if no draw gives such a
  // value.
  virtual Value example(Store& /*store*/, Value /*value*/, Luck& /*luck*/) const { return {}; }
};

// By Type, with null for those that are never undecided.
using UndecidedKinds = std::array<const Undecided*, 64>;

}  // namespace statesum
