#include "program/length_uses.h"

#include <algorithm>
#include <set>

#include "program/compiler/names.h"
#include "program/strand.h"

namespace statesum {
namespace {

using syntax::Kind;
using syntax::Node;

const Node* find_mention(const Node& root, const Names& names) {
  return find_node(root, [&](const Node& node) { return node.is(Kind::name) && names.contains(node.text); });
}

// Follows the names that hold a*n + b through assignments and calls.
class UseFinder {
 public:
  UseFinder(const Node& module, const std::string& length) : module_(module), length_(length) {}

  size_t loop_count() const { return loops_.size(); }

  void scan_scope(const Node& body, Names names) {
    for (size_t known = 0; known != names.size();) {
      known = names.size();
      scan(body, names);
    }
  }

 private:
  static bool is_affine(const Node& node, const Names& names) {
    if (node.is(Kind::name)) return names.contains(node.text);
    if (!node.is(Kind::binary) || !is_one_of(node.text, {"+", "-", "*"})) return false;

    const auto is_free = [&](const Node& operand) { return find_mention(operand, names) == nullptr; };
    return (is_affine(node[0], names) && is_free(node[1])) || (is_free(node[0]) && is_affine(node[1], names));
  }

  [[noreturn]] void refuse(const Node& node) const {
    throw NotALength(length_, "it is used here, and not as the count of a loop", node.span);
  }

  void scan(const Node& node, Names& names) {
    if (node.is(Kind::name) && names.contains(node.text)) refuse(node);
    if (is_function(node)) return scan_function(node, names);
    if (node.is(Kind::global)) return;

    if (node.is(Kind::assign) && node.children.size() == 2 && node[0].is(Kind::name)) {
      if (!is_affine(node[1], names)) return scan(node[1], names);
      names.insert(node[0].text);
      return;
    }

    const bool is_loop = node.is(Kind::for_loop) || node.is(Kind::for_clause);
    for (const Node& child : node.children) {
      if (is_loop && &child == &node[1] && is_counted_range(child, names)) continue;
      if (node.is(Kind::call) && &child != &node[0] && follow_argument(node, child, names)) continue;
      scan(child, names);
    }
  }

  bool is_counted_range(const Node& iterable, const Names& names) {
    if (!iterable.is(Kind::call) || !iterable[0].is(Kind::name) || iterable.children.size() > 3) return false;
    if (!is_one_of(iterable[0].text, {"range", "xrange"}) || find_mention(iterable, names) == nullptr)
      return false;

    for (const Node& argument : std::span(iterable.children).subspan(1)) {
      if (!is_affine(argument, names) && find_mention(argument, names) != nullptr) return false;
    }
    loops_.insert(iterable.span.begin);
    return true;
  }

  bool follow_argument(const Node& call, const Node& argument, const Names& names) {
    if (call[0].is(Kind::name, "print")) return true;
    if (!call[0].is(Kind::name) || !is_affine(argument.is(Kind::keyword) ? argument[0] : argument, names))
      return false;

    const auto is_callee = [&](const Node& statement) { return statement.is(Kind::function, call[0].text); };
    if (std::ranges::count_if(module_.children, is_callee) != 1) return false;
    const Node& callee = *std::ranges::find_if(module_.children, is_callee);

    const size_t position = &argument - &call[1];
    const auto is_starred = [](const Node& each) {
      return each.is(Kind::starred) || each.text.starts_with('*');
    };
    if (std::ranges::any_of(call.children, [](const Node& each) { return each.is(Kind::starred); }) ||
        std::ranges::any_of(callee[0].children, is_starred) || position >= callee[0].children.size()) {
      return false;
    }

    const std::string& parameter = argument.is(Kind::keyword) ? argument.text : callee[0][position][0].text;
    if (followed_.emplace(&callee, parameter).second) scan_scope(callee[1], {parameter});
    return true;
  }

  // Its parameters hide outer names, unless their defaults pass one on.
  void scan_function(const Node& function, Names& outer) {
    Names inner = outer;
    for (const Node& parameter : function[0].children) {
      if (is_affine(parameter[1], outer)) {
        inner.insert(parameter[0].text);
      } else {
        scan(parameter[1], outer);
        inner.erase(parameter[0].text);
      }
    }
    scan_scope(function[1], std::move(inner));
  }

  const Node& module_;
  const std::string& length_;
  std::set<size_t> loops_;
  std::set<std::pair<const Node*, std::string>> followed_;
};

}  // namespace

void expect_only_counts_a_loop(const Instance& instance, const std::string& name) {
  // A name that a function shares could carry the length out of the scope that is being read.
  const Node* sharing = find_node(instance.module(), [&](const Node& node) {
    return is_function(node) && find_mention(node, {name, given_name(name)}) != nullptr &&
           find_node(node, [](const Node& each) {
             return each.is(Kind::global) || each.is(Kind::nonlocal);
           }) != nullptr;
  });
  if (sharing != nullptr)
    throw NotALength(name, "this function could pass it on through a shared name", sharing->span);

  UseFinder finder(instance.module(), name);
  const Node& model = instance.definition();
  const auto is_it = [&](const Node& parameter) { return parameter[0].text == name; };
  if (std::ranges::any_of(model[0].children, is_it)) {
    finder.scan_scope(model[1], {name});
  } else {
    finder.scan_scope(instance.module(), {given_name(name)});
  }

  if (finder.loop_count() == 0) throw NotALength(name, "no loop counts up to it", model.span);
  if (finder.loop_count() > 1) throw NotALength(name, "more than one loop counts up to it", model.span);
}

void expect_unused_at_top_level(const Instance& instance, const std::string& name) {
  Names names = {given_name(name)};
  for (size_t known = 0; known != names.size();) {
    known = names.size();
    for (const Node& statement : instance.module().children) {
      const Node* mention = statement.is(Kind::global) ? nullptr : find_mention(statement, names);
      if (mention == nullptr) continue;

      const auto is_plain = [&](const Node& value) {
        return value.is(Kind::name) || find_mention(value, names) == nullptr;
      };
      const auto has_plain_default = [&](const Node& parameter) { return is_plain(parameter[1]); };
      if (statement.is(Kind::function) && std::ranges::all_of(statement[0].children, has_plain_default)) {
        names.insert(statement.text);
      } else if (statement.is(Kind::assign) && statement[0].is(Kind::name) && statement[1].is(Kind::name)) {
        names.insert(statement[0].text);
      } else {
        throw NotALength(name, "a top-level value is worked out from it; do that in the model instead",
                         statement.span);
      }
    }
  }
}

}  // namespace statesum
