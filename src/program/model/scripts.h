// The top level of a file as the model.
#pragma once

#include <string>

#include "base/failure.h"
#include "syntax/tree.h"

namespace statesum {

constexpr std::string_view kScriptName = "__main__";
// That of its code.
constexpr std::string_view kTopLevelName = "the top level";

// A module with the script's imports and one function of that name, which runs the script's statements. The
// names that the script's functions use stay global, and the others become that function's variables.
syntax::Node script_as_function(const syntax::Node& script, const syntax::Node& as_written,
                                const std::string& name);

// Throws a Failure if the outcome names a variable that only one of the script's functions has.
void expect_top_level_names(const syntax::Node& script, const syntax::Node& outcome);

// Adds the expressions that the code prints, and a command that asks for the likeliest of them.
Failure& suggest_outcomes(Failure& failure, const syntax::Node& code, std::string_view model);

}  // namespace statesum
