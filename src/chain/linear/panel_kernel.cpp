#include "chain/linear/panel_kernel.h"

#include "engine/vector_targets.h"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "chain/linear/panel_kernel.cpp"
#include <hwy/foreach_target.h>
// highway.h must come second.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();

namespace statesum::chain::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Keeps `Vectors` vectors of the target in registers while all rows are added. Gives how many entries it did.
// Products are not fused, so that every processor gives the same bounds.
template <size_t Vectors, size_t MostLanes>
HWY_INLINE size_t add_in_strips(double* target, size_t count, std::span<const double> shares,
                                const double* rows, size_t stride) {
  const hn::CappedTag<double, MostLanes> tag;
  const size_t lanes = hn::Lanes(tag);
  size_t done = 0;
  for (; done + Vectors * lanes <= count; done += Vectors * lanes) {
    // The constructor of a std::array would be compiled without this instruction set.
    hn::Vec<decltype(tag)> sums[Vectors];
    HWY_UNROLL(4)
    for (size_t i = 0; i < Vectors; ++i) sums[i] = hn::LoadU(tag, target + done + i * lanes);

    const double* row = rows + done;
    for (const double share : shares) {
      HWY_UNROLL(4)
      for (size_t i = 0; i < Vectors; ++i)
        sums[i] = hn::Add(sums[i], hn::Mul(hn::Set(tag, share), hn::LoadU(tag, row + i * lanes)));
      row += stride;
    }

    HWY_UNROLL(4)
    for (size_t i = 0; i < Vectors; ++i) hn::StoreU(sums[i], tag, target + done + i * lanes);
  }
  return done;
}

void panel_kernel(double* target, size_t count, std::span<const double> shares, const double* rows,
                  size_t stride) {
  size_t done = add_in_strips<4, 8>(target, count, shares, rows, stride);
  done += add_in_strips<1, 8>(target + done, count - done, shares, rows + done, stride);
  done += add_in_strips<1, 2>(target + done, count - done, shares, rows + done, stride);
  add_in_strips<1, 1>(target + done, count - done, shares, rows + done, stride);
}

}  // namespace statesum::chain::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#if HWY_ONCE

namespace statesum::chain {

HWY_EXPORT(panel_kernel);

void add_multiples(double* target, size_t count, std::span<const double> shares, const double* rows,
                   size_t stride) {
  HWY_DYNAMIC_DISPATCH(panel_kernel)(target, count, shares, rows, stride);
}

}  // namespace statesum::chain

#endif
