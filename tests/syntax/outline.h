// A tree as one line of text, for comparing.
#pragma once

#include <array>
#include <string>

#include "syntax/parser.h"

namespace statesum::syntax {

inline std::string outline(const Node& node) {
  static constexpr std::array kNames = {
      "_",         "name",      "number",        "string",         "constant",
      "f_string",  "formatted", "tuple",         "list",           "set",
      "dict",      "entry",     "starred",       "double_starred", "unary",
      "binary",    "logical",   "comparison",    "comparator",     "conditional",
      "walrus",    "lambda",    "call",          "keyword",        "attribute",
      "subscript", "slice",     "comprehension", "for_clause",     "if_clause",
      "yield",     "block",     "expression",    "assign",         "augmented",
      "if",        "while",     "for",           "break",          "continue",
      "pass",      "return",    "del",           "assert",         "raise",
      "try",       "handler",   "function",      "parameters",     "parameter",
      "class",     "global",    "nonlocal",      "import",         "import_from",
      "alias",     "with",      "unsupported",   "broken",         "unsupported_statement"};
  static_assert(kNames.size() == static_cast<size_t>(Kind::unsupported_statement) + 1);

  if (node.is(Kind::absent)) return "_";
  if (node.is(Kind::name) || node.is(Kind::number) || node.is(Kind::constant)) return node.text;
  if (node.is(Kind::string)) return "'" + node.text + "'";
  if (node.is(Kind::broken)) return "(broken " + outline(node[1]) + ")";

  std::string text = std::string("(") + kNames[static_cast<size_t>(node.kind)];
  if (!node.text.empty()) text += " " + node.text;
  for (const Node& child : node.children) text += " " + outline(child);
  return text + ")";
}

inline std::string expression_outline(const std::string& text) {
  return outline(parse_expression(SourceFile("test.py", text)));
}

// The statements, without the block around them.
inline std::string module_outline(const std::string& text) {
  const SourceFile file("test.py", text);
  const Node module = parse_module(file);
  std::string result;
  for (const Node& statement : module.children) result += (result.empty() ? "" : " ") + outline(statement);
  return result;
}

inline const Node* first_broken(const Node& node) {
  if (node.is(Kind::broken)) return &node;
  for (const Node& child : node.children) {
    if (const Node* found = first_broken(child)) return found;
  }
  return nullptr;
}

// "line: message; help", or "" for a file without errors.
inline std::string first_error(const std::string& text) {
  const SourceFile file("test.py", text);
  const Node module = parse_module(file);
  const Node* broken = first_broken(module);
  if (broken == nullptr) return "";
  return std::to_string(file.position(broken->span.begin).line) + ": " + broken->text + "; " +
         (*broken)[0].text;
}

}  // namespace statesum::syntax
