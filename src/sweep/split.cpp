#include "sweep/split.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <bit>
#include <cfenv>
#include <cmath>
#include <mutex>
#include <stdexcept>

#include "sweep/tiles.h"

namespace statesum::sweep {
namespace {

// A pass is one sweep in one machine arithmetic. Its `run` and `dot` are called from many threads.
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
  void end_half_row(const HalfRow& /*half_row*/) {}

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
    if (std::fetestexcept(FE_UNDERFLOW | FE_OVERFLOW) != 0) throw OutOfRange{};

    const std::lock_guard lock(mutex_);
    largest_ = std::max(largest_, largest);
  }

  void end_half_row(const HalfRow& half_row) {
    uint32_t roundings = 0;
    for (const HalfRow::Task& task : half_row.tasks) roundings = std::max(roundings, task.circuit.roundings);
    roundings_ += roundings;

    exponent_ -= shift_;
    shift_ = largest_ == 0 ? 0 : std::min(kTopExponent - std::ilogb(largest_), kTopExponent);
    largest_ = 0;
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

class Runner {
 public:
  Runner(const SplitPlan& plan, Budget& budget)
      : plan_(plan), budget_(budget), tiles_(plan.cost().tiles), arena_(budget.threads()) {}

  // For the progress line.
  void expect_passes(uint64_t count) { passes_expected_ = passes_done_ + count; }

  template <class Pass>
  Quantity sweep(Pass pass) {
    tiles_.reset(pass.one());
    layout_ = plan_.start();
    row_ = 0;
    const Quantity sum = plan_.meets_in_the_middle() ? meet(pass) : finish(pass);
    ++passes_done_;
    return sum;
  }

  // Bounds the spectral radius by the least and the largest factor by which a row multiplies a state's
  // number.
  std::optional<Interval> growth(FloatPass pass, double tolerance) {
    constexpr uint64_t kRowsPerTry = 8;
    tiles_.reset(FloatPass::one());
    layout_ = plan_.start();

    double last_width = INFINITY;
    for (uint64_t end = plan_.problem().repeated_row + kRowsPerTry; end < plan_.rows_to_sweep();
         end += kRowsPerTry) {
      sweep_until(pass, end);
      if (tiles_.size() == 0) break;
      const Layout* before = layout_;
      kept_ = AlignedWords(tiles_.size() * kTileWords);
      keep_copy();

      pass.forget_scale();
      sweep_until(pass, end + 1);
      if (layout_ != before) break;

      Interval bounds = ratios_to_kept() * pass.scale().bounds();
      if (bounds.relative_width() <= tolerance) return bounds;
      if (bounds.relative_width() > 0.9 * std::exchange(last_width, bounds.relative_width())) break;
    }
    return std::nullopt;
  }

 private:
  // Less work than this is not worth waking a thread for.
  static constexpr double kParallelOperations = 2e4;
  static constexpr size_t kTilesPerChunk = 1024;

  template <class Work>
  void for_each(size_t count, bool in_parallel, const Work& work) {
    const auto polled = [&](size_t index) {
      budget_.poll();
      work(index);
    };
    if (in_parallel && count > 1 && budget_.threads() > 1) {
      arena_.execute([&] { tbb::parallel_for(size_t{0}, count, polled); });
    } else {
      for (size_t index = 0; index < count; ++index) polled(index);
    }
  }

  size_t chunks() const { return (tiles_.size() + kTilesPerChunk - 1) / kTilesPerChunk; }

  template <class Work>
  void for_each_tile(const Work& work) {
    for_each(chunks(), true, [&](size_t chunk) {
      const size_t end = std::min(tiles_.size(), (chunk + 1) * kTilesPerChunk);
      for (size_t place = chunk * kTilesPerChunk; place < end; ++place) work(chunk, place);
    });
  }

  uint64_t* slots_of_this_thread() {
    AlignedWords& slots = slots_.local();
    if (slots.data() == nullptr) {
      slots = AlignedWords(size_t{plan_.cost().slots} * kLanes);
      std::fill_n(slots.data(), kLanes, 0);
    }
    return slots.data();
  }

  template <class Pass>
  void sweep_half(Pass& pass, const HalfRow& half_row) {
    const std::vector<Strip>& strips = tiles_.begin(half_row);
    for_each(strips.size(), half_row.vector_operations > kParallelOperations, [&](size_t index) {
      Strip strip = strips[index];
      strip.slots = slots_of_this_thread();
      pass.run(strip);
    });
    pass.end_half_row(half_row);
    layout_ = half_row.after;
  }

  template <class Pass>
  void sweep_until(Pass& pass, uint64_t end) {
    const double rows = plan_.rows_to_sweep();
    for (; row_ < end && tiles_.size() > 0; ++row_) {
      budget_.progress("rows", passes_done_ * rows + row_, passes_expected_ * rows);
      for (const int side : {0, 1}) sweep_half(pass, plan_.half_row(layout_, row_, side));
    }
  }

  template <class Pass>
  Quantity finish(Pass& pass) {
    sweep_until(pass, plan_.problem().length());
    if (tiles_.size() == 0) return 0;
    return pass.context().to_quantity(pass.number(*tiles_.tile(0))) * pass.scale();
  }

  template <class Pass>
  Quantity meet(Pass& pass) {
    sweep_until(pass, (plan_.problem().length() + 1) / 2);
    const Quantity first_scale = pass.scale();

    const bool one_more = row_ < plan_.rows_to_sweep();
    if (one_more) {
      if (kept_.data() == nullptr) kept_ = AlignedWords(tiles_.size() * kTileWords);
      keep_copy();
      sweep_until(pass, plan_.rows_to_sweep());
    }
    if (tiles_.size() == 0) return 0;

    const auto context = pass.context();
    std::vector<typename Pass::Context::Number> sums(chunks());
    for_each_tile([&](size_t chunk, size_t place) {
      context.add(sums[chunk], pass.dot(tiles_.tile(place), one_more ? kept(place) : tiles_.tile(place)));
    });
    for (size_t chunk = 1; chunk < sums.size(); ++chunk) context.add(sums[0], sums[chunk]);
    return context.to_quantity(sums[0]) * first_scale * pass.scale();
  }

  void keep_copy() {
    for_each_tile([&](size_t, size_t place) { std::copy_n(tiles_.tile(place), kTileWords, kept(place)); });
  }

  // Every state's number is positive, so a 0 is padding.
  Interval ratios_to_kept() const {
    double lowest = INFINITY;
    double highest = 0;
    for (size_t place = 0; place < tiles_.size(); ++place) {
      for (size_t word = 0; word < kTileWords; ++word) {
        if (kept(place)[word] == 0) continue;
        const double ratio =
            std::bit_cast<double>(tiles_.tile(place)[word]) / std::bit_cast<double>(kept(place)[word]);
        lowest = std::min(lowest, ratio);
        highest = std::max(highest, ratio);
      }
    }
    if (!std::isnormal(lowest) || !std::isnormal(highest)) throw FloatPass::OutOfRange{};
    return Interval::hull(Interval::of_double(std::nextafter(lowest, 0)),
                          Interval::of_double(std::nextafter(highest, INFINITY)));
  }

  uint64_t* kept(size_t place) const { return kept_.data() + place * kTileWords; }

  const SplitPlan& plan_;
  Budget& budget_;
  Tiles tiles_;
  AlignedWords kept_;  // the earlier of the two vectors that meet
  tbb::task_arena arena_;
  tbb::enumerable_thread_specific<AlignedWords> slots_;

  const Layout* layout_ = nullptr;
  uint64_t row_ = 0;
  uint64_t passes_done_ = 0;
  uint64_t passes_expected_ = 1;
};

// Rebuilds the sum from its residues. The bounds say how many primes that takes, and a spare one checks it.
Quantity sweep_exactly(Runner& runner, const Effects& effects, const Interval& bounds) {
  constexpr uint64_t kBitsPerPrime = 62;
  const Dyadic high = bounds.high_dyadic();
  const Integer bits = bit_length(high.mantissa) + high.exponent;
  const uint64_t primes = bits.get_ui() / kBitsPerPrime + 1;
  runner.expect_passes(primes + 1);

  std::vector<Residue> residues;
  for (uint64_t prime = uint64_t{1} << 63; residues.size() <= primes;) {
    prime = prime_below(prime);
    residues.push_back({runner.sweep(ModularPass(effects, prime)).residue(prime), prime});
  }

  Quantity sum = combine_residues(std::span(residues).first(primes));
  if (sum.residue(residues.back().modulus) != residues.back().value) {
    throw std::logic_error("the spare prime disagrees with the others");
  }
  return sum;
}

}  // namespace

std::optional<Interval> split_growth(Problem problem, double tolerance, Budget& budget) {
  constexpr uint64_t kMostRows = 2000;
  if (!problem.mirrored) return std::nullopt;

  // An even length reserves room for a second vector.
  problem.extra_rows = kMostRows + problem.rows % 2;
  const std::unique_ptr<SplitPlan> plan = SplitPlan::make(problem, budget);
  if (!plan) return std::nullopt;

  try {
    return Runner(*plan, budget).growth(FloatPass(plan->effects()), tolerance);
  } catch (const FloatPass::OutOfRange&) {
    return std::nullopt;
  }
}

std::optional<Quantity> sweep_split(const SplitPlan& plan, const Arithmetic& arithmetic, Budget& budget) {
  if (arithmetic.bits > Arithmetic::kMachineBits) return std::nullopt;

  Runner runner(plan, budget);
  if (arithmetic.kind == Arithmetic::Kind::modular) {
    return runner.sweep(ModularPass(plan.effects(), arithmetic.modulus));
  }

  try {
    Quantity bounds = runner.sweep(FloatPass(plan.effects()));
    if (arithmetic.kind == Arithmetic::Kind::bounded || bounds.is_exact()) return bounds;
    return sweep_exactly(runner, plan.effects(), bounds.bounds());
  } catch (const FloatPass::OutOfRange&) {
    return std::nullopt;
  }
}

}  // namespace statesum::sweep
