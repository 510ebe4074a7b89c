// Makes each draw an unknown, wherever it stands.
//
// A path counts its draws, and paths that merge go on from the larger count. So two draws that are made at
// the same count lie in branches that exclude each other, and they share an unknown if they have the same
// domain. `x = toss(0.9) if parent else toss(0.2)` is then one unknown, whose law depends on the parent.
#pragma once

#include "lattice/paths/merger.h"
#include "lattice/paths/natives.h"
#include "program/library/library.h"

namespace statesum::lattice {

// From options that may repeat. A weight may be 0, so that laws with the same options have the same domain.
Value make_law(Store& store, const Values& options, const Values& weights);

// The methods throw what those of Operators do.
class Draws {
 public:
  Draws(Session& session, Merger& merger) : session_(session), terms_(session.terms), merger_(merger) {}

  static bool is_draw(std::string_view builtin);

  // `run` is the built-in itself.
  Value call(Path& path, const BuiltinEntry& entry, const Function& run, Values arguments);

  Value draw(Path& path, Value law);

  // So many cards from a deck of constants.
  Values deal(const Path& path, const Values& deck, size_t count);

  // Gives its place in the log, if there is one.
  size_t log(const Path& path, Value value, Value width = {});

  // Once the model has returned, gives each unknown its law.
  void finish();

 private:
  struct Use {
    Guard guard;
    Value law;
  };

  struct Slot {
    size_t unknown;
    std::vector<Use> uses;
  };

  Value law_offered(Value result, ValueSpan population) const;
  std::optional<Values> items_to_index(const Path& path, Value population);
  Value pick(Value index, const Values& items);
  Value domain_of(Value law);
  void finish(const Slot& slot);

  Session& session_;
  Terms& terms_;
  Merger& merger_;
  std::vector<std::vector<Slot>> slots_;  // by the count of earlier draws
};

}  // namespace statesum::lattice
