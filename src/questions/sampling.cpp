#include "questions/sampling.h"

#include <fmt/format.h>

#include <cmath>
#include <random>

#include "base/failure.h"
#include "numbers/lottery.h"
#include "program/numeric.h"

namespace statesum {
namespace {

// The least that a sample takes, as a specimen and again in the answer.
constexpr double kBytesPerSample = 300;

Sample::Lattice public_kind(Specimen::Lattice lattice) {
  switch (lattice) {
    case Specimen::Lattice::grid:
      return Sample::Lattice::grid;
    case Specimen::Lattice::tiling:
      return Sample::Lattice::tiling;
    case Specimen::Lattice::edges:
      return Sample::Lattice::edges;
    default:
      return Sample::Lattice::none;
  }
}

Sample sample_of(Specimen specimen) {
  Sample sample = {std::move(specimen.outcome), std::move(specimen.draws), public_kind(specimen.lattice),
                   std::move(specimen.cells), std::move(specimen.tiles)};
  for (const auto& [from, to] : specimen.edges)
    sample.edges.push_back({{from.row, from.col}, {to.row, to.col}});
  return sample;
}

// Each sample has dice of its own, so asking for more leaves the first ones as they were.
std::vector<Specimen> draw_specimens(Method& method, uint64_t count, uint64_t seed) {
  constexpr int kBitsLost = 24;
  for (const int bits : {Arithmetic::kMachineBits, kRealBits / 2, kRealBits}) {
    std::vector<Dice> dice;
    dice.reserve(count);
    for (uint64_t index = 0; index < count; ++index) dice.emplace_back(seed, index);

    try {
      return method.sample(dice, Arithmetic::bounded(bits, std::ldexp(1, kBitsLost - bits)));
    } catch (const PrecisionLost&) {
      continue;
    }
  }
  throw Failure(Failure::Kind::precision,
                "the weights of the runs cannot be told apart well enough to sample");
}

}  // namespace

void draw_samples(Method& method, const Options& options, Budget& budget, Answer& answer) {
  const uint64_t count = options.samples.value_or(1);
  budget.reserve(kBytesPerSample * static_cast<double>(count), "holding the samples");

  const uint64_t seed = options.seed ? *options.seed : std::random_device()();
  if (!options.seed) answer.notes.push_back(fmt::format("--seed {} draws these samples again", seed));

  std::vector<Specimen> specimens = draw_specimens(method, count, seed);
  answer.samples.reserve(specimens.size());
  for (Specimen& specimen : specimens) {
    budget.poll();
    answer.samples.push_back(sample_of(std::move(specimen)));
  }
  if (answer.samples.empty()) throw fault("no run succeeds, so there is nothing to sample");
}

}  // namespace statesum
