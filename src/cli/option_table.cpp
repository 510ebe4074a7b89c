#include "cli/option_table.h"

#include <algorithm>

#include "report/wording.h"

namespace statesum::cli {

const std::vector<OptionGroup>& option_groups() {
  using enum Question;

  const std::vector<Question> of_models = {prob, count,     total,  mean,       variance, dist,   max,
                                           min,  marginals, sample, recurrence, growth,   explain};

  // clang-format off
  static const std::vector<OptionGroup> groups = {
      {"what is asked", {
          {"--outcome", "EXPR", "judge runs by this expression over their variables and `result`", of_models},
          {"--counts", "", "let every draw weigh 1, so that total and dist count runs",
           {total, dist, count, recurrence, growth, explain}},
          {"--top", "K", "list only the K likeliest outcomes", {dist, explain}},
          {"--maximize", "", "player 0 of `decide` wants the largest answer", {mean, prob, explain}},
          {"--minimize", "", "player 0 of `decide` wants the smallest answer", {mean, prob, explain}},
          {"--policy", "", "print the best picks", {mean, prob, explain}},
          {"--values", "", "with --policy, print each option's value too", {mean, prob}},
          {"--in", "NAME", "the parameter that is the length", {recurrence, growth}},
          {"--of", "QUESTION", "what the terms are; default: count", {recurrence, growth},
           {"count", "total", "prob", "mean"}},
          {"--samples", "K", "how many to draw; default: 1", {sample}},
          {"--seed", "S", "from 0 to 2**64 - 1; default: a new one, which a note gives",
           {sample, prob, mean, variance, dist, run}},
          {"--table", "", "show a small model's states, step by step", {explain}},
          {"--bytecode", "", "list the compiled model", {explain}},
      {.name = "--input", .value = "TEXT", .meaning = "a line for input() to read; give it once for each", .questions = {run}, .repeats = true},
      }},
      {"arithmetic (exact by default, and bounds where no exact answer can be had)", {
          {"--exact", "", "fail rather than give bounds", of_models},
          {"--mod", "M", "the exact answer modulo M, from 2 to 2**63 - 1",
           {count, total, prob, mean, variance, dist, max, min, marginals, recurrence, growth, explain}},
          {"--float", "", "fast floating point, with guaranteed bounds"},
          {"--simulate", "", "an estimate from random runs, with its standard error", {prob, mean, variance, dist, run}},
          {"--trials", "N", "how many runs to simulate; default: two seconds' worth", {prob, mean, variance, dist, run}},
          {"--tol", "X", "how wide bounds may be, relatively; default: 1e-9"},
          {"--abs-tol", "X", "how wide bounds may be, absolutely", of_models},
      }},
      {"the run", {
          {"--threads", "N", "default: the cores that the process may use"},
          {"--memory", "SIZE", "such as 500M or 4G; default: 80% of what the machine allows"},
          {"--timeout", "SECONDS", "for the whole command; with `run`, for each estimate, and 30 by default"},
          {"--sweep", "WAY", "how a lattice is summed; default: the cheapest", of_models, {"tuned", "general", "none"}},
          {"--plain", "", "take no shortcut: runs merge only where their live values are equal"},
          {"--without", "NAMES", "turn off just these shortcuts, with commas between them"},
          {"--verify", "", "compare with another route, and with the plain program", of_models},
          {"--checkpoint", "DIR", "save the work in this folder, and resume from it", of_models},
          {"--checkpoint-every", "SECONDS", "between two saves; default: 60", of_models},
      }},
      {"output", {
          {.name = "--quiet", .meaning = "the bare answer", .short_name = "-q"},
          {"--stats", "", "note the route that was taken, and its number of states",
           {count, total, prob, mean, variance, dist, max, min, marginals}},
          {"--json", "", "one object a line"},
          {"--csv", "", "a table with a heading",
           {count, total, prob, mean, variance, dist, max, min, marginals, sample, growth}},
          {"--bfile", "", "`n a(n)` lines, for one range", {count, total, prob, mean, variance, max, min, growth}},
          {"--plot", "FILE.svg", "also draw the answer, or the curve of a range",
           {dist, marginals, sample, count, total, prob, mean, variance, max, min, growth}},
      }},
      {"the program", {
          {.name = "--help", .meaning = "this text; after a question, its options and an example", .short_name = "-h"},
          {"--version", "", "the release"},
          {"--completion", "SHELL", "print a script that completes commands", {}, {"bash", "zsh", "fish"}},
      }},
  };
  // clang-format on
  return groups;
}

bool Option::applies_to(Question question) const {
  return questions.empty() || std::ranges::find(questions, question) != questions.end();
}

std::vector<Option> all_options() {
  std::vector<Option> options;
  for (const OptionGroup& group : option_groups())
    options.insert(options.end(), group.options.begin(), group.options.end());
  return options;
}

std::vector<std::string_view> questions_of(const Option& option) {
  std::vector<std::string_view> names;
  for (const report::QuestionName& question : report::kQuestions) {
    if (option.applies_to(question.question)) names.push_back(question.name);
  }
  return names;
}

}  // namespace statesum::cli
