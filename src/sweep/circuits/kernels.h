// Runs a circuit on a strip of the split matrix, with the best vector instructions that the processor has.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "numbers/modular.h"
#include "sweep/circuits/circuit.h"

namespace statesum::sweep {

// The matrix is stored in square tiles, and a row of a tile is one cache line.
constexpr size_t words_in_tile(uint32_t lanes) {
  return size_t{lanes} * kLineWords;
}

// Each row of the input tiles is an input of the circuit. The outputs are stored transposed, ready for the
// other half's circuit. All inputs are read first, and the same tiles take the outputs.
struct Strip {
  const Circuit* circuit;
  uint64_t* pool;         // aligned to 64 bytes, as is `slots`
  const uint32_t* tiles;  // in the pool: as many as the inputs or the outputs fill, whichever are more
  uint64_t* slots;        // room for the circuit's slots, the first of them 0

  // The input tiles of the strip that is likely to run next, which are fetched while this one computes.
  const uint64_t* next_pool;
  std::span<const uint32_t> next_tiles;
};

using ModularWeight = ModularArithmetic::Factor;

// Narrow lanes serve for the moduli below this one.
constexpr uint64_t kNarrowModuli = uint64_t{1} << 31;

// Weights are by effect. The modulus is below 2^63.
void run_modular(const Strip& strip, uint64_t modulus, const ModularWeight* weights);

// Multiplies the inputs by `scale`, and gives the largest output. The lanes are wide.
double run_floats(const Strip& strip, double scale, const double* weights);

// One limb of long integers, in wide lanes. The circuit's gain times 2^bits is at most 2^64.
struct Limb {
  int bits;
  bool is_lowest;
  uint64_t* carries;  // a tile for each output tile: those from the limb below, replaced by this limb's
  const uint64_t* weights;
};

// Gives the bitwise or of the outputs, which like the inputs are below 2^bits.
uint64_t run_limb(const Strip& strip, const Limb& limb);

// Which compiled form of the kernels runs on this processor, such as "AVX2".
std::string_view kernel_instruction_set();

}  // namespace statesum::sweep
