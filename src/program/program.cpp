#include "program/program.h"

#include "base/text.h"
#include "program/compiler/compile.h"
#include "program/compiler/names.h"
#include "program/dataflow.h"
#include "program/errors.h"
#include "program/library.h"
#include "syntax/parser.h"

namespace statesum {

using syntax::Kind;
using syntax::Node;

struct Program::PreludeModule {
  PreludeModule(std::string_view module, std::string_view text)
      : file(fmt::format("<{}>", module), std::string(text)), tree(syntax::parse_module(file)) {
    for (const Node& statement : tree.children) {
      if (statement.is(Kind::function)) definitions[statement.text] = &statement;
      if (statement.is(Kind::assign)) definitions[statement[0].text] = &statement;
      imports.add(statement);
    }
  }

  SourceFile file;
  Node tree;
  Imports imports;
  std::map<std::string, const Node*, std::less<>> definitions;
};

// Site 0 stands for no site.
Program::Program(Store& store, Shortcuts shortcuts) : store_(store), shortcuts_(shortcuts), places_(1) {}

Program::~Program() = default;

Code& Program::add_code() {
  Code& code = *codes_.emplace_back(std::make_unique<Code>());
  code.index = static_cast<uint32_t>(codes_.size() - 1);
  return code;
}

void Program::finish(Code& code) {
  analyze(code, store_.budget());
  code.first_site = static_cast<Site>(places_.size());
  for (uint32_t pc = 0; pc < code.instructions.size(); ++pc) places_.push_back({&code, pc, std::nullopt});
}

const std::vector<uint32_t>& Program::live_while_waiting(Site site) {
  Place& place = places_[site];
  if (!place.live_while_waiting) place.live_while_waiting = live_across(*place.code, place.pc);
  return *place.live_while_waiting;
}

uint32_t Program::global(const std::string& name) {
  const auto [entry, fresh] = globals_.emplace(name, global_names_.size());
  if (fresh) global_names_.push_back(name);
  return entry->second;
}

CounterId Program::counter_named(const std::string& name) {
  const auto [entry, is_new] = named_counters_.try_emplace(store_.string(name).bits(), counters_.size());
  if (is_new) add_counter(name);
  return entry->second;
}

std::optional<CounterId> Program::find_counter(Value name) const {
  const auto entry = named_counters_.find(name.bits());
  return entry == named_counters_.end() ? std::nullopt : std::optional(entry->second);
}

CounterId Program::add_counter(std::string name) {
  counters_.push_back({std::move(name)});
  return static_cast<CounterId>(counters_.size() - 1);
}

const Program::PreludeModule* Program::prelude_module(std::string_view module) {
  if (const auto known = prelude_.find(module); known != prelude_.end()) return known->second.get();
  const std::optional<std::string_view> text = prelude_text(module);
  if (!text) return nullptr;
  return prelude_.emplace(module, std::make_unique<PreludeModule>(module, *text)).first->second.get();
}

std::optional<Value> Program::library(std::string_view module, std::string_view name) {
  const std::string qualified = fmt::format("{}.{}", module, name);
  if (const auto known = library_.find(qualified); known != library_.end()) return known->second;
  if (const std::optional<Value> builtin = find_builtin(qualified)) return library_[qualified] = *builtin;
  if (const std::optional<Value> constant = find_library_constant(store_, qualified)) return constant;

  const PreludeModule* prelude = prelude_module(module);
  if (prelude == nullptr) return std::nullopt;
  if (const auto import = prelude->imports.names.find(name); import != prelude->imports.names.end())
    return library(import->second);
  const auto entry = prelude->definitions.find(name);
  if (entry == prelude->definitions.end()) return std::nullopt;

  const Node& definition = *entry->second;
  if (definition.is(Kind::assign))
    return library_[qualified] = prelude_constant(*this, module, definition[1]);

  // The function is known before its body is compiled, so that it may call itself.
  Code& code = add_code();
  const Value function = library_[qualified] = declare_prelude_function(*this, module, definition, code);
  compile_prelude_function(*this, module, definition, code);
  return function;
}

Value Program::library(std::string_view qualified_name) {
  if (const auto known = library_.find(qualified_name); known != library_.end()) return known->second;
  const size_t dot = qualified_name.rfind('.');
  return library(qualified_name.substr(0, dot), qualified_name.substr(dot + 1)).value();
}

std::vector<std::string> Program::library_names(std::string_view module) {
  std::vector<std::string> names;
  for (const BuiltinEntry& entry : builtin_table()) {
    if (entry.builtin.name.substr(0, entry.builtin.name.rfind('.')) == module)
      names.emplace_back(entry.short_name());
  }
  if (const PreludeModule* prelude = prelude_module(module)) {
    for (const auto& [name, definition] : prelude->definitions) names.push_back(name);
  }
  std::erase_if(names, [](const std::string& name) { return name.starts_with('_'); });
  return names;
}

Failure Program::missing_from_library(std::string_view module, std::string_view name) {
  const std::string qualified = fmt::format("{}.{}", module, name);
  const std::string guess = did_you_mean(name, library_names(module));
  return unsupported(fmt::format("`{}`", module == "builtins" ? name : qualified))
      .help(guess.empty() ? advice_for(qualified) : guess);
}

}  // namespace statesum
