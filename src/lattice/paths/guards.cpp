#include "lattice/paths/guards.h"

#include "lattice/terms/calls.h"

namespace statesum::lattice {

Guard Guards::narrow(Guard guard, Value test) {
  if (test == kTrue) return guard;
  nodes_.push_back({.parent = guard, .depth = depth(guard) + 1, .test = test});
  return nodes_.size() - 1;
}

std::pair<Guard, Guard> Guards::split(Guard guard, Value test) {
  const Guard if_true = narrow(guard, test);
  const Guard if_false = narrow(guard, terms_.negation(test));
  nodes_[if_true].sibling = if_false;
  nodes_[if_false].sibling = if_true;
  return {if_true, if_false};
}

Guard Guards::common_ancestor(Guard a, Guard b) const {
  while (a != b) {
    Guard& deeper = depth(a) > depth(b) ? a : b;
    deeper = parent(deeper);
  }
  return a;
}

void Guards::end(Guard guard) {
  for (; guard != kAlways; guard = parent(guard)) {
    nodes_[guard].has_ended = true;
    if (!nodes_[nodes_[guard].sibling].has_ended) return;
  }
}

Value Guards::test(Guard guard) const {
  return nodes_[nodes_[guard].sibling].has_ended ? kTrue : nodes_[guard].test;
}

Value Guards::condition(Guard guard) {
  std::vector<Guard> open;
  for (; guard != kAlways && !nodes_[guard].condition.is_bound(); guard = parent(guard))
    open.push_back(guard);

  Value condition = guard == kAlways ? kTrue : nodes_[guard].condition;
  for (auto next = open.rbegin(); next != open.rend(); ++next) {
    condition = nodes_[*next].condition = terms_.both(condition, test(*next));
  }
  return condition;
}

bool Guards::rules_out(Guard guard, Value condition) {
  constexpr int kTestsTried = 8;
  for (int tried = 0; tried < kTestsTried && guard != kAlways; ++tried, guard = parent(guard)) {
    condition = compacted(terms_, terms_.both(condition, nodes_[guard].test));
    if (condition == kFalse) return true;
  }
  return false;
}

}  // namespace statesum::lattice
