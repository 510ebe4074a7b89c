// A model with its parameters set, compiled, and with its top-level values built.
#pragma once

#include "program/analysis/names.h"
#include "program/machine/machine.h"
#include "program/model/experiment.h"
#include "program/model/model_file.h"
#include "program/rewrites/drawn_container.h"
#include "program/rewrites/outcome.h"
#include "program/rewrites/rewrites.h"

namespace statesum {

class ModuleCompiler;

namespace analysis {
struct Setting;
}

struct Settings {
  std::vector<std::pair<std::string, std::string>>
      parameters;       // names, with Python expressions or bare words
  std::string outcome;  // replaces what the model returns, unless empty
  Shortcuts shortcuts;
  ListsCells lists_cells = ListsCells::no;  // see rewrites/drawn_container.h
  std::string open_length;  // the parameter whose value is left open, if any; see open_length.h

  // If set, prints are taken not to raise where it would be an error, and this gathers their lines.
  std::set<int>* unchecked_lines = nullptr;

  // For a script whose loops are solved as trials.
  Program::Use use = Program::Use::question;
  Overseer* overseer = nullptr;
  ScriptRewrites script;
  std::vector<std::string> arguments;  // `sys.argv`
};

// Each way of solving makes an instance of its own, since running one changes it.
class Instance : public Experiment {
 public:
  Instance(const ModelFile& file, const Settings& settings, Budget& budget);

  Machine& machine() final { return machine_; }
  Guesses& guesses() final { return guesses_; }
  void start() final { machine_.start(function_, arguments_, keywords_); }
  bool gives_value() const final { return gives_value_; }
  bool may_use(const std::string& function) final;
  std::optional<Values> literal_outcomes() final;

  // The file after all rewrites, its analysis, and what a run of the model may do.
  const syntax::Node& tree() const { return tree_; }
  const analysis::Effects& effects() const { return *effects_; }
  const analysis::Effect& effect() const { return effect_; }

  // The statements that were compiled.
  const syntax::Node& module() const { return module_; }

  // The model as a function, with the replaced assignments and outcome, but before any shortcut.
  const syntax::Node& definition() const { return definition_; }

  // All the parameters, as Python would write their values.
  const std::vector<std::pair<std::string, std::string>>& parameters() const { return parameters_; }

 private:
  using Given = std::vector<std::pair<std::string, Value>>;

  void build_function(const ModelFile& file, const Settings& settings, const Given& given);
  void build_script(const ModelFile& file, const Settings& settings, const Given& given);
  std::optional<syntax::Node> outcome_for(const syntax::Node& model, const Settings& settings,
                                          const Given& given);
  analysis::Setting setting_for(const Given& given, std::vector<std::string> entries);
  void declare_globals(ModuleCompiler& compiler, const Given& given, const Names& left_out);
  Names keywords_given() const;
  const syntax::Node& parse(const std::string& name, const std::string& text);
  Value evaluate(const std::string& name, const std::string& text, bool is_open);
  bool pass_argument(const syntax::Node& function, const std::string& name, Value value);
  void describe_parameters(const std::vector<std::pair<std::string, Value>>& given);

  // Spans point into these, so they come first and go last.
  std::vector<std::unique_ptr<SourceFile>> sources_;
  std::deque<syntax::Node> expressions_;
  syntax::Node module_;
  syntax::Node definition_;
  syntax::Node tree_;
  std::unique_ptr<analysis::Effects> effects_;
  analysis::Effect effect_;

  Store store_;
  Program program_;
  Guesses guesses_;
  Machine machine_;

  Value function_;
  Values arguments_;
  Values keywords_;
  bool lists_networks_ = false;
  bool gives_value_ = false;
  std::vector<std::pair<std::string, std::string>> parameters_;
};

// Runs code that must not draw to its end, and gives its result.
Value run_without_draws(Machine& machine, Value function);

// Whether a parameter's text stands for a string, without quotes.
bool is_bare_word(std::string_view text);

// The value of a parameter's text, in digits, if it is an integer.
std::optional<std::string> evaluate_as_integer(std::string_view text, Budget& budget);

}  // namespace statesum
