// Compiles one function. The files of this folder share the class out by kind of syntax.
#pragma once

#include <functional>
#include <set>

#include "program/analysis/facts.h"
#include "program/analysis/names.h"
#include "program/compiler/emitter.h"
#include "program/library/program.h"
#include "program/values/numeric.h"

namespace statesum {

// What the functions of one file share.
struct Module {
  Program& program;
  Imports imports;
  Names globals;
  Names rebound;        // the names that do not certainly mean the built-in
  std::string prelude;  // the module's name, for the prelude

  std::map<std::string, std::string> exception_bases;  // of the model's own exceptions
  bool may_have_fractions = true;                      // of Python's type Fraction
  bool prints_in_full = false;                         // making text of an instance may run the model's code
};

class FunctionCompiler {
 public:
  FunctionCompiler(const Module& module, Code& code, const FunctionCompiler* parent = nullptr);

  void compile_top_level(const Node& statements);

  // A function, a lambda or a generator expression. `cells` are the variables that its closure brings.
  void compile_function(const Node& function, const std::vector<std::string>& cells);

 private:
  using Label = Emitter::Label;
  using Body = std::function<void()>;

  struct Variable {
    Operand reg;
    bool is_cell;
  };

  struct LoopLabels {
    Label again;
    Label done;
  };

  // A `finally` block that is waiting. A jump out of its `try` goes by way of a copy of it.
  struct Finally {
    size_t loop_depth;
    Operand result;
    std::map<Kind, Label> exits;  // by the kind of statement that leaves
  };

  // The members are seen by the class's own expressions, but not from a function or a comprehension in it.
  struct ClassScope {
    Names assigned;
    std::map<std::string, Operand, std::less<>> members;  // those that may have their values
    Names uncertain;                 // of those, the ones that may hold kNothingYet instead
    std::vector<std::string> order;  // of the assignments
  };

  // Where the model works out `--outcome`, once a `return` has left every `try`.
  struct Epilogue {
    Label start;
    const Node* outcome;
  };

  // scopes.cpp
  void declare_parameters(const Node& parameters);
  void declare(const std::string& name, bool is_captured, Span span);
  void finish();
  const Variable* find_variable(std::string_view name) const;
  bool is_global(std::string_view name) const;
  std::optional<std::string> imported_name(const std::string& name) const;
  std::optional<std::string> library_name(const Node& node) const;
  Operand load_library(const std::string& qualified, Span span);
  Operand load_outside_class(const Node& name, Operand to);
  void store_name(const std::string& name, Operand value, Span span);
  Operand plain_register(const Node& target) const;
  Operand make_closure(const Node& function);
  void mark_counter(Operand reg, std::string name, bool falls);
  bool may_draw(const Node& node) const;
  bool marks_parts() const { return !code_.is_prelude && module_.program.use() != Program::Use::question; }
  bool takes(Shortcut shortcut) const { return module_.program.shortcuts().has(shortcut); }

  // statements.cpp
  void statement(const Node& node);
  void plain_statement(const Node& node);
  void excused_statement(const Node& node);
  void assignment(const Node& node);
  void assign_to(const Node& target, Operand source);
  void unpack_to(const Node& targets, Operand source);
  void augmented_assignment(const Node& node);
  void delete_target(const Node& target);
  void if_statement(const Node& node);
  void return_value(const Node& returned, Span span);

  void return_statement(const Node& node);
  void leave_loop(Kind how, Span span);
  void note_addition(const Node& target, Operand container, bool falls);
  void define_function(const Node& node);
  void import_statement(const Node& node);

  // exceptions.cpp
  void raise(std::string_view type, const Node& message, Span span);
  void raise_statement(const Node& node);
  void try_statement(const Node& node);
  void with_statement(const Node& node, size_t item);
  void with_cleanup(Span span, const Body& body, const Body& cleanup,
                    const std::function<void(Operand, Label)>& on_exception);
  void miss_obsolete_name(const std::string& qualified, Span span);
  void try_and_except(const Node& node);
  std::optional<std::vector<std::string>> types_caught(const Node& names) const;
  bool leave_by_finally(Kind how, Operand result, Span span);

  // classes.cpp
  void define_class(const Node& node);
  std::vector<Operand> class_header(const Node& node);
  void class_statement(const Node& member);
  std::vector<Operand> class_contents(const Node& node);
  void store_member(const std::string& name, Operand value, Span span);
  bool is_member(std::string_view name) const {
    return class_scope_ && class_scope_->assigned.contains(name);
  }
  std::optional<Operand> load_member(const Node& name);

  // expressions.cpp. `to` is a register that the result may be written to, as the very last step.
  Operand value(const Node& node, Operand to = kNoOperand);
  Operand operation(const Node& node, Operand to);
  void pass_unknown_on(const Node& node, uint32_t begin, Operand result);
  Operand value_into(const Node& node, Operand to);
  Operand copy_of(Operand operand, Span span);
  Operand read_only_value(const Node& node);
  Operand logical(const Node& node);
  Operand comparison(const Node& node, Operand to);
  Operand conditional(const Node& node, Operand to);
  Operand display(const Node& node, Operand to);
  void add_to_display(Operand container, const Node& item);
  Operand f_string(const Node& node);
  Operand yield(const Node& node);
  void jump_if(const Node& condition, bool truth, Label target);

  // calls.cpp
  Operand call(const Node& node, Operand to);
  std::optional<Operand> special_call(const Node& node, const std::string& name);
  Operand loop_source(const Node& iterable);
  OperandList arguments(const Node& node, bool are_read_only);
  OperandList spread_arguments(const Node& node);
  Operand call_with(Operand function, Operand argument, Span span);
  Operand decorate(const Node& definition, std::span<const Operand> decorators, Operand subject);
  Operand call_library(std::string_view qualified, std::vector<Operand> operands, Span span);
  Operand extreme_of_arguments(const Node& node);
  void keep_better(Operand best, Operand item, bool largest, Span span);

  // loops.cpp
  void while_loop(const Node& node);
  void for_loop(const Node& node);
  Operand or_from_histogram(const Node& node, const Node& items, const std::function<Operand()>& plainly);
  Operand loop(Operand source, uint8_t traits, Operand item, Span span, Label done,
               const std::function<void(Operand)>& body);
  uint8_t loop_traits(const Node& iterable, const Node& body) const;
  void clauses(const Node& node, Operand first, uint8_t traits, Operand list_result,
               const std::function<void(Operand)>& body);
  void with_own_scope(const Node& node, const Body& body);
  uint8_t blind_if_pure(const Node& node, bool must_end = false) const;
  Operand comprehension(const Node& node, std::string_view kind);
  Operand collect(const Node& node, std::string_view kind);
  Operand fold(const Node& node);
  void check_if_out_of_order(size_t first_loop, std::string_view check, Operand item, Operand result,
                             Span span);
  void find_extreme(const Node& node, Operand first, Operand result);
  void search(const Node& node, Operand first, Operand result);

  Operand emit(Instruction instruction, Span span) { return out_.emit(instruction, span); }
  Operand target_or_temporary(Operand to) { return to == kNoOperand ? out_.temporary() : to; }
  Operand constant(Value value) { return out_.constant(value); }
  Operand text(std::string_view string) { return constant(store_.string(string)); }
  Operand build(Type type, std::vector<Operand> items, Span span, Operand to = kNoOperand);
  void move(Operand to, Operand from, Span span);
  void jump(Label target, Span span) { emit({.op = Op::jump, .c = target}, span); }
  void branch(Operand tested, bool truth, Label target, Span span) {
    emit({.op = Op::branch, .variant = truth, .a = tested, .c = target}, span);
  }
  void jump_unless_nothing_yet(Operand tested, Label target, Span span);

  // Emits an instruction that throws the failure, since it only counts if a run gets there.
  Operand fail(Failure failure);

  const Module& module_;
  Store& store_;
  Code& code_;
  const FunctionCompiler* parent_;
  Emitter out_;

  std::map<std::string, Variable, std::less<>> variables_;
  Names local_names_;  // those of the functions around this one too
  Names declared_globals_;
  Names walrus_targets_;
  Imports imports_;
  std::optional<ClassScope> class_scope_;
  std::optional<Epilogue> epilogue_;
  std::set<const Node*> made_once_;  // the functions and lambdas; see Code
  std::vector<LoopLabels> loops_;
  std::vector<Finally> finals_;
  std::vector<Operand> handled_;        // the exceptions whose `except` blocks are being compiled
  std::vector<Operand> order_guesses_;  // of the comprehensions' loops that are being compiled
  std::vector<const Node*> attempts_;   // the `try` statements whose first blocks are being compiled
  const Node* looped_over_ = nullptr;   // the latest iterable of a loop
  int try_depth_ = 0;
  bool may_fail_ = false;  // within a statement whose faults are forgiven
};

}  // namespace statesum
