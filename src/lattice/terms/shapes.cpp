#include "lattice/terms/shapes.h"

#include <algorithm>
#include <set>
#include <vector>

#include "base/hash.h"

namespace statesum::lattice {
namespace {

constexpr uint32_t kNone = ~uint32_t{0};

// Moves the states past the cell, numbering them as they first appear, and gives a hash of the moves.
uint64_t read_cell(const Automaton& automaton, uint32_t cell, std::vector<uint32_t>& states,
                   std::vector<uint32_t>& numbers) {
  std::vector<uint32_t> next;
  uint64_t hash = 0;

  for (const uint32_t state : states) {
    const bool reads = automaton.cells[state] == cell;
    for (uint32_t choice = 0; choice < (reads ? automaton.choices : 1); ++choice) {
      const uint32_t target = reads ? automaton.edges[automaton.first_edges[state] + choice] : state;
      if (numbers[target] == kNone) {
        numbers[target] = next.size();
        next.push_back(target);
      }
      hash = mix(mix(hash, numbers[target] * 2 + (reads ? 1 : 0)), automaton.results[target]);
    }
  }

  for (const uint32_t state : next) numbers[state] = kNone;
  states = std::move(next);
  return hash;
}

}  // namespace

// It is the set of the pairs of lines that follow each other.
uint64_t shape_of(const Automaton& automaton, uint32_t width) {
  std::vector<uint32_t> states = {0};
  std::vector<uint32_t> numbers(automaton.cells.size(), kNone);
  const auto next_cell = [&] {
    return automaton
        .cells[std::ranges::min(states, {}, [&](uint32_t state) { return automaton.cells[state]; })];
  };

  std::set<uint64_t> pairs;
  uint64_t last_hash = automaton.results[0];
  for (uint32_t cell = next_cell(), last_line = kNone; cell != kNone;) {
    const uint32_t line = cell / width;
    uint64_t hash = last_line != kNone && line > last_line + 1 ? 1 : 0;
    for (; cell != kNone && cell / width == line; cell = next_cell()) {
      hash = mix(mix(hash, cell % width), read_cell(automaton, cell, states, numbers));
    }

    pairs.insert(mix(mix(last_hash, 0), hash));
    last_hash = hash;
    last_line = line;
  }

  for (const uint64_t pair : pairs) last_hash = mix(last_hash, pair);
  return last_hash;
}

}  // namespace statesum::lattice
