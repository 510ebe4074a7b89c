#include "script/running.h"

#include "program/bytecode/instructions.h"
#include "script/driver.h"
#include "script/estimates/script_kinds.h"
#include "script/output/instruments.h"

namespace statesum::script {
namespace {

using analysis::Effect;

class Runner : public Driver {
 public:
  Runner(const ModelFile& file, const Settings& settings, Effort& effort, Budget& budget,
         const Console& console)
      : Driver(file, settings, effort, budget),
        console_(console),
        watching_(estimates(), file, settings, inputs_),
        showing_(estimates(), watching_, console.write_line) {}

  Ending run_to_end() {
    Ending ending;
    try {
      expect_only_draws();
      run();
    } catch (const Failure& failure) {
      if (failure.kind() == Failure::Kind::interrupted) throw;
      if (failure.message() != "SystemExit") ending.failure = failure;
    }

    showing_.finish();
    return {showing_.figures_written(), has_left_output_, estimates().notes,
            ending.failure       ? ending.failure
            : showing_.failure() ? showing_.failure()
                                 : lost_output_};
  }

 private:
  // They would bear on every estimate, the earlier ones too.
  void expect_only_draws() {
    const Node* found = find_node(instance().tree(), [&](const Node& node) {
      return is_one_of(instance().effects().library_name(node),
                       {"statesum.require", "statesum.weigh", "statesum.decide", "statesum.tiling"});
    });
    if (found != nullptr && !instance().effects().values_of(*found).empty())
      throw unsupported(fmt::format("`{}` in a script that is run", found->span.text()), found->span)
          .help("ask a question about its function, such as `prob` or `mean`");
  }

  Value serve(Machine& machine, std::string_view name, const Call& call) override {
    if (!name.starts_with("script.")) return Driver::serve(machine, name, call);
    const Aside aside(*this);
    note_progress();

    if (name == "script._reported") return showing_.reported(machine, call[0]);
    if (name == "script._input") return read_line(machine, call[0]);
    if (name != "script._write") return showing_.shown(machine, call[0], name == "script._shown_items");

    if (call[1].is(Type::none) || call[1].is(Type::module)) {
      showing_.write(machine, call[0]);
    } else {
      estimates().note("what is printed to files, and to standard error, is left out");
    }
    return Value::none();
  }

  // What is typed is shown after its prompt, as on a terminal.
  Value read_line(Machine& machine, Value prompt) {
    Store& store = machine.store();
    if (has_lost_input_) throw unsupported("input() after one that is asked for in some runs only");

    showing_.write(machine, prompt);
    const std::optional<std::string> line = console_.read_line(showing_.open_line());
    if (!line)
      throw raised("EOFError", "input() has no more lines to read").with_help("give each with --input TEXT");

    showing_.write(machine, store.string(*line + "\n"));
    return store.string(inputs_.emplace_back(*line));
  }

  bool may_leave(const Parts::Running& /*running*/, Value /*unknown*/) override { return true; }

  Value on_leaving(const Parts::Running& running, Value unknown) override {
    Estimates& all = estimates();
    has_lost_input_ |= running.effect.has(Effect::asks);
    showing_.note_left_out(all.parts.text_of(running));
    showing_.abandon(running);

    const bool is_drawn = all.is_drawn(unknown);
    const bool loses_estimate = !is_drawn && (running.effect.has(Effect::draws) || has_drawn_operand() ||
                                              showing_.lost_estimates.contains(unknown.bits()));
    if (loses_estimate && !showing_.lost_estimates.contains(unknown.bits())) {
      unknown = all.store.unknown(all.store.cause_of(unknown));
      showing_.lost_estimates.insert(unknown.bits());
    }

    if (!running.effect.has(Effect::prints)) return unknown;
    if (loses_estimate && !lost_output_) lost_output_ = all.store.cause_of(unknown);
    has_left_output_ = true;
    all.note(fmt::format("what line {} prints is left out, since {}", line_of(running.part.span),
                         is_drawn ? "that depends on draws" : all.store.cause_of(unknown).in_brief()));
    return unknown;
  }

  bool has_drawn_operand() {
    const Stack& stack = instance().machine().stack();
    const Frame& frame = stack.user_frame();
    const auto is_drawn = [&](Value value) {
      return is_estimate(value) || estimates().is_drawn(value) ||
             showing_.lost_estimates.contains(value.bits());
    };
    return std::ranges::any_of(registers_read(*frame.code, frame.instruction()), [&](uint32_t reg) {
      return holds_any(instance().store(), stack.registers[frame.base + reg], is_drawn);
    });
  }

  void on_trials(const Parts::Running& running) override {
    showing_.note_left_out(estimates().parts.text_of(running));
    if (running.effect.has(Effect::prints))
      estimates().note(
          fmt::format("what the trials at line {} print is left out", line_of(running.part.span)));
  }

  const Console& console_;
  std::vector<std::string> inputs_;
  bool has_lost_input_ = false;
  bool has_left_output_ = false;
  std::optional<Failure> lost_output_;
  Watching watching_;
  Showing showing_;
};

}  // namespace

Ending run_script(const ModelFile& file, Settings settings, Effort& effort, Budget& budget,
                  const Console& console) {
  bool plots = false;
  const auto prepare = [&](Node& script, const analysis::Effects& effects) {
    plots = has_plots(script, effects);
    return display_cell_ends(script, effects, file.source(), file.cell_ends());
  };

  // Which loops are trials is part of what the output means, so it must not depend on the shortcuts.
  const Shortcuts asked = std::exchange(settings.shortcuts, Shortcuts());
  for (const Shortcut of_calls : {Shortcut::memos, Shortcut::call_tables}) {
    if (!asked.has(of_calls)) settings.shortcuts = settings.shortcuts.without(of_calls);
  }
  settings.use = Program::Use::script;
  settings.script = {kOutputEffects, prepare, mark_output};

  Ending ending = Runner(file, settings, effort, budget, console).run_to_end();
  if (plots) ending.notes.emplace_back("plots are left out");
  return ending;
}

}  // namespace statesum::script
