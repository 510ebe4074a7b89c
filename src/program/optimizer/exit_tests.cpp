#include "program/optimizer/exit_tests.h"

#include <algorithm>

namespace statesum {
namespace {

// Whether the rest of the loop can be reached other than by an answer of the test: by a fault, or on a way
// out.
bool may_be_passed_by(const ControlFlow& flow, const Loop& loop, uint32_t test) {
  const auto lands_in_loop = [&](const auto& exit) { return loop.span.holds(exit.second); };
  const auto is_answered_in_loop = [&](uint32_t next) { return loop.span.holds(next) ? 1 : 0; };
  return std::ranges::count_if(flow.exits_of({loop.head(), test + 1}), lands_in_loop) >
         is_answered_in_loop(test + 1) + is_answered_in_loop(flow.code().instructions[test].c);
}

}  // namespace

std::optional<ExitTest> exit_test_at(const ControlFlow& flow, const Loop& loop, uint32_t pc) {
  const Instruction& test = flow.code().instructions[pc];
  const Facts facts = flow.code().facts[pc];
  const bool compares = test.op == Op::branch_compare;
  if ((!compares && test.op != Op::branch) || !flow.runs_once_a_pass(loop, pc) ||
      !has(facts, Fact::runs_no_method) || !has(facts, Fact::is_number) || may_be_passed_by(flow, loop, pc))
    return std::nullopt;

  const auto target = static_cast<uint32_t>(test.c);
  const bool jump_stays = flow.may_go_round(loop, target);
  if (jump_stays == flow.may_go_round(loop, pc + 1)) return std::nullopt;

  const Comparison tested = compares ? Comparison{test.variant} : Comparison::not_equal;
  const bool jumps_if_it_holds = !compares && test.variant != 0;
  return ExitTest{pc,
                  jump_stays ? target : pc + 1,
                  jump_stays ? pc + 1 : target,
                  test.a,
                  test.b,
                  jump_stays == jumps_if_it_holds ? tested : negated(tested)};
}

}  // namespace statesum
