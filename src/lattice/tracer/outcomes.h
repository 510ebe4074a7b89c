// Turns what a model returns into the term that a question needs.
#pragma once

#include "lattice/tracer/containers.h"
#include "program/model/method.h"

namespace statesum::lattice {

// For successes that is a boolean, for moments a number or a tuple of them, for an extreme a number, and for
// a distribution any one term. An outcome that does not suit the question is a fault at its `return`.
struct Outcomes {
  const Query& query;
  bool gives_value;

  // The terms in a container stay apart, since each may be a total.
  static Value as_one_term(Session& session, const Path& path, Value result);

  Value at_return(Session& session, Operators& operators, Path& path, Value result) const;
  Value after_merging(Session& session, Containers& containers, Path& path, Value outcome) const;
};

}  // namespace statesum::lattice
