// The grammar of expressions, from the loosest form to the tightest.
#pragma once

#include "syntax/cursor.h"

namespace statesum::syntax {

bool begins_expression(const Token& token);

// `a`, `a, *b` or `yield a`: what may stand on either side of `=`.
Node parse_values(Cursor& in);

// `a`, `*a` or `a := b`: an item between brackets.
Node parse_item(Cursor& in);

// `a` or `a := b`.
Node parse_named(Cursor& in);

// One value, up to a conditional or a lambda.
Node parse_value(Cursor& in);

// Up to `or`, as in a comprehension's clauses.
Node parse_disjunction(Cursor& in);

// Up to `|`, so that it stops before `in`.
Node parse_arithmetic(Cursor& in);

// An atom with its calls, subscripts and attributes. These two are in brackets.cpp.
Node parse_primary(Cursor& in);

// What follows the `(` of a call, through its `)`.
void parse_arguments(Cursor& in, std::vector<Node>& arguments);

// What follows a `for`, through its `in`. These two are in bindings.cpp.
Node parse_loop_target(Cursor& in);

// Through the `closer`: `)` for a function, whose parameters may be annotated, and `:` for a lambda.
Node parse_parameters(Cursor& in, std::string_view closer);

}  // namespace statesum::syntax
