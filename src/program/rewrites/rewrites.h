// The changes that are made to a model's syntax before it is compiled, in their order.
#pragma once

#include <memory>

#include "program/analysis/effects.h"
#include "program/values/shortcuts.h"

namespace statesum {

struct Rewritten {
  std::unique_ptr<analysis::Effects> effects;  // of the module as it now is
  bool has_list_grid = false;
};

struct RewriteOptions {
  Shortcuts shortcuts;
  std::string model;  // the name of the function, or "" for the top level
  bool has_outcome;
  bool draws_lists_as_grid;
  std::set<int>* unchecked_lines;  // see Criterion
};

// Also gives each node its facts.
Rewritten rewrite(Node& module, const analysis::Setting& setting, const RewriteOptions& options);

}  // namespace statesum
