// Scripts that teach a shell the questions and their options.
#pragma once

#include <string>
#include <string_view>

namespace statesum::cli {

// Throws an Error unless the shell is bash, zsh or fish.
std::string completion_script(std::string_view shell);

}  // namespace statesum::cli
