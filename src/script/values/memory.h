// All the values of a run, whether the machine holds them or a copy does.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <vector>
#include "program/machine/machine.h"

namespace statesum::script {

// A copy of a run.
struct World {
  Stack stack;
  std::vector<Object> heap;
};

struct Location {
  enum class Kind : uint8_t {
    in_register,  // `owner` counts frames from the top, and `key` is the register
    global,       // `key`
    item,         // of the object `owner`, at the position `key`
    attribute,    // the same, under the name whose bits are `key`
    object,       // `owner` itself, wherever it is held
  };

  Kind kind;
  uint32_t owner = 0;
  uint64_t key = 0;

  auto operator<=>(const Location&) const = default;
};

using Replacements = std::map<uint32_t, Value>;  // by heap index

class Memory {
 public:
  explicit Memory(World& world);
  // Without the objects that all states share.
  explicit Memory(Machine& machine);

  // For any location but an object. An attribute that is not there yet is added, unbound.
  Value& at(const Location& location);

  // A view, an array or an instance cannot outlive what it is made of, so it becomes `lost`.
  void replace(Replacements replacements, Value lost);

 private:
  Stack& stack_;
  std::function<Object&(uint32_t)> object_;
  uint32_t first_ = 0;
  uint32_t end_;
};

// Calls `visit` with each value that the stack or the object holds, by reference.
template <class Visit>
void for_each_value(Stack& stack, Visit visit) {
  std::ranges::for_each(stack.registers, visit);
  std::ranges::for_each(stack.globals, visit);
  for (Frame& frame : stack.frames) visit(frame.generator);
}

template <class Visit>
void for_each_value(Object& object, Visit visit) {
  std::ranges::for_each(object.items, visit);
  visit(object.extra);
}

// Whether the value is one for which the test holds, or a container with one.
bool holds_any(const Store& store, Value value, const std::function<bool(Value)>& test);

inline uint32_t index_of(Value object) {
  return static_cast<uint32_t>(object.payload());
}

}  // namespace statesum::script
