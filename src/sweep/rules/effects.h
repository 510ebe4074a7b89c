#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "numbers/quantity.h"

namespace statesum::sweep {

// What a move does to a run: it multiplies the weight, and adds to the one running total, the tally.
struct Weighting {
  Quantity weight = 1;  // a positive integer, or positive bounds
  uint64_t tally = 0;
  uint32_t choice = 0;  // the cell's value, where a rule is there to report it

  bool operator==(const Weighting&) const = default;
};

using EffectId = uint32_t;
constexpr EffectId kNoEffect = 0;

// Numbers the distinct effects, of which a sweep meets few.
class Weightings {
 public:
  Weightings() { intern({}); }

  EffectId size() const { return static_cast<EffectId>(effects_.size()); }
  const Weighting& operator[](EffectId id) const { return effects_[id]; }
  auto begin() const { return effects_.begin(); }
  auto end() const { return effects_.end(); }

  EffectId intern(const Weighting& effect);

  // One effect after the other.
  EffectId combine(EffectId a, EffectId b) {
    return a == kNoEffect || b == kNoEffect ? a + b : product(a, b);
  }

 private:
  struct Hash {
    size_t operator()(const Weighting& effect) const;
  };

  EffectId product(EffectId a, EffectId b);

  std::vector<Weighting> effects_;
  std::unordered_map<Weighting, EffectId, Hash> ids_;
  std::unordered_map<uint64_t, EffectId> products_;
};

}  // namespace statesum::sweep
