// One run of the machine after another, each with dice of its own.
#pragma once

#include <functional>
#include <memory>

#include "numbers/lottery.h"
#include "process/states/snapshot.h"
#include "program/model/instance.h"

namespace statesum {

// Within the rounding of a double. Throws a Failure for one that is too large or too small to square.
long double approximately(const Store& store, Value finite_number);

class RandomRuns {
 public:
  // random() is cheapest left undecided, but may then be used in only a few ways.
  enum class Uniforms { undecided, rolled };

  struct Run {
    enum class End { returned, dropped, cut_off };

    End end;
    long double weight = 1;
  };

  RandomRuns(std::function<std::unique_ptr<Instance>()> make_instance, Uniforms uniforms);

  // After a run that has returned, the machine holds its result until the next.
  Run run(Dice dice);

  Instance& instance() { return *instance_; }
  uint64_t steps_taken() const { return steps_taken_; }

 private:
  void renew_instance();
  void run_to_first_draw();
  Run::End run_to_end(long double& weight);
  long double take_option();
  uint64_t patience() const;

  std::function<std::unique_ptr<Instance>()> make_instance_;
  Uniforms uniforms_;
  std::unique_ptr<Instance> instance_;
  Snapshot start_;
  bool has_drawn_at_start_ = false;
  Dice dice_ = Dice(0, 0);

  uint64_t uniforms_rolled_ = 0;  // by this instance
  uint64_t steps_taken_ = 0;
  uint64_t longest_run_ = 0;
  uint64_t runs_cut_off_ = 0;
  std::vector<double> borders_;
};

}  // namespace statesum
