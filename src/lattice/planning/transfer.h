// A sweep's repeated rows as a transfer matrix.
#pragma once

#include "sequence/system.h"
#include "sweep/general/repetition.h"

namespace statesum::lattice {

// Term k has the sums of the problem with the block k more times. The tally is ignored, or is for moments.
sequence::System transfer_system(const sweep::Problem& problem, sweep::Block block, sweep::Tally tally,
                                 Budget& budget);

}  // namespace statesum::lattice
