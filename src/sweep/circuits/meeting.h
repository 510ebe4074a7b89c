// Which numbers to multiply where a sweep meets itself in the middle.
//
// Under a symmetry, let F be the sum of a vector over an *orbit*, which is a state and all its images. The
// answer is the sum of F * F' / size over the orbits. Mostly, one stored number is F, and the orbit has an
// image for each element. But a part that is its own image, as a palindrome is under a reflection, makes for
// smaller orbits, and spreads their F over several links of a strip.
#pragma once

#include <array>
#include <map>
#include <span>
#include <vector>

#include "engine/state_table.h"
#include "sweep/circuits/layout.h"
#include "sweep/steps/schedule.h"

namespace statesum::sweep {

// For the strips of one resting group.
struct Meeting {
  // A tile of each vector, by its place in the strip.
  struct Places {
    uint64_t later;
    uint64_t earlier;
  };

  // By the number of elements that leave the states as they are. That many times the products of these tiles
  // count towards the answer times the symmetry's order.
  std::map<uint32_t, std::vector<Places>> products;
};

// By resting group, where no part is its own image.
std::vector<Meeting> meet_tile_by_tile(const Layout& layout);

// The numbered parts of one kind, and where their rules' nodes lie.
struct PartsAndNodes {
  const StateTable& parts;
  std::span<const Step::Node> nodes;
};

// By resting group, at the end of a row. The same elements must leave all parts of a group as they are.
// `kinds` is for the left parts, the right and the crossing.
std::vector<Meeting> meet_by_orbits(const Layout& layout, const std::array<PartsAndNodes, 3>& kinds,
                                    const Symmetry& symmetry);

}  // namespace statesum::sweep
