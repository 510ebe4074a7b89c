// One run of the machine after another, each with dice of its own.
#pragma once

#include <memory>

#include "numbers/lottery.h"
#include "process/states/snapshot.h"
#include "program/model/instance.h"

namespace statesum {

// Within the rounding of a double. Throws a Failure for one that is too large or too small to square.
long double approximately(const Store& store, Value finite_number);

// The machine has stopped at a draw. Gives the weight of all the options together, which is above 1 for the
// pieces of a tiling.
long double take_random_option(Machine& machine, Dice& dice);
// For `Modes::roll_uniform`.
Value roll_uniform(Dice& dice);

class RandomRuns {
 public:
  struct Run {
    enum class End { returned, dropped, cut_off };

    End end;
    long double weight = 1;
  };

  explicit RandomRuns(std::unique_ptr<Instance> instance);

  // After a run that has returned, the machine holds its result until the next.
  Run run(Dice dice);

  Instance& instance() { return *instance_; }
  uint64_t steps_taken() const { return steps_taken_; }

 private:
  void run_to_first_draw();
  Run::End run_to_end(long double& weight);
  uint64_t patience() const;

  std::unique_ptr<Instance> instance_;
  Snapshot start_;
  bool has_drawn_at_start_ = false;
  Dice dice_ = Dice(0, 0);

  uint64_t steps_taken_ = 0;
  uint64_t longest_run_ = 0;
  uint64_t runs_cut_off_ = 0;
};

}  // namespace statesum
