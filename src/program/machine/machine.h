// Runs bytecode from one branching point to the next.
#pragma once

#include <algorithm>

#include "program/library/program.h"
#include "program/machine/memos.h"
#include "program/machine/overseer.h"
#include "program/operations/runtime.h"

namespace statesum {

struct Frame {
  // What the frame below does when this one is done.
  enum class Purpose : uint8_t {
    result,  // takes the value, and goes on
    retry,   // starts its instruction again
    item,    // this is a generator, and the frame below waits at a next_item
  };

  const Code* code;
  uint32_t pc;  // a frame below the top stays at the instruction that waits
  uint32_t base;
  uint32_t depth;  // the frames of the user's code up to and with this one
  Purpose purpose;
  Value generator;

  Site site() const { return code->first_site + pc; }
  const Instruction& instruction() const { return code->instructions[pc]; }
};

// With the store's heap, all that a run is.
struct Stack {
  std::vector<Frame> frames;
  Values registers;
  Values globals;

  Value& at(const Frame& frame, Operand reg) { return registers[frame.base + reg]; }
  Value read(const Frame& frame, Operand operand) const {
    return operand < 0 ? frame.code->constants[~operand] : registers[frame.base + operand];
  }

  // The new frame's registers are unbound.
  Frame& push(const Code& code, Frame::Purpose purpose);
  void pop();

  // The innermost frame of the user's code.
  const Frame& user_frame() const;
};

enum class Stop : uint8_t {
  draw,     // see `runtime().pending.draw`, and `choose` an option
  ended,    // see `result`
  dropped,  // by require or weigh
  pause,    // it has run for a long time without a draw
  loop,     // a long loop that draws and ignores its items is about to begin; see `loop_count`
  tick,     // a loop that has been made a clock asks whether to go round; see `answer_tick`
  call,     // a function of the user's that may draw is about to begin; see `finish_call`
};

class Watcher {
 public:
  virtual ~Watcher() = default;

  // The top frame is about to take the instruction at `pc`. Its own `pc` may lag behind.
  virtual void before(const Frame& frame, uint32_t pc) = 0;
};

class Machine : private Host {
 public:
  Machine(Program& program, const Guesses& guesses, Overseer* overseer = nullptr)
      : Machine(program, guesses, overseer, program.shortcuts()) {}
  Machine(Program& program, const Guesses& guesses, Overseer* overseer, Shortcuts shortcuts);
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;

  Program& program() const { return program_; }
  Store& store() const { return store_; }
  Runtime& runtime() { return runtime_; }
  Stack& stack() { return stack_; }

  // Empties the stack, and starts a call of a function of the user's.
  void start(Value function, ValueSpan arguments = {}, ValueSpan keywords = {});

  // After any stop but `draw`, `tick` and an end, running again simply goes on. Throws Failure and
  // WrongGuess.
  Stop run();

  // The same, but `runtime().pending.draw` need not be filled in.
  Stop run_to_next_state();

  // Shows each instruction to the watcher from now on, unless that is null. Gives the one before.
  Watcher* watch(Watcher* watcher) { return std::exchange(watcher_, watcher); }

  Scoped<Watcher*> watching(Watcher* watcher) { return {watcher_, watcher}; }

  // Takes one option of the draw, and multiplies the run's weight by the option's.
  void choose(const Draw& draw, uint64_t option);

  // How often the last run went round a loop, which says roughly how much work it was.
  int64_t loops_taken() const { return kJumpsBetweenPauses - jumps_until_pause_; }

  Value result() const { return result_; }
  Span result_span() const { return result_span_; }

  Value& loop_count() { return stack_.at(stack_.frames.back(), stack_.frames.back().instruction().a); }
  bool is_at_long_loop() const;
  void answer_tick(bool again);

  // Returns from the top frame with this value, as if it had run.
  void finish_call(Value value);

  // Before the heap is frozen: frees what the run can no longer reach.
  void collect_garbage();
  void collect_garbage_at_pause() {
    if (store_.is_worth_collecting()) collect_garbage();
  }

  // Visits all that the run holds, apart from the objects that every state shares.
  template <class Visit>
  void for_each_value(Visit visit) {
    std::ranges::for_each(stack_.registers, visit);
    std::ranges::for_each(stack_.globals, visit);
    for (uint32_t index = store_.base_size(); index < store_.heap_size(); ++index) {
      std::ranges::for_each(store_.heap_object(index).items, visit);
    }
  }

  // At a draw: true if it is about a card and has one option, which it has then taken.
  bool take_sure_card();

  // For an Overseer.
  void store_global(uint32_t global, Value value);
  // Whether a `try` lies round the region of that frame, or round the call that the frame is for.
  bool may_be_caught(size_t level, Region region) const;
  void unwind_to(size_t level);

  // Gives a failure the place in the user's code, and notes on the variables and the calls there.
  void locate(Failure& failure) const;

 private:
  static constexpr int64_t kJumpsBetweenPauses = 1 << 17;

  // machine.cpp
  Stop run_guarded();
  template <bool IsWatched>
  Stop execute();
  std::optional<Stop> execute_slowly(const Instruction& instruction);
  std::optional<Stop> complete(const Instruction& instruction, Value result);

  std::optional<Stop> finish_branch(const Instruction& instruction, Value result);
  Value load_global(uint32_t global);
  Value build(const Instruction& instruction);
  std::optional<Stop> unpack(const Instruction& instruction, Value source);
  Value make_function(const Instruction& instruction);

  // machine_failures.cpp
  bool recover(const Failure& failure);
  bool has_opaque_operand() const;
  void expect_no_search_out_of_order();
  bool fall_back(const Failure& failure);

  // machine_calls.cpp
  std::optional<Stop> call(const Instruction& instruction);
  std::optional<Stop> invoke(const Instruction& instruction, Value callee);
  void remember_draw(const OperandList& list);
  Value gather_arguments(const OperandList& list);
  Value call_builtin(Value builtin);
  Value call_quickly(Value function);
  Value call_by_table(Value table);
  bool remembers() const { return watcher_ == nullptr && runtime_.shortcuts.has(Shortcut::memos); }
  Value enter(Value function, Frame::Purpose purpose);
  Value find_method(Value receiver, Value name);
  Value get_attribute(Value receiver, Value name);
  Value set_attribute(Value receiver, Value name, Value value);
  void count_items(Value container, CounterId counter);
  std::optional<Stop> leave(Value value);

  // machine_objects.cpp
  Value record_classes() override;
  void set_record_classes(Value classes) override;
  bool is_of_library(Value function) const override;
  bool is_made_once(Value function) const override;
  std::optional<Stop> call_member(const Instruction& instruction, Value receiver);
  Value function_behind(Value callee);
  Value adapt_instances(Value builtin);
  Value run_with_methods(Value builtin);

  // machine_loops.cpp
  std::optional<Stop> begin_loop(const Instruction& instruction, Value source);
  std::optional<Stop> next_loop_item(const Instruction& instruction);
  void disturb_loops_over(Value container);
  std::optional<Values> items_to_unpack(Value iterator, size_t most);
  void resume_generator(Value generator);
  void yield_value(Value value);

  // machine_draws.cpp
  void replace_everywhere(Type type, const Settlement& settlement);
  uint64_t tokens_in_use(Value domain) override;
  Values cards_in_use(Value pool) override;

  // machine_classes.cpp
  bool reads_class(const Instruction& instruction) const;
  Value execute_on_classes(const Instruction& instruction);
  Value call_on_classes(Value builtin);
  bool unpack_class(const Instruction& instruction, Value source);

  Value read(Operand operand) const { return stack_.read(stack_.frames.back(), operand); }
  Value& at(Operand reg) { return stack_.at(stack_.frames.back(), reg); }

  Program& program_;
  Store& store_;
  Overseer* overseer_;
  Runtime runtime_;
  Stack stack_;
  uint32_t record_classes_;  // the global

  // The call that is being made. The keywords name the last of the arguments.
  Values arguments_;
  Values keywords_;
  Values bound_;

  Values key_;
  const Code* key_holder_ = nullptr;  // of prelude/functools.py, once it is needed

  Memos memos_ = Memos(store_, runtime_.shortcuts.has(Shortcut::patience));
  bool is_paused_ = false;  // and nothing will set the machine to another run before it goes on

  Settlement settlement_;

  Value result_;
  Span result_span_;
  int64_t jumps_until_pause_ = 0;
  bool wants_options_ = true;
  Watcher* watcher_ = nullptr;
};

}  // namespace statesum
