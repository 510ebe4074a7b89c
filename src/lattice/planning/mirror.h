// Proves, where it is so, that a lattice's conditions read the same upside down.
#pragma once

#include <span>

#include "lattice/terms/diagrams.h"
#include "sweep/rules/problem.h"

namespace statesum::lattice {

// Whether the conditions keep the promise of `Problem::mirrored`, on a lattice of that shape.
bool is_mirrored(const Diagrams& diagrams, std::span<const Diagram> conditions, const sweep::Problem& shape);

}  // namespace statesum::lattice
