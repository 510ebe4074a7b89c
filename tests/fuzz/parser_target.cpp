#include <stdexcept>

#include "base/failure.h"
#include "fuzz/targets.h"
#include "syntax/parser.h"

namespace statesum::fuzz {
namespace {

constexpr int kDeepestTree = 2000;

// What the compiler and the error messages take on trust.
void check_tree(const syntax::Node& node, const SourceFile& file, int depth = 0) {
  if (depth > kDeepestTree) throw std::logic_error("a tree is too deep to walk by recursion");
  if (node.span && (node.span.begin > node.span.end || node.span.end > file.text().size()))
    throw std::logic_error("a span is no part of its file");
  if (node.is(syntax::Kind::broken)) fault(node.text, node.span).rendered();
  for (const syntax::Node& child : node.children) check_tree(child, file, depth + 1);
}

}  // namespace

void fuzz_parser(std::string_view input) {
  try {
    const std::unique_ptr<SourceFile> file = syntax::decode_source("model.py", input);
    check_tree(syntax::parse_module(*file), *file);
    check_tree(syntax::parse_expression(*file), *file);
  } catch (const Failure& refusal) {
    refusal.rendered();
  }
}

}  // namespace statesum::fuzz
