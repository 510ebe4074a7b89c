#include "program/library/program.h"

#include "base/collections.h"
#include "base/invariant.h"
#include "base/text.h"
#include "program/bytecode/liveness.h"
#include "program/library/exports.h"
#include "program/library/library.h"
#include "program/values/errors.h"

namespace statesum {

// Site 0 stands for no site.
Program::Program(Store& store, std::unique_ptr<Prelude> prelude, Shortcuts shortcuts, Use use)
    : store_(store), shortcuts_(shortcuts), use_(use), places_(1), prelude_(std::move(prelude)) {
  if (use == Use::question) return;

  // The end of a trial is compared with its beginning, value by value, which these would hide.
  for (const Shortcut shortcut :
       {Shortcut::far_loops, Shortcut::residues, Shortcut::digits, Shortcut::tables})
    shortcuts_ = shortcuts_.without(shortcut);
}

Code& Program::add_code() {
  Code& code = *codes_.emplace_back(std::make_unique<Code>());
  code.index = static_cast<uint32_t>(codes_.size() - 1);
  return code;
}

std::vector<const Code*> Program::functions_run() const {
  std::vector<const Code*> functions;
  for (const std::unique_ptr<Code>& code : codes_) {
    if (code->first_site != 0 && !code->is_prelude && !code->is_top_level) functions.push_back(code.get());
  }
  return functions;
}

void Program::forget_draws() {
  for (const std::unique_ptr<Code>& code : codes_) {
    for (const OperandList& list : code->lists) list.draws_with.reset();
  }
}

void Program::give_sites(Code& code) {
  STATESUM_INVARIANT(code.first_site == 0 && code.spans.size() == code.instructions.size());
  code.first_site = static_cast<Site>(places_.size());
  for (uint32_t pc = 0; pc < code.instructions.size(); ++pc) places_.push_back({&code, pc, std::nullopt});
}

const std::vector<uint32_t>& Program::live_while_waiting(Site site) {
  Location& place = places_[site];
  if (!place.live_while_waiting) place.live_while_waiting = live_across(*place.code, place.pc);
  return *place.live_while_waiting;
}

uint32_t Program::global(const std::string& name) {
  return interned(name, globals_, global_names_);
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

std::optional<Value> Program::library(std::string_view module, std::string_view name) {
  const std::string qualified = fmt::format("{}.{}", module, name);
  if (const auto known = library_.find(qualified); known != library_.end()) return known->second;
  const Budget::Overtime until_compiled(store_.budget());
  std::optional<Value> member = replacement(qualified);
  if (!member) member = original(module, name);
  if (member) library_[qualified] = *member;
  return member;
}

// That of `random.shuffle` is named `random_shuffle`.
std::optional<Value> Program::replacement(std::string_view qualified_name) {
  if (use_ == Use::question) return std::nullopt;
  if (use_ == Use::script && qualified_name == "sys.stdout")
    return store_.immutable(Type::module, std::array{store_.string("stdout")});
  std::string name(qualified_name);
  std::ranges::replace(name, '.', '_');
  const std::optional<Value> own = use_ == Use::script ? prelude_->find(*this, "script", name) : std::nullopt;
  return own ? own : prelude_->find(*this, "samples", name);
}

std::optional<Value> Program::original(std::string_view module, std::string_view name) {
  const std::string qualified = fmt::format("{}.{}", module, name);
  if (const std::optional<Value> builtin = find_builtin(qualified)) return builtin;
  if (const std::optional<Value> constant = find_library_constant(store_, qualified)) return constant;
  return prelude_->find(*this, module, name);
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
  std::ranges::move(prelude_->names(module), std::back_inserter(names));
  std::erase_if(names, [](const std::string& name) { return name.starts_with('_'); });
  return names;
}

Failure Program::missing_from_library(std::string_view module, std::string_view name) {
  const std::string qualified = fmt::format("{}.{}", module, name);
  const std::string guess = is_exported(module, name) ? "" : did_you_mean(name, library_names(module));
  if (module == "statesum") {
    return unsupported(fmt::format("`{}`: statesum has no such name for a model to use", qualified))
        .help(guess.empty() ? "it has " + joined(library_names(module), ", ") : guess);
  }
  return unsupported(fmt::format("`{}`", module == "builtins" ? name : qualified))
      .help(guess.empty() ? advice_for(qualified) : guess);
}

}  // namespace statesum
