#include "program/optimizer/optimizer.h"

#include <array>

#include "program/bytecode/liveness.h"
#include "program/optimizer/counted_loops.h"
#include "program/optimizer/far_loops.h"
#include "program/optimizer/filled_lists.h"
#include "program/optimizer/ownership.h"
#include "program/optimizer/wide_draws.h"

namespace statesum {
namespace {

// Each change costs an analysis of the whole function, and some copy a loop.
constexpr int kMostChanges = 64;
constexpr size_t kLongestCode = 10'000;

struct Optimization {
  Shortcut shortcut;
  bool (*change)(const Pass&);
};

// In this order: a counted loop may fill a list, and an inlined draw may be far from its sum.
constexpr auto kOptimizations = std::to_array<Optimization>({
    {Shortcut::counted_loops, count_a_loop},
    {Shortcut::filled_lists, append_instead_of_filling},
    {Shortcut::far_loops, tick_a_far_loop},
    {Shortcut::wide_draws, inline_a_wide_draw},
    {Shortcut::wide_draws, hoist_a_sum},
});

void make_changes(Program& program, Code& code, ValueSpan globals) {
  int changes_left = kMostChanges;
  for (const auto& [shortcut, change] : kOptimizations) {
    while (program.shortcuts().has(shortcut) && changes_left > 0 && code.instructions.size() < kLongestCode &&
           change({program, code, ControlFlow(code), globals})) {
      analyze(code, program.store().budget());
      --changes_left;
    }
  }
}

}  // namespace

void optimize(Program& program, Code& code, ValueSpan globals) {
  std::optional<Budget::Overtime> until_done;
  if (program.use() == Program::Use::script) until_done.emplace(program.store().budget());

  // A player is shown the variables as the model has them.
  if (code.may_draw && !program.uses("statesum.decide")) make_changes(program, code, globals);

  const ControlFlow flow(code);
  if (program.shortcuts().has(Shortcut::owned_sources)) mark_owned_sources(code, flow);
  code.result_uses = find_result_uses(flow);
  program.give_sites(code);
}

}  // namespace statesum
