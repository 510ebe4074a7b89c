// Syntax that statesum writes itself, and that calls the library.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "syntax/tree.h"

namespace statesum::syntax {

inline Node name_node(std::string name, Span span) {
  return {Kind::name, span, std::move(name)};
}

// A name for a member of the library that no model can hide.
inline Node library_node(std::string_view qualified, Span span) {
  return {Kind::name, span, "<" + std::string(qualified) + ">"};
}

inline Node call_of(std::string_view function, std::vector<Node> arguments, Span span) {
  arguments.insert(arguments.begin(), library_node(function, span));
  return {Kind::call, span, "", std::move(arguments)};
}

inline std::optional<std::string> library_node_name(const std::string& name) {
  const bool is_one = name.starts_with('<') && name.find('.') != std::string::npos;
  return is_one ? std::optional(name.substr(1, name.size() - 2)) : std::nullopt;
}

}  // namespace statesum::syntax
