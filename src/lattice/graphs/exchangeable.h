// Finds the draws that a sum cannot tell apart.
//
// A *unit* is a card, or a draw with a law of its own. A term is *local* if it reads one unit and nothing
// else, and its *column* has its value for each of the unit's. A sum, a conjunction, an extreme and a sorting
// do not depend on the order of their parts. So units are exchangeable if they have one law or one deck, each
// such aggregate has the same column for all of them, and nothing else reads them. That is a proof from the
// terms, whatever code made those.
#pragma once

#include <map>
#include <set>

#include "lattice/graphs/runs.h"

namespace statesum::lattice {

// One reader of units.
struct Reading {
  enum class Kind : uint8_t { sum, both, maximum, minimum, sorting, alone };

  Kind kind;
  Value term;          // unbound for the amounts, for the conditions and for a sorting
  size_t sorting = 0;  // in the trace

  // The term then reads more than its parts, and must be made anew from them.
  bool has_cancelled = false;

  // The parts that are not local. Of a sum, the constant is one, and each has its coefficient.
  Values others;
  std::map<uint32_t, std::pair<Value, Values>> parts;  // by unit: its column, and its own parts
};

struct Group {
  Values units;
  Value law;
  const Trace::Deal* deal = nullptr;
  std::vector<std::pair<size_t, Value>> columns;  // for each reading of it
};

struct Exchangeable {
  std::vector<Reading> readings;
  std::vector<Group> groups;

  // Those whose keys each read draws that nothing else does.
  std::vector<size_t> private_sortings;
};

// It does not look into the sortings that are `closed`. Those whose items are neither one whole group nor
// private are taken out of that set. Nothing if the terms are too many. `draws` are runs with no condition.
std::optional<Exchangeable> find_exchangeable(Runs& runs, Runs& draws, const Asked& asked,
                                              std::set<size_t>& closed);

}  // namespace statesum::lattice
