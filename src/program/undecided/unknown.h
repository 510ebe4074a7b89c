// Values that statesum could not work out: a reading of the clock, the result of a function that it lacks, or
// whatever a top-level statement that could not be run may have set.
//
// An unknown value can be moved like any other. An operation that needs to know it throws UnknownUsed. The
// machine then looks for a `Fallback`: an expression that is proved harmless gives the unknown value in turn,
// and a statement that is proved not to matter is left. Otherwise it is an error, which names the cause.
#pragma once

#include "base/failure.h"
#include "program/operations/undecided.h"
#include "program/values/value.h"

namespace statesum {

class UnknownUsed : public Failure {
 public:
  UnknownUsed(const Failure& cause, Value value) : Failure(cause), value_(value) { catchable_as(""); }

  Value value() const { return value_; }

 private:
  Value value_;
};

const Undecided& unknown_kind();

}  // namespace statesum
