#include "engine/clock/residue_layers.h"

namespace statesum {

ResidueLayers::ResidueLayers(ModularArithmetic ring, const PassPlan& plan, const ClockProblem& problem)
    : ring_(ring), plan_(plan), weights_(problem.weights.size()), totals_(problem.outputs.size()) {
  for (std::vector<uint64_t>& layer : layers_) layer.resize(plan.rows.size());

  const auto whole_word = static_cast<uint64_t>((__uint128_t{1} << 64) % ring.modulus());
  std::vector<bool> is_seen(weights_.size());
  for (const PassPlan::Term& term : plan.terms) {
    if (is_seen[term.label]) continue;
    is_seen[term.label] = true;

    const uint64_t weight = ring.from(problem.weights[term.label]);
    weights_[term.label] = {ring.factor(weight), ring.factor(ring.multiply(weight, whole_word))};
  }
}

void ResidueLayers::pull(uint32_t begin, uint32_t end, size_t from_layer, size_t to_layer) {
  const ModularArithmetic ring = ring_;
  const uint64_t* from = layers_[from_layer].data();
  uint64_t* to = layers_[to_layer].data();
  const uint32_t* source = plan_.sources.data() + plan_.rows[begin].first_source;
  const PassPlan::Term* term = plan_.terms.data() + plan_.rows[begin].first_term;

  for (uint32_t row = begin; row < end; ++row) {
    uint64_t total = 0;
    for (const PassPlan::Term* last = plan_.terms.data() + plan_.rows[row + 1].first_term; term != last;
         ++term) {
      // Two residues are below 2^64 together.
      __uint128_t sum = term->count % 2 == 0 ? 0 : from[*source++];
      for (uint32_t pairs = term->count / 2; pairs > 0; --pairs, source += 2)
        sum += from[source[0]] + from[source[1]];

      const Weight& weight = weights_[term->label];
      ring.add(total, ring.times(static_cast<uint64_t>(sum), weight.low));
      ring.add(total, ring.times(static_cast<uint64_t>(sum >> 64), weight.high));
    }
    to[row] = total;
  }
}

void ResidueLayers::inject(uint32_t row, size_t layer, const Quantity& weight) {
  ring_.add(layers_[layer][row], ring_.from(weight));
}

void ResidueLayers::collect(size_t output, uint32_t row, size_t layer) {
  ring_.add(totals_[output], layers_[layer][row]);
}

}  // namespace statesum
