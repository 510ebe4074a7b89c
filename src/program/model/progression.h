// The seam between a question about a length and a way of answering it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "program/model/instance.h"
#include "program/model/method.h"

namespace statesum {

// A model at each of the lengths first, first + step, first + 2 step...
class Progression : public Method {
 public:
  int64_t first = 1;
  int64_t step = 1;

  // Makes `solve` answer for the length that is this many steps from the first.
  virtual void seek(const Integer& steps) = 0;

  // As `seek` counts, each of the totals obeys a recurrence of at most this order. Throws NeedsBounds.
  virtual size_t order_bound() = 0;

  // Bounds on the factor by which the answer grows in one step, where they can be had without its recurrence.
  virtual std::optional<Interval> growth(double /*tolerance*/) { return std::nullopt; }

  virtual Instance& instance() = 0;

  std::vector<Passage> explain(bool /*with_table*/) override { return {}; }
};

// As many progressions as their step, with consecutive first lengths, so that they cover every length from
// there on.
using Progressions = std::vector<std::unique_ptr<Progression>>;

// A parameter that may be a length.
struct Length {
  std::string name;
  std::function<std::unique_ptr<Instance>(int64_t)> instance_at;

  // Throws a WrongGuess if the top level does more with the length than open_length.h allows.
  std::function<std::unique_ptr<Instance>()> open_instance;

  // A lattice's side is given up once its traces have followed this many edges of diagrams, about 10**7 a
  // second.
  uint64_t most_edges = UINT64_MAX;
};

// The reason completes "... is not a length: ".
class NotALength : public Failure {
 public:
  NotALength(const std::string& name, const std::string& reason, Span span = {})
      : Failure(Kind::fault, "`" + name + "` is not a length: " + reason, span) {
    note(
        "a length sets one loop's count or one side of a lattice, as a*n + b, and nothing else depends on "
        "it, or on "
        "the place along it except near its ends");
  }
};

}  // namespace statesum
