// From syntax to bytecode.
#pragma once

#include <string_view>

#include "program/analysis/names.h"
#include "program/library/program.h"
#include "syntax/tree.h"

namespace statesum {

namespace analysis {
class Effects;
}

struct Module;

// The global that holds a script's `sys.argv`.
inline const std::string kArgumentsName = "<argv>";

// Compiles the statements of one module, whose names are globals.
class ModuleCompiler {
 public:
  ModuleCompiler(Program& program, const syntax::Node& module, const analysis::Effects& effects);
  ~ModuleCompiler();

  const Names& globals() const;
  bool is_global(std::string_view name) const { return globals().contains(name); }
  bool is_undefined(const std::string& name) const;
  void add_global(std::string name);

  // A function of no arguments that runs the statement.
  Value compile(const syntax::Node& statement);

 private:
  std::unique_ptr<Module> module_;
};

// A function of no arguments that gives the value of an expression. It sees the built-ins, `math`, `Fraction`
// and `inf`.
Value compile_constant_expression(Program& program, const syntax::Node& expression);

}  // namespace statesum
