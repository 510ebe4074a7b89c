#include "process/steps/stepper.h"

#include "base/invariant.h"
#include "program/cards/cards.h"
#include "program/cards/reshuffles.h"
#include "program/undecided/history.h"
#include "program/undecided/linear.h"

namespace statesum {
namespace {

// Bounds on reals cannot show that they do.
bool may_add_up_to_one(const Store& store, const Values& chances) {
  if (!std::ranges::all_of(chances, &Value::is_rational)) return true;
  Rational total;
  for (const Value chance : chances) total += store.to_rational(chance);
  return total == 1;
}

}  // namespace

size_t Stepper::expand(std::span<const std::string_view> states) {
  for (const std::unique_ptr<Expansion>& expansion : expansions_) {
    if (const size_t count = expansion->expand(states); count > 0) return count;
  }
  successors_.load(states[0]);
  expand_loaded(states[0]);
  successors_.finish_state();
  return 1;
}

void Stepper::expand_loaded(std::string_view state) {
  STATESUM_INVARIANT(place_of(state) != Place::end && state[1] == kPlain);
  if (place_of(state) == Place::clock_head) return expand_head();
  if (place_of(state) == Place::clock_over) {
    machine_.answer_tick(false);
    return follow();
  }

  if (Expansion* expansion = machine_.stack().frames.back().pc == 0 ? expansion_for_call() : nullptr) {
    if (expansion->branch_on_call()) return;
    successors_.load(state);
  }
  if (machine_.is_at_long_loop() && clocks_.suits_loop()) return add_edge_at(Stop::loop);

  const Stop stop = run_on();
  if (stop == Stop::draw) {
    branch();
  } else {
    add_edge_at(stop);
  }
}

// The pass's first draw gets no state of its own, unless it has forgotten something that the head still
// holds.
void Stepper::expand_head() {
  const Frame head = machine_.stack().frames.back();
  machine_.answer_tick(true);
  const Stop stop = run_on();

  const bool is_same_frame = stop == Stop::draw && machine_.stack().frames.back().base == head.base;
  if (is_same_frame &&
      std::ranges::includes(head.code->live[machine_.stack().frames.back().pc], head.code->live[head.pc])) {
    branch();
  } else {
    add_edge_at(stop);
  }
}

Expansion* Stepper::expansion_for_call() const {
  const auto wanting =
      std::ranges::find_if(expansions_, [](const auto& expansion) { return expansion->wants_call(); });
  return wanting == expansions_.end() ? nullptr : wanting->get();
}

void Stepper::save_run() {
  snapshot_.save(machine_);
  if (successors_.follower != nullptr) successors_.follower->save();
}

void Stepper::restore_run() {
  snapshot_.restore(machine_);
  if (successors_.follower != nullptr) successors_.follower->restore();
}

void Stepper::branch() {
  std::swap(draw_, machine_.runtime().pending.draw);
  const bool is_decision = draw_.kind == Draw::Kind::decision;
  STATESUM_INVARIANT(draw_.chances.empty() || may_add_up_to_one(machine_.store(), draw_.chances));
  if (is_decision) note_decision();
  if (draw_.kind == Draw::Kind::integers) widest_range_ = std::max(widest_range_, draw_.count);
  for (const std::unique_ptr<Expansion>& expansion : expansions_) {
    if (expansion->branch(draw_)) return;
  }

  if (scout != nullptr) {
    machine_.choose(draw_, scout->below(draw_.count));
    return follow(is_decision);
  }
  if (draw_.about == Type::card && draw_.kind == Draw::Kind::settlement &&
      draw_.count >= kStatesForBoldness && machine_.runtime().guesses.boldness == Boldness::not_yet)
    throw WrongGuess{WrongGuess::Kind::states_are_many};

  if (draw_.count >= kStatesForBoldness && draw_.about == Type::card && draw_.kind == Draw::Kind::settlement)
    machine_.store().budget().set_outlook(
        {.is_large = true, .has_many_states = true, .is_exponential = true});
  if (draw_.count > widest_draw_.options) widest_draw_ = {draw_.count, machine_.stack().user_frame().site()};
  options_followed_ += draw_.count;
  if (on_branching) on_branching(draw_.count);

  // Such a list must be written before the run adds the next card to it.
  const bool stops_at_once =
      draw_.kind == Draw::Kind::settlement && has_list_waiting_for_cards(machine_.runtime());
  save_run();
  for (uint64_t option = 0; option < draw_.count; ++option) {
    if (option > 0) restore_run();
    if (option % 1024 == 1023) {
      machine_.store().budget().progress("following a draw", static_cast<double>(option),
                                         static_cast<double>(draw_.count));
    }
    machine_.choose(draw_, option);
    add_edge_at(stops_at_once ? Stop::pause : run_on(false), is_decision);
  }
}

Stop Stepper::run_on(bool wants_options) {
  while (true) {
    const Stop stop = wants_options ? machine_.run() : machine_.run_to_next_state();
    if (stop == Stop::loop && !clocks_.suits_loop()) continue;
    if (stop == Stop::call && expansion_for_call() == nullptr) continue;
    if (stop == Stop::draw && machine_.take_sure_card()) continue;

    // Only the last stretch of a run may count on the divisors that were measured.
    Values& divisors = machine_.runtime().seen.divisors;
    if (!divisors.empty() && stop != Stop::ended && stop != Stop::dropped)
      reject_counter(machine_.store(), divisors.back());
    divisors.clear();
    return stop;
  }
}

void Stepper::add_edge_at(Stop stop, bool is_option) {
  if (stop == Stop::ended)
    return successors_.add_end(outcome_of_(machine_.result(), machine_.result_span()), is_option);
  if (stop == Stop::dropped) return successors_.add_end(Value(), is_option);
  if (stop == Stop::loop) return successors_.add_clock_entry(clocks_.start(), is_option);
  if (stop != Stop::tick) return successors_.add_state(std::nullopt, is_option);

  Runtime& runtime = machine_.runtime();
  if (runtime.seen.has_shuffled && runtime.shortcuts.has(Shortcut::orders)) forget_shuffled_orders(runtime);
  successors_.add_state(Place::clock_head, is_option);
}

void Stepper::note_decision() {
  const Frame& frame = machine_.stack().user_frame();
  decisions_.sites.insert(frame.site());
  decisions_.has_player[draw_.player] = true;
  decisions_.last_player = draw_.player;
  (draw_.sight.is_bound() ? decisions_.hidden : decisions_.open) = frame.site();
  if (draw_.sight.is_bound()) return;

  // The player would be choosing before something that has already happened is settled.
  if (holds_pool(machine_.store())) {
    throw fault("`decide` needs `sees=` while the result of random(), shuffle() or sample() is kept",
                frame.code->spans[frame.pc])
        .help(
            "the player would see all of it; add `sees=` with what is in view, as in decide(options, "
            "sees=hand)");
  }
}

}  // namespace statesum
