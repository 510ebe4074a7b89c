#include "program/model_file.h"

#include "base/text.h"
#include "program/compiler/effects.h"
#include "program/errors.h"
#include "program/scripts.h"
#include "syntax/parser.h"

namespace statesum {
namespace {

bool is_main_guard(const Node& statement) {
  if (!statement.is(Kind::if_statement) || !statement[0].is(Kind::comparison)) return false;
  return statement[0][0].is(Kind::name, "__name__") && statement[0][1].is(Kind::comparator, "==") &&
         statement[0][1][0].is(Kind::string, "__main__");
}

// Imports never fail here, so a `try` around one is its first block.
bool is_guarded_import(const Node& statement) {
  return statement.is(Kind::try_statement) && is_import(statement[0][0]);
}

void flatten(Node& block, std::vector<Node>& statements) {
  for (Node& statement : block.children) {
    if (is_main_guard(statement) || is_guarded_import(statement)) {
      flatten(statement.children[is_main_guard(statement) ? 1 : 0], statements);
    } else {
      statements.push_back(std::move(statement));
    }
  }
}

const Node* first_syntax_error(const Node& node) {
  return find_node(node, [](const Node& part) { return part.is(Kind::broken); });
}

Failure syntax_error(const Node& broken) {
  return fault(broken.text, broken.span).help(broken[0].text);
}

// The name of the function that a statement defines, even if its header does not parse.
std::string_view defined_function(const Node& statement) {
  if (statement.is(Kind::function)) return statement.text;
  if (!statement.is(Kind::broken) || statement[1].children.empty()) return "";

  const Span name = statement[1][0].span;
  const bool follows_def = name && name.file->line(name.file->position(name.begin).line).starts_with("def ");
  return follows_def ? std::string_view(statement[1][0].text) : "";
}

std::map<std::string, const Node*> top_level_functions(const Node& module) {
  std::map<std::string, const Node*> functions;
  for (const Node& statement : module.children) {
    if (!defined_function(statement).empty())
      functions[std::string(defined_function(statement))] = &statement;
  }
  return functions;
}

// The names that the function needs, itself or through the definitions of those names.
Names names_reached(const Node& module, const Node& function) {
  Names reached = free_names(function);
  for (size_t known = 0; std::exchange(known, reached.size()) != reached.size();) {
    for (const Node& statement : module.children) {
      const bool is_alias = statement.is(Kind::assign) && !statement.children.back().is(Kind::call);
      const bool is_class = statement.is(Kind::class_definition);
      const std::string_view name = is_alias   ? root_name(statement[0])
                                    : is_class ? std::string_view(statement.text)
                                               : defined_function(statement);
      if (reached.contains(name)) reached.merge(free_names(statement));
    }
  }
  return reached;
}

// As `x = randint(1, 6)` and `shuffle(x)` do. A driver's loop changes what the model changes, which is no
// surprise.
bool changes_directly(const Effects& effects, const Node& statement, const std::string& name) {
  if (statement.is(Kind::assign)) return ScopeNames(statement).assigned.contains(name);
  return statement.is(Kind::expression) && statement[0].is(Kind::call) &&
         effects.library_name(statement[0][0]).value_or("").ends_with(".shuffle");
}

int line_of(const Node& node) {
  return node.span.file->position(node.span.begin).line;
}

}  // namespace

ModelFile::ModelFile(std::unique_ptr<SourceFile> source, const std::string& function_name)
    : source_(std::move(source)), name_(function_name) {
  Node parsed = syntax::parse_module(*source_);
  module_ = {Kind::block, parsed.span};
  flatten(parsed, module_.children);

  if (name_.empty()) name_ = choose_function();
  expect_function(name_);
}

std::string ModelFile::choose_function() const {
  const Effects effects(module_);
  std::map<std::string, const Node*> drawing = top_level_functions(module_);
  std::erase_if(drawing, [&](const auto& entry) { return !effects.mentions_draw(*entry.second); });

  std::map<std::string, Names> reach;
  for (const auto& [name, function] : drawing) reach[name] = names_reached(module_, *function);
  std::vector<std::string> roots;
  for (const auto& entry : drawing) {
    const std::string& name = entry.first;
    const auto calls_it = [&](const auto& other) {
      return other.second.contains(name) && !reach[name].contains(other.first);
    };
    if (std::ranges::none_of(reach, calls_it)) roots.push_back(name);
  }

  std::vector<std::string> parsing = roots;
  std::erase_if(parsing,
                [&](const std::string& name) { return first_syntax_error(*drawing[name]) != nullptr; });
  if (parsing.size() == 1) return parsing[0];
  if (parsing.size() > 1) {
    throw fault(fmt::format("{} has several functions that could be the model: {}", source_->name(),
                            joined(parsing, ", ")))
        .help(fmt::format("name one, as in {}:{}", source_->name(), parsing.back()));
  }

  if (const Node* broken = first_syntax_error(roots.empty() ? module_ : *drawing[roots[0]]))
    throw syntax_error(*broken);
  if (effects.runs_draw(module_)) {
    Failure failure =
        fault(fmt::format("no function in {} draws anything, but its top level does", source_->name()));
    throw suggest_outcomes(failure, module_, kScriptName);
  }
  throw fault(fmt::format("no function in {} draws anything", source_->name()))
      .help(fmt::format(
          "put one trial of the simulation in a function that uses the `random` module or a lattice, or name "
          "a function, as in {}:NAME",
          source_->name()));
}

void ModelFile::expect_function(const std::string& name) const {
  if (name == kScriptName) return;

  const std::map<std::string, const Node*> functions = top_level_functions(module_);
  if (const auto entry = functions.find(name); entry != functions.end()) {
    if (const Node* broken = first_syntax_error(*entry->second)) throw syntax_error(*broken);
    return;
  }

  std::vector<std::string> known;
  known.reserve(functions.size());
  for (const auto& [other, function] : functions) known.push_back(other);
  const std::string guess = did_you_mean(name, known);
  throw fault(fmt::format("{} has no function `{}`", source_->name(), name))
      .help(guess.empty() && !known.empty() ? "it has " + joined(known, ", ") : guess);
}

const Node* find_function(const Node& module, std::string_view name) {
  const auto last = std::find_if(module.children.rbegin(), module.children.rend(),
                                 [&](const Node& statement) { return statement.is(Kind::function, name); });
  return last == module.children.rend() ? nullptr : &*last;
}

Node reached_statements(const Node& module, const Node& root, std::vector<std::string>& notes) {
  const Effects effects(module);
  const std::vector<Node>& statements = module.children;
  std::multimap<std::string, size_t, std::less<>> changers;
  for (size_t i = 0; i < statements.size(); ++i) {
    for (const std::string& name : effects.changes(statements[i])) changers.emplace(name, i);
  }

  std::vector<bool> is_reached(statements.size());
  Names needed;
  std::vector<std::string> pending;
  const auto reach = [&](size_t index) {
    if (is_reached[index]) return;
    is_reached[index] = true;
    for (const std::string& name : free_names(statements[index])) {
      if (needed.insert(name).second) pending.push_back(name);
    }
  };

  reach(&root - statements.data());
  while (!pending.empty()) {
    const std::string name = std::move(pending.back());
    pending.pop_back();

    const Node* drawing = nullptr;
    bool is_built = false;
    const auto [first, last] = changers.equal_range(name);
    for (auto entry = first; entry != last; ++entry) {
      const Node& statement = statements[entry->second];
      if (effects.runs_draw(statement)) {
        if (drawing == nullptr) drawing = &statement;
      } else {
        is_built = true;
        reach(entry->second);
      }
    }

    if (drawing == nullptr || effects.library_name({Kind::name, {}, name})) continue;
    if (!is_built && ScopeNames(*drawing).assigned.contains(name)) {
      throw fault(fmt::format("the model needs `{}`, which the top level builds by drawing", name),
                  drawing->span)
          .help(fmt::format("move this into the model, so that each run draws afresh, or give it as {}=VALUE",
                            name));
    }
    if (changes_directly(effects, *drawing, name)) {
      notes.push_back(
          fmt::format("line {} changes `{}` by drawing, and is passed over because it is outside the model",
                      line_of(*drawing), name));
    }
  }

  Node reached = {Kind::block, module.span};
  for (size_t i = 0; i < statements.size(); ++i) {
    if (is_reached[i] || is_import(statements[i])) {
      reached.children.push_back(statements[i]);
      continue;
    }
    walk_scope(statements[i], [&](const Node& node) {
      if (is_import(node) && node[0].text != "*") reached.children.push_back(node);
    });
  }
  return reached;
}

}  // namespace statesum
