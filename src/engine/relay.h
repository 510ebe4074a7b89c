#pragma once

#include "engine/source.h"
#include "engine/state_table.h"

namespace statesum {

// Whether so many states wait to be expanded that a second thread is of use.
bool is_worth_relaying(const StateTable& table, const Graph& graph, const Budget& budget);

// Expands the table's states in order, as Expander does and with the same result, while many wait and the
// graph has fewer than `most_states`. The source stays on the calling thread, and a second thread numbers
// the successors that it found last.
void expand_in_relay(Source& source, StateTable& table, Graph& graph, uint64_t most_states, Budget& budget);

}  // namespace statesum
