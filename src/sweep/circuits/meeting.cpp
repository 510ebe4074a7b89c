#include "sweep/circuits/meeting.h"

#include <cstring>

#include "sweep/circuits/halves.h"
#include "sweep/circuits/joint.h"

namespace statesum::sweep {
namespace {

using Words = std::vector<uint64_t>;
using State = std::array<Words, 3>;  // by part

Words words_of(std::string_view key) {
  Words words(key.size() / sizeof(uint64_t));
  std::memcpy(words.data(), key.data(), words.size() * sizeof(uint64_t));
  return words;
}

struct Orbit {
  State least;
  uint32_t fixing_elements = 0;

  auto operator<=>(const Orbit&) const = default;
};

struct OrbitFinder {
  const std::array<PartsAndNodes, 3>& kinds;
  const Symmetry& symmetry;

  Orbit of(uint32_t left, uint32_t right, uint32_t crossing) const {
    const std::string_view crossing_key = kinds[kCrossing].parts.key(crossing);
    State state = {words_of(kinds[kLeft].parts.key(left)), words_of(kinds[kRight].parts.key(right)),
                   words_of(crossing_key)};
    rename(symmetry, kinds[kLeft].nodes, element_in(crossing_key), state[kLeft].data());

    Orbit orbit{state};
    for (uint32_t element = 0; element < symmetry.order(); ++element) {
      const State image = image_of(state, element);
      orbit.least = std::min(orbit.least, image);
      orbit.fixing_elements += image == state ? 1 : 0;
    }
    return orbit;
  }

  State image_of(State state, uint32_t element) const {
    for (const int part : {kLeft, kRight, kCrossing})
      rename(symmetry, kinds[part].nodes, element, state[part].data());
    return state;
  }
};

// The tiles of one link in a strip.
struct Run {
  uint64_t first;
  uint64_t count;
};

// Runs of one orbit have the same moving group, and so the same states at the same places.
void multiply_each_by_each(std::span<const Run> runs, std::vector<Meeting::Places>& products) {
  for (const Run& later : runs) {
    for (const Run& earlier : runs) {
      for (uint64_t tile = 0; tile < later.count; ++tile)
        products.push_back({later.first + tile, earlier.first + tile});
    }
  }
}

}  // namespace

std::vector<Meeting> meet_tile_by_tile(const Layout& layout) {
  std::vector<Meeting> meetings(layout.resting.size());
  for (size_t group = 0; group < meetings.size(); ++group)
    multiply_each_by_each(std::array{Run{0, layout.tiles_per_strip(group)}}, meetings[group].products[1]);
  return meetings;
}

// Which links share an orbit depends only on the elements that leave the two sides as they are. So the first
// part of each group speaks for all.
std::vector<Meeting> meet_by_orbits(const Layout& layout, const std::array<PartsAndNodes, 3>& kinds,
                                    const Symmetry& symmetry) {
  const OrbitFinder orbits{kinds, symmetry};
  std::vector<Meeting> meetings(layout.resting.size());

  for (size_t group = 0; group < meetings.size(); ++group) {
    std::map<Orbit, std::vector<Run>> runs_by_orbit;
    uint64_t place = 0;
    for (const Layout::Link& link : layout.links[group]) {
      const Layout::Group& moving = layout.moving[link.group];
      const Run run = {place, layout.blocks_of(moving)};
      runs_by_orbit[orbits.of(moving.front(), layout.resting[group].front(), link.crossing)].push_back(run);
      place += run.count;
    }
    for (const auto& [orbit, runs] : runs_by_orbit)
      multiply_each_by_each(runs, meetings[group].products[orbit.fixing_elements]);
  }
  return meetings;
}

}  // namespace statesum::sweep
