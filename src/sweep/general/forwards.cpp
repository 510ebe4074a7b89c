#include "sweep/general/forwards.h"

#include <map>

namespace statesum::sweep {

void report_choices(Problem& problem) {
  std::map<uint32_t, uint32_t> tables;  // by the number of choices
  for (uint32_t cell = 0; cell < problem.choices.size(); ++cell) {
    const auto [entry, is_new] = tables.try_emplace(problem.choices[cell], problem.tables.size());
    if (is_new) {
      Table& table = problem.tables.emplace_back();
      for (uint32_t choice = 0; choice < entry->first; ++choice) {
        table.moves.push_back({0, problem.effects.intern({.choice = choice})});
      }
    }
    problem.rules.push_back({{cell, entry->second}});
  }
}

}  // namespace statesum::sweep
