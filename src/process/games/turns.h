// Finds the turns of a game: long stretches that do not read some of its variables, and so are explored once
// for all their values.
#pragma once

#include <map>

#include "process/games/luggage.h"
#include "process/games/turn_explorer.h"
#include "process/steps/successors.h"

namespace statesum {

class Turns {
 public:
  Turns(Machine& machine, Successors& successors)
      : machine_(machine), successors_(successors), luggage_(machine) {}

  // Shows it the state that the machine has been set to. A variable that has one value in all such states is
  // not worth setting aside.
  void observe();

  // If a turn begins at the state, adds an edge for each of its exits, and gives its number.
  std::optional<uint32_t> expand(std::string_view state);

  bool empty() const { return exits_.empty(); }
  std::vector<Turn> take() { return std::move(turns_); }

 private:
  // For the states whose frames stand at the same instructions.
  struct Plan {
    std::vector<Bag> bags;                                 // none if no turn begins here
    std::map<std::string, std::optional<uint32_t>> turns;  // by the rest of the state
  };

  Plan make_plan(std::string_view state);
  std::vector<Bag> varying_bags() const;
  std::optional<std::string> rest_of_state();
  ExploredTurn explore(const std::string& rest);
  bool is_worthwhile(const ExploredTurn& explored) const;
  uint32_t keep(ExploredTurn explored);

  Machine& machine_;
  Successors& successors_;
  Luggage luggage_;

  std::map<const Register*, Value> fixed_;  // unbound once it has had two values
  std::map<std::vector<Site>, Plan> plans_;
  uint64_t states_wasted_ = 0;

  std::vector<Turn> turns_;
  std::vector<std::vector<std::string>> exits_;  // by turn
};

}  // namespace statesum
