#pragma once

#include <fmt/format.h>

#include <string_view>

#include "statesum/statesum.h"

namespace statesum::cli {

// An error in the same form as the library's.
inline Error complaint(std::string_view message, std::string_view help = "",
                       Error::Kind kind = Error::Kind::fault) {
  return {kind, fmt::format("error: {}{}{}", message, help.empty() ? "" : "\n  help: ", help)};
}

}  // namespace statesum::cli
