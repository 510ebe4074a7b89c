// How fast a system's terms grow.
//
// In a trimmed system with no negative weight, the upper limit of a(k)^(1/k) is the largest spectral radius
// of a strongly connected component. For any positive vector v on a component, that radius lies between the
// least and the largest of (T v)[i] / v[i] (Collatz and Wielandt). Iterating T + cI makes the two meet,
// whatever the period.
#pragma once

#include <span>

#include "sequence/system.h"

namespace statesum::sequence {

// A narrower tolerance needs long floats.
constexpr double kNarrowestInDoubles = 1e-13;

int bits_for_growth(double tolerance);

// Bounds on the largest of these numbers and 0.
Interval largest_of(std::span<const Interval> numbers);

// For the sum of the outputs. The bounds always hold, and are as narrow as `tolerance` if the iteration gets
// there.
Interval growth_of(const System& system, double tolerance, Budget& budget);

}  // namespace statesum::sequence
