// What the program says about itself.
#pragma once

#include <string>
#include <string_view>

#include "statesum/statesum.h"

namespace statesum::cli {

constexpr std::string_view kUsage = "statesum QUESTION FILE[:FUNCTION] [name=value ...] [options]";
constexpr std::string_view kScriptUsage = "statesum [run] FILE [name=value ...] [options] [-- ARGUMENTS]";

std::string general_help();

// With only the options that the question takes, and an example.
std::string help_on(Question question);

}  // namespace statesum::cli
