// The syntax tree. All nodes have one type, so that an analysis is a plain walk over `children`.
#pragma once

#include <string>
#include <vector>

#include "base/source.h"

namespace statesum::syntax {

// Beside each kind: its `text` in quotes, then its children. `x?` is `absent` where it was left out.
enum class Kind {
  absent,

  // Expressions
  name,       // "identifier"
  number,     // "255" or "1.5e-3": decimal, without underscores
  string,     // "its value in UTF-8", with adjacent literals joined
  constant,   // "True", "False", "None" or "..."
  f_string,   // (string | formatted)...
  formatted,  // "", "r", "s" or "a"; value, format? (an f_string). `{x=}` becomes a string and a formatted.
  tuple,      // items...
  list,       // items...
  set,        // items...
  dict,       // (entry | double_starred)...
  entry,      // key, value
  starred,    // value
  double_starred,  // value
  unary,           // "-", "+", "~" or "not"; operand
  binary,          // "+", "//", "**" and so on; left, right
  logical,         // "and" or "or"; two or more operands
  comparison,      // first operand, comparator...
  comparator,      // "<", "==", "in", "not in", "is", "is not" and so on; right operand
  conditional,     // condition, value if true, value if false
  walrus,          // name, value
  lambda,          // parameters, body (an expression)
  call,            // function, (expression | starred | keyword | double_starred)... as written
  keyword,         // "name"; value
  attribute,       // "name"; object
  subscript,       // object, index
  slice,           // start?, stop?, step?
  comprehension,   // "list", "set", "dict" or "generator"; element (an entry for a dict), clauses...
  for_clause,      // target, iterable
  if_clause,       // condition
  yield,           // "" or "from"; value?

  // Statements
  block,       // statements...
  expression,  // value. Python 2's print statement is a call of `print`.
  assign,      // targets..., value. `x: int = 1` is an assign, and `x: int` a pass.
  // In a class both have the text "x", or "x ClassVar" and so on for those annotations that a dataclass
  // heeds.
  augmented,        // "+", "//" and so on; target, value
  if_statement,     // condition, block, else block (empty without one; `elif` is an if inside it). A `match`
                    // becomes these; see patterns.h.
  while_loop,       // condition, block, else block
  for_loop,         // target, iterable, block, else block
  break_statement,  //
  continue_statement,  //
  pass,                //
  return_statement,    // value?
  del,                 // targets...
  assert_statement,    // condition, message?
  raise,               // exception?
  try_statement,       // block, else block, finally block, handlers...
  handler,             // type?, name?, block
  function,            // "name"; parameters, block, decorators...
  parameters,          // parameter... Annotations are dropped.
  parameter,           // "", "/" (only by position), "=" (only by keyword), "*" or "**"; name, default?
  class_definition,    // "name"; tuple of bases (its text: the scopes around it, as in "f.<locals>."), block,
                       // decorators...
  global,              // names...
  nonlocal,            // names...
  import,              // alias...
  import_from,         // "dotted.module"; alias...
  alias,               // "dotted.name" or "*"; the name after `as`?
  with_statement,      // block, (entry of value, target?)...

  // A valid expression that models have no use for: bytes, complex numbers, `await`.
  // "what to call it in an error"; every name in it...
  unsupported,

  // A statement that does not parse, with the block that it heads. The span is the place of the error.
  // "the message"; a string with what to do about it (may be empty), a tuple of the names that it seems to
  // define or assign, a tuple of every name in it. It is an error only if the model reaches it.
  broken,

  // `async`. "what to call it in an error"; the same children.
  unsupported_statement,
};

struct Node {
  Kind kind = Kind::absent;
  Span span;
  std::string text;
  std::vector<Node> children;
  int height = 0;      // of the tree below, as parsed
  uint16_t facts = 0;  // what an analysis has proved about it

  const Node& operator[](size_t index) const { return children[index]; }
  bool is(Kind wanted) const { return kind == wanted; }
  bool is(Kind wanted, std::string_view with_text) const { return kind == wanted && text == with_text; }
};

}  // namespace statesum::syntax
