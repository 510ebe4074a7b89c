// The instruction loop.
#include "lattice/tracer/tracer.h"

#include <algorithm>

#include "base/collections.h"
#include "base/scoped.h"
#include "lattice/terms/declined.h"
#include "program/undecided/unknown.h"
#include "program/values/errors.h"

namespace statesum::lattice {
namespace {

constexpr int kDeepestNesting = 600;
constexpr size_t kMostBranches = 1000;

// A `while` that goes round more often than this may never end, which is for the machine to find out.
constexpr uint64_t kMostBackwardJumps = 2'000'000;

bool catches_faults(const Code& code, uint32_t pc) {
  const auto holds = [&](const Region& region) { return region.holds(pc); };
  const auto takes_faults = [&](const Fallback& fallback) {
    return fallback.takes_faults && holds(fallback.region);
  };
  return std::ranges::any_of(code.fallbacks, takes_faults) ||
         std::ranges::any_of(code.handlers, holds, &Handler::region);
}

}  // namespace

Tracer::Tracer(Session& session, Approach approach, Outcomes outcomes)
    : session_(session),
      store_(session.store),
      merger_(session),
      draws_(session, merger_),
      uniforms_(session, draws_),
      operators_(session, merger_, uniforms_),
      containers_(session, merger_, operators_),
      drawing_(session, approach),
      builtins_(session, operators_, containers_, drawing_, draws_, uniforms_,
                [this](Path& path, std::string_view name, Values arguments) {
                  return call_prelude(path, name, std::move(arguments));
                }),
      outcomes_(outcomes),
      draw_grid_(session.program.library("statesum._draw_grid")),
      draw_tiling_(session.program.library("statesum._draw_tiling")),
      draw_edges_(session.program.library("statesum._draw_edges")),
      with_cells_(session.program.library("statesum._beside_cells")),
      most_common_(session.program.library("Counter.most_common")),
      steps_left_(approach.most_steps) {
  session.runtime.mode.measure = Measure::runs;
  session.counts_runs = outcomes.query.measure != Measure::chance;
  if (approach.has_gates) {
    session.trace.gates.emplace(session.terms);
    session.has_lattice = true;
    if (outcomes.query.wants_samples) session.trace.log.emplace();
  }
  if (approach.events == nullptr) return;

  session.events = approach.events;
  audit_.emplace(session, *approach.events);
  session.terms.stands_for_longer = true;
  session.terms.set_quick_limit(Terms::kPatientLimit);
}

void Tracer::trace(const Stack& stack) {
  Path path;
  Importer importer(session_, path, true);
  globals_ = session_.allocate(path, {.type = Type::cell, .items = importer.import_all(stack.globals)});

  try {
    const Value outcome = run_call(path, *stack.frames[0].code, importer.import_all(stack.registers), true);
    session_.trace.outcome = outcomes_.after_merging(session_, containers_, path, outcome);
  } catch (const PathEnded&) {
    session_.trace.conditions.push_back({kFalse, session_.span});
    session_.trace.outcome = kFalse;
  }
  if (!session_.has_lattice) session_.decline("the model draws no lattice");
  draws_.finish();
}

Paths Tracer::run(Activation& activation, Path path, uint32_t pc, Region region) {
  const Scoped nesting(depth_, depth_ + 1);
  if (depth_ > kDeepestNesting) session_.decline("calls and loops are nested too deeply");

  Worklist work{activation, region};
  go(work, std::move(path), pc);
  while (!work.waiting.empty()) {
    store_.budget().poll();
    if (steps_left_-- == 0) session_.decline("the model takes too many steps to follow");
    auto first = work.waiting.extract(work.waiting.begin());
    attempt(work, *merger_.merge(std::move(first.mapped())), first.key());
  }
  return std::move(work.left);
}

void Tracer::go(Worklist& work, Path path, uint32_t pc) {
  path.heap.edit(index_of(work.activation.frame)).pc = pc;
  (work.region.holds(pc) ? work.waiting[pc] : work.left).push_back(std::move(path));
}

void Tracer::attempt(Worklist& work, Path path, uint32_t pc) {
  const Code& code = work.activation.code;
  const Scoped span(session_.span, code.is_prelude ? session_.span : code.spans[pc]);
  const Scoped frame(session_.frame, code.is_prelude ? session_.frame : work.activation.frame);
  const Scoped ignores_faults(session_.ignores_faults, session_.ignores_faults || catches_faults(code, pc));

  const Cursor at{work, path, pc};
  try {
    try {
      execute(at);
    } catch (Deferred& deferred) {
      finish(at, call_prelude(path, deferred.function, std::move(deferred.arguments)));
    } catch (const UnknownUsed&) {
      session_.decline("a value that is not known is used");
    } catch (const Failure& failure) {
      if (failure.kind() != Failure::Kind::fault) throw;
      session_.fail_if(path, kTrue, failure);
    }
  } catch (const PathEnded&) {
    session_.guards.end(path.guard);
  } catch (const NeedsValue& needed) {
    split(work, std::move(path), pc, needed.term);
  } catch (Declined& declined) {
    if (!declined.span) declined.span = session_.span;
    throw;
  } catch (Failure& failure) {
    if (failure.is_time_or_memory()) failure.at(session_.span);
    throw;
  }
}

void Tracer::split(Worklist& work, Path path, uint32_t pc, Value term) {
  const Scoped nesting(depth_, depth_ + 1);
  session_.expect_not_running({&term, 1});
  const Values options = possible_values(session_.terms, term);
  backward_jumps_ += options.size();
  if (options.size() > kMostBranches || backward_jumps_ > kMostBackwardJumps || depth_ > kDeepestNesting) {
    session_.decline("this needs the values of too many cells at once");
  }

  std::optional<Path> rest = std::move(path);
  for (size_t index = 0; index < options.size() && rest; ++index) {
    const Value test =
        index + 1 == options.size() ? kTrue : test_option(session_.terms, term, options[index]);

    std::optional<Path> taken;
    std::tie(taken, rest) = session_.fork(std::move(*rest), test);
    if (!taken) continue;
    taken->known.emplace_back(term, options[index]);
    attempt(work, std::move(*taken), pc);
  }
}

// Throws NeedsValue for a selection, so an instruction reads its operands before it changes anything.
Value Tracer::read(const Cursor& at, Operand operand) const {
  Value value = at.operand(operand);
  if (is_selection(value))
    value = session_.selections.option(session_.concrete(at.path, Selections::term_of(value)));
  if (value.is(Type::unknown)) session_.decline("a value that is not known is used");
  if (value == kConflict || value.is_on_heap()) session_.decline("which object this is depends on the cells");
  return value;
}

Values Tracer::read_list(const Cursor& at) const {
  return mapped(at.code().lists[at.now().c].operands, [&](Operand operand) { return read(at, operand); });
}

Value Tracer::load(const Path& path, Value holder, size_t index, std::string_view name) const {
  const Values& items = session_.record(path, holder).items;
  if (index >= items.size() || !items[index].is_bound())
    throw raised("NameError", "`{}` is read before it has a value", name);
  return items[index];
}

// Stores the instruction's result, or branches on it, and moves on.
void Tracer::finish(const Cursor& at, Value result) {
  const Instruction& now = at.now();
  if (now.op == Op::branch_compare) {
    branch(at, session_.terms.negation(truth_of(at.path, result)));
    return;
  }
  if (now.to != kNoOperand) at.path.heap.edit(index_of(at.frame())).items[now.to] = result;
  go(at.work, std::move(at.path), at.pc + 1);
}

Value Tracer::truth_of(Path& path, Value value) {
  try {
    return operators_.has_truth(path, value, true);
  } catch (Deferred& deferred) {
    return operators_.truth(path, call_prelude(path, deferred.function, std::move(deferred.arguments)));
  }
}

void Tracer::branch(const Cursor& at, Value jumps) {
  const auto target = static_cast<uint32_t>(at.now().c);
  if (target <= at.pc && at.code().instructions[target].op != Op::next_item &&
      ++backward_jumps_ > kMostBackwardJumps) {
    session_.decline("this loop goes round too often");
  }

  auto [jumping, staying] = session_.fork(std::move(at.path), jumps);
  if (jumping && target <= at.pc && session_.trace.gates) go_round(at, *jumping, target);
  if (jumping) go(at.work, std::move(*jumping), target);
  if (staying) go(at.work, std::move(*staying), at.pc + 1);
}

void Tracer::execute(const Cursor& at) {
  const Instruction& now = at.now();
  switch (now.op) {
    case Op::jump:
      return branch(at, kTrue);
    case Op::branch: {
      const Value truth = truth_of(at.path, read(at, now.a));
      if (audit_) audit_->instruction(at.path, at.code(), at.pc, read(at, now.a), {}, truth);
      return branch(at, now.variant != 0 ? truth : session_.terms.negation(truth));
    }
    case Op::begin_loop:
      return begin_loop(at);
    case Op::next_item:
      return loop(at);
    case Op::return_value:
      return leave(at);
    case Op::yield_value:
      return yield(at);
    case Op::fail:
      throw Failure(at.code().failures[now.c]);
    case Op::move:
    case Op::check_bound:
    case Op::load_global:
    case Op::store_global:
    case Op::make_cell:
    case Op::load_cell:
    case Op::store_cell:
    case Op::binary:
    case Op::in_place:
    case Op::unary:
    case Op::compare:
    case Op::get_item:
    case Op::set_item:
    case Op::delete_item:
    case Op::get_attribute:
    case Op::set_attribute:
    case Op::count_items:
    case Op::build:
    case Op::append:
    case Op::extend:
    case Op::unpack:
    case Op::make_function:
    case Op::call:
    case Op::call_method:
    case Op::branch_compare:
    case Op::pass_order:
      break;
  }

  const Value a = now.a == kNoOperand ? Value() : read(at, now.a);
  const Value b = now.b == kNoOperand ? Value() : read(at, now.b);
  const Value result = evaluate(at, a, b);
  if (audit_) audit_->instruction(at.path, at.code(), at.pc, a, b, result);
  finish(at, result);
}

// The instructions that go on to the next one.
Value Tracer::evaluate(const Cursor& at, Value a, Value b) {
  const Instruction& now = at.now();
  Path& path = at.path;

  switch (now.op) {
    case Op::move:
      return a;
    case Op::check_bound:
      return load(path, at.frame(), now.a, at.code().registers[now.a].name);
    case Op::load_global:
      return load(path, globals_, now.c, session_.program.global_names()[now.c]);
    case Op::store_global:
      return session_.edit(path, globals_).items.at(now.c) = a;
    case Op::make_cell:
      return session_.allocate(path, {.type = Type::cell, .items = {a}});
    case Op::load_cell:
      return load(path, a, 0, at.code().registers[now.a].name);
    case Op::store_cell:
      return session_.edit(path, a).items[0] = b;

    case Op::binary:
      return operators_.binary(path, static_cast<Operator>(now.variant), a, b);
    case Op::in_place:
      return operators_.in_place(path, static_cast<Operator>(now.variant), a, b);
    case Op::unary:
      return operators_.unary(path, static_cast<char>(now.variant), a);
    case Op::compare:
    case Op::branch_compare:
      return operators_.compare(path, static_cast<Comparison>(now.variant), a, b);

    case Op::get_item:
      if (a.is(Type::lattice) || is_symbol(a, Symbol::long_row))
        return drawing_.item(a, containers_.as_constant(path, b));
      return containers_.get_item(path, a, b);
    case Op::set_item:
    case Op::delete_item:
      containers_.set_item(path, a, b, now.op == Op::set_item ? read(at, now.c) : Value());
      return {};
    case Op::build:
      return build(at);
    case Op::append:
      containers_.add(path, a, b);
      return {};
    case Op::extend:
      builtins_.extend(path, a, b);
      return {};
    case Op::unpack:
      unpack(at);
      return {};
    case Op::pass_order:
      if (b.is_small()) {
        Record& list = session_.edit(path, a);
        list.present.resize(list.size(), kTrue);
        list.is_unordered = !list.items.empty();
      }
      return {};
    case Op::count_items:
      return {};

    case Op::get_attribute:
      return get_attribute(at, a);
    case Op::set_attribute:
      return set_attribute(at, a);
    case Op::make_function:
      return store_.immutable(Type::function, read_list(at), static_cast<uint32_t>(a.as_small()));
    case Op::call:
    case Op::call_method:
      return call(at);
    case Op::jump:
    case Op::branch:
    case Op::begin_loop:
    case Op::next_item:
    case Op::return_value:
    case Op::yield_value:
    case Op::fail:
      break;
  }
  session_.decline("this kind of statement cannot be followed");
}

Value Tracer::build(const Cursor& at) {
  Values items = read_list(at);
  const auto type = static_cast<Type>(at.now().variant);
  if (type == Type::tuple || type == Type::slice) return store_.immutable(type, items);
  if (type != Type::string) return session_.allocate(at.path, {.type = type, .items = std::move(items)});

  return call_in_depth(session_, at.path, items, [&store = store_](ValueSpan pieces) {
    std::string text;
    for (const Value piece : pieces) text += store.text(piece);
    return store.string(text);
  });
}

void Tracer::unpack(const Cursor& at) {
  const Value source = read(at, at.now().a);
  const bool is_iterator = session_.holds(at.path, source, Type::iterator);
  Values items = containers_.elements(at.path, is_iterator ? builtins_.drain(at.path, source) : source);
  if (is_iterator) builtins_.exhaust(at.path, source);

  const std::vector<Operand>& targets = at.code().lists[at.now().c].operands;
  const bool has_star = at.now().variant != 0;
  const size_t wanted = targets.size() - (has_star ? 1 : 0);
  if (items.size() < wanted || (items.size() > wanted && !has_star)) {
    throw value_error("cannot unpack {} values into {} names", items.size(), wanted);
  }

  if (has_star) {
    const auto start = items.begin() + (at.now().variant - 1);
    const auto end = start + static_cast<ptrdiff_t>(items.size() - wanted);
    const Value rest = session_.allocate(at.path, {.items = {start, end}});
    items.insert(items.erase(start, end), rest);
  }
  Values& registers = at.path.heap.edit(index_of(at.frame())).items;
  for (size_t index = 0; index < targets.size(); ++index) registers[targets[index]] = items[index];
}

}  // namespace statesum::lattice
