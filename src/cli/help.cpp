#include "cli/help.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

#include "cli/option_table.h"
#include "report/wording.h"

namespace statesum::cli {
namespace {

constexpr std::string_view kParameters = R"(parameters:
  n=10**18  p=1/3  word=HTH   a Python constant, or a bare word for a string
  n=1..20  n=2..20:2          each value in turn; two ranges give a table
  m=n=1..20                   both together
  board=@FILE                 a JSON value, a CSV or TSV table, or plain lines
)";

constexpr std::string_view kClosing = R"(
NO_COLOR=1 in the environment turns color off.

exit status: 0 answered, 1 a failed check, 2 a fault in the command or the model, 3 a limit, 130 interrupted
)";

struct Example {
  Question question;
  std::string_view purpose;
  std::string_view arguments;
};

constexpr auto kExamples = std::to_array<Example>({
    {Question::run, "a script that plays a million games", "monty_hall.py"},
    {Question::count, "ways to tile strips of each length", "domino_tromino.py n=1..10"},
    {Question::total, "the partition function of a small magnet",
     "ising_partition_function.py --outcome True"},
    {Question::prob, "the chance to win at craps", "craps.py"},
    {Question::mean, "what a game is worth with the best play", "die_rerolls.py --maximize"},
    {Question::variance, "the spread of the wait for three heads running", "two_heads.py run=3"},
    {Question::dist, "the likeliest sums of the best three of four dice", "ability_score.py --top 5"},
    {Question::max, "the most kings that fit on a board in peace", "kings.py n=8"},
    {Question::min, "the fewest rolls that reach 20", "rolls_to_reach.py target=20"},
    {Question::marginals, "the safest cell in Minesweeper", "minesweeper.py"},
    {Question::sample, "two paths from corner to corner",
     "corner_to_corner_paths.py n=6 --samples 2 --seed 1"},
    {Question::recurrence, "the rule behind a strip three cells wide", "power_grid.py m=3 --in n"},
    {Question::growth, "the factor for each new column", "power_grid.py m=8 --in n"},
    {Question::explain, "what a large grid would cost", "power_grid.py m=n=32"},
});

std::string entry(std::string_view term, std::string_view meaning) {
  return fmt::format("  {:<28}{}\n", term, meaning);
}

std::string entry(const Option& option, bool name_questions) {
  const std::string value =
      option.choices.empty() ? std::string(option.value) : fmt::format("{}", fmt::join(option.choices, "|"));
  const std::string term =
      fmt::format("{}{}{} {}", option.short_name, option.short_name.empty() ? "" : ", ", option.name, value);

  constexpr size_t kFewQuestions = 3;
  if (!name_questions || option.questions.empty() || option.questions.size() > kFewQuestions)
    return entry(term, option.meaning);
  return entry(term, fmt::format("{}: {}", fmt::join(questions_of(option), ", "), option.meaning));
}

std::string options_text(std::optional<Question> question) {
  std::string text;
  for (const OptionGroup& group : option_groups()) {
    text += fmt::format("\n{}:\n", group.title);
    for (const Option& option : group.options) {
      if (!question || option.applies_to(*question)) text += entry(option, !question);
    }
  }
  return text;
}

}  // namespace

std::string general_help() {
  std::string questions;
  for (const report::QuestionName& question : report::kQuestions)
    questions += entry(question.name, question.meaning);
  return fmt::format(
      "Write the simulation, get the exact answer.\n\nusage: {}\n       {}\n\nquestions:\n{}\n{}{}{}",
      kScriptUsage, kUsage, questions, kParameters, options_text(std::nullopt), kClosing);
}

std::string help_on(Question question) {
  const auto& about = *std::ranges::find(report::kQuestions, question, &report::QuestionName::question);
  const Example& example = *std::ranges::find(kExamples, question, &Example::question);
  const std::string usage =
      question == Question::run
          ? std::string(kScriptUsage)
          : fmt::format("statesum {} FILE[:FUNCTION] [name=value ...] [options]", about.name);
  return fmt::format(
      "statesum {0}: {1}\n\nusage: {6}\n\n"
      "example, for {2}:\n  statesum {0} examples/{3}\n\n{4}{5}",
      about.name, about.meaning, example.purpose, example.arguments, kParameters, options_text(question),
      usage);
}

}  // namespace statesum::cli
