#include "process/explore/scouting.h"

#include <cstring>

#include "base/scoped.h"

namespace statesum {
namespace {

constexpr int kScoutedRuns = 12;
constexpr int kScoutedSteps = 4000;

// The state that the engine would expand for this successor. It counts the passes of a clock.
std::string state_for(std::string_view successor, uint64_t& passes_left) {
  std::string state(successor);
  if (place_of(state) == Place::clock_entry) {
    std::memcpy(&passes_left, &state[state.size() - sizeof passes_left], sizeof passes_left);
    state.resize(state.size() - sizeof passes_left);
    state[0] = static_cast<char>(Place::clock_head);
  }
  if (place_of(state) == Place::clock_head && passes_left-- == 0)
    state[0] = static_cast<char>(Place::clock_over);
  return state;
}

}  // namespace

void scout(ProcessSource& source, std::string_view start, Budget& budget) {
  Dice dice(0, 0);
  const Scoped scouting(source.scout(), &dice);
  Transitions out;
  int steps = 0;
  for (int run = 0; run < kScoutedRuns; ++run) {
    uint64_t passes_left = 0;
    for (std::string state(start); place_of(state) != Place::end && ++steps < kScoutedSteps;) {
      budget.poll();
      out.clear();
      source.expand(std::array<std::string_view, 1>{state}, out);
      if (out.size() == 0) break;
      state = state_for(out.successor(dice.below(out.size())), passes_left);
    }
  }
}

}  // namespace statesum
