// Watches one run, and finds a box of starting states that all do the same.
//
// Some integers of the bottom frame are *coordinates*. The trace knows which registers move in step with one
// of them, as `x + 1` and `n - x` do with `x`. Each test of such a register narrows the box to where the test
// comes out the same. Any other use *pins* the coordinate, so that the box holds only its present value. From
// every state in the box the machine would therefore take the same instructions, and all registers but the
// moving ones would get the same values.
#pragma once

#include "program/containers/compare.h"
#include "program/machine/machine.h"

namespace statesum {

// How a value changes as the starting state moves: by `slope` times the change in one coordinate.
struct Motion {
  uint8_t coordinate = 0;
  int8_t slope = 0;  // -1, 0 or 1

  explicit operator bool() const { return slope != 0; }
  bool operator==(const Motion&) const = default;
};

// How far a number may fall and rise. Neither is negative.
struct Leeway {
  // Far below the limit of small integers, so that nothing within it can overflow.
  static constexpr int64_t kFar = int64_t{1} << 40;

  int64_t down = 0;
  int64_t up = 0;

  static Leeway between(int64_t lowest, int64_t value, int64_t highest);
  int64_t width() const { return down + up; }
};

class ShiftTrace : public Watcher {
 public:
  // A live register of the bottom frame. One without leeway is pinned from the start.
  struct Coordinate {
    uint32_t reg;
    Leeway leeway;
    int64_t spread;  // of the values that states are known to have in it
  };

  // It watches the machine, which has just loaded the state, for as long as it lasts.
  ShiftTrace(Machine& machine, std::vector<Coordinate> coordinates);
  ShiftTrace(const ShiftTrace&) = delete;
  ShiftTrace& operator=(const ShiftTrace&) = delete;
  ~ShiftTrace() override;

  void before(const Frame& frame, uint32_t pc) override;

  // Each goes with the same step of a Snapshot.
  void save() { saved_ = motions_; }
  void restore() { motions_ = saved_; }

  // For a register of the bottom frame that is about to be written into a state, which takes it as it is only
  // from `lowest` to `highest`.
  Motion motion_within(uint32_t reg, int64_t lowest, int64_t highest);

  // For a state that is about to be written: only the bottom frame's registers may move in it.
  void pin_upper_frames();

  // For whatever reads registers behind the trace's back.
  void pin_all();

  const std::vector<Coordinate>& coordinates() const { return coordinates_; }

 private:
  // Watching is slow, so a trace gives up on a long stretch of code.
  static constexpr int kMostSteps = 20'000;

  struct Term {
    Value value;
    Motion motion;
  };

  Term term(const Frame& frame, Operand operand) const;
  void set(const Frame& frame, Operand reg, Motion motion) { motions_[frame.base + reg] = motion; }

  void confine(Motion motion, Leeway leeway);
  void pin(Motion motion) { confine(motion, {}); }
  Motion sum(Motion a, Motion b);
  void keep_outcome(Comparison comparison, const Term& a, const Term& b);

  // Each gives false if it does not know the case.
  bool follow(const Frame& frame, const Instruction& now);
  bool follow_arithmetic(const Frame& frame, const Instruction& now);
  bool follow_call(const Frame& frame, const Instruction& now);
  void follow_return(const Frame& frame, const Instruction& now);

  void pin_reads(const Frame& frame, uint32_t pc);
  void forget_writes(const Frame& frame, uint32_t pc);

  Machine& machine_;
  Stack& stack_;
  Value absolute_;
  std::vector<Coordinate> coordinates_;
  std::vector<Motion> motions_;  // by place among the stack's registers
  std::vector<Motion> saved_;
  int steps_left_ = kMostSteps;  // 0 once all is pinned
};

}  // namespace statesum
