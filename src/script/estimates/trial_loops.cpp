#include "script/estimates/trial_loops.h"

#include "program/bytecode/control_flow.h"
#include "program/containers/sequences.h"
#include "program/model/top_level.h"
#include "program/operations/operators.h"
#include "program/values/ranges.h"
#include "program/values/scalars.h"
#include "script/estimates/histograms.h"
#include "script/trials/one_pass.h"
#include "script/trials/simulation.h"
#include "script/trials/summing.h"

namespace statesum::script {
namespace {

// A longer loop that draws, and is not one of trials, is left as a whole.
constexpr int64_t kMostPassesStepped = 2000;

// Enough to find most habits.
constexpr Enough kRehearsal = {.passes = 300, .seconds = 0.05};

// What a loop goes through, by way of an iterator that has not begun.
Value items_behind(Store& store, Value source) {
  if (!source.is(Type::iterator) || is_generator(store, source) || store.items(source).size() != 2)
    return source;
  const Values& state = store.items(source);
  return state[0].is(Type::sample) || (state[0].is(Type::range) && state[1] == store.items(state[0])[0])
             ? state[0]
             : source;
}

bool may_draw(const Stack& stack) {
  return (stack.frames.back().instruction().variant & kMayDraw) != 0;
}

std::pair<Site, Site> sites_of(const Stack& stack) {
  return {stack.frames.back().site(), stack.user_frame().site()};
}

std::optional<Region> loop_at(const Code& code, uint32_t head) {
  const ControlFlow flow(code);
  const auto loop = std::ranges::find(flow.loops(), head, &Loop::head);
  return loop != flow.loops().end() ? std::optional(loop->span) : std::nullopt;
}

// Whether a pass may change the sample or the iterator that the loop goes through.
bool changes_source(Machine& machine, const Trial& trial, Value source) {
  Store& store = machine.store();
  const auto is_source = [&](Value value) {
    if (value.is(Type::array)) value = store.items(value)[0];
    return (value == source && source.is(Type::iterator)) ||
           (value.is(Type::sample) && trial.sample &&
            Sample::of(store, value).source == trial.sample->source);
  };
  return std::ranges::any_of(trial.columns, [&](const Column& column) {
    const Location& at = column.location;
    if (at.kind == Location::Kind::object)
      return is_source(Value::on_heap(store.heap_object(at.owner).type, at.owner));
    return is_source(Memory(machine).at(at));
  });
}

bool has_role(const Trial& trial, const std::function<bool(const Habit&)>& test) {
  return std::ranges::any_of(trial.columns, [&](const Column& column) { return test(*column.habit); });
}

// Whether anything that it adds has to be worked out.
bool has_means(const Trial& trial) {
  return has_role(trial, [](const Habit& habit) {
    return habit.role == Role::histogram || (habit.role == Role::sample && !habit.is_always(kOne)) ||
           (habit.role == Role::tally && (habit.varies || habit.constant == kZero));
  });
}

Span place_of(const Stack& stack) {
  return stack.user_frame().code->spans[stack.user_frame().pc];
}

}  // namespace

// A generator's passes are also those of the loops that read it.
bool may_end_early(const Stack& stack) {
  return std::ranges::any_of(
      std::span(stack.frames).subspan(lowest_frame_of_pass(stack)), [&](const Frame& frame) {
        const std::optional<Region> loop =
            loop_at(*frame.code, frame.pc + (&frame == &stack.frames.back() ? 1 : 0));
        return !loop ||
               std::ranges::any_of(
                   std::span(frame.code->instructions).subspan(loop->begin + 1, loop->end - loop->begin - 1),
                   [&](const Instruction& each) {
                     return each.op == Op::return_value || (jumps(each.op) && !loop->holds(each.c));
                   });
      });
}

bool TrialLoops::is_worth_trying(Machine& machine, Value items) const {
  const Stack& stack = machine.stack();
  if (items.is(Type::sample)) return true;
  if (!items.is(Type::range) || items.is_on_heap()) return false;

  const Code& code = *stack.frames.back().code;
  const Value passes = range_length(store_, items);
  return (may_draw(stack) || code.is_prelude || code.is_generator || !estimates_.trials.empty()) &&
         passes.is_integer() && compare_numbers(store_, passes, Value::small(kFewestTrials)) >= 0 &&
         !plain_loops_.contains(sites_of(stack));
}

bool TrialLoops::take(Machine& machine, Value source) {
  const Value items = items_behind(store_, source);
  if (!is_worth_trying(machine, items)) return false;

  Trial& trial = estimates_.trials.emplace_back(
      Trial{static_cast<uint32_t>(estimates_.trials.size()), place_of(machine.stack())});
  if (items.is(Type::sample)) trial.sample = Sample::of(store_, items);
  if (!trial.sample) trial.range = items;
  trial.passes = trial.sample ? trial.sample->passes : range_length(store_, items);

  Findings findings;
  try {
    if (may_end_early(machine.stack()) || (trial.sample && estimates_.column(trial.sample->source).is_spent))
      throw NotATrial{};
    trial.before = world_before_loop(machine);
    findings = solve(machine, trial);
    if (changes_source(machine, trial, source)) throw NotATrial{};
  } catch (const NotATrial& refusal) {
    return decline(machine, refusal);
  } catch (const UnknownUsed& used) {
    return decline(machine, {used.value()});
  } catch (const Failure& failure) {
    if (failure.kind() == Failure::Kind::interrupted || !estimates_.effort.may_simulate()) throw;
    if (is_raised(failure) && !estimates_.would_catch_here()) throw Crash{failure};
    return decline(
        machine,
        {failure.kind() == Failure::Kind::fault && !is_raised(failure) ? store_.unknown(failure) : Value()});
  }

  if (const auto running = estimates_.parts.around(machine, lowest_frame_of_pass(machine.stack())))
    on_solved_(*running);
  if (source.is(Type::iterator)) store_.edit(source).items.clear();
  leave_results(machine, trial, std::move(findings));
  return true;
}

bool TrialLoops::decline(Machine& machine, const NotATrial& refusal) {
  const Trial trial = std::move(estimates_.trials.back());
  estimates_.trials.pop_back();

  const bool reads_samples = trial.sample || !trial.indexed.empty();
  const bool draws = trial.has_drawn || reads_samples ||
                     (may_draw(machine.stack()) && (refusal.unknown.is_bound() || trial.before.heap.empty()));
  if (!draws) plain_loops_.insert(sites_of(machine.stack()));
  if (draws && estimates_.is_drawn(refusal.unknown) && !store_.cause_of(refusal.unknown).file().empty()) {
    estimates_.note(
        fmt::format("the loop at line {} depends on what is drawn at line {}, so its estimates are averaged "
                    "over that draw",
                    line_of(trial.place), store_.cause_of(refusal.unknown).position().line));
  }

  const bool is_long = compare_numbers(store_, trial.passes, Value::small(kMostPassesStepped)) > 0;
  const bool is_unsupported = refusal.unknown.is_bound() && !estimates_.is_drawn(refusal.unknown);
  if (draws && (is_long || trial.sample || (is_unsupported && !trial.uses_index)))
    estimates_.give_up(is_unsupported ? refusal.unknown : estimates_.drawn());
  return false;
}

Findings TrialLoops::solve(Machine& machine, Trial& trial) {
  Effort& effort = estimates_.effort;
  trial.is_simulated = !effort.tries_exactly;
  store_.take_broken_seal();

  while (true) {
    try {
      cast_roles(trial, estimates_.program, estimates_.drawn());
      Findings rough = simulate(estimates_, trial, kRehearsal);

      // Its passes are then worth seeing one by one.
      const auto gathers = [](const Habit& habit) {
        return habit.role != Role::forgotten && !(habit.role == Role::tally && !habit.varies);
      };
      if (trial.uses_index && !has_role(trial, gathers)) throw NotATrial{};

      for (const Trial* earlier : lineage_of(estimates_, trial)) trial.is_simulated |= earlier->is_simulated;
      if (std::optional<Findings> exact = trial.is_simulated ? std::nullopt : solve_exactly(trial, rough))
        return std::move(*exact);

      if (suspect_tallies(machine, trial)) continue;
      if (!has_means(trial)) return rough;
      return simulate(estimates_, trial,
                      effort.trials ? Enough{*effort.trials, HUGE_VAL}
                                    : Enough{UINT64_MAX, effort.seconds_to_simulate()});
    } catch (const Revised&) {  // NOLINT(bugprone-empty-catch): it starts again
    }
  }
}

std::optional<Findings> TrialLoops::solve_exactly(Trial& trial, const Findings& rough) {
  try {
    return sum_over_pass(estimates_, trial, rough);
  } catch (const Failure& failure) {
    const bool is_final = is_raised(failure) || failure.kind() == Failure::Kind::interrupted ||
                          !estimates_.effort.may_simulate();
    if (is_final || dynamic_cast<const UnknownUsed*>(&failure) != nullptr) throw;

    const std::string reason = estimates_.effort.note_failure(trial.place, failure);
    if (!reason.empty())
      estimates_.note(fmt::format("the trials at line {} are simulated: {}", line_of(trial.place), reason));
    trial.is_simulated = true;
    return std::nullopt;
  }
}

// A simulation may never come to a rare addition, so whatever the loop may add to is taken for a tally.
bool TrialLoops::suspect_tallies(Machine& machine, Trial& trial) {
  const std::optional<Parts::Running> running =
      estimates_.parts.around(machine, lowest_frame_of_pass(machine.stack()));
  bool has_found = false;
  const auto cast = [&](const Location& location, Role role) {
    Habit& habit = trial.habits[location];
    if (habit.role != Role::steady || habit.is_read) return;
    habit.role = role;
    has_found = true;
  };
  const auto suspect = [&](const Location& location, Value value, std::string_view name) {
    if (value.is_finite() && !value.is(Type::boolean) && running && estimates_.parts.may_set(*running, name))
      cast(location, Role::tally);
  };

  // The frame that reads a generator holds the sum. The prelude's variables are not in the analysis.
  const Stack& stack = trial.before.stack;
  for (uint32_t depth = 0; depth < stack.frames.size(); ++depth) {
    const Frame& frame = stack.frames.rbegin()[depth];
    for (uint32_t reg = 0; reg < frame.code->registers.size(); ++reg) {
      const Register& info = frame.code->registers[reg];
      const Value value = stack.registers[frame.base + reg];
      const bool is_hidden = frame.code->is_prelude || info.role == Register::Role::temporary;
      if (info.counter && is_hidden && value == kZero)
        cast({Location::Kind::in_register, depth, reg}, Role::tally);
      if (info.counter && !is_hidden) suspect({Location::Kind::in_register, depth, reg}, value, info.name);
      if (is_hidden && value.is(Type::list) && trial.before.heap[index_of(value)].items.empty())
        cast({Location::Kind::object, index_of(value)}, Role::sample);
    }
  }
  for (uint32_t global = 0; global < stack.globals.size(); ++global)
    suspect({Location::Kind::global, 0, global}, stack.globals[global],
            estimates_.program.global_names()[global]);
  for (uint32_t index = 0; index < trial.before.heap.size(); ++index) {
    const Object& object = trial.before.heap[index];
    for (size_t place = 0; object.type == Type::instance && place < object.items.size(); place += 2) {
      if (estimates_.program.find_counter(object.items[place]))
        suspect({Location::Kind::attribute, index, object.items[place].bits()}, object.items[place + 1],
                store_.text(object.items[place]));
    }
  }
  return has_found;
}

void TrialLoops::leave_results(Machine& machine, Trial& trial, Findings findings) {
  if (store_.take_broken_seal()) {
    for (Trial& earlier : estimates_.trials) {
      for (Column& column : earlier.columns)
        column.is_spent |= &earlier != &trial && column.habit->has_objects;
    }
  }

  Replacements replacements;
  for (uint32_t column = 0; column < trial.columns.size(); ++column) {
    const Location& location = trial.columns[column].location;
    const Role role = trial.columns[column].habit->role;
    if (location.kind != Location::Kind::object) {
      const Value value = value_after(machine, trial, column, findings.means[column]);
      Memory(machine).at(location) = value;
    } else if (role == Role::shuffled) {
      store_.heap_object(location.owner).scrambled = true;
      store_.heap_object(location.owner).tag = kShuffledEarlier;
    } else if (role == Role::histogram && !trial.columns[column].habit->has_limits) {
      const Value dict = Value::on_heap(Type::dict, location.owner);
      replacements[location.owner] =
          make_histogram(estimates_, dict, std::move(findings.tables[column]), trial.passes);
    } else {
      replacements[location.owner] =
          role == Role::sample ? sample_after(trial, column, findings.means[column]) : estimates_.drawn();
    }
  }
  Memory(machine).replace(std::move(replacements), estimates_.drawn());

  // Each experiment may start from the same seed, so long as no later trial reads from two of them.
  global_named(machine, kSeedsName) = store_.tuple({});
  Frame& frame = machine.stack().frames.back();
  frame.pc = frame.code->instructions[frame.pc + 1].c;
}

Value TrialLoops::value_after(Machine& machine, Trial& trial, uint32_t column, const Mean& mean) {
  const Habit& habit = *trial.columns[column].habit;
  if (habit.role == Role::forgotten) {
    if (habit.varies || (trial.is_simulated && !habit.constant.is(Type::index))) return estimates_.drawn();
    if (!habit.constant.is(Type::index)) return habit.constant;
    const Values& range = store_.items(trial.range);
    const Value last =
        sum_of(store_, range[0], product_of(store_, range[2], difference_of(store_, trial.passes, kOne)));
    return sum_of(store_, last, Value::small(offset_of(habit.constant)));
  }

  const Value before = Memory(machine).at(trial.columns[column].location);
  const bool is_fixed =
      !habit.varies && !habit.has_limits && !(trial.is_simulated && habit.constant == kZero);
  if (is_fixed && habit.constant == kZero) return before;
  if (is_fixed)
    return apply_binary(machine.runtime(), Operator::add, before,
                        product_of(store_, trial.passes, habit.constant));

  const Value added = estimates_.tally_of(mean, trial.passes, Source{trial.id, column});
  estimates_.statistics[added].is_mean = !habit.has_limits;
  return estimates_.statistics.start_at(bare(store_, before), added);
}

Value TrialLoops::sample_after(Trial& trial, uint32_t column, const Mean& mean) {
  Column& own = trial.columns[column];
  own.length = own.habit->is_always(kOne) ? trial.passes
                                          : estimates_.tally_of(mean, trial.passes, Source{trial.id, column});
  plain_loops_.clear();

  for (uint32_t index = 0;
       own.habit->has_objects && index < trial.before.heap.size() && index < store_.heap_size(); ++index)
    estimates_.pinned.push_back(Value::on_heap(store_.heap_object(index).type, index));

  const bool is_in_order = !trial.sample || trial.sample->order == Sample::Order::of_trials;
  return Sample{
      {trial.id, column}, is_in_order ? Sample::Order::of_trials : Sample::Order::other, trial.passes}
      .to_value(store_);
}

}  // namespace statesum::script
