#include "sweep/rules/effects.h"

#include "base/collections.h"
#include "base/hash.h"

namespace statesum::sweep {

size_t Weightings::Hash::operator()(const Weighting& effect) const {
  return mix(mix(effect.weight.hash(), effect.tally), effect.choice);
}

EffectId Weightings::intern(const Weighting& effect) {
  return interned(effect, ids_, effects_);
}

EffectId Weightings::product(EffectId a, EffectId b) {
  const auto [entry, is_new] = products_.try_emplace(uint64_t{a} << 32 | b);
  if (is_new) {
    const Weighting& x = effects_[a];
    const Weighting& y = effects_[b];
    entry->second = intern({x.weight * y.weight, x.tally + y.tally, x.choice + y.choice});
  }
  return entry->second;
}

}  // namespace statesum::sweep
