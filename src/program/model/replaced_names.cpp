#include "program/model/replaced_names.h"

#include "program/analysis/names.h"
#include "program/library/traits.h"
#include "program/model/parameters.h"
#include "program/values/errors.h"

namespace statesum {
namespace {

struct Replacement {
  std::string name;
  Span import;
  std::optional<uint32_t> until;  // where the name is assigned again
};

// What the import makes the name stand for, if anything.
std::optional<std::string> meaning_from(const Node& import, const std::string& name) {
  Imports imports;
  imports.add(import);
  if (const auto entry = imports.names.find(name); entry != imports.names.end()) return entry->second;

  for (const std::string& module : imports.starred_modules) {
    if (is_offered_by(module, name)) return fmt::format("{}.{}", module, name);
  }
  return std::nullopt;
}

// The top level, or the body of a function.
class Scope {
 public:
  Scope(const Node& body, const Node& reached) : body_(body), reached_(reached) {
    walk_scope(body, [&](const Node& node) {
      if (is_import(node)) imports_.push_back(&node);
      if (opens_scope(node)) functions_.push_back(&node);
    });
  }

  void check() {
    if (imports_.empty()) return;
    find_replacements();
    for (const Replacement& replacement : replacements_) check_replacement(replacement);

    Names used;
    walk_all(reached_, [&](const Node& node) {
      if (node.is(Kind::name) && !assigned_.contains(node.text)) used.insert(node.text);
    });
    for (const std::string& name : used) check_imports_of(name);
  }

 private:
  void find_replacements() {
    Names standing;
    walk_scope(body_, [&](const Node& node) {
      Names bound;
      for (const Node* target : targets_of(node)) add_target_names(*target, bound);
      if (node.is(Kind::function) || node.is(Kind::class_definition)) bound.insert(node.text);

      for (Replacement& replacement : replacements_) {
        if (!replacement.until && bound.contains(replacement.name)) replacement.until = node.span.begin;
      }
      assigned_.insert(bound.begin(), bound.end());
      standing.merge(bound);

      if (!is_import(node)) return;
      std::erase_if(standing, [&](const std::string& name) {
        const bool is_replaced = meaning_from(node, name).has_value();
        if (is_replaced) replacements_.push_back({name, node.span});
        return is_replaced;
      });
    });
  }

  void check_replacement(const Replacement& replacement) const {
    const Span import = replacement.import;
    const Span after = {import.file, import.end, replacement.until.value_or(extent().end)};
    if (!is_read_in(after, replacement.name) && (replacement.until || !is_read_later(replacement.name)))
      return;

    throw unsupported(fmt::format("an import that replaces the variable `{}`", replacement.name), import)
        .help("move the import to the top of the file, or give the variable another name");
  }

  void check_imports_of(const std::string& name) const {
    const Node* first = nullptr;
    const Node* last = nullptr;  // that changes the meaning
    std::optional<std::string> meaning;
    for (const Node* import : imports_) {
      std::optional<std::string> own = meaning_from(*import, name);
      if (!own || own == meaning) continue;
      meaning = std::move(own);
      if (first == nullptr) first = import;
      last = import;
    }
    if (last == nullptr) return;

    // What a lone star import hides is a built-in that numpy's function of that name agrees with, or refuses.
    if (first == last && (*last)[0].text == "*") return;

    const Span before = {last->span.file, extent().begin, last->span.begin};
    const bool changes = first != last || traits_of("builtins." + name) != nullptr;
    const bool is_in_doubt = changes && (!always_runs(*last) || has_call_in(before));
    if (!is_read_in(before, name) && !(is_in_doubt && is_read_in_doubt(*last, name))) return;

    throw unsupported(fmt::format("an import that changes what `{}` means while the model runs", name),
                      last->span)
        .help("move the import to the top of the file, and give each thing a name of its own with `as`");
  }

  // After an import that always runs, only a function can have been called too early.
  bool is_read_in_doubt(const Node& import, const std::string& name) const {
    return is_read_later(name) || (!always_runs(import) && is_read_in(extent(), name));
  }

  bool always_runs(const Node& import) const {
    return std::ranges::any_of(body_.children, [&](const Node& statement) { return &statement == &import; });
  }

  Span extent() const {
    // The statements of imported files are among them, and have been checked by themselves.
    const Span first = body_.children.front().span;
    const auto is_own = [&](const Node& statement) { return statement.span.file == first.file; };
    return first.through(std::find_if(body_.children.rbegin(), body_.children.rend(), is_own)->span);
  }

  const Node* function_around(Span span) const {
    const auto function =
        std::ranges::find_if(functions_, [&](const Node* each) { return each->span.holds(span); });
    return function != functions_.end() ? *function : nullptr;
  }

  // By the scope's own statements.
  template <class Test>
  bool reaches_in(Span part, const Test& test) const {
    return has_node(reached_, [&](const Node& node) {
      return test(node) && part.holds(node.span) && function_around(node.span) == nullptr;
    });
  }

  bool is_read_in(Span part, const std::string& name) const {
    const auto is_alias = [&](const Node& node) {
      return std::ranges::any_of(imports_, [&](const Node* import) { return import->span.holds(node.span); });
    };
    return reaches_in(part, [&](const Node& node) { return node.is(Kind::name, name) && !is_alias(node); });
  }

  bool has_call_in(Span part) const {
    return reaches_in(part, [](const Node& node) { return node.is(Kind::call); });
  }

  // By a nested function, or by --outcome, whose text comes from elsewhere.
  bool is_read_later(const std::string& name) const {
    return has_node(reached_, [&](const Node& node) {
      if (!node.is(Kind::name, name)) return false;
      const Node* function = function_around(node.span);
      return function != nullptr ? free_names(*function).contains(name) : node.span.file != extent().file;
    });
  }

  const Node& body_;
  const Node& reached_;
  std::vector<const Node*> imports_;
  std::vector<const Node*> functions_;
  std::vector<Replacement> replacements_;
  Names assigned_;
};

}  // namespace

void expect_no_replaced_names(const Node& as_written, const Node& reached) {
  Scope(as_written, reached).check();
  walk_all(as_written, [&](const Node& node) {
    if (node.is(Kind::function)) Scope(node[1], reached).check();
  });
}

}  // namespace statesum
