// The container of draws that `marginals` is about, and that a sample may show as a picture.
#pragma once

#include "program/analysis/effects.h"

namespace statesum {

// Whether the model's outcome is replaced by `(outcome, cells)`, where for a success the cells are what
// `_cells_of` in the prelude makes of that container.
enum class ListsCells { no, if_any, yes };

// The variable that the body gives a `grid`, or else the first container that it makes or fills with a
// statement that draws. It is "" if there is none.
std::string drawn_container(const Node& body, const analysis::Effects& effects);

// A network need not have a name, so each is added to this list at the top level as it is drawn.
inline const std::string kNetworksName = "__statesum_networks__";

// False if the module draws none, and is left as it was.
bool list_networks(Node& module, const analysis::Effects& effects);

}  // namespace statesum
