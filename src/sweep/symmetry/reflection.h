// Proves, where it is so, that the vector between two rows is its own reflection from left to right.
//
// A state's number sums over the fillings of the rows so far that lead to it. A filling and its reflection
//  - weigh the same to the rules that have ended, if in each row those that end have symmetric clauses;
//  - weigh the same to the others, if each has a *partner* that has read the reflected cells with the same
//    effects, and whose node after the one filling follows from the rule's own after the other.
// Giving each rule's node to its partner then maps a state to one with the same number.
#pragma once

#include <span>
#include <vector>

#include "base/budget.h"
#include "sweep/rules/problem.h"

namespace statesum::sweep {

struct Partnership {
  uint32_t rule;
  uint32_t partner;
  std::vector<uint32_t> nodes;  // the partner's, by the rule's
};

struct ReflectionProof {
  // For the end of each row up to the first where the proof fails, one for every rule that has begun and not
  // ended. Every such rule is the partner of one.
  std::vector<std::vector<Partnership>> partnerships;

  // Whether the rules end symmetrically in every row. A state and its image then have the same future too.
  bool covers_all_rules = false;
};

// It proves nothing where there are holes, connections or rules on many cells.
ReflectionProof prove_reflection(const Problem& problem, Budget& budget);

// Whether the proof also holds for the extra rows. `kinds` is for the proved rows, and is equal for rows that
// have the same steps and end in the same reflection.
bool repeats_are_proved(const Problem& problem, std::span<const uint32_t> kinds);

}  // namespace statesum::sweep
