// Runs a script's top level once, for all its runs.
//
// What does not depend on draws is simply run. A loop of trials is solved as one trial, and leaves stand-ins
// for its tallies, lists and histograms. Whatever else depends on draws is an unknown value, and a part of
// the script that needs it is left; if such a number is printed, its mean comes from output/watching.h.
#pragma once

#include "script/estimates/key_loops.h"
#include "script/estimates/trial_loops.h"
#include "script/values/stand_in.h"

namespace statesum::script {

class Driver : protected Overseer {
 public:
  // The settings must have a `use` other than a question's.
  Driver(const ModelFile& file, Settings settings, Effort& effort, Budget& budget);

  // Gives what the script returns. Throws a Failure.
  Value run();

  Instance& instance() { return instance_; }
  Estimates& estimates() { return estimates_; }

 protected:
  Value serve(Machine& machine, std::string_view name, const Call& call) override;

  // Whether the part may be left for want of that value. It may give another value to leave in its place.
  virtual bool may_leave(const Parts::Running& running, Value unknown) = 0;
  virtual Value on_leaving(const Parts::Running& /*running*/, Value unknown) { return unknown; }
  virtual void on_trials(const Parts::Running& /*running*/) {}

  void note_progress() { leaving_since_.reset(); }

  // While it lasts, the time is not the script's own.
  class Aside {
   public:
    explicit Aside(Driver& driver) : driver_(driver) {
      driver.seconds_aside_ -= driver.budget_.seconds_spent();
    }
    Aside(const Aside&) = delete;
    Aside& operator=(const Aside&) = delete;
    ~Aside() { driver_.seconds_aside_ += driver_.budget_.seconds_spent(); }

   private:
    Driver& driver_;
  };

 private:
  Value begin_loop(Machine& machine, Value& source) final;
  Value next_item(Machine& machine) final { return next_key(estimates_, machine); }
  std::optional<bool> recover(Machine& machine, const Failure& failure) final;

  std::optional<Stop> run_on();
  bool leave(Value unknown);
  void leave_or_fail(Value unknown);
  bool is_bogged_down() const;
  bool leave_silent_draws();
  void collect_garbage();
  void check_time();

  Budget& budget_;
  bool is_running_ = false;
  Instance instance_;
  Estimates estimates_;
  std::vector<std::unique_ptr<StandIn>> own_kinds_;
  TrialLoops loops_;
  double seconds_aside_ = 0;
  std::optional<double> leaving_since_;  // the first part after the last solved trial
  uint32_t next_collection_ = 0;
};

}  // namespace statesum::script
