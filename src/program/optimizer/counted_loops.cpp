#include "program/optimizer/counted_loops.h"

#include <algorithm>

#include "base/invariant.h"
#include "program/bytecode/definitions.h"
#include "program/bytecode/editor.h"
#include "program/optimizer/exit_tests.h"
#include "program/optimizer/filled_lists.h"
#include "program/optimizer/induction.h"
#include "program/values/numeric.h"

namespace statesum {
namespace {

// How much `moving` gains on the bound in each pass, if that brings the loop to its end. It may swap the two.
std::optional<Value> speed_of(ExitTest& test, Induction& induction, Store& store) {
  std::optional<Value> of_moving = induction.slope(test.pc, test.moving);
  std::optional<Value> of_bound = induction.slope(test.pc, test.bound);
  if (!of_moving || !of_bound) return std::nullopt;
  if (*of_moving == kZero && test.bound != kNoOperand) {
    std::swap(test.moving, test.bound);
    std::swap(of_moving, of_bound);
    test.comparison = mirrored(test.comparison);
  }

  const Value speed = difference_of(store, *of_moving, *of_bound);
  const int sign = sign_of(store, speed);
  const bool ends = test.comparison == Comparison::not_equal
                        ? *of_bound == kZero
                        : !holds(test.comparison, sign) && holds(test.comparison, -sign);
  return sign != 0 && ends ? std::optional(speed) : std::nullopt;
}

// A variable that the passes look at makes them differ, and a count would then only be more to keep.
bool are_passes_alike(const Pass& pass, const Loop& loop, const ExitTest& test, const Induction& induction) {
  return std::ranges::all_of(induction.variables(), [&](Operand variable) {
    const std::optional<Operand> list = list_filled_at(pass.flow, loop, variable);
    return std::ranges::all_of(readers_in(pass.code, loop.span, variable), [&](uint32_t pc) {
      const Instruction& reader = pass.code.instructions[pc];
      return pc == test.pc || induction.calculations().contains(pc) || reader.op == Op::check_bound ||
             reader.a == list || is_excused(pass.code, pc) || !pass.flow.may_go_round(loop, pc);
    });
  });
}

// The calculations that only the test depends on. None can raise, once the test has seen that it compares
// numbers.
std::set<uint32_t> needless_calculations(const Pass& pass, const Loop& loop, const ExitTest& test,
                                         const Induction& induction) {
  std::set<uint32_t> needless = induction.calculations();
  const std::vector<std::pair<uint32_t, uint32_t>> exits = pass.flow.exits_of(loop.span);
  const auto is_needed = [&](uint32_t pc) {
    const Operand result = pass.code.instructions[pc].to;
    return std::ranges::any_of(exits,
                               [&](const auto& exit) { return pass.code.is_live(exit.second, result); }) ||
           std::ranges::any_of(uses_of(pass.flow, pc),
                               [&](uint32_t use) { return use != test.pc && !needless.contains(use); });
  };
  while (std::erase_if(needless, is_needed) > 0) {
  }
  return needless;
}

void emit_count(const Pass& pass, CodeEditor& editor, const ExitTest& test, Value speed,
                CodeEditor::Label next) {
  const uint32_t like = test.pc;
  const Operand passes = editor.add_register();
  const Value ending = pass.program.store().string(symbol(test.comparison));
  pass.emit_call(editor, passes, "builtins._passes",
                 {test.moving, test.bound == kNoOperand ? editor.constant(kZero) : test.bound,
                  editor.constant(speed), editor.constant(ending)},
                 like);

  const std::string name(pass.code.spans[like].text());
  const Operand state = editor.add_register(Register::Role::loop_source, name);
  editor.add_register(Register::Role::loop_position, name);
  editor.add_register();
  editor.emit({.op = Op::begin_loop, .variant = kOverRange | kMayDraw, .to = state, .a = passes}, like);
  editor.place(next);
  editor.emit(
      {.op = Op::next_item, .to = editor.add_register(), .a = state, .c = editor.label_of(test.leaves)},
      like);
}

// A pass that skips the step leaves the test as it was, so it is redone in an inner loop.
void rewrite_as_counted(const Pass& pass, const Loop& loop, const ExitTest& test, Value speed,
                        const Induction& induction) {
  const std::set<uint32_t> needless = needless_calculations(pass, loop, test, induction);
  const bool skipped = !induction.skipped_steps().empty();
  STATESUM_INVARIANT(test.pc < test.stays && test.stays <= loop.latch());
  std::erase_if(pass.code.open_loops,
                [&](Region open) { return open.begin == loop.span.begin && open.end == loop.span.end; });
  // What comes before the test is about to stand in the loop around this one too, which may well change it.
  for (uint32_t pc = loop.head(); pc < test.pc; ++pc)
    pass.code.facts[pc] &= ~static_cast<Facts>(Fact::is_steady);

  CodeEditor editor(pass.code);
  const Operand has_stepped = skipped ? editor.add_register() : kNoOperand;
  const auto set_flag = [&](bool value, uint32_t like) {
    editor.emit({.op = Op::move, .to = has_stepped, .a = editor.constant(Value::boolean(value))}, like);
  };
  const auto keep_needed = [&](Region region) {
    for (uint32_t pc = region.begin; pc < region.end; ++pc) {
      needless.contains(pc) ? editor.drop(pc) : editor.keep(pc);
      if (std::ranges::count(induction.skipped_steps(), pc) > 0) set_flag(true, pc);
    }
  };

  editor.keep({0, test.pc});
  Instruction first_test = pass.code.instructions[test.pc];
  const CodeEditor::Label passed = editor.new_label();
  if (test.leaves == test.pc + 1) first_test.c = passed;
  editor.replace(test.pc, first_test);
  if (test.leaves == test.pc + 1) editor.emit({.op = Op::jump, .c = editor.label_of(test.leaves)}, test.pc);

  editor.place(passed);
  const CodeEditor::Label next = editor.new_label();
  emit_count(pass, editor, test, speed, next);
  const CodeEditor::Label again = editor.new_label();
  if (skipped) set_flag(false, test.pc);
  editor.place(again);
  if (test.stays != test.pc + 1) editor.emit({.op = Op::jump, .c = editor.label_of(test.stays)}, test.pc);
  keep_needed({test.pc + 1, loop.latch()});
  editor.drop(loop.latch());

  editor.begin_copy({loop.head(), test.pc});
  keep_needed({loop.head(), test.pc});
  editor.end_copy();
  if (skipped) {
    const CodeEditor::Label done = editor.new_label();
    editor.emit({.op = Op::branch, .variant = 1, .a = has_stepped, .c = done}, loop.latch());
    editor.emit({.op = Op::jump, .c = again}, loop.latch());
    editor.place(done);
  }
  editor.emit({.op = Op::jump, .c = next}, loop.latch());
  editor.keep({loop.span.end, pass.all().end});
  editor.finish();
}

}  // namespace

bool count_a_loop(const Pass& pass) {
  for (const Loop& loop : pass.flow.loops()) {
    const bool is_while = pass.code.instructions[loop.head()].op != Op::next_item;
    if (!is_while || has(pass.code.facts[loop.latch()], Fact::never_draws)) continue;

    for (uint32_t pc = loop.head(); pc < loop.latch(); ++pc) {
      std::optional<ExitTest> test = exit_test_at(pass.flow, loop, pc);
      // Whether a script's loop is one of trials is seen when it runs.
      const bool is_script = pass.program.use() != Program::Use::question;
      Induction induction(pass.flow, loop, pass.program.store(), is_script);
      const std::optional<Value> speed =
          test ? speed_of(*test, induction, pass.program.store()) : std::nullopt;
      if (!speed || !(is_script || are_passes_alike(pass, loop, *test, induction))) continue;
      // The first test would come between the step and its flag.
      if (std::ranges::any_of(induction.skipped_steps(), [&](uint32_t step) { return step < test->pc; }))
        continue;

      rewrite_as_counted(pass, loop, *test, *speed, induction);
      return true;
    }
  }
  return false;
}

}  // namespace statesum
