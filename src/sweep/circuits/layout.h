// How the split sweep's states lie in tiles, and what half a row does to them. See split_plan.h.
#pragma once

#include <cstdint>
#include <vector>

#include "sweep/circuits/circuit.h"

namespace statesum::sweep {

// The states between two half rows. The side that was swept last rests, and the other moves next.
struct Layout {
  using Group = std::vector<uint32_t>;  // the numbers of its parts: ascending, unless it is a reflection

  struct Link {
    uint32_t group;  // of the other side
    uint32_t crossing;

    auto operator<=>(const Link&) const = default;
  };

  std::vector<Group> resting;
  std::vector<Group> moving;

  // By resting group, ascending. A strip of that group has the tiles of each link in turn, and the strips
  // follow each other in the order of the groups.
  std::vector<std::vector<Link>> links;

  uint32_t lanes = kWideLanes;  // the side of a tile

  uint64_t blocks_of(const Group& group) const { return (group.size() + lanes - 1) / lanes; }
  uint64_t tiles_per_strip(size_t group) const;
  uint64_t states() const;

  auto operator<=>(const Layout&) const = default;
};

struct HalfRow {
  // What the strips of one resting group do.
  struct Task {
    Circuit circuit;
    uint64_t strips = 0;
    std::vector<uint64_t> places;  // of the first strip's output tiles in the next layout; the next add 1
  };

  const Layout* after = nullptr;
  std::vector<Task> tasks;
  bool has_fixed_part = false;  // one that some renaming of the values leaves as it is
  double gain = 1;              // at least that of each circuit

  // The most that one of so many ranks holds, while outputs replace inputs or once they are delivered.
  uint64_t tiles_needed_by(int ranks) const;

  double vector_operations = 0;
  double scalar_operations = 0;  // what the general sweep would do instead
};

}  // namespace statesum::sweep
