// Numbers, strings and f-strings. Each parser starts at the literal's first token.
#pragma once

#include "syntax/cursor.h"

namespace statesum::syntax {

Node parse_number(Cursor& in);

// One string, or several side by side.
Node parse_strings(Cursor& in);

}  // namespace statesum::syntax
