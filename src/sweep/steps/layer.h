// The states of the frontier between two cells, and the matrix that leads from one such layer to the next.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/budget.h"
#include "engine/matrix.h"
#include "engine/state_table.h"
#include "sweep/steps/schedule.h"

namespace statesum::sweep {

inline std::string_view as_key(std::span<const uint64_t> state) {
  return {reinterpret_cast<const char*>(state.data()), state.size_bytes()};
}

// Holds the state before the first cell.
StateTable first_layer(Budget& budget);

// Follows the step from the states of `from` that the matrix does not have as sources yet. The matrix gets an
// entry, labelled by its effect, for each value that the cell may take there. The two tables may be the same.
void extend(Matrix& matrix, const StateTable& from, StateTable& to, const Step& step,
            std::span<const Table> tables, Weightings& effects, Budget& budget);

// Replaces the layer by the states that the step leads to.
Matrix advance(StateTable& layer, const Step& step, std::span<const Table> tables, Weightings& effects,
               Budget& budget);

}  // namespace statesum::sweep
