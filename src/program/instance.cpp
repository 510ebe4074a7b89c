#include "program/instance.h"

#include <cctype>

#include "base/text.h"
#include "program/compiler/compile.h"
#include "program/compiler/names.h"
#include "program/errors.h"
#include "program/filled_lists.h"
#include "program/final_indexes.h"
#include "program/list_grids.h"
#include "program/open_length.h"
#include "program/printing.h"
#include "program/replaced_names.h"
#include "program/rewriting.h"
#include "program/scripts.h"
#include "program/slicing.h"
#include "syntax/parser.h"

namespace statesum {
namespace {

// Names that no model can spell.
constexpr std::string_view kModelName = "<model>";

bool is_bare_word(std::string_view text) {
  const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0 || c == '_' || c >= 0x80; };
  return !text.empty() && is_letter(text[0]) && !is_one_of(text, {"True", "False", "None", "inf"}) &&
         std::ranges::all_of(text, [&](unsigned char c) { return is_letter(c) || std::isdigit(c) != 0; });
}

Node name_node(std::string name, Span span) {
  return {Kind::name, span, std::move(name)};
}

Failure unknown_parameter(const Node& module, const Node& function, const std::string& name) {
  std::vector<std::string> parameters;
  for (const Node& parameter : function[0].children) parameters.push_back(parameter[0].text);

  std::vector<std::string> known = parameters;
  for (const Node* scope : {&module, &function[1]}) {
    walk_scope(*scope, [&](const Node& node) {
      if (node.is(Kind::assign) && node[0].is(Kind::name)) known.push_back(node[0].text);
    });
  }
  return fault(fmt::format("{} has no parameter `{}`, and nothing assigns to that name", function.text, name))
      .help(did_you_mean(name, known))
      .note(parameters.empty() ? "" : "its parameters are " + joined(parameters, ", "));
}

}  // namespace

std::string given_name(const std::string& parameter) {
  return fmt::format("<{}>", parameter);
}

Value run_without_draws(Machine& machine, Value function) {
  machine.start(function);
  while (true) {
    const Stop stop = machine.run();
    if (stop == Stop::ended) return machine.result();
    if (stop == Stop::pause) machine.collect_garbage();
    if (stop != Stop::draw && stop != Stop::dropped) continue;

    Failure failure = fault("this draws, or drops the run, outside the model");
    machine.locate(failure);
    throw failure.help("move it into the model's function");
  }
}

std::optional<std::string> evaluate_as_integer(std::string_view text, Budget& budget) {
  const std::unique_ptr<SourceFile> source = syntax::decode_source("<value>", text);
  Store store(budget);
  Program program(store);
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
    : store_(budget), program_(store_, settings.shortcuts), machine_(program_, guesses_) {
  const bool is_script = file.name() == kScriptName;
  const Given given = is_script ? prepare_script(file, settings) : prepare_function(file, settings);
  expect_no_replaced_names(file.module(), module_);
  if (settings.draws_lists_as_grid) draw_lists_as_grid(module_);
  gives_value_ = statesum::gives_value(definition());

  for (const auto& [name, value] : given) {
    module_.children.push_back({Kind::global, module_.span, "", {name_node(given_name(name), module_.span)}});
  }
  run_without_draws(machine_, compile_top_level(program_, module_, is_script ? script_ : module_));

  function_ = machine_.stack().globals[program_.global(std::string(kModelName))];
  program_.rename(store_.object(function_).tag, is_script ? "the top level" : file.name());
  describe_parameters(given);
}

Instance::Given Instance::set_parameters(Node& module, Node& function, const Settings& settings) {
  Given given;
  for (const auto& [name, text] : settings.parameters) {
    given.emplace_back(name, evaluate(name, text, name == settings.open_length));
    set_parameter(module, function, name, given.back().second);
  }
  return given;
}

// The model is a copy of its function, so that the function's calls to itself keep their own results.
Instance::Given Instance::prepare_function(const ModelFile& file, const Settings& settings) {
  Node module = file.module();
  const size_t original = find_function(module, file.name()) - module.children.data();
  Given given = set_parameters(module, module.children[original], settings);

  Node model = module[original];
  model.children.resize(2);
  const Effects effects(module);
  append_instead_of_filling(model.children[1], effects, ScopeNames::of_function(model).assigned);
  if (!settings.outcome.empty()) replace_outcome(module, model, parse("--outcome", settings.outcome));
  assign_final_indexes_first(model.children[1], effects, ScopeNames::of_function(model).assigned);
  model.text = kModelName;
  expect_plain_function(module[original]);

  // Defaults are evaluated where the function stands.
  const auto root = module.children.insert(module.children.begin() + static_cast<ptrdiff_t>(original) + 1,
                                           std::move(model));
  module_ = reached_statements(module, *root, notes_);
  return given;
}

Instance::Given Instance::prepare_script(const ModelFile& file, const Settings& settings) {
  script_ = file.module();
  if (settings.outcome.empty()) {
    Failure failure = fault("the top level returns nothing, so --outcome must say what the answer is about");
    throw suggest_outcomes(failure, script_, kScriptName);
  }

  Node no_function = {Kind::function, script_.span, "the top level", {{Kind::parameters}, {Kind::block}}};
  Given given = set_parameters(script_, no_function, settings);

  const Node& outcome = parse("--outcome", settings.outcome);
  expect_top_level_names(script_, outcome);
  script_.children.push_back({Kind::return_statement, outcome.span, "", {outcome}});
  const Node as_written = script_;
  const Effects effects(as_written);
  append_instead_of_filling(script_, effects, {});
  slice_script(script_);
  assign_final_indexes_first(script_, effects, {});
  module_ = script_as_function(script_, std::string(kModelName), program_);
  return given;
}

bool Instance::has_list_grid() const {
  Node copy = module_;
  return draw_lists_as_grid(copy);
}

const Node& Instance::definition() const {
  return *find_function(module_, kModelName);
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
  machine_.runtime().allows_endless_ranges |= value == Value::infinity(1);
  if (is_open) {
    value = open_length(store_);
    machine_.runtime().length.emplace();
  }

  // As a global it is safe from the collector, and there for a replaced assignment to read.
  const uint32_t global = program_.global(given_name(name));
  machine_.stack().globals.resize(program_.global_names().size());
  if (machine_.stack().globals[global].is_bound())
    throw fault(fmt::format("the parameter `{}` is given twice", name));
  return machine_.stack().globals[global] = value;
}

void Instance::set_parameter(Node& module, Node& function, const std::string& name, Value value) {
  for (Node& parameter : function.children[0].children) {
    if (parameter[0].text != name || parameter.text.starts_with('*')) continue;
    arguments_.push_back(value);
    keywords_.push_back(store_.string(name));
    if (parameter.text == "/") parameter.text = "";
    return;
  }

  const Node given = name_node(given_name(name), function.span);
  if (!replace_first_assignment(module, name, given) &&
      !replace_first_assignment(function.children[1], name, given)) {
    throw unknown_parameter(module, function, name);
  }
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
