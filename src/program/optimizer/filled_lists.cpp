#include "program/optimizer/filled_lists.h"

#include <algorithm>

#include "program/bytecode/definitions.h"
#include "program/bytecode/editor.h"
#include "program/bytecode/instructions.h"
#include "program/library/traits.h"
#include "program/optimizer/induction.h"
#include "program/optimizer/ownership.h"
#include "program/values/numeric.h"

namespace statesum {
namespace {

bool is_access(const Instruction& now, Operand list, Operand index) {
  return now.a == list && now.b == index &&
         (now.op == Op::get_item || (now.op == Op::set_item && now.c != list));
}

// Any way out but the loop's end leaves the list too short.
bool is_unseen_until_filled(const ControlFlow& flow, const Loop& loop, Operand list, Operand index) {
  const Code& code = flow.code();
  const auto keeps_it_unseen = [&](uint32_t pc) {
    const Instruction& now = code.instructions[pc];
    return is_access(now, list, index) || now.op == Op::count_items || now.op == Op::check_bound;
  };
  if (!writers_in(code, loop.span, list).empty() ||
      !std::ranges::all_of(readers_in(code, loop.span, list), keeps_it_unseen))
    return false;

  const std::optional<Provenance> provenance = provenance_of(flow, loop.head(), list);
  const auto only_builds = [&](const std::pair<uint32_t, Operand>& reader) {
    const Instruction& now = code.instructions[reader.first];
    const bool adds_item = (now.op == Op::append || now.op == Op::pass_order) && now.b != reader.second;
    return loop.span.holds(reader.first) || adds_item || only_measures(code, reader.first, reader.second);
  };
  return provenance && std::ranges::all_of(provenance->readers, only_builds) &&
         std::ranges::all_of(provenance->makers, [&](uint32_t pc) { return makes_new_sequence(code, pc); });
}

struct Filling {
  Operand list;
  Operand index;
  bool is_index_the_item;  // or else a variable that goes up by 1 after the last use of the list in each pass
};

std::optional<Filling> filling_by(const Pass& pass, const Loop& loop, Operand index) {
  const std::optional<Operand> list = list_filled_at(pass.flow, loop, index);
  const std::vector<uint32_t> writers = writers_in(pass.code, loop.span, index);
  const auto shows_list = [&](const auto& exit) {
    return exit.first != loop.head() && pass.code.is_live(exit.second, *list);
  };
  if (!list || writers.size() != 1 || std::ranges::any_of(pass.flow.exits_of(loop.span), shows_list))
    return std::nullopt;
  if (writers[0] == loop.head()) return Filling{*list, index, true};

  Induction induction(pass.flow, loop, pass.program.store());
  const bool steps = induction.slope(loop.head(), index) == kOne && induction.variables().contains(index);
  if (!steps || readers_in(pass.code, loop.span, *list).back() > writers[0]) return std::nullopt;
  return Filling{*list, index, false};
}

// `[0] * n` or `np.zeros(n)`, which need not be made at its full length.
struct Repetition {
  uint32_t pc;
  Operand count;
  std::vector<uint32_t> lengths_taken;  // by the calls of `len` that may come before the loop
};

std::optional<Operand> count_repeated_at(const ControlFlow& flow, uint32_t pc) {
  const Instruction& now = flow.code().instructions[pc];
  if (now.op == Op::binary && Operator{now.variant} == Operator::multiply) {
    if (list_display(flow, pc, now.a)) return now.b;
    if (list_display(flow, pc, now.b)) return now.a;
  }

  const Traits* traits = traits_of(library_call_at(flow.code(), pc));
  if (traits == nullptr || !traits->has(Traits::repeats)) return std::nullopt;
  const OperandList& arguments = flow.code().lists[now.c];
  return arguments.operands.size() > arguments.keywords.size() ? std::optional(arguments.operands[0])
                                                               : std::nullopt;
}

std::optional<Repetition> repetition_before(const ControlFlow& flow, uint32_t begin, Operand list) {
  const std::optional<uint32_t> maker = only_definition(flow, begin, list);
  const std::optional<Operand> count = maker ? count_repeated_at(flow, *maker) : std::nullopt;
  if (!count || flow.loop_of(*maker) != flow.loop_of(begin)) return std::nullopt;

  Repetition repetition = {*maker, *count};
  for (const uint32_t use : uses_of(flow, *maker)) {
    if (flow.dominates(begin, use) || flow.code().instructions[use].op == Op::check_bound) continue;
    if (use > begin || !only_measures(flow.code(), use, list) || only_definition(flow, use, list) != maker)
      return std::nullopt;
    repetition.lengths_taken.push_back(use);
  }
  return repetition;
}

class Filler {
 public:
  Filler(const Pass& pass, const Loop& loop, const Filling& filling)
      : pass_(pass),
        loop_(loop),
        begin_(loop.head() - 1),
        filling_(filling),
        repetition_(repetition_before(pass.flow, begin_, filling.list)),
        editor_(pass.code) {}

  void rewrite() {
    // Until the loop, the model's list is `times` copies of the one that the register holds.
    const Operand times = repetition_ ? editor_.add_register() : editor_.constant(kOne);
    for (uint32_t pc = 0; pc < begin_; ++pc) keep_before_loop(pc, times);

    const Operand source = pass_.code.instructions[begin_].a;
    const Operand first = filling_.is_index_the_item ? editor_.constant(Value::none()) : filling_.index;
    const Operand blank = editor_.add_register();
    const CodeEditor::Label as_written = editor_.new_label();
    editor_.drop(begin_);
    call(blank, "_blank_of", {filling_.list, times, source, first}, begin_);
    editor_.emit({.op = Op::branch, .a = blank, .c = as_written}, begin_);
    write_appending_loop(blank);

    editor_.place(as_written);
    if (repetition_) call(filling_.list, "_repeated", {filling_.list, times}, begin_);
    editor_.emit(pass_.code.instructions[begin_], begin_);
    editor_.keep({loop_.head(), pass_.all().end});
    editor_.finish();
  }

 private:
  void call(Operand to, const std::string& function, std::vector<Operand> arguments, uint32_t like) {
    pass_.emit_call(editor_, to, "builtins." + function, std::move(arguments), like);
  }

  void keep_before_loop(uint32_t pc, Operand times) {
    if (repetition_ && pc == repetition_->pc) return make_one_copy(times);
    editor_.keep(pc);
    if (!repetition_ || std::ranges::count(repetition_->lengths_taken, pc) == 0) return;

    const Operand length = pass_.code.instructions[pc].to;
    editor_.emit({.op = Op::binary,
                  .variant = static_cast<uint8_t>(Operator::multiply),
                  .to = length,
                  .a = length,
                  .b = times},
                 pc);
  }

  void make_one_copy(Operand times) {
    const uint32_t pc = repetition_->pc;
    const Operand now = editor_.add_register();
    editor_.drop(pc);
    call(now, "_now_and_later", {repetition_->count}, pc);
    editor_.emit({.op = Op::unpack, .a = now, .c = editor_.add_list({{now, times}})}, pc);

    Instruction making = pass_.code.instructions[pc];
    if (making.op == Op::binary) {
      (making.a == repetition_->count ? making.a : making.b) = now;
    } else {
      OperandList arguments = pass_.code.lists[making.c];
      arguments.operands[0] = now;
      making.c = editor_.add_list(std::move(arguments));
    }
    editor_.emit(making, pc);
  }

  // The pass works on a list or an array of one item, so each use means what it did, casts and all.
  void write_appending_loop(Operand blank) {
    const Operand item = editor_.add_register();
    const Operand list = filling_.list;
    editor_.emit(
        {.op = Op::build, .variant = static_cast<uint8_t>(Type::list), .to = list, .c = editor_.add_list({})},
        begin_);
    editor_.emit(pass_.code.instructions[begin_], begin_);

    editor_.begin_copy(loop_.span);
    editor_.keep(loop_.head());
    call(item, "_one_blank", {blank}, loop_.head());
    for (uint32_t pc = loop_.head() + 1; pc < loop_.latch(); ++pc) {
      Instruction now = pass_.code.instructions[pc];
      if (is_access(now, list, filling_.index)) now.b = editor_.constant(kZero);
      now.a = item;
      reads(pass_.code, pc, list) ? editor_.replace(pc, now) : editor_.keep(pc);
    }
    editor_.drop(loop_.latch());
    call(kNoOperand, "_append_blank", {list, item}, loop_.latch());
    editor_.emit({.op = Op::jump, .c = editor_.label_of(loop_.head())}, loop_.latch());
    editor_.end_copy();

    call(list, "_as_filled", {list, blank}, begin_);
    editor_.emit({.op = Op::jump, .c = editor_.label_of(loop_.span.end)}, begin_);
  }

  const Pass& pass_;
  const Loop& loop_;
  uint32_t begin_;
  Filling filling_;
  std::optional<Repetition> repetition_;
  CodeEditor editor_;
};

}  // namespace

std::optional<Operand> list_filled_at(const ControlFlow& flow, const Loop& loop, Operand index) {
  for (const uint32_t pc : readers_in(flow.code(), loop.span, index)) {
    const Instruction& now = flow.code().instructions[pc];
    if (now.op == Op::set_item && now.b == index && is_register(now.a) &&
        is_unseen_until_filled(flow, loop, now.a, index))
      return now.a;
  }
  return std::nullopt;
}

bool append_instead_of_filling(const Pass& pass) {
  for (const Loop& loop : pass.flow.loops()) {
    const Instruction& head = pass.code.instructions[loop.head()];
    if (head.op != Op::next_item || static_cast<uint32_t>(head.c) != loop.span.end ||
        (pass.code.instructions[loop.head() - 1].variant & kMayDraw) == 0)
      continue;

    for (uint32_t pc = loop.head(); pc < loop.latch(); ++pc) {
      const Instruction& now = pass.code.instructions[pc];
      const std::optional<Filling> filling =
          now.op == Op::set_item && is_register(now.b) ? filling_by(pass, loop, now.b) : std::nullopt;
      if (!filling) continue;

      Filler(pass, loop, *filling).rewrite();
      return true;
    }
  }
  return false;
}

}  // namespace statesum
