// Runs a file's top level, as importing it would, to build the values that its model starts from.
//
// A statement cannot be run if it draws, calls the model, raises, is unsupported or takes too long. Whatever
// it may set or change is then unknown (see unknown.h), apart from what its calls of the model change.
#pragma once

#include "program/analysis/effects.h"
#include "program/compiler/compile.h"
#include "program/machine/machine.h"

namespace statesum {

// The global in which the prelude keeps the seeds of a run; see builtins/seeds.cpp.
inline const std::string kSeedsName = "__seeds__";

class TopLevel {
 public:
  // `model` is the copy of the function `original` that will be called. Both are statements of the module.
  TopLevel(const Node& module, const analysis::Effects& effects, const Node& model, const Node& original);

  // The statements that may affect the model.
  Node needed() const;

  // `given` are the variables whose first values are parameters. Throws a Failure if one does not reach the
  // model, or if the model's name comes to mean something else.
  void run(Machine& machine, ModuleCompiler& compiler,
           const std::vector<std::pair<std::string, Value>>& given);

 private:
  struct Statement {
    const Node* node;
    analysis::Effect effect;
    bool is_needed = false;
  };

  void list_statements(const Node& block);
  void find_needed();
  std::optional<Failure> attempt(Machine& machine, ModuleCompiler& compiler, const Node& statement,
                                 double seconds) const;
  void forget(Machine& machine, ModuleCompiler& compiler, const Statement& statement,
              const Failure& failure) const;
  void expect_model_unchanged(Machine& machine) const;
  bool is_original(const Code& code) const;

  const analysis::Effects& effects_;
  const Node& model_;
  const Node& original_;
  std::vector<Statement> statements_;
};

// The machine's global of that name, which is made if there is none.
Value& global_named(Machine& machine, const std::string& name);

}  // namespace statesum
