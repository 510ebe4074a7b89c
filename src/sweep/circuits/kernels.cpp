#include "sweep/circuits/kernels.h"

#include <array>
#include <cstring>

#include "engine/vector_targets.h"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sweep/circuits/kernels.cpp"
#include <hwy/foreach_target.h>
// highway.h must come second.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();

namespace statesum::sweep::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
constexpr size_t kLanes = kLineWords * sizeof(uint64_t) / sizeof(T);

template <class T>
using Tag = hn::CappedTag<T, kLanes<T>>;

template <class T>
using Vector = hn::Vec<Tag<T>>;

// Tiles lie anywhere in memory, so the processor cannot guess the next one.
constexpr size_t kRowsAhead = 32;

// Slots and tiles are named by their first word, whatever the lanes hold.
template <class T>
HWY_INLINE T* lanes_at(uint64_t* words, size_t first) {
  return reinterpret_cast<T*>(words + first);
}

template <class T>
HWY_INLINE T* tile_of(const Strip& strip, size_t index) {
  return lanes_at<T>(strip.pool, strip.tiles[index] * words_in_tile(kLanes<T>));
}

// An arithmetic is a class with `add` and `scale`, which may also touch what is loaded and what is stored.
template <class Lane>
struct PlainLanes {
  using T = Lane;

  HWY_INLINE Vector<T> on_load(Vector<T> value) const { return value; }
  HWY_INLINE Vector<T> add(Vector<T> a, Vector<T> b) const { return hn::Add(a, b); }
  HWY_INLINE void on_store(T* /*tile*/, size_t /*index*/) const {}
};

// `Product` is twice as wide as a lane.
template <class T, class Product>
struct ModularLanes : PlainLanes<T> {
  static constexpr int kBits = 8 * sizeof(T);

  T modulus;
  const ModularWeight* weights;

  // The modulus leaves a lane's top bit free, so the sum does not wrap, and `less` has that bit if it does.
  HWY_INLINE Vector<T> add(Vector<T> a, Vector<T> b) const {
    const Tag<T> tag;
    const auto sum = hn::Add(a, b);
    const auto less = hn::Sub(sum, hn::Set(tag, modulus));

    // Only AVX-512 has a minimum of whole words.
    if constexpr (kBits < 64 || (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3)) return hn::Min(sum, less);
    const hn::RebindToSigned<Tag<T>> signs;
    return hn::IfThenElse(hn::RebindMask(tag, hn::Lt(hn::BitCast(signs, less), hn::Zero(signs))), sum, less);
  }

  // The estimate of the quotient is at most 1 too small, so the remainder is below 2 * modulus.
  HWY_INLINE T times(T value, ModularWeight weight) const {
    const T quotient = Product{value} * static_cast<T>(weight.quotient >> (64 - kBits)) >> kBits;
    const T remainder = value * static_cast<T>(weight.value) - quotient * modulus;
    return HWY_MIN(remainder, remainder - modulus);
  }

  // Through a copy, since the compiler vectorizes only a loop whose two rows cannot overlap.
  HWY_INLINE void scale(const T* row, uint32_t effect, T* result) const {
    const ModularWeight weight = weights[effect];
    std::array<T, kLanes<T>> products;
    for (size_t lane = 0; lane < kLanes<T>; ++lane) products[lane] = times(row[lane], weight);
    std::memcpy(result, products.data(), sizeof products);
  }
};

struct FloatLanes : PlainLanes<double> {
  double input_scale;
  const double* weights;
  HWY_ALIGN double largest[kWideLanes] = {};

  HWY_INLINE Vector<T> on_load(Vector<T> value) const {
    return hn::Mul(value, hn::Set(Tag<T>(), input_scale));
  }

  HWY_INLINE void scale(const T* row, uint32_t effect, T* result) const {
    const Tag<T> tag;
    for (size_t lane = 0; lane < kWideLanes; lane += hn::Lanes(tag))
      hn::Store(hn::Mul(hn::Load(tag, row + lane), hn::Set(tag, weights[effect])), tag, result + lane);
  }

  HWY_INLINE void on_store(const T* tile, size_t /*index*/) {
    const Tag<T> tag;
    auto most = hn::Load(tag, largest);
#pragma GCC unroll 8
    for (size_t word = 0; word < words_in_tile(kWideLanes); word += hn::Lanes(tag))
      most = hn::Max(most, hn::Load(tag, tile + word));
    hn::Store(most, tag, largest);
  }
};

// Nothing is reduced within the circuit. An output is at most (2^bits - 1) * gain and a carry is below the
// gain, so their sum fits in a word, and the next carry is below the gain too.
struct LimbLanes : PlainLanes<uint64_t> {
  Limb limb;
  HWY_ALIGN uint64_t bits_seen[kWideLanes] = {};

  HWY_INLINE void scale(const T* row, uint32_t effect, T* result) const {
    const uint64_t weight = limb.weights[effect];
    std::array<T, kWideLanes> products;
    for (size_t lane = 0; lane < kWideLanes; ++lane) products[lane] = row[lane] * weight;
    std::memcpy(result, products.data(), sizeof products);
  }

  HWY_INLINE void on_store(T* tile, size_t index) {
    const Tag<T> tag;
    const auto [bits, is_lowest, all_carries, weights] = limb;
    const auto mask = hn::Set(tag, (uint64_t{1} << bits) - 1);
    T* carries = all_carries + index * words_in_tile(kWideLanes);

    auto seen = hn::Load(tag, bits_seen);
#pragma GCC unroll 8
    for (size_t word = 0; word < words_in_tile(kWideLanes); word += hn::Lanes(tag)) {
      auto sum = hn::Load(tag, tile + word);
      if (!is_lowest) sum = hn::Add(sum, hn::Load(tag, carries + word));
      hn::Store(hn::ShiftRightSame(sum, bits), tag, carries + word);
      hn::Store(hn::And(sum, mask), tag, tile + word);
      seen = hn::Or(seen, hn::And(sum, mask));
    }
    hn::Store(seen, tag, bits_seen);
  }
};

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2

// Parting the even entries of a square from the odd ones turns the bits of their indexes by one place. After
// as many turns as a column's number has bits, row and column have changed places.
template <class T>
HWY_INLINE void transpose_square(const T* const* rows, size_t col, T* corner) {
  const Tag<T> tag;
  constexpr size_t kSide = hn::MaxLanes(tag);
  Vector<T> square[kSide];
#pragma GCC unroll 16
  for (size_t row = 0; row < kSide; ++row) square[row] = hn::Load(tag, rows[row] + col);

#pragma GCC unroll 4
  for (size_t turned = 1; turned < kSide; turned *= 2) {
    Vector<T> next[kSide];
#pragma GCC unroll 8
    for (size_t pair = 0; pair < kSide / 2; ++pair) {
      next[pair] = hn::ConcatEven(tag, square[2 * pair + 1], square[2 * pair]);
      next[kSide / 2 + pair] = hn::ConcatOdd(tag, square[2 * pair + 1], square[2 * pair]);
    }
#pragma GCC unroll 16
    for (size_t row = 0; row < kSide; ++row) square[row] = next[row];
  }

#pragma GCC unroll 16
  for (size_t row = 0; row < kSide; ++row) hn::Store(square[row], tag, corner + row * kLanes<T>);
}

template <class T>
HWY_INLINE void store_transposed(const T* const* rows, T* tile) {
  constexpr size_t kSide = hn::MaxLanes(Tag<T>());
  for (size_t row = 0; row < kLanes<T>; row += kSide) {
    for (size_t col = 0; col < kLanes<T>; col += kSide)
      transpose_square(rows + row, col, tile + col * kLanes<T> + row);
  }
}

#else

template <class T>
HWY_INLINE void store_transposed(const T* const* rows, T* tile) {
  for (size_t row = 0; row < kLanes<T>; ++row) {
    for (size_t col = 0; col < kLanes<T>; ++col) tile[col * kLanes<T> + row] = rows[row][col];
  }
}

#endif

template <class Lanes, class T = typename Lanes::T>
HWY_INLINE void load_inputs(const Strip strip, const Lanes& lanes) {
  const Tag<T> tag;
  const uint32_t* slot = strip.circuit->inputs.data();
  const size_t count = strip.circuit->input_tiles();

  for (size_t index = 0; index < count; ++index) {
    const T* tile = tile_of<T>(strip, index);
    const T* ahead = tile_of<T>(strip, HWY_MIN(index + kRowsAhead / kLanes<T>, count - 1));
    for (size_t row = 0; row < kLanes<T> * kLanes<T>; row += kLanes<T>) {
      __builtin_prefetch(ahead + row);
      T* target = lanes_at<T>(strip.slots, *slot++);
#pragma GCC unroll 16
      for (size_t lane = 0; lane < kLanes<T>; lane += hn::Lanes(tag))
        hn::Store(lanes.on_load(hn::Load(tag, tile + row + lane)), tag, target + lane);
    }
  }
}

template <class Lanes, class T = typename Lanes::T>
HWY_INLINE void add_slots(Circuit::Operation sum, uint64_t* slots, const Lanes& lanes) {
  const Tag<T> tag;
#pragma GCC unroll 16
  for (size_t lane = 0; lane < kLanes<T>; lane += hn::Lanes(tag)) {
    const auto a = hn::Load(tag, lanes_at<T>(slots, sum.a) + lane);
    const auto b = hn::Load(tag, lanes_at<T>(slots, sum.b) + lane);
    hn::Store(lanes.add(a, b), tag, lanes_at<T>(slots, sum.result) + lane);
  }
}

// The lanes are taken by value, so that no store can seem to change them.
template <class Lanes, class T = typename Lanes::T>
HWY_INLINE void compute(std::span<const Circuit::Operation> operations, uint64_t* slots, const Lanes lanes) {
#pragma GCC unroll 2
  for (const Circuit::Operation& each : operations) {
    if (HWY_LIKELY(each.is_sum())) {
      add_slots(each, slots, lanes);
    } else {
      lanes.scale(lanes_at<T>(slots, each.a), each.b - Circuit::kScaled, lanes_at<T>(slots, each.result));
    }
  }
}

template <class Lanes>
HWY_INLINE void compute(std::span<const Circuit::PackedSum> sums, uint64_t* slots, const Lanes lanes) {
#pragma GCC unroll 4
  for (const Circuit::PackedSum sum : sums) add_slots(sum.unpacked(), slots, lanes);
}

// Memory would be idle while the circuit runs, so the next strip's tiles are asked for at even intervals.
template <class Operation, class Lanes>
HWY_INLINE void compute_and_fetch(const Strip strip, std::span<const Operation> operations,
                                  const Lanes lanes) {
  constexpr int kSecondLevelCache = 2;
  constexpr size_t kTileWords = words_in_tile(kLanes<typename Lanes::T>);
  constexpr size_t kWordsAtOnce = 8 * kLineWords;
  const size_t interval = operations.size() / (strip.next_tiles.size() * kTileWords / kWordsAtOnce + 1);

  for (const uint32_t tile : strip.next_tiles) {
    for (size_t first = tile * kTileWords; first < (tile + 1) * kTileWords; first += kWordsAtOnce) {
#pragma GCC unroll 8
      for (size_t word = 0; word < kWordsAtOnce; word += kLineWords)
        __builtin_prefetch(strip.next_pool + first + word, 0, kSecondLevelCache);

      compute(operations.first(interval), strip.slots, lanes);
      operations = operations.subspan(interval);
    }
  }
  compute(operations, strip.slots, lanes);
}

template <class Lanes, class T = typename Lanes::T>
HWY_INLINE void store_outputs(const Strip strip, Lanes& lanes) {
  const uint32_t* slot = strip.circuit->outputs.data();
  const size_t count = strip.circuit->output_tiles();

  for (size_t index = 0; index < count; ++index) {
    const T* ahead = tile_of<T>(strip, HWY_MIN(index + kRowsAhead / kLanes<T>, count - 1));
    const T* rows[kLanes<T>];
#pragma GCC unroll 16
    for (size_t row = 0; row < kLanes<T>; ++row) {
      __builtin_prefetch(ahead + row * kLanes<T>, 1);
      rows[row] = lanes_at<T>(strip.slots, *slot++);
    }
    store_transposed(rows, tile_of<T>(strip, index));
    lanes.on_store(tile_of<T>(strip, index), index);
  }
}

template <class Lanes>
HWY_INLINE Lanes run(const Strip& strip, Lanes lanes) {
  load_inputs(strip, lanes);
  if (strip.circuit->packed_sums.empty()) {
    compute_and_fetch(strip, std::span(strip.circuit->operations), lanes);
  } else {
    compute_and_fetch(strip, std::span(strip.circuit->packed_sums), lanes);
  }
  store_outputs(strip, lanes);
  return lanes;
}

void wide_modular_kernel(const Strip& strip, uint64_t modulus, const ModularWeight* weights) {
  run(strip, ModularLanes<uint64_t, __uint128_t>{{}, modulus, weights});
}

void narrow_modular_kernel(const Strip& strip, uint32_t modulus, const ModularWeight* weights) {
  run(strip, ModularLanes<uint32_t, uint64_t>{{}, modulus, weights});
}

double float_kernel(const Strip& strip, double scale, const double* weights) {
  const FloatLanes lanes = run(strip, FloatLanes{{}, scale, weights});
  double largest = 0;
  for (const double value : lanes.largest) largest = HWY_MAX(largest, value);
  return largest;
}

uint64_t limb_kernel(const Strip& strip, const Limb& limb) {
  const LimbLanes lanes = run(strip, LimbLanes{{}, limb});
  uint64_t seen = 0;
  for (const uint64_t bits : lanes.bits_seen) seen |= bits;
  return seen;
}

std::string_view name_of_target() {
  if (HWY_TARGET == HWY_AVX3) return "AVX-512";
  return HWY_TARGET == HWY_AVX2 ? "AVX2" : "portable";
}

}  // namespace statesum::sweep::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#if HWY_ONCE

namespace statesum::sweep {

HWY_EXPORT(wide_modular_kernel);
HWY_EXPORT(narrow_modular_kernel);
HWY_EXPORT(float_kernel);
HWY_EXPORT(limb_kernel);
HWY_EXPORT(name_of_target);

std::string_view kernel_instruction_set() {
  return HWY_DYNAMIC_DISPATCH(name_of_target)();
}

void run_modular(const Strip& strip, uint64_t modulus, const ModularWeight* weights) {
  if (strip.circuit->lanes == kNarrowLanes) {
    HWY_DYNAMIC_DISPATCH(narrow_modular_kernel)(strip, modulus, weights);
  } else {
    HWY_DYNAMIC_DISPATCH(wide_modular_kernel)(strip, modulus, weights);
  }
}

double run_floats(const Strip& strip, double scale, const double* weights) {
  return HWY_DYNAMIC_DISPATCH(float_kernel)(strip, scale, weights);
}

uint64_t run_limb(const Strip& strip, const Limb& limb) {
  return HWY_DYNAMIC_DISPATCH(limb_kernel)(strip, limb);
}

}  // namespace statesum::sweep

#endif
