// The changes that are made to a model's syntax before it is compiled, in their order.
#pragma once

#include <memory>

#include <functional>
#include "program/analysis/effects.h"
#include "program/values/shortcuts.h"

namespace statesum {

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
  std::set<int>* unchecked_lines;  // see Criterion
  ScriptRewrites script;
};

// Gives each node its facts, and the analysis of the module as it then is.
std::unique_ptr<analysis::Effects> rewrite(Node& module, const analysis::Setting& setting,
                                           const RewriteOptions& options);

}  // namespace statesum
