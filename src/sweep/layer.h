// The states of the frontier between two cells, and the matrix that leads from one such layer to the next.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/budget.h"
#include "base/buffer.h"
#include "engine/state_table.h"
#include "sweep/schedule.h"

namespace statesum::sweep {

struct Entry {
  uint32_t source;
  uint32_t target;
  EffectId effect;
};

struct Matrix {
  uint32_t targets = 0;
  Buffer<Entry> entries;  // by ascending source; one for each value that the cell may take there
};

inline std::string_view as_key(std::span<const uint64_t> state) {
  return {reinterpret_cast<const char*>(state.data()), state.size_bytes()};
}

// Holds the state before the first cell.
StateTable first_layer(Budget& budget);

// Replaces the layer by the states that the step leads to.
Matrix advance(StateTable& layer, const Step& step, std::span<const Table> tables, Effects& effects,
               Budget& budget);

}  // namespace statesum::sweep
