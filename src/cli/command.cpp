#include "cli/command.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <filesystem>

#include "cli/complaint.h"
#include "cli/console.h"
#include "cli/option_values.h"
#include "report/wording.h"

namespace statesum::cli {
namespace {

constexpr std::string_view kUsage = "statesum QUESTION FILE[:FUNCTION] [name=value ...] [options]";

constexpr std::string_view kHelp = R"(Write the simulation, get the exact answer.

usage: {}

questions:
{}
parameters:
  n=10**18  p=1/3  word=HTH  a Python constant, or a bare word for a string
  n=1..20  n=2..20:2         each value in turn; two ranges give a table
  m=n=1..20                  both together
  board=@FILE                a JSON value, a CSV or TSV table, or plain lines

what is asked:
  --outcome EXPR             judge runs by this expression over their variables and `result`
  --counts                   total, dist: let every draw weigh 1
  --top K                    dist: list only the K likeliest outcomes
  --maximize, --minimize     prob, mean: the goal of a player who uses `decide`
  --policy                   print that player's best picks
  --in NAME                  recurrence, growth: the parameter that is the length
  --of QUESTION              recurrence, growth: of count (the default), total, prob or mean
  --table                    explain: show a small model's states, step by step

arithmetic (exact by default, and bounds where no exact answer can be had):
  --exact                    fail rather than give bounds
  --mod M                    the exact answer modulo M, from 2 to 2**63 - 1
  --float                    fast floating point, with guaranteed bounds
  --tol X, --abs-tol X       how wide bounds may be: relatively (1e-9), or absolutely

limits:
  --threads N                default: the cores that the process may use
  --memory SIZE              such as 500M or 4G; default: 80% of what the machine allows
  --timeout SECONDS          for the whole command
  --sweep tuned|general|none how a lattice is summed; default: the cheapest way

output:
  --quiet                    the bare answer
  --json                     one object a line
  --csv                      a table with a heading
  --bfile                    `n a(n)` lines, for one range
  --help, --version

exit status: 0 answered, 2 a fault in the command or the model, 3 a limit, 130 interrupted
)";

constexpr auto kPlanned =
    std::to_array<std::string_view>({"sample", "--samples", "--seed", "--checkpoint", "--verify", "--plot"});

std::string help_text() {
  std::string questions;
  for (const report::QuestionName& question : report::kQuestions)
    questions += fmt::format("  {:<27}{}\n", question.name, question.meaning);
  return fmt::format(kHelp, kUsage, questions);
}

void refuse_if_planned(std::string_view word) {
  if (std::ranges::find(kPlanned, word) == kPlanned.end()) return;
  throw complaint(fmt::format("`{}` is not available in this version of statesum", word),
                  "`statesum --help` lists what is");
}

Question read_question(const std::string& word) {
  refuse_if_planned(word);
  std::string known;
  for (const report::QuestionName& question : report::kQuestions) {
    if (question.name == word) return question.question;
    known.append(known.empty() ? "" : ", ").append(question.name);
  }
  if (word.find(".py") != std::string::npos) {
    throw complaint("the question comes before the file",
                    fmt::format("try `statesum prob {}`; the questions are {}", word, known));
  }
  throw complaint(fmt::format("`{}` is not a question", word), fmt::format("the questions are {}", known));
}

void read_model(const std::string& word, Command& command) {
  command.file = word;
  const size_t colon = word.rfind(':');
  std::error_code ignored;
  if (colon == std::string::npos || word.find('/', colon) != std::string::npos ||
      std::filesystem::exists(word, ignored))
    return;
  command.file = word.substr(0, colon);
  command.function = word.substr(colon + 1);
}

// What is left once the options are taken out.
void read_words(std::vector<std::string> words, Command& command) {
  std::erase(words, "--");
  if (words.empty())
    throw complaint("no question was asked", fmt::format("{}; see `statesum --help`", kUsage));
  if (!words[0].starts_with('-')) command.question = read_question(words[0]);

  for (const std::string& word : words) {
    if (!word.starts_with('-')) continue;
    const std::string option = word.substr(0, word.find('='));
    refuse_if_planned(option);
    throw complaint(fmt::format("there is no option `{}`", option),
                    "a model's parameters are written `name=value`; `statesum --help` lists the options");
  }

  if (words.size() < 2) throw complaint("no model file was given", kUsage);
  read_model(words[1], command);
  command.settings.assign(words.begin() + 2, words.end());
}

// CLI11 only splits the words. It would read `-1` as a huge number and `010` as octal, so values stay text.
class OptionReader {
 public:
  OptionReader(int count, const char* const* arguments) {
    app_.set_help_flag();
    app_.allow_extras();
    for (const char* name : {"--outcome", "--in", "--of", "--top", "--mod", "--tol", "--abs-tol", "--threads",
                             "--memory", "--timeout", "--sweep"})
      app_.add_option(name);
    for (const char* name : {"-h,--help", "--version", "--counts", "--maximize", "--minimize", "--policy",
                             "--table", "--exact", "--float", "-q,--quiet", "--json", "--csv", "--bfile"}) {
      app_.add_flag(name)->disable_flag_override();
    }

    try {
      app_.parse(count, arguments);
    } catch (const CLI::ParseError& error) {
      throw complaint(error.what(), "see `statesum --help`");
    }
  }

  std::vector<std::string> words() const { return app_.remaining(); }
  bool has(const char* name) const { return app_.count(name) > 0; }

  std::optional<std::string> value(const char* name) const {
    return has(name) ? std::optional(app_.get_option(name)->results().back()) : std::nullopt;
  }

  // The place in the list, from 1, of the one that was given, or 0.
  int one_of(std::initializer_list<const char*> names) const {
    const char* const* given = nullptr;
    for (const char* const& name : names) {
      if (!has(name)) continue;
      if (given != nullptr)
        throw complaint(fmt::format("{} and {} exclude each other", *given, name), "choose one");
      given = &name;
    }
    return given == nullptr ? 0 : static_cast<int>(given - names.begin()) + 1;
  }

 private:
  CLI::App app_;
};

Options::Sweep read_sweep(const std::string& word) {
  if (word == "tuned") return Options::Sweep::tuned;
  if (word == "general") return Options::Sweep::general;
  if (word == "none") return Options::Sweep::none;
  throw complaint(fmt::format("--sweep takes tuned, general or none, and `{}` is none of them", word));
}

Options read_options(const OptionReader& reader) {
  constexpr int kMostThreads = 4096;
  Options options;
  reader.one_of({"--mod", "--float", "--exact"});
  options.floating = reader.has("--float");
  options.exact = reader.has("--exact");
  options.counts = reader.has("--counts");
  options.policy = reader.has("--policy");
  options.table = reader.has("--table");
  options.goal = static_cast<Options::Goal>(reader.one_of({"--maximize", "--minimize"}));

  if (const auto text = reader.value("--mod")) options.modulus = read_integer("--mod", *text, 2, INT64_MAX);
  if (const auto text = reader.value("--top")) options.top = read_integer("--top", *text, 1, INT64_MAX);
  if (const auto text = reader.value("--threads"))
    options.threads = read_integer("--threads", *text, 1, kMostThreads);
  if (const auto text = reader.value("--tol")) options.tolerance = read_positive("--tol", *text);
  if (const auto text = reader.value("--abs-tol"))
    options.absolute_tolerance = read_positive("--abs-tol", *text);
  if (const auto text = reader.value("--timeout")) options.timeout = read_positive("--timeout", *text);
  if (const auto text = reader.value("--memory")) options.memory = read_size("--memory", *text);

  if (const auto text = reader.value("--sweep")) options.sweep = read_sweep(*text);

  options.length = reader.value("--in").value_or("");
  if (const auto text = reader.value("--of")) options.of = read_question(*text);

  options.outcome = reader.value("--outcome").value_or("");
  if (reader.has("--outcome") && options.outcome.empty()) throw complaint("--outcome needs an expression");
  return options;
}

// An option that would have no effect is refused, so that nobody believes that it had one.
void check_options_suit_question(const OptionReader& reader, Question question) {
  const auto only_for = [&](const char* option, std::initializer_list<Question> questions) {
    if (!reader.has(option) || std::ranges::find(questions, question) != questions.end()) return;
    throw complaint(fmt::format("{} does not apply to `{}`", option, report::name_of(question)),
                    fmt::format("it goes with `{}`", report::name_of(*questions.begin())));
  };
  only_for("--top", {Question::dist, Question::explain});
  only_for("--counts", {Question::total, Question::dist, Question::count, Question::recurrence,
                        Question::growth, Question::explain});
  for (const char* option : {"--in", "--of"}) only_for(option, {Question::recurrence, Question::growth});
  only_for("--table", {Question::explain});
  for (const char* option : {"--maximize", "--minimize", "--policy"})
    only_for(option, {Question::mean, Question::prob, Question::explain});

  const bool has_sections =
      question == Question::explain || question == Question::recurrence || reader.has("--policy");
  if (has_sections && (reader.has("--csv") || reader.has("--bfile"))) {
    throw complaint("an explanation, a recurrence or a policy cannot be written with --csv or --bfile",
                    "use --json");
  }
}

}  // namespace

std::optional<Command> read_command(int count, const char* const* arguments) {
  const OptionReader reader(count, arguments);
  if (reader.has("--help") || reader.has("--version")) {
    write_output(reader.has("--help") ? help_text() : "statesum " STATESUM_VERSION "\n");
    return std::nullopt;
  }

  Command command;
  read_words(reader.words(), command);
  command.options = read_options(reader);
  command.format = static_cast<Format>(reader.one_of({"--quiet", "--json", "--csv", "--bfile"}));
  check_options_suit_question(reader, command.question);
  return command;
}

}  // namespace statesum::cli
