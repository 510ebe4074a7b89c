#include "process/states/positions.h"

#include <ranges>

#include "process/states/header.h"
#include "process/states/varints.h"

namespace statesum {
namespace {

constexpr size_t kFewestStates = 64;
constexpr size_t kMostCoordinates = 24;

// Calls `visit(node, index, coordinate)` for each number that a state inside the clock is written as. False
// if a state has too many.
template <class Visit>
bool for_each_coordinate(const StateTable& states, Visit visit) {
  for (NodeId node = 0; node < states.size(); ++node) {
    const Place place = place_of(states.key(node));
    if (place != Place::clock_head && place != Place::clock_body) continue;

    const std::string_view body = body_of(states.key(node));
    const char* in = body.data();
    for (size_t index = 0; in != body.data() + body.size(); ++index) {
      if (index == kMostCoordinates) return false;
      visit(node, index, static_cast<int64_t>(unzigzag(read_varint(in)).bits()) >> 1);
    }
  }
  return true;
}

struct Digit {
  int64_t lowest = INT64_MAX;
  int64_t highest = INT64_MIN;
  uint64_t stride = 0;
};

}  // namespace

// A position has each coordinate as a digit. There are none if the digits outgrow a word.
std::vector<uint64_t> positions_of(const StateTable& states) {
  if (states.size() < kFewestStates) return {};

  std::array<Digit, kMostCoordinates> digits;
  const bool fits = for_each_coordinate(states, [&](NodeId, size_t index, int64_t coordinate) {
    digits[index].lowest = std::min(digits[index].lowest, coordinate);
    digits[index].highest = std::max(digits[index].highest, coordinate);
  });
  if (!fits) return {};

  uint64_t stride = 1;
  for (Digit& digit : digits | std::views::reverse) {
    if (digit.lowest > digit.highest) continue;
    digit.stride = stride;
    if (__builtin_mul_overflow(stride, static_cast<uint64_t>(digit.highest - digit.lowest) + 1, &stride))
      return {};
  }

  std::vector<uint64_t> positions(states.size());
  for_each_coordinate(states, [&](NodeId node, size_t index, int64_t coordinate) {
    positions[node] += (coordinate - digits[index].lowest) * digits[index].stride;
  });
  return positions;
}

}  // namespace statesum
