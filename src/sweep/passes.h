// A pass is one split sweep in one machine arithmetic. Its `run` and `dot` are called from many threads.
#pragma once

#include <algorithm>
#include <bit>
#include <cfenv>
#include <cmath>
#include <mutex>

#include "sweep/saving.h"
#include "sweep/split_plan.h"

namespace statesum::sweep {

class ModularPass {
 public:
  using Context = ModularArithmetic;

  ModularPass(const Effects& effects, uint64_t modulus) : context_(modulus) {
    for (EffectId id = 0; id < effects.size(); ++id) {
      const uint64_t value = context_.from(effects[id].weight);
      weights_.push_back({value, static_cast<uint64_t>((static_cast<__uint128_t>(value) << 64) / modulus)});
    }
  }

  const Context& context() const { return context_; }
  static uint64_t one() { return 1; }
  static uint64_t number(uint64_t bits) { return bits; }

  void run(const Strip& strip) const { run_modular(strip, context_.modulus(), weights_.data()); }
  void end_half_row(const HalfRow& /*half_row*/, const Crew& /*crew*/) {}

  Arithmetic arithmetic() const { return Arithmetic::modular(context_.modulus()); }
  std::string name() const { return name_of(arithmetic()); }
  void save(RecordWriter& /*record*/) const {}
  void restore(RecordReader& /*record*/) {}

  // The factor by which the stored numbers differ from the true ones.
  static Quantity scale() { return 1; }

  // The sum stays below modulus * 2^64 and a product is below modulus * 2^63, so nothing wraps.
  uint64_t dot(const uint64_t* a, const uint64_t* b) const {
    const __uint128_t limit = static_cast<__uint128_t>(context_.modulus()) << 64;
    __uint128_t sum = 0;
    for (size_t index = 0; index < kTileWords; ++index) {
      sum += static_cast<__uint128_t>(a[index]) * b[index];
      if (sum >= limit) sum -= limit;
    }
    return sum % context_.modulus();
  }

 private:
  Context context_;
  std::vector<ModularWeight> weights_;
};

// Doubles that share one wide exponent. The bounds count roundings, which holds only while nothing
// overflows or underflows, so the processor's flags are checked for every strip.
class FloatPass {
 public:
  using Context = WideFloatArithmetic;

  struct OutOfRange {};

  explicit FloatPass(const Effects& effects) {
    for (EffectId id = 0; id < effects.size(); ++id) {
      const Interval weight = effects[id].weight.bounds();
      if (!std::isnormal(weight.low_double()) || !std::isnormal(weight.high_double())) throw OutOfRange{};
      if (weight.relative_width() > 0x1p-53) throw OutOfRange{};
      weights_.push_back(weight.low_double());
    }
  }

  static Context context() { return {}; }
  static uint64_t one() { return std::bit_cast<uint64_t>(1.0); }

  static Context::Number number(uint64_t bits) {
    if (bits == 0) return {};
    int exponent = 0;
    const double fraction = std::frexp(std::bit_cast<double>(bits), &exponent);
    return {static_cast<uint64_t>(fraction * 0x1p64), exponent - 64};
  }

  void run(const Strip& strip) {
    std::feclearexcept(FE_UNDERFLOW | FE_OVERFLOW);
    const double largest = run_floats(strip, std::ldexp(1.0, shift_), weights_.data());
    const bool is_sound = std::fetestexcept(FE_UNDERFLOW | FE_OVERFLOW) == 0;

    const std::lock_guard lock(mutex_);
    largest_ = is_sound ? std::max(largest_, largest) : HUGE_VAL;
  }

  // The crew is of the ranks that share the vector. They all fail together.
  void end_half_row(const HalfRow& half_row, const Crew& crew) {
    largest_ = crew.largest(largest_);
    if (std::isinf(largest_)) throw OutOfRange{};

    uint32_t roundings = 0;
    for (const HalfRow::Task& task : half_row.tasks) roundings = std::max(roundings, task.circuit.roundings);
    roundings_ += roundings;

    exponent_ -= shift_;
    shift_ = largest_ == 0 ? 0 : std::min(kTopExponent - std::ilogb(largest_), kTopExponent);
    largest_ = 0;
  }

  static Arithmetic arithmetic() { return Arithmetic::bounded(); }
  static std::string name() { return "in doubles"; }

  void save(RecordWriter& record) const {
    record.word(shift_).word(exponent_).word(std::bit_cast<uint64_t>(roundings_));
  }

  void restore(RecordReader& record) {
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

  Quantity scale() const { return widen_by_roundings(Interval::of_double(1, exponent_), roundings_, 53); }

  static Context::Number dot(const uint64_t* a, const uint64_t* b) {
    Context::Number sum;
    for (size_t index = 0; index < kTileWords; ++index) {
      Context::add(sum, Context::multiply(number(a[index]), number(b[index])));
    }
    return sum;
  }

 private:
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
