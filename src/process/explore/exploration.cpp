#include "process/explore/exploration.h"

#include "base/text.h"
#include "process/explore/call_solver.h"
#include "process/explore/variables.h"
#include "process/shortcuts/segments.h"
#include "program/model/outcomes.h"
#include "program/undecided/open_length.h"

namespace statesum {
namespace {

constexpr uint64_t kMostStatesWithDivisor = 20'000;

// These change as soon as they are used, or are replaced in place when a card is turned. Nothing looks for
// undecided values in a frozen container, so it cannot hold those either.
bool cannot_freeze(const Runtime& runtime, const Object& object) {
  const bool is_container = object.type != Type::cell && object.type != Type::function;
  const auto is_undecided = [&](Value item) {
    return runtime.kind_of(item) != nullptr && (is_container || !item.is(Type::linear));
  };
  return object.type == Type::pool || object.type == Type::iterator ||
         std::ranges::any_of(object.items, is_undecided);
}

}  // namespace

std::vector<uint32_t> unfit_to_freeze(Machine& machine) {
  std::vector<uint32_t> indexes;
  for (uint32_t index = 0; index < machine.store().base_size(); ++index) {
    if (cannot_freeze(machine.runtime(), machine.store().heap_object(index))) indexes.push_back(index);
  }
  return indexes;
}

Exploration::Exploration(Experiment& instance, const Query* query, Measure measure, bool keeps_tables)
    : instance_(instance),
      machine_(instance.machine()),
      guesses_(instance.guesses()),
      query_(query),
      keeps_tables_(keeps_tables),
      with_clocks_(takes(Shortcut::clocks) &&
                   (query == nullptr || (query->goal == Query::Goal::none && !query->wants_samples))),
      with_cyclic_clocks_(measure == Measure::chance &&
                          (query == nullptr || query->statistic == Query::Statistic::successes ||
                           query->statistic == Query::Statistic::moments)) {
  guesses_.forgets = !instance.program().uses("statesum.decide");
  machine_.runtime().mode.measure = measure;
  if (query != nullptr && query->takes_other_route)
    machine_.runtime().mode.shortest_clock = Query::kShortestSecondClock;
  machine_.runtime().mode.ends_in_outcome = true;
  store().scalar_guesses().allow_bare(false);
  run_to_first_stop();

  store().freeze();
  store().scalar_guesses().allow_bare(takes(Shortcut::bare_scalars));
  guesses_.varying_globals.assign(first_stack_.globals.size(), false);
  thaw(unfit_to_freeze(machine_));
}

Exploration::~Exploration() {
  store().scalar_guesses().allow_bare(false);
  store().scalar_guesses().forget_runs();
}

// All that happens before the first draw is the same for every run, so its objects can be shared by all
// states. A run that ends before it draws stays at its last instruction, and takes it again as the first
// state.
void Exploration::run_to_first_stop() {
  instance_.start();
  machine_.runtime().mode.stops_before_end = true;
  machine_.runtime().mode.stops_before_lazy_draw = query_ != nullptr && query_->wants_samples;
  while (machine_.run() == Stop::pause) machine_.collect_garbage();
  machine_.runtime().mode.stops_before_end = false;
  machine_.runtime().mode.stops_before_lazy_draw = false;

  machine_.collect_garbage();
  first_stack_ = machine_.stack();
  first_weight_ = machine_.runtime().weight;
}

void Exploration::begin() {
  store().drop_state();
  store().scalar_guesses().forget_runs();
  machine_.stack() = first_stack_;
  machine_.runtime().mode.ends_in_outcome = true;
  machine_.runtime().caches.forget_results();
  outcome_places_.clear();
  last_outcome_ = Value();
  has_tried_segments_ = false;
  machine_.runtime().seen.divisors.clear();
  machine_.runtime().pending.measured = Value();

  const bool decides = query_ != nullptr && query_->goal != Query::Goal::none;
  summaries_ = std::make_unique<Summaries>(machine_, solve_call);

  // A sample shows the draws within a call too.
  const bool is_plain = query_ != nullptr && query_->takes_other_route;
  const bool with_summaries =
      !is_plain && takes(Shortcut::summaries) && (query_ == nullptr || !query_->wants_samples);
  source_ = std::make_unique<ProcessSource>(
      machine_, with_summaries ? summaries_.get() : nullptr,
      ProcessSource::Options{
          .with_counters = takes(Shortcut::counters),
          .with_clocks = with_clocks_,
          .with_windows = !decides,
          .with_shortcuts = !is_plain,
          .outcome_of = [this](Value result, Span place) { return outcome_of(result, place); }});
  explorer_ = std::make_unique<Explorer>(*source_, source_->state_now(), store().budget());
  if (keeps_tables_) explorer_->keep_tables();
  if (with_cyclic_clocks_) explorer_->allow_cyclic_clocks();
  if (open_lengths_) explorer_->leave_lengths_open(open_lengths_->first, open_lengths_->second);
}

Value Exploration::outcome_of(Value result, Span place) {
  if (guesses_.measures_divisor) return std::exchange(machine_.runtime().pending.measured, Value());

  const bool only_ends =
      query_ != nullptr && query_->statistic == Query::Statistic::successes && !instance_.gives_value();
  if (only_ends) return Value::boolean(true);
  if (result == last_outcome_) return result;

  try {
    const Value outcome = freeze_outcome(store(), result);
    if (outcome_places_.try_emplace(outcome.bits(), place).second && query_ != nullptr)
      check_outcome(store(), *query_, outcome, place);
    return last_outcome_ = outcome;
  } catch (Failure& failure) {
    failure.at(place);
    throw;
  }
}

Work Exploration::work() const {
  Work work = {"the machine"};
  if (!source_->clocks().empty()) work.route += " + clocks";
  if (!source_->windows().empty()) work.route += " + windows";
  if (explorer_->stages().empty()) work.states = static_cast<double>(explorer_->states_found());
  for (const Stage& stage : explorer_->stages()) work.states += stage.graph.size();
  return work;
}

Span Exploration::place_of_outcome(Value outcome) const {
  const auto entry = outcome_places_.find(outcome.bits());
  return entry == outcome_places_.end() ? Span() : entry->second;
}

bool Exploration::explore(uint64_t most_states) {
  while (true) {
    try {
      if (!explorer_) begin();
      return finish_in_segments() || explorer_->explore(most_states);
    } catch (const WrongGuess& guess) {
      withdraw(guess);
    } catch (const UnfitClock& clock) {
      source_->load(clock.head);
      withdraw({WrongGuess::Kind::loop_is_no_clock, machine_.stack().frames.back().site()});
    } catch (Failure& failure) {
      if (failure.kind() == Failure::Kind::memory || failure.kind() == Failure::Kind::time)
        name_largest_variables(failure);
      throw;
    }
  }
}

// Segments need a wide draw, and leave no table of states.
bool Exploration::finish_in_segments() {
  if (!allows_segments_ || !takes(Shortcut::segments) || source_->windows().empty() ||
      !explorer_->stages().empty())
    return false;
  if (keeps_tables_ || query_->wants_samples || query_->takes_other_route) return false;
  if (std::exchange(has_tried_segments_, true)) return false;

  std::optional<Stage> stage = explore_in_segments(machine_, *source_, explorer_->table().key(0));
  if (stage) explorer_->finish_with(std::move(*stage));
  return stage.has_value();
}

// Which divisors are counters may change with any other guess.
void Exploration::restart() {
  explorer_.reset();
  guesses_.divisors.clear();
}

const Query* Exploration::ask_instead(const Query* query) {
  explorer_.reset();
  return std::exchange(query_, query);
}

void Exploration::withdraw(const WrongGuess& guess) {
  if (is_about_length(guess)) reject_length();
  if (guess.kind == WrongGuess::Kind::counter_divides && open_lengths_) {
    // A divisor is measured at one length only. Kept in the state, it most likely grows without end.
    open_lengths_->second = std::min(open_lengths_->second, kMostStatesWithDivisor);
  } else if (guess.kind == WrongGuess::Kind::counter_divides && source_->longest_clock() > 0 &&
             measure_divisor_ != nullptr && takes(Shortcut::divisors)) {
    if (measure_divisor_(*this)) return;
    divides_by_random_total_ = true;
  }

  restart();
  switch (guess.kind) {
    case WrongGuess::Kind::is_withdrawn:
      return;
    case WrongGuess::Kind::value_is_read:
      return machine_.runtime().kinds[static_cast<size_t>(guess.type)]->withdraw(
          guess,
          {guesses_, instance_.program().counters(), machine_.runtime().seen, source_->longest_clock()});
    case WrongGuess::Kind::counter_divides:
      return set_rule(guess.subject, {CounterRule::Kind::never});
    case WrongGuess::Kind::order_is_read:
      guesses_.ordered_lists.insert(guess.subject);
      for (uint32_t index = 0; index < store().base_size(); ++index) {
        Object& object = store().heap_object(index);
        if (object.type == Type::list && object.tag == guess.subject) object.tag = 0;
      }
      return;
    case WrongGuess::Kind::loop_is_no_clock:
      guesses_.unclocked_loops.insert(guess.subject);
      return;
    case WrongGuess::Kind::object_changes:
      return thaw({&guess.subject, 1});
    case WrongGuess::Kind::global_changes:
      guesses_.varying_globals[guess.subject] = true;
      return;
  }
}

void Exploration::set_rule(CounterId counter, CounterRule rule) {
  restart();
  guesses_.set_counter(counter, rule);
}

void Exploration::do_without_clocks() {
  restart();
  with_clocks_ = false;
}

// A global that leads to an object of the state is part of the state.
void Exploration::thaw(std::span<const uint32_t> objects) {
  store().thaw(objects);
  for (size_t global = 0; global < first_stack_.globals.size(); ++global) {
    const Value value = first_stack_.globals[global];
    if (value.is(Type::card) || (value.is_on_heap() && !store().is_frozen(value)))
      guesses_.varying_globals[global] = true;
  }
}

void Exploration::name_largest_variables(Failure& failure) {
  constexpr uint64_t kFewStates = 1000;
  constexpr size_t kMostNamed = 4;
  if (!explorer_ || explorer_->states_found() < kFewStates) return;

  store().budget().lift_limits();
  const VariableCensus census = take_census(*source_, machine_, explorer_->table());
  std::vector<std::string> named;
  for (const VariableCensus::Entry& entry : census.variables) {
    if (entry.values > 1 && named.size() < kMostNamed)
      named.push_back(fmt::format("`{}` ({})", entry.name, with_commas(entry.values)));
  }

  failure.note(
      fmt::format("{} states were found, and more were coming", with_commas(explorer_->states_found())));
  if (!named.empty()) {
    failure.note(fmt::format("the variables that take the most values, in a sample of {} states: {}",
                             with_commas(census.sampled), joined(named, ", ")));
  }
  failure.help(advice_on_states(census));
}

std::string Exploration::advice_on_states(const VariableCensus& census) const {
  constexpr uint64_t kManyTrials = 1000;

  if (divides_by_random_total_) {
    return "it divides by a total that differs from run to run; for a conditional chance, ask for the "
           "mean of both totals, as in --outcome \"(hits, tries)\", and divide those";
  }
  if (query_ != nullptr && query_->statistic != Query::Statistic::moments &&
      source_->longest_clock() >= kManyTrials) {
    return "if the outcome is an estimate from many trials, ask for its `mean`, which costs as much as one "
           "trial";
  }
  for (const VariableCensus::Entry& entry : census.variables) {
    if (!entry.description.advice.empty()) return std::string(entry.description.advice);
  }
  return "keep only what the rest of the run depends on: counts in place of histories, and sorted "
         "lists where order does not matter";
}

std::vector<const Stage*> stages_of(const Exploration& exploration) {
  std::vector<const Stage*> stages;
  for (const Stage& stage : exploration.explorer().stages()) stages.push_back(&stage);
  return stages;
}

}  // namespace statesum
