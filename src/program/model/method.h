// The seam between a question and a way of answering it. Every question is worked out from a few sums over
// runs.
#pragma once

#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "numbers/arithmetic.h"
#include "program/grids/sampled_run.h"
#include "program/model/pick_table.h"
#include "program/operations/draw.h"

namespace statesum {

class Dice;

struct Query {
  enum class Statistic { successes, moments, distribution, extreme };
  enum class Goal { none, maximize, minimize };
  enum class Sweep { automatic, tuned, general, none };

  std::string question;  // its name, for messages
  Statistic statistic = Statistic::successes;
  Measure measure = Measure::chance;

  bool is_share = false;        // the answer is divided by the weight of the kept runs
  bool wants_cells = false;     // for successes: the weight of each value of each cell of the grid
  bool wants_samples = false;   // for successes: `sample` is called in place of `solve`
  bool wants_squares = false;   // for moments
  bool wants_largest = false;   // for an extreme
  bool accepts_bounds = false;  // floats were asked for, so a method need not try for an exact answer first
  bool prefers_speed = false;   // bounds are wanted where an exact sum would take minutes
  double tolerance = 1e-9;      // for an endless distribution: the share that may go unlisted
  Goal goal = Goal::none;
  bool wants_policy = false;
  bool wants_values = false;  // of the options, in the policy
  Sweep sweep = Sweep::automatic;

  // It is the second opinion on an answer, so it should share as little as it can with the usual route.
  bool takes_other_route = false;

  // That route keeps the count of any shorter loop in its states.
  static constexpr int kShortestSecondClock = 128;
};

// Sums of the weights of kept runs. Each is exact, infinite or of the arithmetic's kind, and a sum over no
// runs is an exact 0. Only those that the query asks for are filled in.
struct Totals {
  struct Moments {
    Quantity sum;  // of weight * outcome
    Quantity sum_of_squares;
  };

  struct Share {
    Value outcome;  // as `freeze_outcome` gives it
    Quantity weight;
  };

  // For a share, and for an extreme: all kept runs, whether they end or not.
  Quantity kept;
  Quantity unfinished;

  Quantity successes;

  std::vector<Moments> parts;  // one, unless the outcomes are tuples
  bool is_tuple = false;

  std::vector<Share> outcomes;  // in any order; equal ones may repeat
  Quantity unlisted;            // the runs that end in any other outcome
  bool is_endless = false;      // there are outcomes without end

  // By row and column: the weight of the successes with each value there, out of all of them. A hole has
  // none.
  std::vector<std::vector<std::vector<Share>>> cells;

  // For a network the cells are one row of booleans, and these are the ends of their links.
  std::optional<Values> links;

  // The extreme outcome, with the weight of the runs that reach it if that can be had.
  std::optional<Value> extreme;
  std::optional<Quantity> extreme_weight;
};

// A titled part of an explanation: lines of text, then a table whose first row is its heading.
struct Passage {
  std::string title;
  std::vector<std::string> lines;
  std::vector<std::vector<std::string>> table;
};

// No exact answer can be had, in the exact or the modular arithmetic. The reason completes "since ...".
struct NeedsBounds {
  std::string reason;
  bool is_for_speed = false;
};

// What an answer cost, in a measure that is the same on every machine.
struct Work {
  std::string route;
  double states = 0;  // all of a process, or an estimate of the most that a sweep holds at once
};

class Method {
 public:
  virtual ~Method() = default;

  // It may be called again with another arithmetic. Throws NeedsBounds, NoInverse, PrecisionLost and Failure.
  virtual Totals solve(const Arithmetic& arithmetic) = 0;

  // One success for each of the dice, and none if no run succeeds. The arithmetic is bounded, and only has to
  // tell where the dice have fallen. Throws PrecisionLost if it cannot.
  virtual std::vector<SampledRun> sample(std::span<Dice> /*dice*/, const Arithmetic& /*arithmetic*/) {
    throw std::logic_error("this method cannot sample");
  }

  // How the answer was reached, in a few words. Two routes with the same words are not independent.
  virtual std::string route() const { return ""; }

  // After `solve`.
  virtual Work work() const { return {route()}; }

  // Called when bounds are too wide. True if it has found a way to narrow them other than by precision.
  virtual bool refine() { return false; }

  // Whether the last bounds owe their width to states that were left out, so that more precision would not
  // help.
  virtual bool is_cut_short() const { return false; }

  virtual std::vector<Passage> explain(bool with_table) = 0;

  // After `solve`, for a model that decides.
  virtual std::vector<PickTable> policy() { return {}; }

  // What the user should know about the last answer.
  virtual std::vector<std::string> notes() { return {}; }
};

}  // namespace statesum
