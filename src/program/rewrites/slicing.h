// Program slicing: finds the work that can affect neither the outcome, nor the draws, nor which runs are kept
// and their weight.
//
// It goes backwards through each function with the set of places that later code still needs. A statement
// matters if it may write one of them, draw, weigh, fail on purpose or never end, and then all that it reads
// is needed too. That it may raise matters as well, except in the model's own statements outside any `try`
// once `--outcome` has said what the answer is about.
#pragma once

#include "program/analysis/effects.h"

namespace statesum {

struct Criterion {
  const Node* model;  // the function, or the module itself with a `return` of the outcome at its end
  bool has_outcome;

  // If set, a print whose fault nothing could catch is taken not to raise, and this gathers its lines.
  std::set<int>* unchecked_lines;
  // For a script that is run: the flags of the effects that it is run for. A draw, an endless loop and a
  // fault that nothing catches then matter only by what they change.
  unsigned of_script = 0;
};

// Leaves that work out. False if there is none.
bool slice(Node& module, const analysis::Effects& effects, Criterion criterion);

// Marks the statements that only a fault could make matter with Fact::is_excused.
void excuse_needless(Node& module, const analysis::Effects& effects, Criterion criterion);

}  // namespace statesum
