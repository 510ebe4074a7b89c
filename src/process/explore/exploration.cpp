#include "process/explore/exploration.h"

#include <bit>
#include <cmath>

#include "base/collections.h"
#include "process/explore/call_solver.h"
#include "process/explore/diagnosis.h"
#include "process/explore/scouting.h"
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
  return indexes_where(machine.store().base_size(), [&](uint32_t index) {
    return cannot_freeze(machine.runtime(), machine.store().heap_object(index));
  });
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
  guesses_.forgets_lists = guesses_.forgets || (query != nullptr && !query->wants_policy);
  guesses_.blurs_sights = takes(Shortcut::blurring);
  if (guesses_.forgets && (query == nullptr || (!query->wants_samples && !query->takes_other_route)))
    guesses_.boldness = Boldness::not_yet;
  machine_.runtime().mode.measure = measure;
  if (query != nullptr && query->takes_other_route)
    machine_.runtime().mode.shortest_clock = Query::kShortestSecondClock;
  machine_.runtime().mode.ends_in_outcome = true;
  store().scalar_guesses().allow_bare(false);
  try {
    run_to_first_stop();
  } catch (Failure& failure) {
    if (failure.is_time_or_memory() && failure.begin_diagnosis())
      failure.note("the run had not yet come to its first draw, so the cost lies in plain code");
    throw;
  }

  store().freeze();
  store().scalar_guesses().allow_bare(takes(Shortcut::bare_scalars));
  guesses_.varying_globals.assign(first_stack_.globals.size(), false);
  thaw(unfit_to_freeze(machine_));
  is_large_ = !takes(Shortcut::patience) && has_bold_guesses();
  if (is_large_) guesses_.boldness = Boldness::bold;
}

Exploration::~Exploration() {
  store().scalar_guesses().allow_bare(false);
  store().scalar_guesses().forget_runs();
}

// All that happens before the first draw is the same for every run, so its objects can be shared by all
// states. A run that ends before it draws stays at its last instruction, and takes it again as the first
// state.
void Exploration::run_to_first_stop() {
  // Any other route would have to run the same code.
  const Scoped alone = store().budget().taking_turns([] {});
  instance_.start();
  machine_.runtime().mode.stops_before_end = true;
  machine_.runtime().mode.stops_before_lazy_draw = query_ != nullptr && query_->wants_samples;
  while (machine_.run() == Stop::pause) machine_.collect_garbage_at_pause();
  machine_.runtime().mode.stops_before_end = false;
  machine_.runtime().mode.stops_before_lazy_draw = false;

  machine_.collect_garbage();
  first_stack_ = machine_.stack();
  first_weight_ = machine_.runtime().weight;
}

void Exploration::begin_run() {
  store().drop_state();
  store().scalar_guesses().forget_runs();
  machine_.stack() = first_stack_;
  machine_.runtime().mode.ends_in_outcome = true;
  machine_.runtime().caches.forget_results();
  outcome_places_.clear();
  last_outcome_ = Value();
  machine_.runtime().seen.divisors.clear();
  machine_.runtime().pending.measured = Value();
}

void Exploration::begin() {
  begin_run();
  states_at_last_look_ = size_at_last_outlook_ = 0;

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
  start_ = source_->state_now();
  explorer_ = std::make_unique<Explorer>(*source_, start_, store().budget());
  explorer_->watch([this] {
    if (store().budget().takes_turns()) note_outlook();
    report_effort(0);
    if (!is_large_ && is_time_for_boldness()) look_ahead();
    if (query_ != nullptr && store().budget().wants_warning()) warn_of_growth();
  });
  source_->on_branching() = [this](uint64_t options) { report_effort(options); };
  if (keeps_tables_) explorer_->keep_tables();
  if (with_cyclic_clocks_) explorer_->allow_cyclic_clocks();
  if (open_lengths_) explorer_->leave_lengths_open(open_lengths_->first, open_lengths_->second);
  if (is_large_) look_ahead();
}

// While a divisor is measured, the exploration serves another query.
void Exploration::report_effort(uint64_t width) const {
  if (on_effort_ && !guesses_.measures_divisor)
    on_effort_({width == 0 ? explorer_->states_found() : 0, source_->options_followed(), width});
}

// States without objects have no use for the bold guesses, and their wrong ones are soon found. Those that
// lie on cycles are often nearly all found by now, so they get longer.
bool Exploration::is_time_for_boldness() {
  if (explorer_->states_found() < states_for_boldness_ || store().heap_size() == store().base_size())
    return false;
  if (states_for_boldness_ > kStatesForBoldness || !explorer_->has_early_cycle() ||
      explorer_->growth().is_exponential())
    return true;
  states_for_boldness_ *= 4;
  return false;
}

bool Exploration::has_bold_guesses() const {
  return guesses_.boldness == Boldness::not_yet &&
         std::ranges::any_of(std::array{Shortcut::tokens, Shortcut::postponing, Shortcut::scans,
                                        Shortcut::classes, Shortcut::ranks},
                             [&](Shortcut shortcut) { return takes(shortcut); });
}

void Exploration::look_ahead() {
  is_large_ = true;
  if (open_lengths_ || guesses_.measures_divisor) return;

  scout(*source_, start_, store().budget());
  // A short list is more likely one of options, as of the moves from a square.
  constexpr size_t kShortestPool = 5;
  const Observations& seen = machine_.runtime().seen;
  const bool has_pool = seen.longest_grown_list >= (explorer_->growth().is_exponential() ? 1 : kShortestPool);
  const bool has_lists_of_draws =
      has_pool || seen.has_dealt || !guesses_.ordered_lists.empty() || !guesses_.plain_draws.empty();
  if (has_lists_of_draws && has_bold_guesses()) throw WrongGuess{WrongGuess::Kind::states_are_many};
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
      const bool is_done = explorer_->explore(most_states);
      if (is_done)
        store().budget().set_outlook(
            {.is_large = explorer_->states_found() >= kStatesForBoldness, .is_promising = true});
      return is_done;
    } catch (const WrongGuess& guess) {
      withdraw(guess);
    } catch (const UnfitClock& clock) {
      source_->load(clock.head);
      withdraw({WrongGuess::Kind::loop_is_no_clock, machine_.stack().frames.back().site()});
    } catch (Failure& failure) {
      diagnose(failure);
      throw;
    }
  }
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
    case WrongGuess::Kind::states_are_many:
      is_large_ = true;
      guesses_.boldness = has_bold_guesses() ? Boldness::bold : Boldness::never;
      guesses_.plain_draws.clear();
      return;
    case WrongGuess::Kind::value_is_read:
      return machine_.runtime().kinds[static_cast<size_t>(guess.type)]->withdraw(
          guess, {store(), guesses_, instance_.program().counters(), machine_.runtime().seen,
                  source_->longest_clock()});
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
    case WrongGuess::Kind::step_is_long:
      guesses_.has_long_steps = true;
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

// Another route may be taking turns with this one, and gets more of the time the worse it looks here.
void Exploration::note_outlook() {
  constexpr uint64_t kStatesToJudge = kStatesForBoldness / 256 + 1;
  constexpr size_t kSmallState = 16;  // bytes
  const uint64_t states = explorer_->states_found();
  if (std::bit_floor(states / kStatesToJudge) <= size_at_last_outlook_) return;
  size_at_last_outlook_ = std::bit_floor(states / kStatesToJudge);

  const StateTable& table = explorer_->table();
  const bool has_many = states >= kStatesForBoldness;
  const bool is_exponential = explorer_->growth().is_exponential();
  const bool are_small = table.size() > 0 && table.key(table.size() - 1).size() <= kSmallState &&
                         store().heap_size() == store().base_size();
  // The first few layers of any process look exponential.
  const bool has_cycles = explorer_->has_early_cycle();
  const bool is_promising = (are_small && !(has_many && is_exponential)) || has_cycles;
  Budget& budget = store().budget();
  budget.set_outlook({states >= kStatesForBoldness / 8, has_many, is_exponential, is_promising,
                      budget.outlook().is_near_end, has_cycles});
}

void Exploration::warn_of_growth() {
  constexpr uint64_t kFewStates = 2000;
  const uint64_t states = explorer_->states_found();
  if (states < std::max(kFewStates, states_at_last_look_ + states_at_last_look_ / 8)) return;

  states_at_last_look_ = states;
  Budget& budget = store().budget();
  if (!budget.is_costly() || !explorer_->growth().is_exponential()) return;
  if (!is_large_) look_ahead();
  budget.warn(Diagnosis(machine_, *source_, *explorer_, *summaries_).warning());
}

void Exploration::keep_diagnosis() {
  if (!has_begun() || explorer_->states_found() < states_diagnosed_ ||
      std::isinf(store().budget().seconds_left()))
    return;
  Failure failure(Failure::Kind::time, "");
  diagnose(failure);
  kept_diagnosis_ = std::move(failure);
  states_diagnosed_ = explorer_->states_found();
}

void Exploration::diagnose(Failure& failure) {
  const bool has_kept =
      kept_diagnosis_ &&
      (!has_begun() || (!explorer_->is_finished() && explorer_->states_found() < states_diagnosed_));
  if (!failure.is_time_or_memory() || !(has_begun() || has_kept) || !failure.begin_diagnosis()) return;
  if (has_kept) return failure.take_diagnosis(*kept_diagnosis_);

  const Diagnosis diagnosis(machine_, *source_, *explorer_, *summaries_);
  diagnosis.describe(failure);
  failure.help(
      divides_by_random_total_
          ? "it divides by a total that differs from run to run; for a conditional chance, ask for the "
            "mean of both totals, as in --outcome \"(hits, tries)\", and divide those"
          : diagnosis.advice(query_));
}

std::vector<const Stage*> stages_of(const Exploration& exploration) {
  return mapped(exploration.explorer().stages(), [](const Stage& stage) { return &stage; });
}

}  // namespace statesum
