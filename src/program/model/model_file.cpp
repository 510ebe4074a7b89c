#include "program/model/model_file.h"

#include "base/collections.h"
#include "base/text.h"
#include "engine/components.h"
#include "program/analysis/effects.h"
#include "program/model/misspelt_draws.h"
#include "program/model/scripts.h"
#include "program/model/siblings.h"
#include "syntax/parser.h"

namespace statesum {
namespace {

// Throws the first one.
void expect_no_syntax_error(const Node& node) {
  const Node* broken = find_node(node, [](const Node& part) { return part.is(Kind::broken); });
  if (broken != nullptr) throw fault(broken->text, broken->span).help((*broken)[0].text);
}

// The name of the function that a statement defines, even if its header does not parse.
std::string_view defined_function(const Node& statement) {
  if (statement.is(Kind::function)) return statement.text;
  if (!statement.is(Kind::broken) || statement[1].children.empty()) return "";

  const Span name = statement[1][0].span;
  const bool follows_def = name && name.file->line(name.line()).starts_with("def ");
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

// The name that a statement defines in terms of others, if any.
std::string_view defined_name(const Node& statement) {
  if (statement.is(Kind::assign) && !statement.children.back().is(Kind::call)) return root_name(statement[0]);
  return statement.is(Kind::class_definition) ? std::string_view(statement.text)
                                              : defined_function(statement);
}

// Those of the functions that none of the others needs, itself or through the definitions of the names that
// it uses. Functions that need each other count as one.
std::vector<std::string> outermost(const Node& module, const std::map<std::string, const Node*>& functions,
                                   Budget& budget) {
  std::map<std::string_view, Names> needs;
  for (const Node& statement : module.children) {
    if (!defined_name(statement).empty()) needs[defined_name(statement)].merge(free_names(statement));
  }
  std::map<std::string_view, NodeId> numbers;
  for (const auto& [name, needed] : needs) numbers.emplace(name, numbers.size());

  Graph graph;
  for (const auto& [name, needed] : needs) {
    for (const std::string& other : needed) {
      if (numbers.contains(other)) graph.add_edge(numbers.at(other), 0);
    }
    graph.finish_node();
  }

  const Components circles(graph, budget);
  std::vector<NodeId> below;
  for (const auto& [name, function] : functions) {
    for (const NodeId member : circles.nodes(circles.of(numbers.at(name)))) {
      for (const Edge& edge : graph.edges_from(member)) {
        if (circles.of(edge.target) != circles.of(member)) below.push_back(edge.target);
      }
    }
  }

  const std::vector<bool> is_needed = reachable_from(graph, below);
  std::vector<std::string> roots;
  for (const auto& [name, function] : functions) {
    if (!is_needed[numbers.at(name)]) roots.push_back(name);
  }
  return roots;
}

// A function that does not parse draws if it names something that does.
bool may_draw(const analysis::Effects& effects, const Node& function) {
  return function.is(Kind::function) ? effects.call_may_draw(function)
                                     : effects.of(function).has(analysis::Effect::draws);
}

// What in a file draws.
struct Survey {
  std::map<std::string, const Node*> drawing;
  std::vector<std::string> roots;  // those that no other of them calls
  analysis::Effect top_level;

  explicit Survey(const Node& module) : drawing(top_level_functions(module)) {
    Budget budget;
    Store store(budget);
    analysis::Setting setting = {store};
    for (const auto& [name, function] : drawing) setting.entries.push_back(name);
    const analysis::Effects effects(module, setting);
    std::erase_if(drawing, [&](const auto& entry) { return !may_draw(effects, *entry.second); });
    top_level = effects.of(module);
    roots = outermost(module, drawing, budget);
    std::erase_if(roots, [](const std::string& name) { return name.find('.') != std::string::npos; });
  }
};

}  // namespace

ModelFile::ModelFile(syntax::Document document, const std::string& function_name, const Folder& folder)
    : source_(std::move(document.file)), cell_ends_(std::move(document.cell_ends)), name_(function_name) {
  module_ = syntax::parse_module(*source_);
  include_siblings(module_, [&](const std::string& module) {
    const auto [entry, is_new] = siblings_.try_emplace(module);
    const auto file = is_new && folder ? folder(module) : std::nullopt;
    if (file) entry->second = syntax::decode_source(file->first, file->second);
    return entry->second.get();
  });
  if (name_.empty()) name_ = choose_function();
  expect_function(name_);
}

std::string ModelFile::choose_function() {
  const auto [drawing, roots, top_level] = Survey(module_);
  if (top_level.has(analysis::Effect::draws) && top_level.has(analysis::Effect::prints))
    advice_to_run_ = fmt::format("for what its top level prints, try: statesum run {}", source_->name());

  std::vector<std::string> parsing = roots;
  std::erase_if(parsing, [&](const std::string& name) { return has_kind(*drawing.at(name), Kind::broken); });
  if (parsing.size() == 1) return parsing[0];
  if (parsing.size() > 1) {
    throw fault(fmt::format("{} has several functions that could be the model: {}", source_->name(),
                            joined(parsing, ", ")))
        .help(advice_to_run_)
        .help(fmt::format("name one, as in {}:{}", source_->name(), parsing.back()));
  }

  expect_no_syntax_error(roots.empty() ? module_ : *drawing.at(roots[0]));
  expect_no_misspelt_draw(module_);
  if (top_level.has(analysis::Effect::draws)) {
    Failure failure =
        fault(fmt::format("no function in {} draws anything, but its top level does", source_->name()));
    throw advice_to_run_.empty() ? suggest_outcomes(failure, module_, kScriptName)
                                 : failure.help(advice_to_run_);
  }
  throw fault(fmt::format("no function in {} draws anything", source_->name()))
      .help(fmt::format(
          "put one trial of the simulation in a function that uses the `random` module or a lattice, or name "
          "a function, as in {}:NAME",
          source_->name()));
}

Failure ModelFile::without_estimate(std::string_view kind) const {
  const Survey survey(module_);
  Failure failure = fault(fmt::format("{} prints no number {}", source_->name(), kind));
  for (const std::string& name : survey.roots) {
    failure.help(fmt::format("try: statesum dist {0}:{1}, or statesum mean {0}:{1}", source_->name(), name));
  }
  if (survey.top_level.has(analysis::Effect::draws))
    return failure.help(fmt::format("print one, or try: statesum mean {}:{} --outcome EXPRESSION",
                                    source_->name(), kScriptName));
  return survey.roots.empty() ? failure.note("nothing in it draws") : failure;
}

void ModelFile::expect_function(const std::string& name) const {
  if (name == kScriptName) return;

  const std::map<std::string, const Node*> functions = top_level_functions(module_);
  if (const auto entry = functions.find(name); entry != functions.end())
    return expect_no_syntax_error(*entry->second);

  const std::vector<std::string> known = keys_of(functions);
  const std::string guess = did_you_mean(name, known);
  throw fault(fmt::format("{} has no function `{}`", source_->name(), name))
      .help(guess.empty() && !known.empty() ? "it has " + joined(known, ", ") : guess);
}

const Node* find_function(const Node& module, std::string_view name) {
  const auto last = std::find_if(module.children.rbegin(), module.children.rend(),
                                 [&](const Node& statement) { return statement.is(Kind::function, name); });
  return last == module.children.rend() ? nullptr : &*last;
}

}  // namespace statesum
