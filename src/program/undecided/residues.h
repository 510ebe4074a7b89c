// Counters of which only a remainder is read, as in `total % m == 0`.
//
// The state keeps the remainder r, and a slot for the quotient. Read back, the counter is r + m * slot, whose
// remainder by any divisor of m is known. Such a slot only ever holds integers.
#pragma once

#include "program/operations/runtime.h"

namespace statesum {

// Of a number or a linear value, by a modulus from 1 to CounterRule::kLargestModulus. It is a number, or a
// form in a table's coordinates. Throws WrongGuess unless the rules of its counters settle it.
Value residue_of(Runtime& runtime, Value value, int64_t modulus);

// (value - residue) / modulus
Value quotient_beyond(Store& store, Value value, Value residue, int64_t modulus);

// residue + modulus * quotient
Value with_quotient(Store& store, Value residue, Value quotient, int64_t modulus);

// The rule for a counter of which this remainder is read too.
CounterRule with_modulus(CounterRule rule, int64_t modulus);

}  // namespace statesum
