// Reading and changing containers whose items, or whose indexes, depend on the cells.
#pragma once

#include "lattice/tracer/operators.h"

namespace statesum::lattice {

// The methods throw what those of Operators do.
class Containers {
 public:
  struct Next {
    Value item;
    Value presence;
  };

  Containers(Session& session, Operators& operators)
      : session_(session), terms_(session.terms), operators_(operators) {}

  Value get_item(Path& path, Value container, Value index);

  // An unbound value deletes the item.
  void set_item(Path& path, Value container, Value index, Value value);

  // To a list, a deque or a set.
  void add(Path& path, Value container, Value item);

  // Of a tuple, a list or a set, and otherwise unbound.
  Value length(Path& path, Value container);

  // The items of anything but an iterator, where their number does not depend on the cells.
  Values elements(Path& path, Value iterable);

  // Loops over anything but an iterator. The source is no term.
  Value first_position(Path& path, Value source);
  std::optional<Next> next_item(Path& path, Value source, Value& position);

  // The value with every term in it settled. Throws NeedsValue.
  Value as_constant(const Path& path, Value value);

 private:
  void add_to_set(Path& path, Value set, Value item);

  Session& session_;
  Terms& terms_;
  Operators& operators_;
};

}  // namespace statesum::lattice
