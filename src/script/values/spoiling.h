// Finds in a run the variables and objects that the places of the analysis stand for.
#pragma once

#include "program/analysis/effects.h"
#include "program/machine/machine.h"

namespace statesum::script {

// Makes `unknown` all that code of the top frame may have changed, if it writes to these places.
void spoil(Machine& machine, const analysis::Effects& effects, const analysis::PlaceSet& writes,
           Value unknown);

// Only for attributes, and the cells of closures. Gives the objects that `spoil` would make unknown as a
// whole.
Values spoil_attributes(Machine& machine, const analysis::Effects& effects, const analysis::PlaceSet& writes,
                        Value unknown);

}  // namespace statesum::script
