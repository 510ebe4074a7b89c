// One pass of a trial as an experiment, after one pass of each trial that its samples come from.
#pragma once

#include <functional>
#include "program/model/experiment.h"
#include "script/trials/joined_worlds.h"
#include "script/trials/pass_end.h"
#include "script/trials/pass_kinds.h"

namespace statesum::script {

// While it lasts, it has the store to itself.
class OnePass : public Experiment, private Overseer, private CurrentPass {
 public:
  // Gives the outcome of a run, from what the stand-in of each column has become.
  using Outcome = std::function<Value(const Values& yields)>;

  // Only the columns that are `counted` keep what is added to them.
  OnePass(Context& context, Trial& trial, Budget& budget, Shortcuts shortcuts, std::vector<bool> counted,
          Outcome outcome);
  ~OnePass() override;

  Machine& machine() final { return machine_; }
  Guesses& guesses() final { return guesses_; }
  void start() final;

  // How often a run has begun. Once a state has been explored, it rises only when the exploration starts
  // again.
  uint64_t beginnings() const { return beginnings_; }

 private:
  Value serve(Machine& machine, std::string_view name, const Call& call) final;
  Value begin_loop(Machine& machine, Value& source) final;
  Value next_item(Machine& machine) final;
  std::optional<bool> recover(Machine& machine, const Failure& failure) final;

  Trial& trial() final { return *trials_[position()]; }
  bool is_last() final { return position() + 1 == trials_.size(); }
  bool counts(uint32_t column) final { return is_last() && counted_[column]; }
  bool keeps_items(uint32_t column) final { return is_needed({trial().id, column}, position() + 1); }
  Value items_at(const Sample& sample, Value index) final;

  size_t position() { return machine_.stack().globals[position_global_].as_small(); }
  bool is_needed(Source source, size_t from) const;
  Value begin();
  void enter(size_t position, Values handed_over);
  Value end_pass();
  void observe(const Values& yields);
  void seal(Value list, const PassEnd& end);
  Value with_dtype(Value list, const Sample& sample);
  void set_global(uint32_t global, Value value);

  Context& context_;
  Store& store_;
  Store::Interlude interlude_;
  std::vector<Trial*> trials_;
  JoinedWorlds worlds_;
  std::vector<bool> counted_;
  Outcome outcome_;

  // Hidden globals: which trial the run is in, and the items that earlier ones have handed over, as source,
  // list...
  uint32_t position_global_;
  uint32_t items_global_;
  std::vector<std::unique_ptr<StandIn>> own_kinds_;
  Guesses guesses_;
  Machine machine_;
  uint64_t beginnings_ = 0;
};

// They must be known before the script runs.
void declare_hidden_globals(Machine& machine);

// The trial, after all those that it reads from. Throws NotATrial if two of them have the same seed.
std::vector<Trial*> lineage_of(Context& context, Trial& trial);

}  // namespace statesum::script
