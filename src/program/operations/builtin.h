// Library functions that are written in C++. Those that call back into the model, or that draw more than
// once, are written in the model language instead, under prelude/, so that a draw can pause them.
#pragma once

#include <string_view>
#include <vector>

#include "program/operations/runtime.h"

namespace statesum {

// The arguments in the order of the parameters. One that was left out is unbound.
struct Call {
  Runtime& runtime;
  Store& store;
  std::span<Value> arguments;

  Value operator[](size_t index) const { return arguments[index]; }
  Value get_or(size_t index, Value otherwise) const {
    return arguments[index].is_bound() ? arguments[index] : otherwise;
  }
  bool has(size_t index) const { return arguments[index].is_bound() && !arguments[index].is(Type::none); }

  bool settle(size_t index, Need need) const { return runtime.settle(arguments[index], need); }
};

struct Builtin {
  // "module.function" or "type.method". A leading underscore in the last part keeps it for the prelude.
  std::string_view name;

  // Separated by spaces. Each is a name, then `?` if it may be left out, then `:need` unless the Need is
  // `everything`. `*name` takes all the other positional arguments, and comes last.
  std::string_view parameters;

  // Null for one that the machine's Overseer serves.
  Value (*run)(const Call&);

  // Unless this is set, a scalar of numpy's is given bare, and an array as the list of its items.
  bool takes_numpy = false;

  // The function of the prelude that is called instead if an argument is an iterator, because Python reads
  // that only part of the way, or changes the receiver between its items.
  std::string_view with_iterator;
};

constexpr bool kTakesNumpy = true;

using Builtins = std::vector<Builtin>;

}  // namespace statesum
