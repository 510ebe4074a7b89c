// Finds the shortest linear recurrence that some terms obey.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/budget.h"
#include "numbers/quantity.h"

namespace statesum::sequence {

// Terms are all exact, or all residues of one prime.
using SequenceTerms = std::vector<Quantity>;

// A monic polynomial p, from the lowest power up, for which the sum of p[i] * a(k + i) is 0 for all k >= 0.
using Annihilator = std::vector<Quantity>;

// The one of least degree for these terms, checked on all of them, if its degree is at most `most`, which
// must be at most half their number. If the whole sequence is known to have one of that degree, this is its
// own.
std::optional<Annihilator> least_annihilator(std::span<const Quantity> terms, size_t most, Budget& budget);

// The sum of p[i] * terms[i].
Quantity residual(const Annihilator& polynomial, std::span<const Quantity> terms);

bool annihilates(const Annihilator& polynomial, std::span<const Quantity> terms, Budget& budget);

// An exact 0, or a residue of 0.
bool vanishes(const Quantity& number);

}  // namespace statesum::sequence
