#include "program/model/instance.h"

#include <cctype>

#include "base/collections.h"
#include "program/analysis/names.h"
#include "program/compiler/compile.h"
#include "program/compiler/folding.h"
#include "program/compiler/prelude.h"
#include "program/model/guarded_code.h"
#include "program/model/model_syntax.h"
#include "program/model/replaced_names.h"
#include "program/model/scripts.h"
#include "program/model/top_level.h"
#include "program/rewrites/outcome.h"
#include "program/rewrites/rewrites.h"
#include "program/undecided/open_length.h"
#include "program/values/printing.h"
#include "syntax/parser.h"

namespace statesum {
namespace {

bool names_outside_imports(const Node& node, std::string_view name) {
  if (node.is(Kind::import_from)) return false;
  if (node.text == name && !node.is(Kind::string)) return true;
  return std::ranges::any_of(node.children,
                             [&](const Node& part) { return names_outside_imports(part, name); });
}

// Adds the values that a returned expression can have, or gives false if its text does not show them.
bool add_literals(Store& store, const Node& value, Values& literals) {
  if (value.is(Kind::conditional))
    return add_literals(store, value[1], literals) && add_literals(store, value[2], literals);
  if (value.is(Kind::logical)) {
    return std::ranges::all_of(value.children,
                               [&](const Node& part) { return add_literals(store, part, literals); });
  }
  if (value.is(Kind::comparison) || value.is(Kind::unary, "not")) {
    literals.insert(literals.end(), {Value::small(0), Value::small(1)});
    return true;
  }
  if (value.is(Kind::binary, "/") && value[0].is(Kind::number) && value[1].is(Kind::number)) {
    const Value below = *fold_constant(store, value[1]);
    if (below != Value::small(0))
      literals.push_back(quotient_of(store, *fold_constant(store, value[0]), below));
    return true;
  }

  const std::optional<Value> literal = fold_constant(store, value);
  if (literal) literals.push_back(*literal);
  return literal.has_value();
}

}  // namespace

bool is_bare_word(std::string_view text) {
  const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0 || c == '_' || c >= 0x80; };
  return !text.empty() && is_letter(text[0]) && !is_one_of(text, {"True", "False", "None", "inf"}) &&
         std::ranges::all_of(text, [&](unsigned char c) { return is_letter(c) || std::isdigit(c) != 0; });
}

Value run_without_draws(Machine& machine, Value function) {
  machine.start(function);
  while (true) {
    const Stop stop = machine.run();
    if (stop == Stop::ended) return machine.result();
    if (stop == Stop::pause) machine.collect_garbage_at_pause();
    if (stop != Stop::draw && stop != Stop::dropped) continue;

    Failure failure = fault("this draws, or drops the run, outside the model");
    machine.locate(failure);
    throw failure.help("move it into the model's function");
  }
}

std::optional<std::string> evaluate_as_integer(std::string_view text, Budget& budget) {
  const std::unique_ptr<SourceFile> source = syntax::decode_source("<value>", text);
  Store store(budget);
  Program program(store, make_prelude());
  const Guesses guesses;
  Machine machine(program, guesses);
  try {
    const Value value =
        run_without_draws(machine, compile_constant_expression(program, syntax::parse_expression(*source)));
    if (value.is_integer() && !value.is(Type::boolean)) return to_repr(store, value);
  } catch (const Failure& failure) {
    if (failure.kind() != Failure::Kind::fault) throw;
  }
  return std::nullopt;
}

Instance::Instance(const ModelFile& file, const Settings& settings, Budget& budget)
    : store_(budget),
      program_(store_, make_prelude(), settings.shortcuts, settings.use),
      machine_(program_, guesses_, settings.overseer) {
  global_named(machine_, kSeedsName) = store_.tuple({});
  Given given;
  for (const auto& [name, text] : settings.parameters)
    given.emplace_back(name, evaluate(name, text, name == settings.open_length));

  if (file.name() == kScriptName) {
    build_script(file, settings, given);
  } else {
    build_function(file, settings, given);
  }

  function_ = global_named(machine_, kModelName);
  gives_value_ = statesum::gives_value(definition_);
  program_.edit_code(store_.object(function_).tag).name =
      file.name() == kScriptName ? kTopLevelName : file.name();
  describe_parameters(given);
}

// The model is a copy of its function, so that the function's calls to itself keep their own results.
void Instance::build_function(const ModelFile& file, const Settings& settings, const Given& given) {
  Node& module = tree_ = file.module();
  resolve_guarded_imports(module);
  const Node as_written = module;

  Given at_top_level;
  for (const auto& [name, value] : given) {
    if (!pass_argument(function_in(module, file.name()), name, value) &&
        set_variable(module, file.name(), name))
      at_top_level.emplace_back(name, value);
  }

  const Names left_out = resolve_main_guards(module, false);
  if (settings.lists_cells == ListsCells::yes)
    lists_networks_ = list_networks(module, analysis::Effects(module, setting_for(given, {file.name()})));
  definition_ = add_copy(module, file.name(), keywords_given());
  const std::optional<Node> outcome =
      outcome_for(function_in(module, kModelName) = definition_, settings, given);
  if (outcome) replace_outcome(definition_, *outcome);
  function_in(module, kModelName) = definition_;
  expect_no_yield(definition_);
  for (const auto& [name, value] : given) expect_local_is_read(definition_, name);

  const analysis::Setting setting = setting_for(given, {kModelName});
  effects_ = rewrite(module, setting,
                     {settings.shortcuts, kModelName, outcome.has_value(), settings.unchecked_lines});
  const Node& model = function_in(module, kModelName);
  effects_->expect_no_cached_draw(effect_ = effects_->of_call(model));

  TopLevel top_level(module, *effects_, model, function_in(module, file.name()));
  module_ = top_level.needed();
  expect_no_replaced_names(as_written, module_);

  ModuleCompiler compiler(program_, module, *effects_);
  declare_globals(compiler, given, left_out);
  top_level.run(machine_, compiler, at_top_level);
}

void Instance::build_script(const ModelFile& file, const Settings& settings, const Given& given) {
  Node& script = tree_ = file.module();
  resolve_main_guards(script, true);
  resolve_guarded_imports(script);
  const Node as_written = script;

  const bool is_run = settings.use == Program::Use::script;
  if (!is_run && settings.outcome.empty()) {
    Failure failure = fault("the top level returns nothing, so --outcome must say what the answer is about");
    failure.help(fmt::format("for all that it prints, try: statesum run {}", file.source().name()));
    throw suggest_outcomes(failure, script, kScriptName);
  }
  if (!is_run) {
    if (settings.lists_cells == ListsCells::yes)
      lists_networks_ = list_networks(script, analysis::Effects(script, setting_for(given, {})));
    expect_top_level_names(script, *outcome_for(script, {.outcome = settings.outcome}, given));
    const Node outcome = *outcome_for(script, settings, given);
    script.children.push_back({Kind::return_statement, outcome.span, "", {outcome}});
  }
  for (const auto& [name, value] : given) set_script_variable(script, name);
  definition_ = script_as_definition(script);

  const analysis::Setting setting = setting_for(given, {});
  effects_ =
      rewrite(script, setting, {settings.shortcuts, "", true, settings.unchecked_lines, settings.script});
  effects_->expect_no_cached_draw(effect_ = effects_->of(script));
  // What the rewrites have added may end a run too.
  if (is_run) definition_ = script_as_definition(script);

  module_ = script_as_function(script, as_written, kModelName);
  expect_no_replaced_names(as_written, module_);
  ModuleCompiler compiler(program_, module_, *effects_);
  declare_globals(compiler, given, {});
  if (is_run) {
    const auto as_string = [&](const std::string& argument) { return store_.string(argument); };
    global_named(machine_, kArgumentsName) = store_.list(mapped(settings.arguments, as_string));
  }
  run_without_draws(machine_, compiler.compile(module_));
}

// The compiler knows of other names for the function. The text shows where a module's attribute may be it.
bool Instance::may_use(const std::string& function) {
  return program_.uses("statesum." + function) || names_outside_imports(module_, function);
}

std::optional<Values> Instance::literal_outcomes() {
  Values literals;
  bool is_complete = true;
  walk_scope(definition_[1], [&](const Node& node) {
    if (node.is(Kind::return_statement)) is_complete &= add_literals(store_, node[0], literals);
  });
  return is_complete ? std::optional(literals) : std::nullopt;
}

// Nothing if it is what the model returns. The model is a function in `tree_`, or else that itself.
std::optional<Node> Instance::outcome_for(const Node& model, const Settings& settings, const Given& given) {
  std::optional<Node> outcome;
  if (!settings.outcome.empty()) outcome = parse("--outcome", settings.outcome);
  if (settings.lists_cells == ListsCells::no) return outcome;

  const bool is_script = &model == &tree_;
  const analysis::Setting setting =
      setting_for(given, is_script ? std::vector<std::string>() : std::vector{kModelName});
  const std::string name = drawn_container(is_script ? model : model[1], analysis::Effects(tree_, setting));
  if (name.empty() && settings.lists_cells == ListsCells::if_any) return outcome;
  if (name.empty() && !lists_networks_) {
    throw fault("`marginals` is about a grid, a network, a list, a dict or an array of draws", model.span)
        .help("draw it in the model's own function, as in `coins = [randint(0, 1) for _ in range(n)]`");
  }

  if (!outcome)
    outcome = statesum::gives_value(model) ? Node{Kind::name, model.span, "result"}
                                           : Node{Kind::constant, model.span, "True"};
  const Node board = parse("<cells>", name.empty() ? "None" : "lambda: " + name);
  if (!lists_networks_) return call_of("statesum._with_cells", {*outcome, board}, model.span);
  return call_of("statesum._with_links", {*outcome, name_node(kNetworksName, model.span), board}, model.span);
}

analysis::Setting Instance::setting_for(const Given& given, std::vector<std::string> entries) {
  analysis::Setting setting = {store_, {}, std::move(entries)};
  for (const auto& [name, value] : given) setting.given.emplace_back(given_name(name), value);
  return setting;
}

// Until the top level assigns to a name, it means the built-in, if there is one.
void Instance::declare_globals(ModuleCompiler& compiler, const Given& given, const Names& left_out) {
  for (const auto& [name, value] : given) compiler.add_global(given_name(name));
  for (const std::string& name : compiler.globals()) {
    if (!is_builtin_name(name)) continue;
    const std::optional<Value> builtin = program_.library("builtins", name);
    global_named(machine_, name) =
        builtin ? *builtin : store_.unknown(program_.missing_from_library("builtins", name));
  }

  for (const std::string& name : left_out) {
    if (!compiler.is_undefined(name)) continue;
    compiler.add_global(name);
    global_named(machine_, name) = store_.unknown(
        fault(fmt::format("`{}` is set only under `if __name__ == \"__main__\":`, which is not run", name))
            .help(fmt::format("move the assignment above that line, or give it as {}=VALUE", name)));
  }
}

Names Instance::keywords_given() const {
  Names names;
  for (const Value keyword : keywords_) names.emplace(store_.text(keyword));
  return names;
}

const Node& Instance::parse(const std::string& name, const std::string& text) {
  sources_.push_back(syntax::decode_source(name, text));
  return expressions_.emplace_back(syntax::parse_expression(*sources_.back()));
}

Value Instance::evaluate(const std::string& name, const std::string& text, bool is_open) {
  Value value = store_.string(text);
  try {
    if (!is_bare_word(text))
      value = run_without_draws(machine_, compile_constant_expression(program_, parse(name, text)));
  } catch (Failure& failure) {
    failure.note(fmt::format("in the value of the parameter `{}`", name));
    if (failure.kind() == Failure::Kind::fault)
      failure.help("a value is a Python constant, and text inside one needs quotes");
    throw;
  }
  machine_.runtime().mode.allows_endless_ranges |= value == Value::infinity(1);
  if (is_open) {
    value = open_length(store_);
    machine_.runtime().length = OpenLength();
  }

  // As a global it is safe from the collector, and there for a replaced assignment to read.
  Value& global = global_named(machine_, given_name(name));
  if (global.is_bound()) throw fault(fmt::format("the parameter `{}` is given twice", name));
  return global = value;
}

// False if the function has no such parameter.
bool Instance::pass_argument(const Node& function, const std::string& name, Value value) {
  const auto is_it = [&](const Node& parameter) {
    return parameter[0].text == name && !parameter.text.starts_with('*');
  };
  if (std::ranges::none_of(function[0].children, is_it)) return false;

  arguments_.push_back(value);
  keywords_.push_back(store_.string(name));
  return true;
}

void Instance::describe_parameters(const std::vector<std::pair<std::string, Value>>& given) {
  const auto written = [&](Value value) {
    try {
      return to_repr(store_, value);
    } catch (const Failure&) {
      return brief(store_, value);
    }
  };

  const Code& code = program_.code(store_.object(function_).tag);
  for (const Parameter& parameter : code.parameters) {
    const std::string name(store_.text(parameter.name));
    const auto setting = std::ranges::find(given, name, &std::pair<std::string, Value>::first);
    if (setting == given.end() && !parameter.default_index) {
      throw fault(fmt::format("the parameter `{}` has no value", name), code.span)
          .help(fmt::format("give it one, as {}=VALUE; or name another function after the file, or "
                            "`:__main__` for its top level",
                            name));
    }
    parameters_.emplace_back(
        name, written(setting != given.end() ? setting->second
                                             : store_.items(function_)[*parameter.default_index]));
  }
  for (const auto& [name, value] : given) {
    if (std::ranges::find(keywords_, store_.string(name)) == keywords_.end())
      parameters_.emplace_back(name, written(value));
  }
}

}  // namespace statesum
