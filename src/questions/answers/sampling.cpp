#include "questions/answers/sampling.h"

#include <cmath>
#include <random>

#include <fmt/format.h>

#include <array>
#include "base/failure.h"
#include "numbers/lottery.h"
#include "program/values/numeric.h"

namespace statesum {
namespace {

// The least that a sample takes, as a sampled run and again in the answer.
constexpr double kBytesPerSample = 300;

Sample::Lattice public_kind(SampledRun::Lattice lattice) {
  using enum Sample::Lattice;
  return std::array{none, grid, tiling, edges, network}.at(
      static_cast<size_t>(lattice));  // as SampledRun lists them
}

Sample sample_of(SampledRun sampled_run) {
  Sample sample = {std::move(sampled_run.outcome), std::move(sampled_run.draws),
                   public_kind(sampled_run.lattice), std::move(sampled_run.cells),
                   std::move(sampled_run.tiles)};
  for (const auto& [from, to] : sampled_run.edges)
    sample.edges.push_back({{from.row, from.col}, {to.row, to.col}});
  for (const auto& [from, to, is_kept] : sampled_run.links) sample.links.push_back({{from, to}, is_kept});
  return sample;
}

// Each sample has dice of its own, so asking for more leaves the first ones as they were.
std::vector<SampledRun> draw_sampled_runs(Method& method, uint64_t count, uint64_t seed) {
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

  std::vector<SampledRun> sampled_runs = draw_sampled_runs(method, count, seed);
  answer.samples.reserve(sampled_runs.size());
  for (SampledRun& sampled_run : sampled_runs) {
    budget.poll();
    answer.samples.push_back(sample_of(std::move(sampled_run)));
  }
  if (answer.samples.empty()) throw fault("no run succeeds, so there is nothing to sample");
}

}  // namespace statesum
