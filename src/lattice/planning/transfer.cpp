#include "lattice/planning/transfer.h"

#include <algorithm>
#include <functional>
#include <unordered_map>
#include "base/collections.h"
#include "numbers/gmp_word.h"

namespace statesum::lattice {
namespace {

constexpr uint32_t kMoments = 3;

using LabelOf = std::function<LabelId(const Quantity& weight)>;

// A state becomes three, for the sums of 1, s and s^2 over the tally s so far. An entry expands (s + t) and
// (s + t)^2.
Matrix with_moments(const Matrix& matrix, const sweep::Weightings& effects, const LabelOf& label_of) {
  Matrix result{kMoments * matrix.sources, kMoments * matrix.targets};
  for (const Entry& entry : matrix.entries) {
    const sweep::Weighting& effect = effects[entry.label];
    const auto add = [&](uint32_t from, uint32_t to, const Integer& factor) {
      if (factor == 0) return;
      result.entries.push_back(
          {kMoments * entry.source + from, kMoments * entry.target + to, label_of(effect.weight * factor)});
    };

    const Integer tally = gmp_word(effect.tally);
    for (uint32_t moment = 0; moment < kMoments; ++moment) add(moment, moment, 1);
    add(0, 1, tally);
    add(0, 2, tally * tally);
    add(1, 2, 2 * tally);
  }
  std::ranges::stable_sort(result.entries, {}, &Entry::source);
  return result;
}

}  // namespace

sequence::System transfer_system(const sweep::Problem& problem, sweep::Block block, sweep::Tally tally,
                                 Budget& budget) {
  sweep::Unrolled rows = sweep::unroll(problem, block, budget);
  sequence::System system{
      .start = std::move(rows.before), .step = std::move(rows.block), .finish = std::move(rows.after)};

  std::unordered_map<Quantity, LabelId, QuantityHash> known = {{1, 0}};
  const LabelOf label_of = [&](const Quantity& weight) { return interned(weight, known, system.weights); };
  std::vector<LabelId> labels;
  labels.reserve(rows.effects.size());
  for (sweep::EffectId id = 0; id < rows.effects.size(); ++id)
    labels.push_back(label_of(rows.effects[id].weight));

  for (sequence::Chain* chain : {&system.start, &system.step, &system.finish}) {
    for (Matrix& matrix : *chain) {
      budget.poll();
      if (tally == sweep::Tally::moments) {
        matrix = with_moments(matrix, rows.effects, label_of);
      } else {
        for (Entry& entry : matrix.entries) entry.label = labels[entry.label];
      }
    }
  }

  if (tally == sweep::Tally::moments) {
    Matrix only_weight{1, kMoments};
    only_weight.entries.push_back({0, 0, 0});
    system.start.insert(system.start.begin(), std::move(only_weight));
  }
  return system;
}

}  // namespace statesum::lattice
