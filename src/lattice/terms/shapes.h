// A fingerprint of an automaton that does not change if it is moved along the lattice, or if a line of it
// that leads back to the same states is repeated.
#pragma once

#include <cstdint>
#include <span>

namespace statesum::lattice {

// Each state reads one cell and has an edge for each choice, or reads none and has a result. State 0 is the
// first.
struct Automaton {
  std::span<const uint32_t> cells;  // by state; all bits are set where it reads none
  std::span<const uint32_t> first_edges;
  std::span<const uint32_t> edges;
  std::span<const uint64_t> results;  // hashes, by state
  uint32_t choices;
};

uint64_t shape_of(const Automaton& automaton, uint32_t width);

}  // namespace statesum::lattice
