#include "sweep/kernels.h"

#include "engine/instruction_set.h"

// Highway compiles this file once for each instruction set. The oldest ones gain little over plain code.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sweep/kernels.cpp"
#include <hwy/foreach_target.h>
// highway.h must come second.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();

namespace statesum::sweep::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::CappedTag<T, kLanes>;

// Tiles lie anywhere in memory, so the processor cannot guess the next one.
constexpr size_t kTilesAhead = 4;

struct ModularLanes {
  using T = int64_t;

  int64_t modulus;
  const ModularWeight* weights;

  HWY_INLINE hn::Vec<Tag<T>> on_load(hn::Vec<Tag<T>> value) const { return value; }
  HWY_INLINE void on_store(const T* /*row*/) const {}

  // Both terms are in [0, modulus), so a - modulus + b is in (-2^63, 2^63).
  HWY_INLINE hn::Vec<Tag<T>> add(hn::Vec<Tag<T>> a, hn::Vec<Tag<T>> b) const {
    const Tag<T> tag;
    const auto wide_modulus = hn::Set(tag, modulus);
    const auto less = hn::Add(hn::Sub(a, wide_modulus), b);
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    // Only these have a minimum of unsigned words, in which a negative `less` is the larger.
    const Tag<uint64_t> words;
    return hn::BitCast(tag,
                       hn::Min(hn::BitCast(words, less), hn::BitCast(words, hn::Add(less, wide_modulus))));
#else
    return hn::Add(less, hn::IfThenElseZero(hn::Lt(less, hn::Zero(tag)), wide_modulus));
#endif
  }

  // The estimate of the quotient is at most 1 too small, so the remainder is below 2 * modulus < 2^64.
  HWY_INLINE void scale(const T* row, uint32_t effect, T* result) const {
    const ModularWeight weight = weights[effect];
    for (size_t lane = 0; lane < kLanes; ++lane) {
      const uint64_t value = row[lane];
      const uint64_t quotient = static_cast<__uint128_t>(value) * weight.quotient >> 64;
      const uint64_t remainder = value * weight.value - quotient * modulus;
      result[lane] = HWY_MIN(remainder, remainder - modulus);
    }
  }
};

struct FloatLanes {
  using T = double;

  double input_scale;
  const double* weights;
  HWY_ALIGN double largest[kLanes] = {};

  HWY_INLINE hn::Vec<Tag<T>> on_load(hn::Vec<Tag<T>> value) const {
    return hn::Mul(value, hn::Set(Tag<T>(), input_scale));
  }

  HWY_INLINE void on_store(const T* row) {
    const Tag<T> tag;
    for (size_t lane = 0; lane < kLanes; lane += hn::Lanes(tag)) {
      hn::Store(hn::Max(hn::Load(tag, largest + lane), hn::Load(tag, row + lane)), tag, largest + lane);
    }
  }

  HWY_INLINE hn::Vec<Tag<T>> add(hn::Vec<Tag<T>> a, hn::Vec<Tag<T>> b) const { return hn::Add(a, b); }

  HWY_INLINE void scale(const T* row, uint32_t effect, T* result) const {
    const Tag<T> tag;
    for (size_t lane = 0; lane < kLanes; lane += hn::Lanes(tag)) {
      hn::Store(hn::Mul(hn::Load(tag, row + lane), hn::Set(tag, weights[effect])), tag, result + lane);
    }
  }
};

template <class T>
HWY_INLINE void store_transposed(const T* const* rows, T* tile) {
#if HWY_ARCH_X86 && HWY_MAX_BYTES >= 32 && HWY_TARGET <= HWY_AVX2
  const hn::FixedTag<T, 4> tag;
#pragma GCC unroll 4
  for (size_t quarter = 0; quarter < 4; ++quarter) {
    const size_t row = quarter % 2 * 4;
    const size_t col = quarter / 2 * 4;
    const auto a = hn::Load(tag, rows[row] + col);
    const auto b = hn::Load(tag, rows[row + 1] + col);
    const auto c = hn::Load(tag, rows[row + 2] + col);
    const auto d = hn::Load(tag, rows[row + 3] + col);
    const auto even_ab = hn::InterleaveLower(tag, a, b);
    const auto even_cd = hn::InterleaveLower(tag, c, d);
    const auto odd_ab = hn::InterleaveUpper(tag, a, b);
    const auto odd_cd = hn::InterleaveUpper(tag, c, d);

    T* corner = tile + col * kLanes + row;
    hn::Store(hn::ConcatLowerLower(tag, even_cd, even_ab), tag, corner);
    hn::Store(hn::ConcatLowerLower(tag, odd_cd, odd_ab), tag, corner + kLanes);
    hn::Store(hn::ConcatUpperUpper(tag, even_cd, even_ab), tag, corner + 2 * kLanes);
    hn::Store(hn::ConcatUpperUpper(tag, odd_cd, odd_ab), tag, corner + 3 * kLanes);
  }
#else
  for (size_t row = 0; row < kLanes; ++row) {
    for (size_t col = 0; col < kLanes; ++col) tile[col * kLanes + row] = rows[row][col];
  }
#endif
}

template <class Lanes, class T = typename Lanes::T>
HWY_INLINE void load_inputs(const Strip strip, const Lanes& lanes) {
  const Tag<T> tag;
  const T* pool = static_cast<const T*>(strip.pool);
  const uint32_t* slot = strip.circuit->inputs.data();
  const size_t count = strip.circuit->inputs.size() / kLanes;

  for (size_t index = 0; index < count; ++index) {
    const T* tile = pool + size_t{strip.tiles[index]} * kTileWords;
    const T* ahead = pool + size_t{strip.tiles[HWY_MIN(index + kTilesAhead, count - 1)]} * kTileWords;
    for (size_t row = 0; row < kTileWords; row += kLanes) {
      __builtin_prefetch(ahead + row);
      T* target = static_cast<T*>(strip.slots) + *slot++;
#pragma GCC unroll 8
      for (size_t lane = 0; lane < kLanes; lane += hn::Lanes(tag)) {
        hn::Store(lanes.on_load(hn::Load(tag, tile + row + lane)), tag, target + lane);
      }
    }
  }
}

// The lanes are taken by value, so that no store can seem to change them.
template <class Lanes, class T = typename Lanes::T>
HWY_INLINE void compute(std::span<const Circuit::Operation> operations, T* slots, const Lanes lanes) {
  const Tag<T> tag;
#pragma GCC unroll 2
  for (const Circuit::Operation& operation : operations) {
    T* result = slots + operation.result;
    const T* a = slots + operation.a;
    if (HWY_UNLIKELY(!operation.is_sum())) {
      lanes.scale(a, operation.b - Circuit::kScaled, result);
      continue;
    }
    const T* b = slots + operation.b;
#pragma GCC unroll 8
    for (size_t lane = 0; lane < kLanes; lane += hn::Lanes(tag)) {
      hn::Store(lanes.add(hn::Load(tag, a + lane), hn::Load(tag, b + lane)), tag, result + lane);
    }
  }
}

// Memory would be idle while the circuit runs, so the next strip's tiles are asked for at even intervals.
template <class Lanes, class T = typename Lanes::T>
HWY_INLINE void compute_and_fetch(const Strip strip, const Lanes lanes) {
  constexpr int kSecondLevelCache = 2;
  std::span<const Circuit::Operation> operations = strip.circuit->operations;
  const size_t interval = operations.size() / (strip.next_tiles.size() + 1);

  for (const uint32_t tile : strip.next_tiles) {
    const T* words = static_cast<const T*>(strip.pool) + size_t{tile} * kTileWords;
#pragma GCC unroll 8
    for (size_t row = 0; row < kTileWords; row += kLanes)
      __builtin_prefetch(words + row, 0, kSecondLevelCache);

    compute(operations.first(interval), static_cast<T*>(strip.slots), lanes);
    operations = operations.subspan(interval);
  }
  compute(operations, static_cast<T*>(strip.slots), lanes);
}

template <class Lanes, class T = typename Lanes::T>
HWY_INLINE void store_outputs(const Strip strip, Lanes& lanes) {
  T* pool = static_cast<T*>(strip.pool);
  const uint32_t* slot = strip.circuit->outputs.data();
  const size_t count = strip.circuit->outputs.size() / kLanes;

  for (size_t index = 0; index < count; ++index) {
    const T* ahead = pool + size_t{strip.tiles[HWY_MIN(index + kTilesAhead, count - 1)]} * kTileWords;
    const T* rows[kLanes];
#pragma GCC unroll 8
    for (size_t row = 0; row < kLanes; ++row) {
      __builtin_prefetch(ahead + row * kLanes, 1);
      rows[row] = static_cast<const T*>(strip.slots) + *slot++;
      lanes.on_store(rows[row]);
    }
    store_transposed(rows, pool + size_t{strip.tiles[index]} * kTileWords);
  }
}

template <class Lanes>
HWY_INLINE void run(const Strip& strip, Lanes& lanes) {
  load_inputs(strip, lanes);
  compute_and_fetch(strip, lanes);
  store_outputs(strip, lanes);
}

void modular_kernel(const Strip& strip, uint64_t modulus, const ModularWeight* weights) {
  ModularLanes lanes{static_cast<int64_t>(modulus), weights};
  run(strip, lanes);
}

double float_kernel(const Strip& strip, double scale, const double* weights) {
  FloatLanes lanes{scale, weights};
  run(strip, lanes);

  double largest = 0;
  for (const double value : lanes.largest) largest = HWY_MAX(largest, value);
  return largest;
}

}  // namespace statesum::sweep::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#if HWY_ONCE

namespace statesum::sweep {

void run_modular(const Strip& strip, uint64_t modulus, const ModularWeight* weights) {
  STATESUM_KERNEL(modular_kernel)(strip, modulus, weights);
}

double run_floats(const Strip& strip, double scale, const double* weights) {
  return STATESUM_KERNEL(float_kernel)(strip, scale, weights);
}

}  // namespace statesum::sweep

#endif
