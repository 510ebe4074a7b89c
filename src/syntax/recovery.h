// What can still be said about code that has no tree: the names in it.
#pragma once

#include <span>

#include "syntax/cursor.h"

namespace statesum::syntax {

// Each name once, in order.
std::vector<Node> names_in(const Cursor& in, std::span<const Token> tokens);

// The tokens are whole lines: those of the statement and of the blocks that it heads.
Node broken_statement(const Cursor& in, const SyntaxError& error, std::span<const Token> tokens);

}  // namespace statesum::syntax
