#include "sweep/rules/effects.h"

#include "base/hash.h"

namespace statesum::sweep {

size_t Effects::Hash::operator()(const Effect& effect) const {
  return mix(mix(effect.weight.hash(), effect.tally), effect.choice);
}

EffectId Effects::intern(const Effect& effect) {
  const auto [entry, is_new] = ids_.try_emplace(effect, size());
  if (is_new) effects_.push_back(effect);
  return entry->second;
}

EffectId Effects::product(EffectId a, EffectId b) {
  const auto [entry, is_new] = products_.try_emplace(uint64_t{a} << 32 | b);
  if (is_new) {
    const Effect& x = effects_[a];
    const Effect& y = effects_[b];
    entry->second = intern({x.weight * y.weight, x.tally + y.tally, x.choice + y.choice});
  }
  return entry->second;
}

}  // namespace statesum::sweep
