#include "script/trials/one_pass.h"

#include <ranges>
#include "program/containers/arrays.h"
#include "program/model/top_level.h"
#include "program/values/card_handles.h"
#include "program/values/ranges.h"
#include "program/values/scalars.h"
#include "script/values/decimals.h"

namespace statesum::script {
namespace {

const std::string kPositionName = "<trial>";
const std::string kItemsName = "<items>";

Value name_of(Source source) {
  return Value::small(int64_t{source.trial} << 32 | source.column);
}
Source source_named(Value name) {
  return {static_cast<uint32_t>(name.as_small() >> 32), static_cast<uint32_t>(name.as_small())};
}

Value list_of(Store& store, const Values& handed_over, Source source) {
  for (size_t place = 0; place < handed_over.size(); place += 2) {
    if (handed_over[place] == name_of(source)) return handed_over[place + 1];
  }
  return store.list({});
}

}  // namespace

void declare_hidden_globals(Machine& machine) {
  global_named(machine, kPositionName) = kZero;
  global_named(machine, kItemsName) = machine.store().tuple({});
  global_named(machine, kSharedName) = Value::none();
}

std::vector<Trial*> lineage_of(Context& context, Trial& trial) {
  std::set<uint32_t, std::greater<>> ids = {trial.id};
  for (const uint32_t id : ids) {
    if (context.trials[id].sample) ids.insert(context.trials[id].sample->source.trial);
    for (const Source source : context.trials[id].indexed) ids.insert(source.trial);
  }

  std::vector<Trial*> lineage;
  std::set<uint64_t> seeds;
  for (const uint32_t id : ids | std::views::reverse) {
    lineage.push_back(&context.trials[id]);
    const Value own = lineage.back()->before.stack.globals[context.program.global(kSeedsName)];
    for (const Value seed : context.store.items(own)) {
      if (!seeds.insert(seed.bits()).second) throw NotATrial{};
    }
  }
  return lineage;
}

// A traced run would not show what the end of a pass reads.
OnePass::OnePass(Context& context, Trial& trial, Budget& budget, Shortcuts shortcuts,
                 std::vector<bool> counted, Outcome outcome)
    : context_(context),
      store_(context.store),
      interlude_(store_, budget),
      trials_(lineage_of(context, trial)),
      worlds_(store_, trials_),
      counted_(std::move(counted)),
      outcome_(std::move(outcome)),
      position_global_(context.program.global(kPositionName)),
      items_global_(context.program.global(kItemsName)),
      own_kinds_(install_pass_kinds(*this, context, *this)),
      machine_(context.program, guesses_, this, shortcuts.without(Shortcut::shift_rules)) {
  context.program.forget_draws();
}

OnePass::~OnePass() {
  context_.program.forget_draws();
}

void OnePass::start() {
  machine_.stack().globals = worlds_.stack(0).globals;
  machine_.start(context_.program.library("samples._pass_bottom"), std::array{store_.list(worlds_.roots())});
  // A seed within a trial would make all of them draw alike.
  machine_.runtime().seen.has_drawn = true;
}

Value OnePass::serve(Machine& /*machine*/, std::string_view name, const Call& call) {
  if (name == "samples._begin_trial") return begin();
  if (is_one_of(name, {"samples._leave_trial", "script._input"})) throw NotATrial{};
  if (is_one_of(name, {"samples._is_driving", "samples._holds_estimates", "samples._scramble"}))
    return Value::boolean(false);
  if (name == "script._shown") return in_decimals(store_, context_.program, call[0]);
  if (is_one_of(name, {"script._shown_items", "script._reported"})) return call[0];
  if (name == "script._write") return Value::none();

  if (name == "samples._items_in") {
    const Value sample = call[0].is(Type::array) ? list_of_array(store_, call[0]) : call[0];
    if (sample.is(Type::sample))
      return with_dtype(items_at(Sample::of(store_, sample), call[1]), Sample::of(store_, sample));
  }
  context_.give_up(context_.drawn());
}

// Nothing may change the worlds before they are frozen, and no guess can be acted on until then.
Value OnePass::begin() {
  if (!guesses_.can_be_withdrawn()) return kDraws;
  if (guesses_.ordered_lists.contains(kShuffledEarlier)) throw NotATrial{context_.drawn()};

  // It would be a waste to find these out only once the first trial is explored.
  bool is_withdrawn = false;
  for (uint32_t global = 0; global < guesses_.varying_globals.size(); ++global) {
    bool differs = trials_.size() > 1 && (global == position_global_ || global == items_global_);
    for (size_t world = 1; world < trials_.size(); ++world)
      differs |= worlds_.stack(world).globals[global] != worlds_.stack(0).globals[global];
    is_withdrawn |= differs && !guesses_.varies(global);
    if (differs) guesses_.varying_globals[global] = true;
  }
  if (is_withdrawn) throw WrongGuess{WrongGuess::Kind::is_withdrawn};

  ++beginnings_;
  enter(0, {});
  return kMoved;
}

void OnePass::set_global(uint32_t global, Value value) {
  if (machine_.stack().globals[global] != value) machine_.store_global(global, value);
}

bool OnePass::is_needed(Source source, size_t from) const {
  return std::ranges::any_of(std::span(trials_).subspan(from), [&](const Trial* later) {
    return (later->sample && later->sample->source == source) || later->indexed.contains(source);
  });
}

// The loop's position holds the items that are left for this pass, the last first.
void OnePass::enter(size_t position, Values handed_over) {
  const Trial& next = *trials_[position];
  Value items = store_.list(std::array{index_with_offset(0)});
  if (next.sample) items = with_dtype(list_of(store_, handed_over, next.sample->source), *next.sample);
  // In another order, the items of one trial do not come together.
  if (next.sample && next.sample->order != Sample::Order::of_trials && store_.items(items).size() > 1)
    throw NotATrial{};
  std::ranges::reverse(store_.edit(items).items);

  Values kept;
  for (size_t place = 0; place < handed_over.size(); place += 2) {
    const Source source = source_named(handed_over[place]);
    if (next.indexed.contains(source) || is_needed(source, position + 1))
      kept.insert(kept.end(), {handed_over[place], handed_over[place + 1]});
  }

  Stack world = worlds_.instantiate(position);
  world.globals[position_global_] = Value::small(static_cast<int64_t>(position));
  world.globals[items_global_] = store_.tuple(kept);
  for (uint32_t global = 0; global < world.globals.size(); ++global)
    set_global(global, world.globals[global]);

  Stack& stack = machine_.stack();
  while (stack.frames.size() > 1) stack.pop();
  for (const Frame& frame : world.frames) {
    Frame& copy = stack.push(*frame.code, frame.purpose);
    copy.pc = frame.pc;
    copy.generator = frame.generator;
    std::copy_n(world.registers.begin() + frame.base, frame.code->registers.size(),
                stack.registers.begin() + copy.base);
  }
  stack.at(stack.frames.back(), stack.frames.back().instruction().a + 1) = items;
}

// A new list.
Value OnePass::with_dtype(Value list, const Sample& sample) {
  Values items = store_.items(list);
  for (Value& item : items)
    item = sample.dtype.is_bound() ? scalar_of_item(store_, item, sample.dtype) : item;
  return store_.list(items);
}

Value OnePass::items_at(const Sample& sample, Value index) {
  Trial& own = trial();
  const bool is_own_index = index.is(Type::index) && own.range.is_bound() &&
                            store_.items(own.range)[2] == kOne &&
                            store_.items(own.range)[0] == Value::small(-offset_of(index));
  if (!is_own_index || sample.passes != own.passes || sample.order != Sample::Order::of_trials)
    context_.give_up(context_.drawn());

  if (!own.indexed.contains(sample.source)) {
    if (!is_last() || context_.column(sample.source).is_spent) throw NotATrial{};
    own.indexed.insert(sample.source);
    throw Revised{};
  }
  return list_of(store_, store_.items(machine_.stack().globals[items_global_]), sample.source);
}

Value OnePass::begin_loop(Machine& machine, Value& source) {
  const bool may_draw = (machine.stack().frames.back().instruction().variant & kMayDraw) != 0;
  if (may_draw && source.is(Type::range) && !source.is_on_heap() &&
      compare_numbers(store_, range_length(store_, source), Value::small(kFewestTrials)) >= 0) {
    trial().has_long_loop = true;
    if (trial().uses_index) throw NotATrial{};
  }
  return {};
}

Value OnePass::next_item(Machine& machine) {
  Stack& stack = machine.stack();
  Frame& frame = stack.frames.back();
  Value& left = stack.at(frame, frame.instruction().a + 1);
  if (left.is(Type::none) || store_.items(left).empty()) return end_pass();

  Values& items = store_.edit(left).items;
  const Value item = items.back();
  items.pop_back();
  if (items.empty()) left = Value::none();
  return item;
}

Value OnePass::end_pass() {
  const PassEnd end(machine_, worlds_, position(), trial(), is_last(),
                    std::array{position_global_, items_global_});
  if (is_last()) {
    observe(end.yields());
    machine_.runtime().pending.measured = guesses_.measures_divisor ? Value() : outcome_(end.yields());
    return kMeasured;
  }

  Values handed_over = store_.items(machine_.stack().globals[items_global_]);
  for (uint32_t column = 0; column < end.yields().size(); ++column) {
    const Value sink = end.yields()[column];
    if (!sink.is(Type::sink) || trial().columns[column].habit->role != Role::sample ||
        store_.items(sink)[kSinkItems].is(Type::none))
      continue;
    seal(store_.items(sink)[kSinkItems], end);
    handed_over.insert(handed_over.end(), {name_of({trial().id, column}), store_.items(sink)[kSinkItems]});
  }
  enter(position() + 1, std::move(handed_over));
  return kMoved;
}

void OnePass::observe(const Values& yields) {
  for (uint32_t column = 0; column < yields.size(); ++column) {
    Habit& habit = *trial().columns[column].habit;
    const Value yield = yields[column];
    if (!counted_[column] || habit.role == Role::histogram || habit.role == Role::shuffled) continue;

    const Value seen = !yield.is_bound()            ? yield
                       : habit.role == Role::tally  ? amount_of(store_, yield)
                       : habit.role == Role::sample ? store_.items(yield)[kSinkFewCount]
                                                    : yield;
    const bool was_in_state = habit.role == Role::tally && !habit.varies && habit.constant != kZero;
    habit.is_changed |= yield.is(Type::increment);
    habit.observe(seen);
    habit.varies |= !seen.is_bound() || !(seen.is_constant() || seen.is(Type::index));
    // As a counter it has far fewer states.
    if (was_in_state && habit.varies && machine_.runtime().mode.roll_uniform == nullptr) throw Revised{};
  }
}

// An item must be the trial's own, or else be the same object in all the later worlds.
void OnePass::seal(Value list, const PassEnd& end) {
  std::set<uint32_t> seen;
  Values pending = {list};
  const auto visit = [&](Value& value) {
    const bool is_of_this_pass = value.is(Type::tally) || value.is(Type::index) || value.is(Type::sink) ||
                                 value.is(Type::bins) ||
                                 (value.is(Type::increment) && !store_.items(value)[0].is(Type::none));
    if (is_of_this_pass) value = context_.drawn();

    const Value object = value.is(Type::card) ? pool_of(value) : value;
    if (!object.is_on_heap()) return;
    if (store_.is_frozen(object) ? !worlds_.is_in_last_world(object) : end.outlasts_pass(object))
      throw NotATrial{};
    if (!store_.is_frozen(object) && seen.insert(index_of(object)).second) pending.push_back(object);
  };

  while (!pending.empty()) {
    const Value next = pending.back();
    pending.pop_back();
    Object& object = store_.heap_object(index_of(next));
    object.is_sealed = next != list && !next.is(Type::pool);
    for_each_value(object, visit);
  }
}

// A part that draws cannot be left, since it may be what tells a sweep's passes apart.
std::optional<bool> OnePass::recover(Machine& machine, const Failure& failure) {
  const auto* unknown = dynamic_cast<const UnknownUsed*>(&failure);
  if (unknown == nullptr) return false;

  const std::optional<Parts::Running> running =
      context_.parts.innermost(machine, [&](const Parts::Running& each) {
        const auto is_left_too = [&](const Frame& frame) {
          return frame.code == machine.stack().frames[each.level].code && each.part.region.holds(frame.pc);
        };
        const unsigned at_stake =
            analysis::Effect::draws | analysis::Effect::asks | analysis::Effect::seeds |
            (context_.effort.may_simulate()
                 ? 0
                 : analysis::Effect::raises | analysis::Effect::fails | analysis::Effect::loops);
        return !each.effect.has(at_stake) &&
               std::ranges::none_of(worlds_.stack(position()).frames, is_left_too);
      });
  if (running) context_.parts.leave(machine, *running, unknown->value());
  return running.has_value();
}

}  // namespace statesum::script
