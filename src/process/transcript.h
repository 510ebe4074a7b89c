// The draws of one sampled run, as text.
#pragma once

#include <map>
#include <vector>

#include "numbers/lottery.h"
#include "program/runtime.h"
#include "program/specimen.h"

namespace statesum {

// A run leaves undecided whatever it never looked at: face-down cards, the values of tokens, the last digits
// of a uniform. Given the rest of the run these are uniform, so they are drawn at its end.
class Transcript {
 public:
  // Gives the run a log.
  explicit Transcript(Runtime& runtime);

  // Takes what is settled out of the log, which is copied with the run at every draw.
  void catch_up();

  Specimen finish(Dice& dice);

 private:
  // A constant, or else the value at this place in the log.
  struct Entry {
    Value constant;
    size_t place = 0;
  };

  // Hands out the items of a sequence in a uniformly random order, as far as they are asked for.
  struct Shuffle {
    std::vector<uint64_t> taken;
    std::map<uint64_t, uint64_t> moved;

    uint64_t at(size_t serial, uint64_t size, Dice& dice);
  };

  bool is_settled(Value value, int depth = 0) const;
  Value settled(Value value, Dice* dice, int depth = 0);
  Value face_of(Value card, Dice& dice);
  Value value_of_token(Value token, Dice& dice);
  Value value_of_uniform(Value uniform, Dice& dice);

  size_t read_lattice(ValueSpan values, Specimen& specimen) const;
  size_t read_pieces(const Geometry& geometry, ValueSpan values, Specimen& specimen) const;
  std::string written(Value value) const;

  Store& store_;
  Value log_;
  std::vector<Entry> entries_;
  size_t held_ = 0;  // the items of the log that have entries

  std::map<uint64_t, Shuffle> shuffles_;  // by pool, or by domain
  std::map<uint64_t, uint64_t> card_serials_;
};

}  // namespace statesum
