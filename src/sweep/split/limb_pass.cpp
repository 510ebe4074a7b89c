#include "sweep/split/limb_pass.h"

#include <stdexcept>

#include "numbers/gmp_word.h"

namespace statesum::sweep {
namespace {

constexpr int kMostSpareBits = 32;
constexpr size_t kTileWords = words_in_tile(kWideLanes);

}  // namespace

// One more bit allows for the rounding of the bound, and one more plane for carries that may all be 0.
std::optional<LimbShape> LimbShape::of(const SplitPlan& plan) {
  const SplitPlan::Cost& cost = plan.cost();
  if (cost.largest_gain >= std::ldexp(1.0, kMostSpareBits)) return std::nullopt;

  const int bits = 64 - std::bit_width(static_cast<uint64_t>(cost.largest_gain));
  return LimbShape{bits, static_cast<size_t>((cost.bits_gained + 1) / bits) + 2};
}

// Every weight that a circuit uses is at most its gain, so the others need not fit.
LimbPass::LimbPass(const SplitPlan& plan, LimbShape shape, size_t plane_words)
    : shape_(shape), plane_words_(plane_words), slot_words_(size_t{plan.cost().slots} * kLineWords) {
  for (const Weighting& effect : plan.effects()) weights_.push_back(effect.weight.exact().get_num().get_ui());
}

Quantity LimbPass::first_number(const uint64_t* tile) const {
  Integer number = 0;
  for (size_t limb = limbs_; limb-- > 0;)
    number = (number << shape_.bits) + Integer(gmp_word(tile[limb * plane_words_]));
  return number;
}

// With its carry, an output's highest limb is below (top + 1) * gain.
void LimbPass::begin_half_row(const HalfRow& half_row) {
  may_spill_ = (top_ + 1) * static_cast<uint64_t>(half_row.gain) > uint64_t{1} << shape_.bits;
  if (may_spill_ && limbs_ == shape_.planes) throw std::logic_error("the plan has reserved too few planes");
}

void LimbPass::run(const Strip& strip) {
  uint64_t* carries = strip.slots + slot_words_;
  uint64_t top = 0;
  for (size_t limb = 0; limb < limbs_; ++limb) {
    Strip in_plane = strip;
    in_plane.pool += limb * plane_words_;
    if (limb + 1 < limbs_) {
      in_plane.next_pool = in_plane.pool + plane_words_;
      in_plane.next_tiles = {strip.tiles, strip.circuit->input_tiles()};
    }
    top = run_limb(in_plane, {shape_.bits, limb == 0, carries, weights_.data()});
  }
  next_top_ |= top;
  if (may_spill_) spilled_ |= store_carries(strip, carries);
}

void LimbPass::end_half_row(const HalfRow& /*half_row*/, const Communicator& /*communicator*/) {
  top_ = next_top_.exchange(0);
  if (spilled_ == 0) return;
  top_ = spilled_.exchange(0);
  ++limbs_;
}

// A carry is below the gain, which is below 2^bits, so it makes one limb. Gives the bitwise or of them all.
uint64_t LimbPass::store_carries(const Strip& strip, const uint64_t* carries) const {
  uint64_t seen = 0;
  for (size_t index = 0; index < strip.circuit->output_tiles(); ++index, carries += kTileWords) {
    std::copy_n(carries, kTileWords, strip.pool + limbs_ * plane_words_ + strip.tiles[index] * kTileWords);
    for (size_t word = 0; word < kTileWords; ++word) seen |= carries[word];
  }
  return seen;
}

// The products of limbs i and j go to column i + j, as on paper.
Quantity LimbPass::dot(std::span<const TilePair> pairs, size_t earlier_planes) const {
  std::vector<ProductSum> columns(limbs_ + earlier_planes);
  for (const auto [later, earlier] : pairs) {
    for (size_t i = 0; i < limbs_; ++i) {
      for (size_t j = 0; j < earlier_planes; ++j)
        columns[i + j].add_products(later + i * plane_words_, earlier + j * plane_words_, kTileWords);
    }
  }

  Integer total = 0;
  for (size_t column = columns.size(); column-- > 0;)
    total = (total << shape_.bits) + columns[column].total();
  return total;
}

}  // namespace statesum::sweep
