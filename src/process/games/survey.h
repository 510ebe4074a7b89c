// A look at each state in which a player decides: whose pick it is, and what there is to go by.
#pragma once

#include "chain/decisions/decision_problem.h"
#include "process/explore/exploration.h"

namespace statesum {

// One variable, or a part of one, in many states. The cells are constants, as a Freezer gives them.
struct Column {
  enum class Kind { nameless, iterator, options, loop, variable, sight, memory };  // the less telling first

  Kind kind = Kind::variable;
  std::string name;
  std::string path;  // see PolicyTable
  std::string function;
  Values cells;  // unbound where a state lacks it
  bool is_unordered = false;
  bool has_counter = false;
};

// The states in which one player decides at one call.
struct Decision {
  Span place;
  int player = 0;
  bool is_hidden = false;  // it has `sees=`

  std::vector<NodeId> nodes;
  Values options;  // for each, a tuple of what to call them
  std::vector<Column> columns;
};

struct Survey {
  std::vector<Decision> decisions;
  std::vector<Owner> owners;  // by node

  // The rest is empty unless some decision is hidden. For each node that decides:
  struct Seat {
    uint32_t decision = 0;
    uint32_t row = 0;
    uint64_t shape = 0;  // see Freezer
  };
  std::vector<Seat> seats;
  std::vector<uint32_t> sights;  // equal where the player cannot tell two nodes apart
  bool has_blurred = false;
};

// For a complete exploration.
Survey take_survey(Exploration& exploration);

}  // namespace statesum
