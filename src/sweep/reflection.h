// Proves, where it is so, that the vector between two rows is its own reflection from left to right.
//
// A state's number sums over the fillings of the rows so far that lead to it. A filling and its reflection
//  - weigh the same to the rules that have ended, if in each row those that end have symmetric clauses;
//  - weigh the same to the others, if each has a *partner* that has read the reflected cells with the same
//    effects, and whose node after the one filling follows from the rule's own after the other.
// Giving each rule's node to its partner then maps a state to one with the same number.
#pragma once

#include <vector>

#include "base/budget.h"
#include "sweep/problem.h"

namespace statesum::sweep {

// The proof is for rules that lie within so many rows.
constexpr uint32_t kMostRowsToReflect = 3;

struct Partnership {
  uint32_t rule;
  uint32_t partner;
  std::vector<uint32_t> nodes;  // the partner's, by the rule's
};

// For the end of each row up to the first where the proof fails, a partnership for every rule that has begun
// and not ended. Every such rule is the partner of one. Holes, connections and rules on many cells fail at
// once.
std::vector<std::vector<Partnership>> prove_reflection(const Problem& problem, Budget& budget);

}  // namespace statesum::sweep
