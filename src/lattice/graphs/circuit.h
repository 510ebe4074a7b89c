// The terms that one sum needs, as a circuit of tables.
//
// A draw that nothing here reads is left out, since its chances add up to 1. A long sum, conjunction or
// extreme is an *aggregate*. Its parts may be combined in any order, and the order of the code may be a bad
// one. So a first circuit leaves long aggregates out, and a second combines their parts along the joins of
// the first.
#pragma once

#include <unordered_map>

#include "lattice/graphs/pools.h"

namespace statesum::lattice {

struct Circuit {
  // The first two are variables. The others only read them, and their tables give what their names say.
  enum class Role : uint8_t { free, gate, condition, weight, amount, watch };

  struct Node {
    Role role;
    Value term;
    Value domain;
    std::vector<uint32_t> inputs;  // earlier nodes
    TableId table = 0;
    uint32_t uses = 0;
    uint32_t time = 0;  // when a guide would be done with it

    bool is_variable() const { return role <= Role::gate; }
    bool is_needed() const { return role != Role::gate || uses > 0; }
  };

  std::vector<Node> nodes;
  std::vector<uint32_t> watches;  // for each watched term, and then for each part of a long aggregate
  std::optional<uint32_t> kept;
  bool is_complete = true;  // no aggregate is left out
};

// The joins of a first circuit, as a tree in which each has a later one above it.
struct Guide {
  std::vector<uint32_t> parents;
  std::unordered_map<uint32_t, uint32_t> joins;  // by term: where its value is at hand, or is last needed
};

Circuit make_circuit(Runs& runs, const Summand& summand, const Guide* guide);

}  // namespace statesum::lattice
