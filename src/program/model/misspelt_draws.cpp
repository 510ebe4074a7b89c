#include "program/model/misspelt_draws.h"

#include <fmt/format.h>
#include "base/collections.h"
#include "base/failure.h"
#include "base/text.h"
#include "program/analysis/names.h"
#include "program/library/exports.h"

namespace statesum {
namespace {

void expect_in_statesum(const Node& name) {
  if (name.text == "*" || name.text.starts_with("__") || is_exported("statesum", name.text)) return;
  const std::vector<std::string> known = exported_names("statesum");
  const std::string guess = did_you_mean(name.text, known);
  throw fault(fmt::format("statesum has no `{}` for a model to use", name.text), name.span)
      .help(guess.empty() ? "it has " + joined(known, ", ") : guess);
}

// Only for a name that may have been meant to draw, and otherwise "".
std::string advice_on_undefined(const std::string& name, const Imports& imports) {
  for (const std::string module : {"random", "statesum"}) {
    if (name == module) return fmt::format("add `import {}`", module);
    if (is_exported(module, name)) return fmt::format("add `from {} import {}`", module, name);
  }
  if (name == "np" || name == "numpy")
    return name == "np" ? "add `import numpy as np`" : "add `import numpy`";

  std::vector<std::string> known = keys_of(imports.names);
  for (const std::string& module : imports.starred_modules) {
    if (is_one_of(module, {"random", "numpy.random", "statesum"}))
      std::ranges::move(exported_names(module), std::back_inserter(known));
  }
  return did_you_mean(name, known);
}

void expect_defined(const Node& name, const Names& bound, const Imports& imports) {
  const auto offers_it = [&](const std::string& module) { return is_offered_by(module, name.text); };
  if (bound.contains(name.text) || imports.names.contains(name.text) || is_builtin_name(name.text) ||
      std::ranges::any_of(imports.starred_modules, offers_it))
    return;

  const std::string advice = advice_on_undefined(name.text, imports);
  if (!advice.empty())
    throw fault(fmt::format("NameError: `{}` is not defined", name.text), name.span).help(advice);
}

}  // namespace

void expect_no_misspelt_draw(const Node& module) {
  Imports imports;
  walk_all(module, [&](const Node& node) { imports.add(node); });
  const auto is_statesum = [&](const Node& node) {
    const auto import = imports.names.find(node.text);
    return node.is(Kind::name) && import != imports.names.end() && import->second == "statesum";
  };

  const Names bound = names_bound_anywhere(module);
  walk_all(module, [&](const Node& node) {
    if (node.is(Kind::import_from, "statesum")) std::ranges::for_each(node.children, expect_in_statesum);
    if (node.is(Kind::attribute) && is_statesum(node[0])) expect_in_statesum(node);
    if ((node.is(Kind::call) || node.is(Kind::attribute)) && node[0].is(Kind::name))
      expect_defined(node[0], bound, imports);
  });
}

}  // namespace statesum
