#include "questions/answers/queries.h"

#include <array>
#include <cmath>

#include <fmt/format.h>

#include "base/failure.h"

namespace statesum {
namespace {

void check_sequence_options(Question question, const Options& options) {
  if (options.length.empty()) {
    throw fault(fmt::format("`{}` needs to know which parameter is the length", name_of(question)))
        .help("name it, as in --in n");
  }
  if (!has_sequence(options.of)) throw fault("--of takes count, total, prob or mean");
  check_options(options.of, {.counts = options.counts});

  if (question == Question::recurrence && (options.modulus || options.floating))
    throw fault("a recurrence is always exact, so --mod and --float do not apply");
  if (question == Question::growth && (options.modulus || options.exact))
    throw fault("growth always comes as bounds, so --mod and --exact do not apply");
}

void check_simulation_options(Question question, const Options& options) {
  using enum Question;
  if (question != prob && question != mean && question != variance && question != dist)
    throw fault(fmt::format("--simulate does not apply to `{}`", name_of(question)))
        .help("it goes with prob, mean, variance and dist");
  if (options.trials == 0U) throw fault("there must be at least one trial");
  if (options.goal != Options::Goal::none)
    throw fault("--simulate cannot find the best picks for `decide`")
        .help("leave it out, or write a strategy into the model");

  const auto refuse = [](bool is_given, std::string_view option) {
    if (is_given) throw fault(fmt::format("{} cannot be used with --simulate", option));
  };
  refuse(options.modulus.has_value(), "--mod");
  refuse(options.exact, "--exact");
  refuse(options.counts, "--counts");
  refuse(options.verify, "--verify");
  refuse(!options.checkpoint.empty(), "--checkpoint");
  refuse(options.sweep != Options::Sweep::automatic, "--sweep");
}

Query::Sweep sweep_of(Options::Sweep sweep) {
  using enum Query::Sweep;
  return std::array{automatic, tuned, general, none}.at(static_cast<size_t>(sweep));  // as Options lists them
}

bool is_positive(double number) {
  return std::isfinite(number) && number > 0;
}

}  // namespace

std::string_view name_of(Question question) {
  constexpr std::array kNames = {"count", "total",   "prob",      "mean",       "variance", "dist",   "max",
                                 "min",   "explain", "marginals", "recurrence", "growth",   "sample", "run"};
  return kNames.at(static_cast<size_t>(question));
}

bool has_sequence(Question question) {
  return question == Question::count || question == Question::total || question == Question::prob ||
         question == Question::mean;
}

void check_options(Question question, const Options& options) {
  if (question == Question::run) throw fault("`run` is for a Script, and not for a Model");
  const auto expect = [&](bool is_given, std::string_view option, std::initializer_list<Question> questions) {
    if (is_given && question != Question::explain &&
        std::ranges::find(questions, question) == questions.end()) {
      throw fault(fmt::format("{} does not apply to `{}`", option, name_of(question)));
    }
  };
  expect(options.counts, "--counts",
         {Question::count, Question::total, Question::dist, Question::recurrence, Question::growth});
  expect(!options.length.empty(), "--in", {Question::recurrence, Question::growth});
  expect(options.of != Question::count, "--of", {Question::recurrence, Question::growth});
  if (question == Question::recurrence || question == Question::growth)
    check_sequence_options(question, options);
  expect(options.top.has_value(), "--top", {Question::dist});
  expect(options.goal != Options::Goal::none, "--maximize or --minimize", {Question::prob, Question::mean});
  expect(options.samples.has_value(), "--samples", {Question::sample});
  if (options.simulate) check_simulation_options(question, options);
  if (!options.simulate && options.trials) throw fault("--trials has no effect alone").help("add --simulate");
  if (!options.simulate && options.seed && question != Question::sample)
    throw fault(fmt::format("--seed does not apply to `{}`", name_of(question)))
        .help("it goes with `sample`, or with --simulate");
  if (options.samples == 0U) throw fault("there must be at least one sample");
  if (question == Question::sample && options.modulus) throw fault("--mod does not apply to `sample`");
  expect(options.table, "--table", {});
  if (options.sweep != Options::Sweep::automatic &&
      (question == Question::explain || !options.length.empty()))
    throw fault(fmt::format("--sweep does not apply to `{}`", name_of(question)));

  if (options.policy && options.goal == Options::Goal::none)
    throw fault("--policy needs --maximize or --minimize");
  if (options.values && !options.policy) throw fault("--values has no effect alone").help("add --policy");
  if (options.floating && (options.modulus || options.exact))
    throw fault("--float cannot be used with --mod or --exact");
  if (options.modulus && (*options.modulus < 2 || *options.modulus > INT64_MAX))
    throw fault("the modulus must be from 2 to 2**63 - 1");
  if (!is_positive(options.tolerance) || !is_positive(options.absolute_tolerance.value_or(1)))
    throw fault("a tolerance must be above 0");
  if (options.verify && (question == Question::sample || question == Question::explain))
    throw fault(fmt::format("--verify does not apply to `{}`", name_of(question)));
  if (!(options.checkpoint_seconds >= 0)) throw fault("the time between checkpoints cannot be negative");

  const Team& team = options.team;
  if (team.rank < 0 || team.rank >= team.size || (team.size > 1 && !team.trade))
    throw fault("a team needs a rank below its size, and a way to trade");
  if (options.threads.value_or(1) < 1) throw fault("there must be at least one thread");
}

Query make_query(Question question, const Options& options) {
  using Statistic = Query::Statistic;
  Query query;
  query.question = name_of(question);
  query.accepts_bounds = options.floating && question != Question::sample;
  query.tolerance = options.tolerance;
  query.wants_policy = options.policy;
  query.wants_values = options.values;
  query.sweep = sweep_of(options.sweep);
  query.goal = options.goal == Options::Goal::maximize   ? Query::Goal::maximize
               : options.goal == Options::Goal::minimize ? Query::Goal::minimize
                                                         : Query::Goal::none;

  switch (question) {
    case Question::count:
      query.measure = Measure::runs;
      break;
    case Question::total:
      query.measure = options.counts ? Measure::weighed_runs : Measure::chance;
      break;
    case Question::mean:
    case Question::variance:
      query.statistic = Statistic::moments;
      query.wants_squares = question == Question::variance;
      query.is_share = true;
      break;
    case Question::dist:
      query.statistic = Statistic::distribution;
      query.measure = options.counts ? Measure::runs : Measure::chance;
      query.is_share = !options.counts;
      break;
    case Question::max:
    case Question::min:
      query.statistic = Statistic::extreme;
      query.measure = Measure::runs;
      query.wants_largest = question == Question::max;
      break;
    case Question::marginals:
      query.wants_cells = true;
      break;
    case Question::sample:
      query.wants_samples = true;
      break;
    default:
      query.is_share = true;
  }
  return query;
}

}  // namespace statesum
