// The draws of one sampled run, as text.
#pragma once

#include <vector>

#include "numbers/lottery.h"
#include "program/grids/sampled_run.h"
#include "program/operations/runtime.h"

namespace statesum {

// A run leaves undecided whatever it never looked at: face-down cards, the values of tokens, the last digits
// of a uniform. Given the rest of the run these are uniform, so they are drawn at its end.
class Transcript {
 public:
  // Gives the run a log.
  explicit Transcript(Runtime& runtime);

  // Takes what is settled out of the log, which is copied with the run at every draw.
  void catch_up();

  SampledRun finish(Dice& dice);

 private:
  // A constant, or else the value at this place in the log.
  struct Entry {
    Value constant;
    size_t place = 0;
  };

  bool is_settled(Value value, int depth = 0) const;
  Value settled(Value value, Luck* luck, int depth = 0);

  size_t read_lattice(ValueSpan values, SampledRun& sampled_run) const;
  size_t read_pieces(const Geometry& geometry, ValueSpan values, SampledRun& sampled_run) const;
  std::string written(Value value) const;

  const Runtime& runtime_;
  Store& store_;
  Value log_;
  std::vector<Entry> entries_;
  size_t held_ = 0;  // the items of the log that have entries
};

}  // namespace statesum
