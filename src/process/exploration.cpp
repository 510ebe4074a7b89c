#include "process/exploration.h"

#include "base/text.h"
#include "process/divisors.h"
#include "process/segments.h"
#include "process/variables.h"
#include "program/errors.h"
#include "program/open_length.h"
#include "program/outcomes.h"
#include "program/shared_caches.h"

namespace statesum {
namespace {

// A counter that is compared with ever new constants is no counter.
constexpr int kMostRevisions = 4;

constexpr uint64_t kMostStatesWithDivisor = 20'000;

// A history counts many values only for a long loop. For a short one, the sorted list is as small.
constexpr uint64_t kPassesWorthCounting = 100;
constexpr size_t kMostCounted = 256;
constexpr size_t kFewCounted = 2;
constexpr size_t kLongestTail = 24;

// These change as soon as they are used, or are replaced in place when a card is turned. Nothing looks for
// undecided values in a frozen container, so it cannot hold a length or an unknown value either.
bool cannot_freeze(const Object& object) {
  const bool is_container = object.type != Type::cell && object.type != Type::function;
  if (is_container && std::ranges::any_of(object.items, [](Value item) { return item.is(Type::linear); }))
    return true;
  return object.type == Type::pool || object.type == Type::iterator ||
         std::ranges::any_of(object.items,
                             [](Value item) { return item.is(Type::card) || item.is(Type::unknown); });
}

}  // namespace

Exploration::Exploration(Instance& instance, const Query* query, Measure measure, bool keeps_tables)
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
  machine_.runtime().measure = measure;
  if (query != nullptr && query->takes_other_route)
    machine_.runtime().shortest_clock = Query::kShortestSecondClock;
  machine_.runtime().ends_in_outcome = true;
  store().scalar_guesses().allow_bare(false);
  run_to_first_stop();

  store().freeze();
  store().scalar_guesses().allow_bare(takes(Shortcut::bare_scalars));
  guesses_.varying_globals.assign(first_stack_.globals.size(), false);
  std::vector<uint32_t> changing;
  for (uint32_t index = 0; index < store().base_size(); ++index) {
    if (cannot_freeze(store().heap_object(index))) changing.push_back(index);
  }
  thaw(changing);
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
  machine_.runtime().stops_before_end = true;
  machine_.runtime().stops_before_lazy_draw = query_ != nullptr && query_->wants_samples;
  while (machine_.run() == Stop::pause) machine_.collect_garbage();
  machine_.runtime().stops_before_end = false;
  machine_.runtime().stops_before_lazy_draw = false;

  machine_.collect_garbage();
  first_stack_ = machine_.stack();
  first_weight_ = machine_.runtime().weight;
}

void Exploration::begin() {
  store().drop_state();
  store().scalar_guesses().forget_runs();
  machine_.stack() = first_stack_;
  machine_.runtime().ends_in_outcome = true;
  forget_shared_results(machine_.runtime());
  outcome_places_.clear();
  last_outcome_ = Value();
  has_tried_segments_ = false;
  machine_.runtime().take_divisor_used();
  machine_.runtime().measured = Value();

  const bool decides = query_ != nullptr && query_->goal != Query::Goal::none;
  summaries_ = std::make_unique<Summaries>(machine_);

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
  if (guesses_.measures_divisor) return std::exchange(machine_.runtime().measured, Value());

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
    } catch (const WrongScalarGuess&) {
      restart();
    } catch (const WrongCacheGuess&) {
      restart();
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
             instance_.program().shortcuts().has(Shortcut::divisors)) {
    if (measure_divisor(*this)) return;
    divides_by_random_total_ = true;
  }

  restart();
  switch (guess.kind) {
    case WrongGuess::Kind::history_is_read:
      return revise_history(guess);
    case WrongGuess::Kind::token_is_read:
      return forbid_tokens(guess.value);

    case WrongGuess::Kind::counter_divides:
    case WrongGuess::Kind::counter_is_read:
      return set_rule(guess.subject, {CounterRule::Kind::never});
    case WrongGuess::Kind::counter_is_compared:
      return revise_threshold(guess);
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
  if (guesses_.counters.size() <= counter) guesses_.counters.resize(counter + 1);
  guesses_.counters[counter] = rule;
}

void Exploration::do_without_clocks() {
  restart();
  with_clocks_ = false;
}

void Exploration::forbid_tokens(Value domain) {
  for (const auto& [bits, site] : machine_.runtime().token_sites) {
    if (bits == domain.bits()) guesses_.plain_draws.insert(site);
  }
}

// Each part that is asked for is kept from now on, unless that would be nearly the whole list again.
void Exploration::revise_history(const WrongGuess& guess) {
  using Part = HistoryRule::Part;
  HistoryRule& rule = guesses_.histories[guess.subject];

  rule.keep(guess.part);
  rule.tail = std::max<size_t>(rule.tail, guess.threshold);
  if (guess.part == Part::histogram) rule.counted.clear();
  if (guess.part == Part::histogram && guess.value.is(Type::string))
    rule.parts &= ~(1U << static_cast<int>(Part::sum));
  if (guess.part == Part::count) rule.counted.push_back(guess.value);

  const bool is_long = source_->longest_clock() >= kPassesWorthCounting;
  if (rule.tail > kLongestTail || (guess.part == Part::histogram && !is_long) ||
      rule.counted.size() > (is_long || rule.keeps(Part::histogram) ? kMostCounted : kFewCounted)) {
    rule.keep(Part::everything);
  }
  while (rule.counters.size() < 2 + rule.counted.size()) {
    rule.counters.push_back(instance_.program().add_counter("a total over a list"));
    instance_.program().counters().back().only_falls = false;
  }
}

// Past the threshold the comparison must come out the same for good, so the threshold can only move outwards.
void Exploration::revise_threshold(const WrongGuess& guess) {
  CounterRule rule = guesses_.counter(guess.subject);
  const bool falls = instance_.program().counters()[guess.subject].only_falls;
  const bool is_further = falls ? guess.threshold < rule.threshold : guess.threshold > rule.threshold;
  const bool may_move =
      rule.kind == CounterRule::Kind::always || (is_further && rule.revisions < kMostRevisions);

  rule.kind = !may_move ? CounterRule::Kind::never
              : falls   ? CounterRule::Kind::below
                        : CounterRule::Kind::above;
  rule.threshold = guess.threshold;
  ++rule.revisions;
  set_rule(guess.subject, rule);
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
  if (std::ranges::any_of(census.variables, &VariableCensus::Entry::holds_cards)) {
    return "make equal the cards that the question does not tell apart, as in [\"ace\"] * 4 + [\"other\"] * "
           "48";
  }
  return "keep only what the rest of the run depends on: counts in place of histories, and sorted "
         "lists where order does not matter";
}

}  // namespace statesum
