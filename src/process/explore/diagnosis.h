// Says in the user's terms why an exploration is costly, and what would help.
#pragma once

#include <string>
#include "engine/explorer.h"
#include "process/explore/variables.h"
#include "program/model/method.h"

namespace statesum {

// "the states grow exponentially: 2.0 times as many with each draw", or the like. It may be "".
std::string growth_in_words(const Growth& growth);

class Diagnosis {
 public:
  // It takes a moment, and leaves the machine in some other state.
  Diagnosis(Machine& machine, ProcessSource& source, const Explorer& explorer, const Summaries& summaries);

  // For a run that goes on.
  std::string warning() const;

  // What is at fault, if it is not simply the values of the variables.
  std::string cause() const;

  // Gives a failure for time or memory its place and its notes.
  void describe(Failure& failure) const;

  // How to change the model or the question, if anything fits. Without a query, any may be asked.
  std::string advice(const Query* query) const;

 private:
  bool has_few_states() const;
  bool is_draw_at_fault() const;
  bool are_outcomes_at_fault() const;
  std::string largest_variables() const;
  std::string advice_on_variables() const;
  Span place_at_fault() const;

  Program& program_;
  const ProcessSource& source_;
  const Explorer& explorer_;
  const Summaries& summaries_;
  VariableCensus census_;
};

}  // namespace statesum
