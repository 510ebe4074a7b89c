#include "program/optimizer/far_loops.h"

#include <algorithm>

#include "program/bytecode/definitions.h"
#include "program/optimizer/exit_tests.h"
#include "program/optimizer/induction.h"
#include "program/values/numeric.h"

namespace statesum {
namespace {

// The rewrite triples the loop, so it is only made where some number in sight could be a far goal.
bool has_far_number(const Pass& pass) {
  constexpr int64_t kFar = 1 << 26;
  const Store& store = pass.program.store();
  const auto is_far = [](Value value) {
    return value.is(Type::big_integer) || value.is(Type::linear) ||
           (value.is_small() && std::abs(value.as_small()) >= kFar);
  };
  const auto holds_far = [&](Value value) {
    return is_far(value) || (value.is(Type::function) && std::ranges::any_of(store.items(value), is_far));
  };
  const auto has_far = [&](const Code* code) { return std::ranges::any_of(code->constants, is_far); };
  return has_far(&pass.code) || std::ranges::any_of(pass.program.functions_run(), has_far) ||
         std::ranges::any_of(pass.globals, holds_far);
}

bool is_rewritten(const Code& code) {
  return std::ranges::count(code.lists, "builtins._count_ticks", &OperandList::library_name) > 0;
}

// A special method would be given the total, and could look at it.
bool is_step(const Code& code, uint32_t pc, Operand total) {
  const Instruction& step = code.instructions[pc];
  const bool takes_total =
      step.a == total ? step.b != total : step.b == total && Operator{step.variant} == Operator::add;
  return is_additive(step) && step.to == total && takes_total && has(code.facts[pc], Fact::runs_no_method);
}

// Whether the passes only add to the total, and every way out but the test leaves it unread.
bool is_only_added_to(const Pass& pass, const Loop& loop, const ExitTest& test) {
  const Code& code = pass.code;
  const auto goes_round = [&](uint32_t pc) {
    return loop.span.holds(pc) && pass.flow.may_go_round(loop, pc);
  };
  bool is_fit = is_register(test.moving) && !writers_in(code, loop.span, test.moving).empty();
  for (uint32_t pc = loop.head(); is_fit && pc < loop.span.end; ++pc) {
    if (pc == test.pc || !goes_round(pc)) continue;
    is_fit =
        is_step(code, pc, test.moving) || (!reads(code, pc, test.moving) && !writes(code, pc, test.moving));
    for_each_successor(code, pc, [&](uint32_t next, bool /*writes_happen*/) {
      is_fit &= goes_round(next) || !code.is_live(next, test.moving);
    });
  }
  return is_fit;
}

// It may swap the test's operands.
bool is_run_to_goal(const Pass& pass, const Loop& loop, ExitTest& test) {
  if (test.bound == kNoOperand || test.comparison >= Comparison::equal) return false;
  if (!is_only_added_to(pass, loop, test)) {
    std::swap(test.moving, test.bound);
    test.comparison = mirrored(test.comparison);
  }
  return is_only_added_to(pass, loop, test) &&
         Induction(pass.flow, loop, pass.program.store()).slope(test.pc, test.bound) == kZero;
}

class FarLoop {
 public:
  FarLoop(const Pass& pass, const Loop& loop, const ExitTest& test)
      : pass_(pass),
        loop_(loop),
        test_(test),
        rises_(test.comparison == Comparison::less || test.comparison == Comparison::less_equal),
        editor_(pass.code),
        lead_(editor_.add_register()),
        goal_(editor_.add_register()) {}

  // What comes before the test is taken once first, and from then on ends each pass.
  void rewrite() {
    std::erase_if(pass_.code.open_loops,
                  [&](Region open) { return open.begin == loop_.span.begin && open.end == loop_.span.end; });
    for (uint32_t pc = loop_.head(); pc < test_.pc; ++pc)
      pass_.code.facts[pc] &= ~static_cast<Facts>(Fact::is_steady);

    editor_.keep({0, test_.pc});
    editor_.drop(test_.pc);
    const CodeEditor::Label near = editor_.new_label();
    emit_ticks(near);
    editor_.place(near);
    emit_old_loop(near);
    editor_.keep({loop_.span.end, pass_.all().end});
    editor_.finish();
    mark_open_loops();
  }

 private:
  void emit(Instruction instruction) { editor_.emit(instruction, test_.pc); }
  void calculate(Operand to, Operand a, bool adds, Operand b) {
    const auto variant = static_cast<uint8_t>(adds ? Operator::add : Operator::subtract);
    emit({.op = Op::binary, .variant = variant, .to = to, .a = a, .b = b});
  }

  void emit_ticks(CodeEditor::Label near) {
    const Operand ticks = editor_.add_register();
    const Operand more = editor_.constant(holds(test_.comparison, 0) ? kOne : kZero);
    pass_.emit_call(editor_, ticks, "builtins._count_ticks",
                    {rises_ ? test_.moving : test_.bound, rises_ ? test_.bound : test_.moving, more},
                    test_.pc);
    emit({.op = Op::branch, .a = ticks, .c = near});
    calculate(goal_, test_.moving, rises_, ticks);
    emit({.op = Op::move, .to = lead_, .a = editor_.constant(kZero)});
    pass_.emit_call(editor_, ticks, "builtins.range", {ticks}, test_.pc);

    const std::string name(pass_.code.spans[test_.pc].text());
    const Operand state = editor_.add_register(Register::Role::loop_source, name);
    editor_.add_register(Register::Role::loop_position, name);
    editor_.add_register();
    const CodeEditor::Label next = editor_.new_label();
    const CodeEditor::Label done = editor_.new_label();
    emit({.op = Op::begin_loop, .variant = kOverRange | kMayDraw, .to = state, .a = ticks});
    editor_.place(next);
    emit({.op = Op::next_item, .to = editor_.add_register(), .a = state, .c = done});
    emit_passes();
    calculate(lead_, lead_, false, editor_.constant(kOne));
    emit({.op = Op::jump, .c = next});
    editor_.place(done);
    calculate(test_.moving, goal_, rises_, lead_);
  }

  void emit_passes() {
    const CodeEditor::Label again = editor_.new_label();
    const CodeEditor::Label ahead = editor_.new_label();
    const Operand is_behind = editor_.add_register();
    editor_.place(again);
    pass_.emit_call(editor_, is_behind, "builtins._is_behind", {lead_}, test_.pc);
    emit({.op = Op::branch, .a = is_behind, .c = ahead});

    editor_.begin_copy({test_.pc + 1, loop_.latch()});
    if (test_.stays != test_.pc + 1) emit({.op = Op::jump, .c = editor_.label_of(test_.stays)});
    keep_with_lead({test_.pc + 1, loop_.latch()});
    editor_.end_copy();
    editor_.begin_copy({loop_.head(), test_.pc});
    keep_with_lead({loop_.head(), test_.pc});
    editor_.end_copy();
    editor_.emit({.op = Op::jump, .c = again}, loop_.latch());
    editor_.place(ahead);
  }

  // The lead always rises towards the goal.
  void keep_with_lead(Region region) {
    for (uint32_t pc = region.begin; pc < region.end; ++pc) {
      Instruction step = pass_.code.instructions[pc];
      if (!is_step(pass_.code, pc, test_.moving) || !pass_.flow.may_go_round(loop_, pc)) {
        editor_.keep(pc);
        continue;
      }
      const bool adds = (Operator{step.variant} == Operator::add) == rises_;
      if (step.b == test_.moving) step.b = step.a;
      step.to = step.a = lead_;
      step.variant = static_cast<uint8_t>(adds ? Operator::add : Operator::subtract);
      editor_.replace(pc, step);
    }
  }

  void emit_old_loop(CodeEditor::Label head) {
    editor_.emit_foreign(pass_.code.instructions[test_.pc], test_.pc, pass_.code.spans[test_.pc], 0);
    editor_.keep({test_.pc + 1, loop_.latch()});
    editor_.drop(loop_.latch());
    editor_.begin_copy({loop_.head(), test_.pc});
    editor_.keep({loop_.head(), test_.pc});
    editor_.end_copy();
    editor_.emit({.op = Op::jump, .c = head}, loop_.latch());
  }

  void mark_open_loops() const {
    Code& code = pass_.code;
    for (uint32_t pc = 0; pc < code.instructions.size(); ++pc) {
      const Instruction& jump = code.instructions[pc];
      const auto head = static_cast<uint32_t>(jump.c);
      if (jump.op == Op::jump && head <= pc && code.instructions[head].op != Op::next_item &&
          std::ranges::count(code.open_loops, head, &Region::begin) == 0)
        code.open_loops.push_back({head, pc + 1});
    }
  }

  const Pass& pass_;
  const Loop& loop_;
  ExitTest test_;
  bool rises_;
  CodeEditor editor_;
  Operand lead_;
  Operand goal_;
};

}  // namespace

bool tick_a_far_loop(const Pass& pass) {
  if (is_rewritten(pass.code) || (pass.program.shortcuts().has(Shortcut::patience) && !has_far_number(pass)))
    return false;
  for (const Loop& loop : pass.flow.loops()) {
    const bool is_while = pass.code.instructions[loop.head()].op != Op::next_item;
    if (!is_while || has(pass.code.facts[loop.latch()], Fact::never_draws)) continue;

    for (uint32_t pc = loop.head(); pc < loop.latch(); ++pc) {
      std::optional<ExitTest> test = exit_test_at(pass.flow, loop, pc);
      if (!test || !is_run_to_goal(pass, loop, *test)) continue;
      FarLoop(pass, loop, *test).rewrite();
      return true;
    }
  }
  return false;
}

}  // namespace statesum
