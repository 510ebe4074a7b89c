// Puts a question's parameters into the syntax of a model, and sets the model apart from its function.
#pragma once

#include "program/analysis/names.h"
#include "program/bytecode/code.h"

namespace statesum {

// The global that a replaced assignment reads its value from. No model can spell it.
std::string given_name(const std::string& parameter);

// The last top-level definition of the function, which must exist.
Node& function_in(Node& module, std::string_view name);

// Puts a copy of the function after it, named kModelName, and gives that. Both have the same defaults, which
// are worked out once, but for the parameters that are given.
Node add_copy(Node& module, const std::string& name, const Names& given);

// Replaces the first value of a variable of the top level, and says so, or else of one of the function's.
bool set_variable(Node& module, const std::string& model, const std::string& name);
void set_script_variable(Node& script, const std::string& name);

// Each throws a Failure unless the function can be the model.
void expect_no_yield(const Node& function);
void expect_local_is_read(const Node& function, const std::string& name);

Node script_as_definition(const Node& script);

}  // namespace statesum
