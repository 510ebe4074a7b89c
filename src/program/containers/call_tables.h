// The results of a function by its arguments, in a few words each.
//
// A table is a row of values, so that it can be the items of an object: a header, then a power of two of
// slots with open addressing. A slot is the arguments and then the result, which is unbound while it is
// vacant.
#pragma once

#include "program/values/store.h"

namespace statesum {

// The first two are for the table's owner.
enum CallTablePlace : size_t { kFunctionPlace, kKeptPlace, kArityPlace, kEntriesPlace, kFirstSlotPlace };

// A cached function with more has no table.
constexpr size_t kMostCachedArguments = 6;

Values empty_call_table(Value function = Value(), Value kept = Value());

// The first entry fixes the number of arguments. Keys are compared by their bits.
bool suits_call_table(const Values& table, ValueSpan key);

// Both need a key that suits. The first gives an unbound value if there is no entry.
Value find_call(const Values& table, ValueSpan key);
void add_call(Values& table, ValueSpan key, Value result, Budget& budget);

// Makes the arguments of a cached function into a key that all equal ones have. False unless they are all of
// the few kinds that Python's cache surely treats so.
bool make_cache_key(const Store& store, ValueSpan arguments, Values& key);

}  // namespace statesum
