// What the rest of a function still needs at one point of it, and so how much of a statement there must run.
#pragma once

#include <optional>

#include "program/analysis/effects.h"

namespace statesum {

// What is at stake in the function that is being sliced.
struct Stakes {
  bool is_helper;  // its callers may need all but its own variables, and may catch its faults
  bool is_script;  // code that nothing is known about matters only by what it may change
  bool forgives_faults;
  bool counts_faults;  // even outside a `try`
  unsigned of_script;  // see Criterion

  analysis::Reads reads() const {
    return is_script ? analysis::Reads::all : analysis::Reads::beyond_constants;
  }
  std::set<int>* unchecked_lines;  // see Criterion
};

class Needs {
 public:
  Needs(const analysis::Effects& effects, Stakes stakes) : effects_(&effects), stakes_(stakes) {}

  const analysis::PlaceSet& places() const { return places_; }
  void add(const analysis::PlaceSet& places) { places_.add(places); }

  // The run goes on elsewhere, and needs these there.
  void jump_to(const analysis::PlaceSet& places);

  Needs within_try(bool catches_faults) const;

  bool matters(const analysis::Effect& effect) const;
  bool matters_only_by_ending(analysis::Effect effect) const;

  // Steps back over a simple statement. Gives what is left of it, unless it is needed as it is.
  std::optional<Node> reduce(const Node& statement);

 private:
  // These add statements to `remains` from the last to the first.
  void discard(const Node& expression, std::vector<Node>& remains);
  void discard_all(const std::vector<const Node*>& parts, std::vector<Node>& remains);
  bool discard_choice(const Node& conditional, std::vector<Node>& remains);
  bool discard_quotient(const Node& quotient, std::vector<Node>& remains);

  bool may_be_caught() const;
  bool trusts(const Node& expression, analysis::Effect effect) const;

  std::optional<Node> reduce_pairs(const Node& assignment);
  void overwrite(const Node& target);

  const analysis::Effects* effects_;
  Stakes stakes_;
  bool is_in_try_ = false;
  bool is_caught_ = false;
  bool is_trusted_ = false;  // the statement that is being reduced is taken not to raise
  analysis::PlaceSet places_;
};

}  // namespace statesum
