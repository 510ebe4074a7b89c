#include "program/model/scripts.h"

#include <fmt/format.h>

#include "base/text.h"
#include "program/analysis/names.h"

namespace statesum {
namespace {

constexpr size_t kMostSuggested = 8;

// The values in an argument of `print`, without the text and the rounding around them.
void add_printed(const Node& node, std::vector<std::string>& found) {
  const auto add_from = [&](size_t first, size_t end) {
    for (size_t index = first; index < std::min(end, node.children.size()); ++index)
      add_printed(node[index], found);
  };
  const auto is_text = [](const Node& part) {
    return part.is(Kind::string) || part.is(Kind::f_string) || (part.is(Kind::call) && part[0].text == "str");
  };

  if (node.is(Kind::formatted)) return add_from(0, 1);
  if (node.is(Kind::call) && node[0].is(Kind::attribute, "format")) return add_from(1, SIZE_MAX);
  if (node.is(Kind::call) && is_one_of(node[0].text, {"round", "str", "repr", "format"}))
    return add_from(1, 2);
  if (node.is(Kind::keyword) && is_one_of(node.text, {"end", "sep", "flush", "file"})) return;

  // A bar of stars.
  if (node.is(Kind::binary, "*") && (is_text(node[0]) || is_text(node[1]))) return;

  const bool joins_text = node.is(Kind::binary) && is_one_of(node.text, {"+", "%"}) &&
                          has_node(node, is_text) &&
                          (is_text(node[0]) || is_text(node[1]) || node[0].is(Kind::binary));
  if (joins_text || node.is(Kind::f_string) || node.is(Kind::tuple) || node.is(Kind::keyword))
    return add_from(0, SIZE_MAX);

  const std::string text(node.span.text());
  if (has_kind(node, Kind::name) && text.find('\n') == std::string::npos &&
      std::ranges::count(found, text) == 0)
    found.push_back(text);
}

// For `a / b`, where only some trials add to `b`: the pair `(a, b)`. The quotient itself may divide by 0.
std::optional<std::string> as_pair_of_totals(const std::string& share, const Node& code) {
  std::string text = share;
  std::erase(text, ' ');
  const size_t slash = text.find('/');
  if (slash == std::string::npos) return std::nullopt;
  const std::string above = text.substr(0, slash);
  const std::string below = text.substr(slash + 1);

  const auto adds_to_it = [&](const Node& node) {
    return node.is(Kind::augmented) && node[0].is(Kind::name, below);
  };
  const auto may_add = [&](const Node& node) {
    return node.is(Kind::if_statement) && has_node(node, adds_to_it);
  };
  const bool is_one_term = above.find_first_of("()[]+-,") == std::string::npos;
  if (!is_one_term || !has_node(code, may_add)) return std::nullopt;
  return fmt::format("({}, {})", above, below);
}

std::string for_the_shell(const std::string& text) {
  if (text.find_first_of("\"$`\\!") == std::string::npos) return '"' + text + '"';

  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

}  // namespace

Node script_as_function(const Node& script, const Node& as_written, const std::string& name) {
  const Span span = script.span;
  const Names assigned = ScopeNames(script).assigned;
  Node module = {Kind::block, span};
  Node globals = {Kind::global, span};
  Node body = {Kind::block, span};

  Names shared;
  walk_scope(as_written, [&](const Node& node) {
    if (is_import(node)) module.children.push_back(node);
  });
  walk_scope(script, [&](const Node& node) {
    for (const Node* target :
         node.is(Kind::del) || node.is(Kind::handler) ? targets_of(node) : std::vector<const Node*>()) {
      std::ranges::copy_if(free_names(*target), std::inserter(shared, shared.end()), is_builtin_name);
    }
    if (!node.is(Kind::function) && !node.is(Kind::class_definition)) return;
    shared.insert(node.text);
    shared.merge(free_names(node));
  });

  for (const std::string& each : assigned) {
    const Node variable = {Kind::name, span, each};
    if (shared.contains(each)) globals.children.push_back(variable);

    // Until the top level assigns to a name, it means the built-in.
    if (is_builtin_name(each)) {
      body.children.push_back({Kind::assign, span, "", {variable, library_node("builtins." + each, span)}});
    }
  }

  body.children.push_back(std::move(globals));
  body.children.insert(body.children.end(), script.children.begin(), script.children.end());
  module.children.push_back({Kind::function, span, name, {{Kind::parameters, span}, std::move(body)}});
  return module;
}

void expect_top_level_names(const Node& script, const Node& outcome) {
  const ScopeNames top_level(script);
  for (const std::string& name : free_names(outcome)) {
    const auto shares_it = [&](const Node& node) { return node.is(Kind::global) && mentions(node, name); };
    if (top_level.assigned.contains(name) || top_level.imports.names.contains(name) ||
        has_node(script, shares_it))
      continue;

    const auto is_called = [&](const Node& node) {
      return node.is(Kind::call) && node[0].is(Kind::name, name);
    };
    for (const Node& function : script.children) {
      if (!function.is(Kind::function) || !ScopeNames::of_function(function).assigned.contains(name) ||
          has_node(outcome, is_called))
        continue;
      throw fault(fmt::format("`{}` is a variable of {}, and not of the top level", name, function.text),
                  outcome.span)
          .help(fmt::format("make that function the model: {}:{}", script.span.file->name(), function.text));
    }
  }
}

Failure& suggest_outcomes(Failure& failure, const Node& code, std::string_view model) {
  std::vector<std::string> printed;
  walk_scope(code, [&](const Node& node) {
    for (size_t index = 1;
         node.is(Kind::call) && node[0].is(Kind::name, "print") && index < node.children.size(); ++index)
      add_printed(node[index], printed);
  });
  if (printed.size() > kMostSuggested) printed.erase(printed.begin(), printed.end() - kMostSuggested);

  // An estimate is usually a share, and comes last.
  const auto share = std::ranges::find_if(printed.rbegin(), printed.rend(), [](const std::string& text) {
    return text.find('/') != std::string::npos;
  });
  std::string best = printed.empty() ? "EXPRESSION" : share != printed.rend() ? *share : printed.back();

  if (!printed.empty()) failure.note(fmt::format("it prints `{}`", joined(printed, "`, `")));
  if (const std::optional<std::string> pair = as_pair_of_totals(best, code)) {
    failure.note(
        fmt::format("`{}` estimates a conditional chance, which is the ratio of these two means", best));
    best = *pair;
  }
  return failure.help(fmt::format("try: statesum mean {}:{} --outcome {}", code.span.file->name(), model,
                                  for_the_shell(best)));
}

}  // namespace statesum
