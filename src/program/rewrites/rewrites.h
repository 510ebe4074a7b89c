// The changes that are made to a model's syntax before it is compiled, in their order.
#pragma once

#include <memory>

#include <functional>
#include "program/analysis/effects.h"
#include "program/values/shortcuts.h"

namespace statesum {

struct Rewritten {
  std::unique_ptr<analysis::Effects> effects;  // of the module as it now is
  bool has_list_grid = false;
};

// Gives whether it has changed anything.
using Instrument = std::function<bool(Node& module, const analysis::Effects& effects)>;

// What a script that is run needs.
struct ScriptRewrites {
  unsigned effects = 0;  // see Criterion::of_script
  Instrument before_slicing;
  Instrument at_last;
};

struct RewriteOptions {
  Shortcuts shortcuts;
  std::string model;  // the name of the function, or "" for the top level
  bool has_outcome;
  bool draws_lists_as_grid;
  std::set<int>* unchecked_lines;  // see Criterion
  ScriptRewrites script;
};

// Also gives each node its facts.
Rewritten rewrite(Node& module, const analysis::Setting& setting, const RewriteOptions& options);

}  // namespace statesum
