#include "process/process_source.h"

#include <algorithm>
#include <cstring>

#include "process/summaries.h"
#include "program/errors.h"
#include "program/numeric.h"
#include "program/open_length.h"
#include "program/reshuffles.h"

namespace statesum {
namespace {

// A batch ends once it has this many successors, so that they stay in the cache.
constexpr size_t kFullBatch = 2048;

// A loop inside a clock takes its place if it is this long: its count would otherwise multiply the states.
constexpr int64_t kLongInnerLoop = 2000;

constexpr int64_t kCostlyLoops = 40;

void append_word(Buffer<char>& bytes, uint64_t word) {
  std::memcpy(bytes.extend(sizeof word), &word, sizeof word);
}

bool is_in_open_loop(const Frame& frame) {
  return std::ranges::any_of(frame.code->open_loops,
                             [&](const Region& loop) { return loop.holds(frame.pc); });
}

// The next_item of the loop that is a clock now, if one is.
std::optional<Site> running_clock(Stack& stack) {
  for (const Frame& frame : stack.frames) {
    for (uint32_t pc = 0; pc < frame.code->instructions.size(); ++pc) {
      const Instruction& instruction = frame.code->instructions[pc];
      if (instruction.op == Op::next_item && stack.at(frame, instruction.a) == kClock &&
          frame.code->is_live(frame.pc, instruction.a)) {
        return frame.code->first_site + pc;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

ProcessSource::ProcessSource(Machine& machine, Summaries* summaries, Options options)
    : machine_(machine),
      store_(machine.store()),
      stack_(machine.stack()),
      summaries_(summaries),
      options_(std::move(options)),
      codec_(machine),
      labels_(store_) {}

std::string ProcessSource::state_now(bool with_counters) {
  Buffer<char> bytes;
  bytes.append(std::array{static_cast<char>(Place::open), static_cast<char>(kPlain)});
  codec_.encode(bytes, {.with_counters = with_counters});
  return {bytes.data(), bytes.size()};
}

void ProcessSource::load(std::string_view state) {
  const size_t trailer = place_of(state) == Place::clock_entry ? sizeof(uint64_t) : 0;
  codec_.decode(state.substr(kHeaderSize, state.size() - kHeaderSize - trailer));
}

Value ProcessSource::outcome_of_end(std::string_view state) {
  uint64_t bits = 0;
  std::memcpy(&bits, state.data() + 1, sizeof bits);
  return Value::from_bits(bits);
}

void ProcessSource::expand(std::span<const std::string_view> states, Transitions& out) {
  out_ = &out;
  first_edge_ = out.size();
  while (!states.empty() && out.size() < kFullBatch) {
    const bool is_shifted = expand_by_shifts(states[0]);
    const size_t on_lanes = is_shifted ? 0 : expand_flat(states);
    if (!is_shifted && on_lanes == 0) expand_state(states[0]);
    if (on_lanes == 0) finish_state();
    states = states.subspan(std::max<size_t>(on_lanes, 1));
  }
}

void ProcessSource::finish_state() {
  close_repeats();
  out_->finish_state();
  first_edge_ = out_->size();
}

void ProcessSource::expand_state(std::string_view state) {
  if (state[1] != kPlain) return expand_window(state);

  load(state);
  expand_loaded(state);
}

void ProcessSource::expand_loaded(std::string_view state) {
  if (place_of(state) == Place::clock_head) return expand_head();
  if (place_of(state) == Place::clock_over) {
    machine_.answer_tick(false);
    return follow();
  }

  const Frame& top = stack_.frames.back();
  if (top.pc == 0 && summaries_ != nullptr && summaries_->may_serve(stack_)) {
    if (branch_by_summary()) return;
    load(state);
  }
  if (machine_.is_at_long_loop() && starts_clock()) return emit(Stop::loop);

  const Stop stop = run_on();
  if (stop == Stop::draw) {
    branch();
  } else {
    emit(stop);
  }
}

// The pass's first draw gets no state of its own, unless it has forgotten something that the head still
// holds.
void ProcessSource::expand_head() {
  const Frame head = stack_.frames.back();
  machine_.answer_tick(true);
  const Stop stop = run_on();

  const bool is_same_frame = stop == Stop::draw && stack_.frames.back().base == head.base;
  if (is_same_frame &&
      std::ranges::includes(head.code->live[stack_.frames.back().pc], head.code->live[head.pc])) {
    branch();
  } else {
    emit(stop);
  }
}

void ProcessSource::save_run() {
  snapshot_.save(machine_);
  if (tracing_ != nullptr) tracing_->trace.save();
}

void ProcessSource::restore_run() {
  snapshot_.restore(machine_);
  if (tracing_ != nullptr) tracing_->trace.restore();
}

void ProcessSource::branch() {
  std::swap(draw_, machine_.runtime().draw);
  const bool is_decision = draw_.kind == Draw::Kind::decision;
  if (is_decision) check_decision();
  if (options_.with_windows && takes(Shortcut::windows) && draw_.kind == Draw::Kind::integers &&
      branch_by_window())
    return;
  if (branch_by_token()) return;

  save_run();
  if (options_.with_shortcuts && takes(Shortcut::lanes)) remember_draw();
  for (uint64_t option = 0; option < draw_.count; ++option) {
    if (option > 0) restore_run();
    if (option % 1024 == 1023) {
      store_.budget().progress("following a draw", static_cast<double>(option),
                               static_cast<double>(draw_.count));
    }
    machine_.choose(draw_, option);
    follow(is_decision);
  }
}

bool ProcessSource::branch_by_summary() {
  save_run();
  Watcher* const watcher = machine_.watch(nullptr);
  const Summary* summary = summaries_->summarize_call();
  machine_.watch(watcher);
  if (summary == nullptr) return false;

  for (const Summary::Result& result : summary->results) {
    restore_run();
    machine_.runtime().weight = result.weight;
    if (result.value.is_bound()) {
      machine_.finish_call(Summaries::revive(store_, result.value));
      follow_return();
    } else {
      emit(Stop::dropped);
    }
  }
  return true;
}

// Many calls give the same results. If much work follows before the next draw, runs are merged first.
void ProcessSource::follow_return() {
  const Site site = stack_.frames.back().site();
  if (costly_returns_.contains(site)) return emit(Stop::pause);

  follow();
  if (machine_.loops_taken() >= kCostlyLoops) costly_returns_.insert(site);
}

Stop ProcessSource::run_on(bool wants_options) {
  while (true) {
    const Stop stop = wants_options ? machine_.run() : machine_.run_to_next_state();
    if (stop == Stop::loop && !starts_clock()) continue;
    if (stop == Stop::call && (summaries_ == nullptr || !summaries_->may_serve(stack_))) continue;

    // Only the last stretch of a run may count on the divisors that were measured.
    const std::optional<CounterId> divisor = machine_.runtime().take_divisor_used();
    if (divisor && stop != Stop::ended && stop != Stop::dropped)
      throw WrongGuess{WrongGuess::Kind::counter_is_read, *divisor};
    return stop;
  }
}

void ProcessSource::follow(bool is_option) {
  emit(run_on(false), is_option);
}

void ProcessSource::emit(Stop stop, bool is_option) {
  if (stop == Stop::ended)
    return emit_end(options_.outcome_of(machine_.result(), machine_.result_span()), is_option);
  if (stop == Stop::dropped) return emit_end(Value(), is_option);

  if (stop == Stop::loop) {
    const Value count = std::exchange(machine_.loop_count(), kClock);
    clocks_.insert(stack_.frames.back().site());
    clock_passes_ = count.is_small() ? count.as_small() : kEndlessPasses;
    if (count.is(Type::linear)) clock_passes_ = nominal_passes(store_, count);
    longest_clock_ = std::max(longest_clock_, clock_passes_);
    write_state(Place::clock_entry);
    append_word(out_->bytes(), clock_passes_);
  } else {
    if (stop == Stop::tick && machine_.runtime().has_shuffled && takes(Shortcut::orders))
      forget_shuffled_orders(machine_.runtime());
    write_state(stop == Stop::tick ? std::optional(Place::clock_head) : std::nullopt);
  }
  add_edge(codec_.slots(), is_option);
}

void ProcessSource::emit_end(Value outcome, bool is_option) {
  out_->bytes().push_back(static_cast<char>(Place::end));
  append_word(out_->bytes(), outcome.bits());
  add_edge({}, is_option);
}

void ProcessSource::write_state(std::optional<Place> place, unsigned char kind, Operand pinned) {
  if (tracing_ != nullptr) tracing_->note_state();

  Buffer<char>& bytes = out_->bytes();
  const size_t start = bytes.size();
  bytes.extend(kHeaderSize);
  codec_.encode(bytes, {options_.with_counters, pinned});
  bytes[start] = static_cast<char>(place.value_or(codec_.met_clock() ? Place::clock_body : Place::open));
  bytes[start + 1] = static_cast<char>(kind);
}

void ProcessSource::add_edge(const std::vector<SlotInput>& slots, bool is_option) {
  const LabelId label = labels_.intern(machine_.runtime().weight, slots, is_option);
  if (tracing_ != nullptr) {
    tracing_->add_edge(label, is_option);
  } else if (is_option) {
    add_apart(label);
  } else {
    add_or_repeat(label);
  }
}

void ProcessSource::merge_repeats() {
  LabelId& id = out_->label(out_->size() - 1);
  const Label label = labels_[id];
  id = labels_.intern(product_of(store_, label.weight, Value::small(std::exchange(repeats_, 0) + 1)),
                      label.slots);
}

// A loop can be a clock if no other is, and if it cannot begin again without end.
bool ProcessSource::starts_clock() {
  const Site site = stack_.frames.back().site();
  const Value count = machine_.loop_count();
  if (count.is(Type::linear) && !options_.with_clocks) throw fault("a length needs the shortcut `clocks`");
  if (machine_.runtime().length && count.is_small() && count.as_small() >= kNominalLength / 2)
    reject_length();
  if (!options_.with_clocks || machine_.runtime().guesses.unclocked_loops.contains(site)) return false;
  if (count.is(Type::big_integer)) {
    throw too_large("this loop is too long to step through", machine_.program().span_of(site))
        .help("for the limit as the loop grows without bound, give its length as inf");
  }

  for (const Frame& frame : stack_.frames) {
    if (frame.code->is_generator || is_in_open_loop(frame)) return false;
  }
  const std::optional<Site> outer = running_clock(stack_);
  if (!outer) return true;

  const bool is_longer = !count.is_small() || (count.as_small() >= kLongInnerLoop &&
                                               static_cast<uint64_t>(count.as_small()) > clock_passes_);
  if (is_longer && *outer != site) throw WrongGuess{WrongGuess::Kind::loop_is_no_clock, *outer};
  return false;
}

// The player would be choosing before something that has already happened is settled.
void ProcessSource::check_decision() {
  const Frame& frame = stack_.user_frame();
  decisions_.insert(frame.site());
  for (uint32_t index = store_.base_size(); index < store_.heap_size(); ++index) {
    if (store_.heap_object(index).type != Type::pool) continue;
    throw fault("`decide` cannot be used while the result of random(), shuffle() or sample() is kept",
                frame.code->spans[frame.pc])
        .help(
            "the player sees every draw made so far; draw with choice or choices at the moment when it is "
            "revealed");
  }
}

}  // namespace statesum
