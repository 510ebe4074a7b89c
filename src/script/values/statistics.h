// Numbers that are worked out from the tallies of trials.
//
// Each has a *value*: what it is when every tally is at its mean. If it is linear in the tallies, that is its
// own mean. If it is a smooth function of shares, it is the limit that it tends to, by the law of large
// numbers and the continuous mapping theorem. Otherwise the value says nothing that may be printed.
#pragma once

#include <array>
#include <cmath>
#include <deque>
#include <functional>
#include <optional>
#include "program/containers/compare.h"
#include "program/values/numeric.h"

namespace statesum::script {

// The error of a number that comes from a simulation.
struct Noise {
  static constexpr size_t kBatches = 32;

  // How far each batch of runs is from the whole, scaled so that the norm is the standard error.
  std::array<double, kBatches> deviations = {};
  double unseen = 0;  // how much runs of a kind that never came up may add, with 95% confidence
  uint64_t trials = 0;

  double standard_error() const;
  void add(const Noise& other, double factor);
};

// A column of a trial.
struct Source {
  uint32_t trial;
  uint32_t column;

  auto operator<=>(const Source&) const = default;
};

struct Statistic {
  enum class Form : uint8_t { total, share, other, constant };
  using Operation = std::function<Value(ValueSpan)>;

  Value value;
  Form form = Form::other;
  bool is_mean = false;
  double passes = 0;  // of the shortest loop that it comes from

  // Roughly its standard deviation at that many passes. It only says whether a test is in doubt.
  double spread = HUGE_VAL;
  std::optional<Noise> noise;

  // A constant that is added to a tally may or may not grow with the passes, and so may move the limit.
  Value offset = kZero;  // of a total: the constants in it that are not known to grow
  Value limit;           // unbound if it is `value`, and None if there is no telling

  // It is a tally, or an operation on numbers and statistics, or neither.
  std::optional<Source> tally;
  Operation operation;
  Values operands;

  std::optional<bool> truth;  // of a test that is in no doubt
  Value if_complete;          // what it is when a histogram has all its keys, if that settles it
  bool is_rounded_share = false;
  bool is_tied = false;  // a quantile that may lie anywhere within the bounds of `value`
};

// Those that give a Value give a Type::statistic, or an unbound one if the operation fails at the operands'
// values.
class Statistics {
 public:
  explicit Statistics(Store& store) : store_(store) {}

  // They are numbered in the order in which they are made.
  Value add(Statistic statistic);
  int64_t count() const { return std::ssize(all_); }
  const Statistic& operator[](Value statistic) const { return all_[statistic.payload()]; }
  Statistic& operator[](Value statistic) { return all_[statistic.payload()]; }

  // Each operand is a number or a statistic.
  Value value_of(Value operand) const {
    return operand.is(Type::statistic) ? (*this)[operand].value : operand;
  }
  // None if there is no telling.
  Value limit_of(Value operand) const;
  Value calculate(Operator operation, Value left, Value right);
  // A tally that began at that number or statistic.
  Value start_at(Value start, Value tally);
  Value compare(Comparison comparison, Value left, Value right);
  Value apply(Statistic::Operation function, ValueSpan operands);

  // Whether its limit may stand for it.
  bool is_limit(Value statistic) const;
  // Nothing if a run of the script might well find otherwise.
  std::optional<bool> truth_of(Value statistic) const;
  // By that many of its spreads, and by a simulation's error.
  bool is_clear_of_zero(const Statistic& statistic, double spreads) const;

  // Its value if those tallies were 0, or that other number. Nothing if a step then fails.
  std::optional<Value> value_without(Value operand, const Values& tallies, Value instead = kZero) const;

  // Whether the two are equal in every run in which those tallies are 0.
  bool are_equal_without(Value a, Value b, const Values& tallies) const;

  // The statistics that it is worked out from, itself included, each after its operands. It does not look
  // into `closed`.
  Values steps_of(Value statistic, Value closed = {}) const;

 private:
  std::optional<Statistic> derive(Statistic::Operation operation, ValueSpan operands) const;
  std::optional<std::array<Value, 2>> on_both_sides(const Statistic& result, Values centre, size_t operand,
                                                    Value distance) const;
  Values values_of(ValueSpan operands) const;
  Values limits_of(ValueSpan operands) const;
  void weigh_offset(Statistic& total, Operator operation) const;
  void propagate(Statistic& result, size_t operand) const;
  bool is_smooth_in(const Statistic& result, size_t operand) const;
  Statistic::Form form_of(Operator operation, Value left, Value right) const;

  Store& store_;
  std::deque<Statistic> all_;
};

}  // namespace statesum::script
