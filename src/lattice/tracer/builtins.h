// The machine's built-ins, called on the tracer's values.
#pragma once

#include <functional>
#include <string_view>

#include "lattice/tracer/connections.h"
#include "lattice/tracer/containers.h"
#include "lattice/tracer/drawing.h"
#include "program/library/library.h"

namespace statesum::lattice {

// The built-in as the machine calls it.
Function function_of(Session& session, const BuiltinEntry& entry);
Need need_of(const BuiltinEntry& entry, size_t index);

// A built-in with no rule here is called for each combination of the terms in its arguments, so one that is
// added to the machine works at once.
class TracedBuiltins {
 public:
  // Traces a function of the prelude, named as "module.function".
  using CallPrelude = std::function<Value(Path&, std::string_view, Values)>;

  TracedBuiltins(Session& session, Operators& operators, Containers& containers, Drawing& drawing,
                 Draws& draws, Uniforms& uniforms, CallPrelude call_prelude)
      : session_(session),
        terms_(session.terms),
        operators_(operators),
        containers_(containers),
        drawing_(drawing),
        draws_(draws),
        uniforms_(uniforms),
        connections_(session),
        call_prelude_(std::move(call_prelude)) {}

  // The arguments are in the order of the parameters.
  Value call(Path& path, const BuiltinEntry& entry, Values arguments);

  // Runs an iterator to its end, and gives a list of its items. The iterator gives them once more, in case
  // the instruction is run again, until it is exhausted.
  Value drain(Path& path, Value iterator);
  void exhaust(Path& path, Value iterator);

  void extend(Path& path, Value container, Value iterable);

 private:
  // Each gives an unbound value where it has no rule for these arguments.
  Value on_iterable(Path& path, std::string_view name, const Values& arguments);
  Value on_container(Path& path, std::string_view name, const Values& arguments);
  Value on_scalar(Path& path, const BuiltinEntry& entry, const Values& arguments);
  Value on_lattice(Path& path, const BuiltinEntry& entry, const Values& arguments);

  Value on_set(Path& path, std::string_view name, const Values& arguments);
  Value in_any_order(Path& path, std::string_view name, Value iterable);

  // builtins_objects.cpp
  Value on_draw(Path& path, const BuiltinEntry& entry, const Values& arguments);
  Value on_uniform(Path& path, std::string_view name, const Values& arguments);
  Value on_array(Path& path, const BuiltinEntry& entry, Values& arguments);
  Value on_instance(Path& path, const BuiltinEntry& entry, Values arguments);
  bool may_hold_instances(const Path& path, Value value, int depth = 0);

  Value sort(Path& path, Value iterable, Value reverse);
  Value deal(Path& path, Value population, Value count);
  Value first_match(Path& path, Value sequence, Value wanted);
  Value merge_pairs(Path& path, Value dict, Value source);

  Value call_natively(Path& path, const BuiltinEntry& entry, Values arguments);
  void weigh(Path& path, const BuiltinEntry& entry, Value weight);
  bool is_open(const Path& path, Value iterable);

  Session& session_;
  Terms& terms_;
  Operators& operators_;
  Containers& containers_;
  Drawing& drawing_;
  Draws& draws_;
  Uniforms& uniforms_;
  Connections connections_;
  CallPrelude call_prelude_;
};

}  // namespace statesum::lattice
