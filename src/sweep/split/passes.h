// A pass is one split sweep in one machine arithmetic. Its `run` and `dot` are called from many threads.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <mutex>
#include <stdexcept>

#include "base/platform/float_flags.h"
#include "sweep/split/product_sum.h"
#include "sweep/split/split_plan.h"
#include "sweep/steps/saving.h"

namespace statesum::sweep {

// One place's tile in each of the two vectors that meet in the middle.
struct TilePair {
  const uint64_t* later;
  const uint64_t* earlier;
};

// An exact sum may take a pass for each of the largest primes below this number.
constexpr uint64_t kAbovePrimes = uint64_t{1} << 63;

class SplitPass : Pinned {
 public:
  virtual ~SplitPass() = default;

  virtual uint64_t one() const { return 1; }
  virtual size_t planes_in_use() const { return 1; }

  // Of a tile whose other numbers are 0.
  virtual Quantity first_number(const uint64_t* tile) const = 0;

  // The factor by which the stored numbers differ from the true ones.
  virtual Quantity scale() const { return 1; }

  // The communicator joins the ranks that share the vector.
  virtual void begin_half_row(const HalfRow& /*half_row*/) {}
  virtual void run(const Strip& strip) = 0;
  virtual void end_half_row(const HalfRow& /*half_row*/, const Communicator& /*communicator*/) {}

  // The numbers of `earlier` lie in so many planes.
  virtual Quantity dot(std::span<const TilePair> pairs, size_t earlier_planes) const = 0;

  // What it needs, besides the vector, to go on in another run.
  virtual void save(RecordWriter& /*record*/) const {}
  virtual void restore(RecordReader& /*record*/) {}
};

// With narrow lanes, a word holds two residues, the first in its low half.
class ModularPass : public SplitPass {
 public:
  ModularPass(const SplitPlan& plan, uint64_t modulus) : context_(modulus), lanes_(plan.lanes()) {
    if (lanes_ == kNarrowLanes && modulus >= kNarrowModuli)
      throw std::logic_error("the lanes are too narrow");
    for (const Weighting& effect : plan.effects())
      weights_.push_back(context_.factor(context_.from(effect.weight)));
  }

  Quantity first_number(const uint64_t* tile) const override { return context_.to_quantity(*tile); }
  void run(const Strip& strip) override { run_modular(strip, context_.modulus(), weights_.data()); }

  Quantity dot(std::span<const TilePair> pairs, size_t /*earlier_planes*/) const override {
    ProductSum sum;
    for (const auto [later, earlier] : pairs) {
      if (lanes_ == kNarrowLanes) {
        sum.add(narrow_dot(later, earlier));
      } else {
        sum.add_products(later, earlier, words_in_tile(kWideLanes));
      }
    }
    return context_.to_quantity(context_.from(sum.total()));
  }

 private:
  // Each product is below 2^62.
  static __uint128_t narrow_dot(const uint64_t* a, const uint64_t* b) {
    __uint128_t sum = 0;
    for (size_t word = 0; word < words_in_tile(kNarrowLanes); ++word)
      sum += (a[word] & UINT32_MAX) * (b[word] & UINT32_MAX) + (a[word] >> 32) * (b[word] >> 32);
    return sum;
  }

  ModularArithmetic context_;
  uint32_t lanes_;
  std::vector<ModularWeight> weights_;
};

// Doubles that share one wide exponent. The bounds count roundings, which holds only while nothing
// overflows or underflows, so the processor's flags are checked for every strip.
class FloatPass : public SplitPass {
 public:
  struct OutOfRange {};

  explicit FloatPass(const Weightings& effects) {
    for (const Weighting& effect : effects) {
      const Interval weight = effect.weight.bounds();
      if (!std::isnormal(weight.low_double()) || !std::isnormal(weight.high_double())) throw OutOfRange{};
      if (weight.relative_width() > 0x1p-53) throw OutOfRange{};
      weights_.push_back(weight.low_double());
    }
  }

  uint64_t one() const override { return std::bit_cast<uint64_t>(1.0); }
  Quantity first_number(const uint64_t* tile) const override { return Context::to_quantity(number(*tile)); }

  void run(const Strip& strip) override {
    clear_flags(FloatFlags::out_of_range);
    const double largest = run_floats(strip, std::ldexp(1.0, shift_), weights_.data());
    const bool is_sound = !is_raised(FloatFlags::out_of_range);

    const std::lock_guard lock(mutex_);
    largest_ = is_sound ? std::max(largest_, largest) : HUGE_VAL;
  }

  // The ranks all fail together.
  void end_half_row(const HalfRow& half_row, const Communicator& communicator) override {
    largest_ = communicator.all_max(largest_);
    if (std::isinf(largest_)) throw OutOfRange{};

    uint32_t roundings = 0;
    for (const HalfRow::Task& task : half_row.tasks) roundings = std::max(roundings, task.circuit.roundings);
    roundings_ += roundings;

    exponent_ -= shift_;
    shift_ = largest_ == 0 ? 0 : std::min(kTopExponent - std::ilogb(largest_), kTopExponent);
    largest_ = 0;
  }

  void save(RecordWriter& record) const override {
    record.word(shift_).word(exponent_).word(std::bit_cast<uint64_t>(roundings_));
  }

  void restore(RecordReader& record) override {
    shift_ = static_cast<int>(record.word());
    exponent_ = static_cast<int64_t>(record.word());
    roundings_ = std::bit_cast<double>(record.word());

    constexpr int64_t kFar = int64_t{1} << 50;
    RecordReader::expect(shift_ >= kTopExponent - 1023 && shift_ <= kTopExponent && exponent_ > -kFar &&
                         exponent_ < kFar && roundings_ >= 0 && roundings_ < kFar);
  }

  // Makes the stored numbers the true ones, so that `scale` is about what happens from now on.
  void forget_scale() {
    exponent_ = 0;
    roundings_ = 0;
  }

  Quantity scale() const override {
    return widen_by_roundings(Interval::of_double(1, exponent_), roundings_, 53);
  }

  Quantity dot(std::span<const TilePair> pairs, size_t /*earlier_planes*/) const override {
    Context::Number sum;
    for (const auto [later, earlier] : pairs) {
      Context::Number in_tile;
      for (size_t word = 0; word < words_in_tile(kWideLanes); ++word)
        Context::add(in_tile, Context::multiply(number(later[word]), number(earlier[word])));
      Context::add(sum, in_tile);
    }
    return Context().to_quantity(sum);
  }

 private:
  using Context = WideFloatArithmetic;

  // A double is its 53 bits times 2^(exponent - 1075). A subnormal one lacks the first, and has exponent 1.
  static Context::Number number(uint64_t bits) {
    if (bits == 0) return {};
    const auto exponent = static_cast<int>(bits >> 52);
    const uint64_t mantissa = bits << 12 >> 12 | (exponent == 0 ? 0 : uint64_t{1} << 52);
    const int shift = std::countl_zero(mantissa);
    return {mantissa << shift, std::max(exponent, 1) - 1075 - shift};
  }

  // The largest number is kept near 2 to this power: far from underflow, with room for half a row's growth.
  static constexpr int kTopExponent = 400;

  std::vector<double> weights_;
  int shift_ = 0;  // for the inputs of the next half row
  int64_t exponent_ = 0;
  double roundings_ = 0;

  std::mutex mutex_;
  double largest_ = 0;
};

}  // namespace statesum::sweep
