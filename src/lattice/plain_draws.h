// Answers questions about any model whose draws are bounded, by tracing it with each draw as an unknown.
#pragma once

#include "lattice/paths/session.h"
#include "lattice/terms/declined.h"
#include "program/model/instance.h"
#include "program/model/method.h"

namespace statesum::lattice {

// Whether the query is one for the tracer.
bool may_trace(const Shortcuts& shortcuts, const Query* query);

class PlainDraws : Pinned {
 public:
  // Traces the model in at most that many instructions, and makes the plans. It freezes the instance's store.
  // Throws Declined, and a Failure if some run is an error. Without a query, the method can only explain.
  PlainDraws(Instance& instance, const Query* query, uint64_t most_steps = UINT64_MAX);

  // It too may throw Declined.
  Method& method() { return *method_; }

  // The draws lie in rows or form a network, which no machine could do better than a sweep.
  bool is_sweep() const { return is_sweep_; }
  bool has_picture() const;

  // A rough number of rows for an elimination.
  double cost() const { return cost_; }

 private:
  void trace(Instance& instance, uint64_t most_steps);
  void ask_for_explanation();
  void plan();

  Query query_;
  Session session_;
  std::unique_ptr<Method> method_;
  bool is_sweep_ = false;
  double cost_ = 0;
};

}  // namespace statesum::lattice
