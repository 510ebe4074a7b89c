// Runs a model once, with its draws as unknowns. They are called cells here, whether or not they form a
// lattice.
//
// A branch on a term is taken both ways, and the two paths are merged where they meet again: the path that is
// furthest behind always goes first. A generator calls the body of the loop that reads it, so that a filter
// in the generator is a branch like any other. Merging is right wherever it happens; the order only keeps it
// cheap.
#pragma once

#include <functional>
#include <map>

#include "lattice/tracer/audit.h"
#include "lattice/tracer/builtins.h"
#include "lattice/tracer/outcomes.h"
#include "program/machine/machine.h"

namespace statesum::lattice {

class Tracer {
 public:
  Tracer(Session& session, Approach approach, Outcomes outcomes);

  // Fills in the session's trace, for the call that the stack is about to begin. The store must be frozen.
  // Throws Declined.
  void trace(const Stack& stack);

 private:
  // Runs a loop's body on an item, and gives the runs that go round again.
  using Body = std::function<std::optional<Path>(Path, Value item)>;

  // A function or a generator that is running. Its registers are a record, so each path has its own.
  struct Activation {
    Value frame;
    const Code& code;
    const Body* reader = nullptr;  // of a generator
    bool is_model = false;
    Paths returned;
  };

  // The paths within some instructions of an activation, and those that have left them.
  struct Worklist {
    Activation& activation;
    Region region;
    std::map<uint32_t, Paths> waiting;
    Paths left;
  };

  // How things stood when a loop last went round.
  struct Lap {
    Value frame;
    Guard guard = Guards::kAlways;
    uint32_t terms = 0;
    size_t conditions = 0;
    int laps_by_chance = 0;
  };

  // One instruction, on one path.
  struct Cursor {
    Worklist& work;
    Path& path;
    uint32_t pc;

    const Code& code() const { return work.activation.code; }
    Value frame() const { return work.activation.frame; }
    const Instruction& now() const { return code().instructions[pc]; }
    Value operand(Operand index) const {
      return index < 0 ? code().constants[~index] : path.heap.find(index_of(frame()))->items[index];
    }
  };

  // tracer.cpp
  Paths run(Activation& activation, Path path, uint32_t pc, Region region);
  void attempt(Worklist& work, Path path, uint32_t pc);
  void split(Worklist& work, Path path, uint32_t pc, Value term);
  void go(Worklist& work, Path path, uint32_t pc);
  void execute(const Cursor& at);
  Value evaluate(const Cursor& at, Value a, Value b);
  void finish(const Cursor& at, Value result);
  void branch(const Cursor& at, Value jumps);
  Value truth_of(Path& path, Value value);
  Value read(const Cursor& at, Operand operand) const;
  Values read_list(const Cursor& at) const;
  Value load(const Path& path, Value holder, size_t index, std::string_view name) const;
  Value build(const Cursor& at);
  void unpack(const Cursor& at);

  // tracer_calls.cpp
  Value call(const Cursor& at);
  Value invoke(Path& path, Value callee, Values arguments, const Values& keywords);
  Value call_function(Path& path, Value function, const Values& arguments, const Values& keywords);
  Value run_call(Path& path, const Code& code, Values registers, bool is_model);
  Value call_prelude(Path& path, std::string_view name, Values arguments);
  Value function_behind(const Path& path, Value callee, Values& arguments);
  Value note_cells(const Path& path, Value outcome, Value cells);
  Value name_at(const Cursor& at);
  Value owner_of(const Path& path, Value receiver);
  Value get_attribute(const Cursor& at, Value receiver);
  Value set_attribute(const Cursor& at, Value receiver);
  Value member(const Cursor& at, Value receiver, Values& arguments);
  Value example_of(const Path& path, Value receiver);
  void leave(const Cursor& at);

  // tracer_loops.cpp
  void begin_loop(const Cursor& at);
  void start_loop(const Cursor& at, const Instruction& begin, Value source);
  void go_round(const Cursor& at, Path& path, uint32_t head);
  void loop(const Cursor& at);
  std::optional<Path> loop_over_items(Path path, Value holder, size_t source, const Body& body);
  std::optional<Path> loop_over_generator(Path path, Value generator, const Body& body);
  std::optional<Path> loop_over_long_view(Path path, Value view, const Body& body);
  void yield(const Cursor& at);
  uint32_t end_of_loop(const Code& code, uint32_t head);

  Session& session_;
  Store& store_;
  Merger merger_;
  Draws draws_;
  Uniforms uniforms_;
  Operators operators_;
  Containers containers_;
  Drawing drawing_;
  TracedBuiltins builtins_;
  Outcomes outcomes_;
  std::optional<Audit> audit_;

  Value globals_;
  Value draw_grid_;
  Value draw_tiling_;
  Value draw_edges_;
  Value with_cells_;
  Value most_common_;
  int depth_ = 0;
  uint64_t steps_left_;
  uint64_t backward_jumps_ = 0;
  std::unordered_map<Site, uint32_t> loop_ends_;
  std::unordered_map<Site, Lap> laps_;  // by the loop's head
};

}  // namespace statesum::lattice
