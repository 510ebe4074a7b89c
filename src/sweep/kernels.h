// Runs a circuit on a strip of the split matrix, with the best vector instructions that the processor has.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "sweep/circuit.h"

namespace statesum::sweep {

// The matrix is stored in square tiles, and a row of a tile is one cache line.
constexpr uint32_t kTileWords = kLanes * kLanes;

// Each row of the input tiles is an input of the circuit. The outputs are stored transposed, ready for the
// other half's circuit. All inputs are read first, and the same tiles take the outputs.
struct Strip {
  const Circuit* circuit;
  void* pool;             // aligned to 64 bytes, as is `slots`
  const uint32_t* tiles;  // in the pool: as many as the inputs or the outputs fill, whichever are more
  void* slots;            // room for the circuit's slots, the first of them 0

  // The input tiles of the strip that is likely to run next, which are fetched while this one computes.
  std::span<const uint32_t> next_tiles;
};

struct ModularWeight {
  uint64_t value;
  uint64_t quotient;  // floor(value * 2^64 / modulus), for Shoup's multiplication
};

// Weights are by effect. The modulus is below 2^63.
void run_modular(const Strip& strip, uint64_t modulus, const ModularWeight* weights);

// Multiplies the inputs by `scale`, and gives the largest output.
double run_floats(const Strip& strip, double scale, const double* weights);

}  // namespace statesum::sweep
