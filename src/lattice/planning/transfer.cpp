#include "lattice/planning/transfer.h"

#include <algorithm>
#include <unordered_map>
#include "numbers/gmp_word.h"

namespace statesum::lattice {
namespace {

constexpr uint32_t kMoments = 3;

class Weights {
 public:
  explicit Weights(std::vector<Quantity>& weights) : weights_(weights) {}

  LabelId label_of(const Quantity& weight) {
    const auto [entry, is_new] = labels_.try_emplace(weight, weights_.size());
    if (is_new) weights_.push_back(weight);
    return entry->second;
  }

 private:
  std::vector<Quantity>& weights_;
  std::unordered_map<Quantity, LabelId, QuantityHash> labels_ = {{1, 0}};
};

// A state becomes three, for the sums of 1, s and s^2 over the tally s so far. An entry expands (s + t) and
// (s + t)^2.
Matrix with_moments(const Matrix& matrix, const sweep::Weightings& effects, Weights& weights) {
  Matrix result{kMoments * matrix.sources, kMoments * matrix.targets};
  for (const Entry& entry : matrix.entries) {
    const sweep::Weighting& effect = effects[entry.label];
    const auto add = [&](uint32_t from, uint32_t to, const Integer& factor) {
      if (factor == 0) return;
      result.entries.push_back({kMoments * entry.source + from, kMoments * entry.target + to,
                                weights.label_of(effect.weight * factor)});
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

  Weights weights(system.weights);
  std::vector<LabelId> labels;
  labels.reserve(rows.effects.size());
  for (sweep::EffectId id = 0; id < rows.effects.size(); ++id)
    labels.push_back(weights.label_of(rows.effects[id].weight));

  for (sequence::Chain* chain : {&system.start, &system.step, &system.finish}) {
    for (Matrix& matrix : *chain) {
      budget.poll();
      if (tally == sweep::Tally::moments) {
        matrix = with_moments(matrix, rows.effects, weights);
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
