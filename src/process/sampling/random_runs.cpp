#include "process/sampling/random_runs.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "program/values/numeric.h"
#include "program/values/rough.h"

namespace statesum {
namespace {

// As in CPython.
constexpr int kUniformBits = 53;

constexpr uint32_t kSmallHeap = 1 << 12;
constexpr size_t kManyFrames = 10'000;

// A step is a draw, or this many passes of loops.
constexpr uint64_t kPassesPerStep = 16;
constexpr uint64_t kLeastPatience = 20'000;
constexpr uint64_t kMostPatience = 10'000'000;

uint64_t steps_of_last_stretch(const Machine& machine) {
  return 1 + machine.loops_taken() / kPassesPerStep;
}

long double in_range(long double number) {
  constexpr int kLargestExponent = 2000;
  if (number != 0 && (!std::isfinite(number) || std::abs(std::ilogb(number)) > kLargestExponent))
    throw Failure(Failure::Kind::precision,
                  "a run's weight or outcome is too large or too small to simulate");
  return number;
}

struct FirstRoll {};

}  // namespace

long double approximately(const Store& store, Value finite_number) {
  if (finite_number.is_word()) return static_cast<long double>(finite_number.as_word());
  if (finite_number.is(Type::rough)) return double_of_rough(finite_number);

  const Dyadic near = to_interval(store, finite_number).low_dyadic();
  long shift = 0;
  const long double mantissa = mpz_get_d_2exp(&shift, near.mantissa.get_mpz_t());
  const Integer exponent = std::clamp<Integer>(near.exponent + shift, -10'000, 10'000);
  return in_range(std::ldexp(mantissa, static_cast<int>(exponent.get_si())));
}

long double take_random_option(Machine& machine, Dice& dice) {
  Store& store = machine.store();
  const Draw& draw = machine.runtime().pending.draw;
  if ((draw.kind == Draw::Kind::settlement && draw.chances.empty()) || draw.kind == Draw::Kind::decision)
    throw std::logic_error("a simulated run met a draw whose options have no listed chances");

  if (draw.chances.empty()) {
    const bool is_counted = draw.equal_chance == Value::small(1);
    machine.choose(draw, dice.below(draw.count));
    return is_counted ? static_cast<long double>(draw.count) : 1;
  }

  std::vector<double> borders;
  borders.reserve(draw.chances.size());
  double total = 0;
  for (const Value chance : draw.chances) borders.push_back(total += store.to_double(chance));
  const double place =
      total * std::ldexp(static_cast<double>(dice.below(uint64_t{1} << kUniformBits)), -kUniformBits);
  machine.choose(draw, std::upper_bound(borders.begin(), borders.end() - 1, place) - borders.begin());
  return 1;
}

Value roll_uniform(Dice& dice) {
  return rough_uniform(dice.below(uint64_t{1} << kRolledBits));
}

// The heap is never frozen, so no guess about it can be wrong. Each run starts from a copy of it.
RandomRuns::RandomRuns(std::unique_ptr<Instance> instance) : instance_(std::move(instance)) {
  if (instance_->program().uses("statesum.decide")) {
    throw fault(
        "a model that calls `decide` cannot be simulated, since random runs do not find the best picks")
        .help("leave out --simulate, or write a strategy into the model");
  }

  // Every list keeps its order, so cards are turned one by one.
  for (Site site = 0; site < instance_->program().site_count(); ++site)
    instance_->guesses().ordered_lists.insert(site);

  Machine& machine = instance_->machine();
  machine.runtime().mode.ends_in_outcome = true;
  instance_->start();
  run_to_first_draw();
  machine.runtime().mode.roll_uniform = [this] { return roll_uniform(dice_); };
  machine.collect_garbage();
  start_.save(machine);
  has_drawn_at_start_ = machine.runtime().seen.has_drawn;
}

// All runs begin alike. The machine takes the instruction at which it stops again when it goes on.
void RandomRuns::run_to_first_draw() {
  Machine& machine = instance_->machine();
  machine.runtime().mode.stops_before_end = true;
  machine.runtime().mode.roll_uniform = []() -> Value { throw FirstRoll{}; };
  try {
    for (uint64_t steps = 0; steps < kMostPatience; steps += steps_of_last_stretch(machine)) {
      const Stop stop = machine.run();
      if (stop == Stop::pause) machine.collect_garbage();
      if (stop == Stop::draw || stop == Stop::ended || stop == Stop::dropped) break;
    }
  } catch (const FirstRoll&) {  // NOLINT(bugprone-empty-catch): a built-in changes nothing before it rolls
  }
  machine.runtime().mode.stops_before_end = false;
}

RandomRuns::Run RandomRuns::run(Dice dice) {
  dice_ = dice;

  // The copy must not land in the places that the last run has freed.
  instance_->store().drop_state();
  instance_->store().collect_garbage({});
  start_.restore(instance_->machine());
  instance_->machine().runtime().seen.has_drawn = has_drawn_at_start_;

  const uint64_t steps_before = steps_taken_;
  Run run = {};
  try {
    run.end = run_to_end(run.weight);
  } catch (const Failure& failure) {
    // A recursion without end runs out of frames before it runs out of patience.
    const bool is_deep = instance_->machine().stack().frames.size() >= kManyFrames;
    if (failure.kind() != Failure::Kind::size || !is_deep) throw;
    run.end = Run::End::cut_off;
  }
  if (run.end == Run::End::cut_off) {
    ++runs_cut_off_;
  } else {
    longest_run_ = std::max(longest_run_, steps_taken_ - steps_before);
  }
  return run;
}

// Endless runs must not take all the time, so each one that is cut off leaves less for the next. A run may
// still be far longer than any that has ended.
uint64_t RandomRuns::patience() const {
  const uint64_t left = kMostPatience >> 2 * std::min<uint64_t>(runs_cut_off_, 16);
  return std::clamp(std::max(left, 100 * longest_run_), kLeastPatience, kMostPatience);
}

RandomRuns::Run::End RandomRuns::run_to_end(long double& weight) {
  Machine& machine = instance_->machine();
  Store& store = instance_->store();
  uint32_t next_collection = 2 * store.heap_size() + kSmallHeap;

  for (const uint64_t last = steps_taken_ + patience(); steps_taken_ < last;) {
    store.budget().poll();
    const Stop stop = machine.run();
    steps_taken_ += steps_of_last_stretch(machine);
    if (stop == Stop::dropped) return Run::End::dropped;

    // An option is picked by its chance, so that is no part of the weight.
    if (machine.runtime().weight != Value::small(1))
      weight = in_range(weight * approximately(store, machine.runtime().weight));
    if (stop == Stop::ended) return Run::End::returned;
    if (stop == Stop::draw) weight = in_range(weight * take_random_option(machine, dice_));
    machine.runtime().weight = Value::small(1);

    if (store.heap_size() > next_collection) {
      machine.collect_garbage();
      next_collection = store.heap_size() + store.heap_size() / 4;
    }
  }
  return Run::End::cut_off;
}

}  // namespace statesum
