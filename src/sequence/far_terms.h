// Terms that are too far away to step to.
#pragma once

#include "sequence/proof.h"

namespace statesum::sequence {

// If x^k is r(x) modulo an output's annihilator, its term k is the sum of r[i] * (its term i). The proof is
// exact, or of the arithmetic's own prime. Throws PrecisionLost where bounds stay wide.
std::vector<Quantity> term_by_recurrence(const System& system, const Proof& proof, const Integer& index,
                                         const Arithmetic& arithmetic, Budget& budget);

// The same for one exact sequence, from its first terms: at least twice as many as the bound on its order.
Quantity extrapolate(const SequenceTerms& terms, size_t order, const Integer& index, Budget& budget);

// The slow twin, by squaring the whole matrix: N^3 operations for each bit of the index. It subtracts
// nothing, so its bounds stay narrow, and it serves real weights too.
std::vector<Quantity> term_by_squaring(const System& system, const Integer& index,
                                       const Arithmetic& arithmetic, Budget& budget);

}  // namespace statesum::sequence
