#include "program/replaced_names.h"

#include "program/compiler/names.h"
#include "program/errors.h"

namespace statesum {
namespace {

struct Replacement {
  std::string name;
  Span import;
  std::optional<uint32_t> until;  // where the name is assigned again
};

// What a star import brings although statesum's library lacks it.
bool is_unsupported_export(std::string_view module, std::string_view name) {
  if (module == "itertools") {
    return is_one_of(name, {"batched", "compress", "dropwhile", "filterfalse", "starmap", "takewhile", "tee",
                            "zip_longest"});
  }
  if (module == "random") return is_one_of(name, {"expovariate", "gauss", "normalvariate", "triangular"});
  if (module == "statistics") return is_one_of(name, {"median", "mode", "stdev", "variance"});

  return is_one_of(module, {"math", "numpy", "pylab"}) &&
         (is_one_of(name, {"e", "pi", "inf", "nan", "sin", "cos", "tan", "hypot", "degrees", "remainder"}) ||
          (module == "math" && is_one_of(name, {"tau", "gamma", "dist", "erf"})));
}

bool binds(const Node& import, const std::string& name) {
  Imports imports;
  imports.add(import);
  return imports.names.contains(name) ||
         std::ranges::any_of(imports.starred_modules, [&](const std::string& module) {
           return is_offered_by(module, name) || is_unsupported_export(module, name);
         });
}

std::vector<Replacement> replacements_in(const Node& body) {
  std::vector<Replacement> replacements;
  Names assigned;
  walk_scope(body, [&](const Node& node) {
    Names bound;
    for (const Node* target : targets_of(node)) add_target_names(*target, bound);
    if (node.is(Kind::function) || node.is(Kind::class_definition)) bound.insert(node.text);

    for (Replacement& replacement : replacements) {
      if (!replacement.until && bound.contains(replacement.name)) replacement.until = node.span.begin;
    }
    assigned.merge(bound);

    if (!node.is(Kind::import) && !node.is(Kind::import_from)) return;
    std::erase_if(assigned, [&](const std::string& name) {
      const bool is_replaced = binds(node, name);
      if (is_replaced) replacements.push_back({name, node.span});
      return is_replaced;
    });
  });
  return replacements;
}

bool lies_in(Span inner, Span outer) {
  return inner.file == outer.file && outer.begin <= inner.begin && inner.end <= outer.end;
}

// Whether Python would read the imported value at this mention of the name.
bool reads_import(Span use, const Replacement& replacement, const Node& body) {
  // Text from elsewhere is --outcome, which is read at the end.
  if (use.file != replacement.import.file) return !replacement.until;

  const Node* function = nullptr;
  walk_scope(body, [&](const Node& node) {
    if (opens_scope(node) && lies_in(use, node.span)) function = &node;
  });
  if (function != nullptr) return !replacement.until && free_names(*function).contains(replacement.name);

  const uint32_t end = replacement.until.value_or(body.children.back().span.end);
  return lies_in(use, {use.file, replacement.import.end, end});
}

void check_scope(const Node& body, const Node& reached) {
  for (const Replacement& replacement : replacements_in(body)) {
    const Node* use = find_node(reached, [&](const Node& node) {
      return node.is(Kind::name, replacement.name) && reads_import(node.span, replacement, body);
    });
    if (use == nullptr) continue;

    throw unsupported(fmt::format("an import that replaces the variable `{}`", replacement.name),
                      replacement.import)
        .help("move the import to the top of the file, or give the variable another name");
  }
}

}  // namespace

void expect_no_replaced_names(const Node& as_written, const Node& reached) {
  check_scope(as_written, reached);
  walk(as_written, [&](const Node& node) {
    if (node.is(Kind::function)) check_scope(node[1], reached);
    return true;
  });
}

}  // namespace statesum
