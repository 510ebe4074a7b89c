// Runs the machine's own operators and built-ins on the tracer's values, so that each is written only once.
#pragma once

#include <unordered_map>

#include "lattice/paths/session.h"

namespace statesum::lattice {

// Copies the machine's objects into the tracer's heap. The same object always gets the same record.
class Importer {
 public:
  Importer(Session& session, Path& path, bool are_originals)
      : session_(session), path_(path), are_originals_(are_originals) {}

  Value import(Value value, int depth = 0);
  Values import_all(Values values, int depth = 0);

  void identify(Value machine_object, Value object) { objects_.emplace(machine_object.bits(), object); }

 private:
  Session& session_;
  Path& path_;
  bool are_originals_;
  std::unordered_map<uint64_t, Value> objects_;
};

// The operation left itself to a function of the prelude, which the tracer must now call.
struct Deferred {
  std::string_view function;
  Values arguments;
};

// For an operation that only moves the items of its arguments around. It sees symbols in their place.
// The arguments must not be lists whose items may be absent. May throw Deferred.
Value call_on_surface(Session& session, Path& path, const Values& arguments, const Function& operation);

// For any operation, which is called for each combination of the terms within the arguments. It may change
// its first argument, or throw Deferred, only if there are none.
Value call_in_depth(Session& session, Path& path, const Values& arguments, const Function& operation,
                    Recipe recipe = {});

// The same for one that changes nothing, and whose result shares nothing with its arguments.
Value call_purely(Session& session, const Path& path, const Values& arguments, const Function& operation,
                  Recipe recipe);

// Whether any term is within the value.
bool depends_on_cells(Session& session, const Path& path, Value value, int depth = 0);

// A function that builds the value from the terms within it, which are added to `terms`. Containers in its
// results are frozen.
Function builder_of(Session& session, const Path& path, Value value, Values& terms);

// Containers among the values of terms are constants. This gives one that the machine can work on.
Value thawed(Store& store, Value value);

}  // namespace statesum::lattice
