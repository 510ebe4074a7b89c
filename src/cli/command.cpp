#include "cli/command.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <filesystem>

#include "cli/completion.h"
#include "cli/console/complaint.h"
#include "cli/console/console.h"
#include "cli/help.h"
#include "cli/option_table.h"
#include "cli/option_values.h"
#include "report/wording.h"

namespace statesum::cli {
namespace {

std::optional<Question> find_question(std::string_view word) {
  const auto* found = std::ranges::find(report::kQuestions, word, &report::QuestionName::name);
  return found != report::kQuestions.end() ? std::optional(found->question) : std::nullopt;
}

Question read_question(const std::string& word) {
  if (const std::optional<Question> question = find_question(word)) return *question;
  std::string known;
  for (const report::QuestionName& question : report::kQuestions)
    known.append(known.empty() ? "" : ", ").append(question.name);
  throw complaint(fmt::format("`{}` is not a question", word), fmt::format("the questions are {}", known));
}

bool names_file(const std::string& word) {
  std::error_code ignored;
  return !find_question(word) &&
         (word.find_first_of("./") != std::string::npos || std::filesystem::exists(word, ignored));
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
  if (!words.empty() && !words[0].starts_with('-') && names_file(words[0]))
    words.insert(words.begin(), "run");
  if (words.empty())
    throw complaint("no question was asked", fmt::format("{}; see `statesum --help`", kUsage));
  if (!words[0].starts_with('-')) command.question = read_question(words[0]);

  for (const std::string& word : words) {
    if (!word.starts_with('-')) continue;
    const std::string option = word.substr(0, word.find('='));
    throw complaint(
        fmt::format("there is no option `{}`", option),
        command.question == Question::run
            ? "a script's own arguments go after `--`; `statesum run --help` lists the options"
            : "a model's parameters are written `name=value`; `statesum --help` lists the options");
  }

  if (words.size() < 2) throw complaint("no model file was given", kUsage);
  read_model(words[1], command);
  command.settings.assign(words.begin() + 2, words.end());
  if (command.question != Question::run) return;

  const auto question = std::ranges::find_if(
      command.settings, [](const std::string& word) { return find_question(word).has_value(); });
  if (question != command.settings.end())
    throw complaint("the question comes before the file",
                    fmt::format("try `statesum {} {}`", *question, words[1]));
  if (!command.function.empty() && command.function != "__main__")
    throw complaint("`run` takes a whole file, and a function needs a question",
                    fmt::format("try `statesum prob {}`, or `mean` or `dist`", words[1]));
}

// CLI11 only splits the words. It would read `-1` as a huge number and `010` as octal, so values stay text.
class OptionReader {
 public:
  OptionReader(int count, const char* const* arguments) {
    app_.set_help_flag();
    app_.allow_extras();
    for (const Option& option : all_options()) {
      std::string names(option.name);
      if (!option.short_name.empty()) names.append(",").append(option.short_name);
      if (option.value.empty()) {
        app_.add_flag(names)->disable_flag_override();
      } else if (option.repeats) {
        app_.add_option(names)->take_all();
      } else {
        app_.add_option(names);
      }
    }

    try {
      app_.parse(count, arguments);
    } catch (const CLI::ParseError& error) {
      throw complaint(error.what(), "see `statesum --help`");
    }
  }

  std::vector<std::string> words() const { return app_.remaining(); }
  bool has(std::string_view name) const { return app_.count(std::string(name)) > 0; }

  std::optional<std::string> value(const char* name) const {
    return has(name) ? std::optional(app_.get_option(name)->results().back()) : std::nullopt;
  }

  std::vector<std::string> values(const char* name) const { return app_.get_option(name)->results(); }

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

void read_checks(const OptionReader& reader, Options& options) {
  options.plain = reader.has("--plain");
  if (const std::optional<std::string> names = reader.value("--without"))
    options.without = CLI::detail::split(*names, ',');
  options.stats = reader.has("--stats");
  options.bytecode = reader.has("--bytecode");
  options.verify = reader.has("--verify");
  options.checkpoint = reader.value("--checkpoint").value_or("");
  if (reader.has("--checkpoint") && options.checkpoint.empty())
    throw complaint("--checkpoint needs a folder");

  const std::optional<std::string> seconds = reader.value("--checkpoint-every");
  if (!seconds) return;
  if (options.checkpoint.empty())
    throw complaint("--checkpoint-every has no effect alone", "name a folder with `--checkpoint DIR`");
  options.checkpoint_seconds = *seconds == "0" ? 0 : read_positive("--checkpoint-every", *seconds);
}

// The ending also keeps a slip such as `--plot model.py` from destroying the model.
std::string read_plot(const std::string& path) {
  if (path.ends_with(".svg") || path.ends_with(".SVG")) return path;
  throw complaint(fmt::format("--plot needs the name of an SVG file, not `{}`", path), "end it in `.svg`");
}

Options read_options(const OptionReader& reader) {
  constexpr int kMostThreads = 4096;
  Options options;
  reader.one_of({"--mod", "--float", "--exact"});
  options.floating = reader.has("--float");
  options.exact = reader.has("--exact");
  options.counts = reader.has("--counts");
  options.policy = reader.has("--policy");
  options.values = reader.has("--values");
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

  if (const auto text = reader.value("--samples"))
    options.samples = read_integer("--samples", *text, 1, INT64_MAX);
  if (const auto text = reader.value("--seed")) options.seed = read_unsigned("--seed", *text);
  options.simulate = reader.has("--simulate");
  if (const auto text = reader.value("--trials"))
    options.trials = read_integer("--trials", *text, 1, INT64_MAX);
  read_checks(reader, options);

  if (const auto text = reader.value("--sweep")) options.sweep = read_sweep(*text);

  options.length = reader.value("--in").value_or("");
  if (const auto text = reader.value("--of")) options.of = read_question(*text);

  options.outcome = reader.value("--outcome").value_or("");
  if (reader.has("--outcome") && options.outcome.empty()) throw complaint("--outcome needs an expression");
  return options;
}

// An option that would have no effect is refused, so that nobody believes that it had one.
void check_options_suit_question(const OptionReader& reader, Question question) {
  const bool has_sections = question == Question::explain || question == Question::recurrence;
  if (has_sections && (reader.has("--csv") || reader.has("--bfile")))
    throw complaint("an explanation or a recurrence cannot be written with --csv or --bfile", "use --json");
  if (reader.has("--policy") && reader.has("--bfile"))
    throw complaint("a policy cannot be written with --bfile", "use --csv or --json");

  for (const Option& option : all_options()) {
    if (!reader.has(option.name) || option.applies_to(question)) continue;
    throw complaint(fmt::format("{} does not apply to `{}`", option.name, report::name_of(question)),
                    fmt::format("it goes with `{}`", report::name_of(option.questions.front())));
  }
}

// What is asked about the program rather than a model, if anything is.
std::optional<std::string> self_description(const OptionReader& reader) {
  if (reader.has("--help")) {
    const std::vector<std::string> words = reader.words();
    const std::optional<Question> question = words.empty() ? std::nullopt : find_question(words[0]);
    return question ? help_on(*question) : general_help();
  }
  if (reader.has("--version")) return "statesum " STATESUM_VERSION "\n";
  if (const auto shell = reader.value("--completion")) return completion_script(*shell);
  return std::nullopt;
}

}  // namespace

std::optional<Command> read_command(int count, const char* const* arguments) {
  // What follows `--` is a script's own. For any other question it is more words.
  const char* const* own_end = std::find(arguments, arguments + count, std::string_view("--"));
  const OptionReader reader(static_cast<int>(own_end - arguments), arguments);
  if (const std::optional<std::string> text = self_description(reader)) {
    write_output(*text);
    return std::nullopt;
  }

  Command command;
  std::vector<std::string> words = reader.words();
  command.arguments.assign(std::min(own_end + 1, arguments + count), arguments + count);
  if (words.empty() || find_question(words[0]).value_or(Question::run) != Question::run)
    std::ranges::move(std::exchange(command.arguments, {}), std::back_inserter(words));
  read_words(std::move(words), command);
  command.inputs = reader.values("--input");
  command.options = read_options(reader);
  command.format = static_cast<Format>(reader.one_of({"--quiet", "--json", "--csv", "--bfile"}));
  check_options_suit_question(reader, command.question);
  if (const auto path = reader.value("--plot")) command.plot = read_plot(*path);
  return command;
}

}  // namespace statesum::cli
