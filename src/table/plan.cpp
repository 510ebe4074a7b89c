#include "table/plan.h"

#include <numeric>

namespace statesum::table {
namespace {

// The least number from `low` on that has these bits.
int64_t next_with_bits(int64_t low, int64_t mask, int64_t bits) {
  const auto wrong = static_cast<uint64_t>((low ^ bits) & mask);
  if (wrong == 0) return low;

  const auto highest = static_cast<int64_t>(std::bit_floor(wrong));
  const int64_t from_there_down = 2 * highest - 1;
  const int64_t free = (bits & highest) != 0 ? low & ~from_there_down : (low | mask | from_there_down) + 1;
  return (free & ~mask) | bits;
}

}  // namespace

Extent Affine::where_not_negative() const {
  if (slope == 0) return offset >= 0 ? Extent::all() : Extent();
  const int64_t root = floor_quotient(offset, std::abs(slope));
  return Extent::all() & (slope > 0 ? Extent{-root, kFar} : Extent{-kFar, root});
}

// They are moved in place, cycle by cycle, since they may take much of the memory.
std::vector<uint32_t> sort_moves(std::vector<Move>& moves, size_t count,
                                 const std::function<size_t(const Move&)>& number_of) {
  std::vector<uint32_t> starts(count + 2);
  std::vector<uint32_t> places;
  places.reserve(moves.size());
  for (const Move& move : moves) ++starts[places.emplace_back(number_of(move)) + 2];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (uint32_t& place : places) place = starts[place + 1]++;

  for (uint32_t index = 0; index < moves.size(); ++index) {
    for (uint32_t place = places[index]; place != index; place = std::exchange(places[place], place))
      std::swap(moves[index], moves[place]);
  }
  starts.pop_back();
  return starts;
}

Extent Guard::clip(Extent points) const {
  if (is_trivial() || points.is_empty()) return points;
  points = {next_with_bits(points.low, mask, bits), ~next_with_bits(~points.high, mask, ~bits & mask)};
  if (ones == kAnyOnes || points.is_empty()) return points;

  const auto varying = static_cast<uint64_t>(points.low ^ points.high);
  const uint64_t free = ((uint64_t{1} << std::bit_width(varying)) - 1) & ~mask;
  const int fewest = std::popcount(points.low & ~free);
  return fewest <= ones && ones <= fewest + std::popcount(free) ? points : Extent();
}

}  // namespace statesum::table
