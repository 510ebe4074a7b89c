// Puts the draws of a trace with networks in one line, along which they are swept.
#pragma once

#include "lattice/graphs/layout.h"

namespace statesum::lattice {

// The links of a vertex stay close together, and so do the draws of each small term. Throws Declined.
Layout line_up(Trace& trace, bool is_backwards);

// Gives each link and vertex of the networks its cell. `options` are those of `lay_out`.
void place_networks(Trace& trace, const Layout& layout, const std::vector<Values>& options);

}  // namespace statesum::lattice
