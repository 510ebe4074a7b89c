#include "sweep/circuits/layout.h"

#include <algorithm>

namespace statesum::sweep {

uint64_t Layout::tiles_per_strip(size_t group) const {
  uint64_t count = 0;
  for (const Link& link : links[group]) count += blocks_of(moving[link.group]);
  return count;
}

uint64_t Layout::states() const {
  uint64_t count = 0;
  for (size_t group = 0; group < resting.size(); ++group) {
    for (const Link& link : links[group]) count += resting[group].size() * moving[link.group].size();
  }
  return count;
}

// Strips are dealt to the ranks in turn.
uint64_t HalfRow::tiles_needed_by(int ranks) const {
  std::vector<uint64_t> during(ranks);
  uint64_t number = 0;
  for (const Task& task : tasks) {
    const uint64_t tiles = std::max(task.circuit.input_tiles(), task.circuit.output_tiles());
    for (uint64_t strip = 0; strip < task.strips; ++strip) during[number++ % ranks] += tiles;
  }

  std::vector<uint64_t> afterwards(ranks);
  number = 0;
  for (size_t group = 0; group < after->resting.size(); ++group) {
    const uint64_t tiles = after->tiles_per_strip(group);
    for (uint64_t strip = 0; strip < after->blocks_of(after->resting[group]); ++strip)
      afterwards[number++ % ranks] += tiles;
  }
  return std::max(std::ranges::max(during), std::ranges::max(afterwards));
}

}  // namespace statesum::sweep
