// A parameter whose value is left open, so that one run stands for every length from some point on.
//
// It is a linear value, as a counter is (see linear.h), so the machine sees each use of it:
//
//   2 * n - 3                  stays linear
//   n < 30                     comes out as it does for all large n, and `least` rises to where that begins
//   for _ in range(n)          becomes a clock with any number of passes
//   wins / n, f"{n}"           give a value that may be passed on and printed, but never looked at
//
// Any other use throws a WrongGuess about kLength, which cannot be withdrawn.
#pragma once

#include "program/operations/builtin.h"
#include "program/undecided/linear.h"

namespace statesum {

// These stand in for counters: the length, and any finite number that is known only to depend on it.
constexpr CounterId kLength = kUnknown + 1;
constexpr CounterId kLostNumber = kUnknown + 2;

Value open_length(Store& store);

// Whether it is a * n + b, with rational a and b.
bool is_affine_in_length(const Store& store, Value value);

// Whether it is a linear value that depends on the length, or a tuple or a list with such an item.
bool depends_on_length(const Store& store, Value value);

// A range with an end that is affine in the length. Any other range is a constant.
inline bool is_open_range(Value value) {
  return value.is(Type::range) && value.is_on_heap();
}

[[noreturn]] void reject_length();
bool is_about_length(const WrongGuess& guess);

// -1, 0 or 1 at all lengths from `least` on, for two amounts of which one depends on the length.
int compare_lengths(Runtime& runtime, Value left, Value right);

// The size of an open range: a number, or else a value that is affine in the length and above 0.
Value size_of_open_range(Runtime& runtime, Value range);

// Each gives an unbound value where the length changes nothing about the operation.
Value calculate_with_length(Runtime& runtime, Operator operation, Value left, Value right);
Value call_with_length(Runtime& runtime, const Builtin& builtin, ValueSpan arguments);

// The engine takes a clock's passes as one word. For a * n + b that word is its value at this n, which no
// loop is ever run at: it only lets a and b be read back.
constexpr int64_t kNominalLength = int64_t{1} << 40;
uint64_t nominal_passes(const Store& store, Value count);

const Undecided& open_range_kind();

}  // namespace statesum
