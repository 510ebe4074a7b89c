#include "questions/printouts.h"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <random>
#include "questions/answers/boundary.h"
#include "questions/answers/presenting.h"
#include "questions/answers/queries.h"
#include "script/running.h"

namespace statesum {
namespace {

constexpr double kSecondsForEach = 30;

void check_script_options(const Options& options) {
  const auto refuse = [](bool is_given, std::string_view option) {
    if (is_given) throw fault(fmt::format("{} does not apply to `run`", option));
  };
  refuse(options.modulus.has_value(), "--mod");
  refuse(options.exact, "--exact");
  refuse(options.absolute_tolerance.has_value(), "--abs-tol");
  refuse(!options.outcome.empty(), "--outcome");
  refuse(options.sweep != Options::Sweep::automatic, "--sweep");
  refuse(options.stats, "--stats");
  refuse(options.verify, "--verify");
  refuse(!options.checkpoint.empty(), "--checkpoint");
  refuse(options.team.size > 1, "a team of ranks");
  refuse(options.goal != Options::Goal::none, "--maximize or --minimize");

  // Any estimate may come to be simulated.
  Options of_estimate = options;
  of_estimate.simulate = true;
  check_options(Question::mean, of_estimate);
}

script::Effort effort_of(const Options& options, Budget& budget) {
  script::Effort effort(budget, options.plain ? Shortcuts::none() : Shortcuts::all_but(options.without));
  effort.limits = limits_of(options);
  effort.limits->seconds = options.timeout.value_or(kSecondsForEach);
  effort.tries_exactly = !options.simulate;
  effort.accepts_bounds = options.floating;
  effort.tolerance = options.tolerance;
  effort.seed = options.seed ? *options.seed : std::random_device()();
  effort.trials = options.trials;
  return effort;
}

Number simulated_number(double value, const script::Noise& noise) {
  const double error = noise.standard_error();
  const double digits = error == 0 || value == 0 ? 15 : std::log10(std::abs(value) / error) + 4;
  return {.kind = Number::Kind::estimate,
          .decimal = fmt::format("{:.{}g}", value, static_cast<int>(std::clamp(digits, 4.0, 15.0))),
          .standard_error = fmt::format("{:.3g}", error),
          .trials = std::to_string(noise.trials),
          .upper_bound = value == 0 && noise.unseen > 0 ? fmt::format("{:.3g}", noise.unseen) : ""};
}

// An expression may run over several lines.
std::string on_one_line(std::string_view text) {
  std::string line;
  for (size_t end = 0; (end = text.find('\n')) != std::string_view::npos;) {
    line.append(text.substr(0, text.find_last_not_of(" \t\\\n", end) + 1)).push_back(' ');
    text.remove_prefix(std::min(text.find_first_not_of(" \t\n", end), text.size()));
  }
  return line.append(text);
}

// Whether subscripts would bind more tightly than something in it.
bool has_operators(std::string_view expression) {
  int depth = 0;
  return std::ranges::any_of(expression, [&](char c) {
    depth += std::string_view("([{").find(c) != std::string_view::npos;
    depth -= std::string_view(")]}").find(c) != std::string_view::npos;
    return depth == 0 && std::string_view(" +-*/%<>=&|^@~,").find(c) != std::string_view::npos;
  });
}

std::string expression_of(const script::Figure& figure) {
  const std::string text = on_one_line(figure.span.text());
  return (!figure.subscripts.empty() && has_operators(text) ? "(" + text + ")" : text) + figure.subscripts;
}

Estimate estimate_of(const script::Figure& figure, const Options& options, Budget& budget) {
  return {figure.noise ? simulated_number(figure.value.bounds().low_double(), *figure.noise)
                       : as_number(figure.value, options, budget),
          figure.is_limit ? Estimate::Kind::limit : Estimate::Kind::mean, figure.span.line(),
          expression_of(figure), figure.is_tied};
}

bool has_simulated(const PrintedLine& line) {
  return std::ranges::any_of(line.estimates,
                             [](const Estimate& each) { return each.number.kind == Number::Kind::estimate; });
}

}  // namespace

Printout make_printout(const ModelFile& file, const Parameters& parameters, const Options& options,
                       const Session& session) {
  check_script_options(options);
  Limits limits = limits_of(options);
  limits.seconds.reset();
  Budget budget(limits);
  script::Effort effort = effort_of(options, budget);

  Printout printout = {file.source().name()};
  Settings settings = {.parameters = parameters, .arguments = session.arguments};
  settings.arguments.insert(settings.arguments.begin(), printout.script);
  size_t inputs_read = 0;
  const auto read_line = [&](std::string_view prompt) -> std::optional<std::string> {
    if (inputs_read < session.inputs.size()) return session.inputs[inputs_read++];
    return session.read_line ? session.read_line(prompt) : std::nullopt;
  };
  const auto write_line = [&](const script::Line& line) {
    PrintedLine& printed = printout.lines.emplace_back(PrintedLine{line.text});
    for (const script::Figure& figure : line.figures)
      printed.estimates.push_back(estimate_of(figure, options, budget));
    if (session.on_line) session.on_line(printed);
  };

  script::Ending ending =
      script::run_script(file, std::move(settings), effort, budget, {read_line, write_line});

  printout.notes = std::move(ending.notes);
  if (!options.seed && std::ranges::any_of(printout.lines, has_simulated))
    printout.notes.push_back(fmt::format("the simulations had --seed {}", effort.seed));
  if (!ending.failure && ending.estimates == 0)
    ending.failure =
        file.without_estimate(ending.has_left_output ? "that statesum can follow" : "that depends on draws");
  if (ending.failure) printout.error = public_error(*ending.failure);
  return printout;
}

}  // namespace statesum
