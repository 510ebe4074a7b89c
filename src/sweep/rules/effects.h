#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "numbers/quantity.h"

namespace statesum::sweep {

// What a move does to a run: it multiplies the weight, and adds to the one running total, the tally.
struct Effect {
  Quantity weight = 1;  // a positive integer, or positive bounds
  uint64_t tally = 0;
  uint32_t choice = 0;  // the cell's value, where a rule is there to report it

  bool operator==(const Effect&) const = default;
};

using EffectId = uint32_t;
constexpr EffectId kNoEffect = 0;

// Numbers the distinct effects, of which a sweep meets few.
class Effects {
 public:
  Effects() { intern({}); }

  EffectId size() const { return static_cast<EffectId>(effects_.size()); }
  const Effect& operator[](EffectId id) const { return effects_[id]; }

  EffectId intern(const Effect& effect);

  // One effect after the other.
  EffectId combine(EffectId a, EffectId b) {
    return a == kNoEffect || b == kNoEffect ? a + b : product(a, b);
  }

 private:
  struct Hash {
    size_t operator()(const Effect& effect) const;
  };

  EffectId product(EffectId a, EffectId b);

  std::vector<Effect> effects_;
  std::unordered_map<Effect, EffectId, Hash> ids_;
  std::unordered_map<uint64_t, EffectId> products_;
};

}  // namespace statesum::sweep
