// Two checked guesses that keep numpy's numbers as cheap as Python's. See guesses.h for the idea.
//
// The first is that no run can tell numpy's scalars from Python's numbers. While it stands they are left
// *bare*, so that counters, tokens and all the quick cases apply to them. It fails once a scalar has been
// left bare and some run has met a *telling use*, such as `~True` or a division by zero, in either order.
//
// The second is that counters only ever hold integers, so that an array of integers can take one as it is.
#pragma once

#include "program/values/guesses.h"

namespace statesum {

class ScalarGuesses {
 public:
  // Only an exploration can start again, so only it may allow this.
  void allow_bare(bool is_allowed) { may_be_bare_ = is_allowed; }

  // For a restart, after which nothing is left that rests on a guess.
  void forget_runs() { has_bare_ = relies_on_whole_counters_ = false; }

  // Whether the scalar that is being made is left bare.
  bool leaves_bare() {
    has_scalars_ = true;
    if (!may_be_bare_ || is_told_) return false;
    return has_bare_ = true;
  }

  void note_telling_use() {
    is_told_ |= may_be_bare_;
    if (has_bare_) throw WrongGuess{WrongGuess::Kind::is_withdrawn};
  }

  bool has_scalars() const { return has_scalars_; }

  // Whether a counter may be taken for an integer.
  bool takes_counters_as_whole() {
    relies_on_whole_counters_ |= !has_fractional_counter_;
    return !has_fractional_counter_;
  }

  void note_fractional_counter() {
    has_fractional_counter_ = true;
    if (relies_on_whole_counters_) throw WrongGuess{WrongGuess::Kind::is_withdrawn};
  }

 private:
  bool may_be_bare_ = false;
  bool has_scalars_ = false;
  bool has_bare_ = false;
  bool is_told_ = false;

  bool relies_on_whole_counters_ = false;
  bool has_fractional_counter_ = false;
};

}  // namespace statesum
