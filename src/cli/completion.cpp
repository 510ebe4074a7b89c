#include "cli/completion.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/console/complaint.h"
#include "cli/option_table.h"
#include "report/wording.h"

namespace statesum::cli {
namespace {

// Where the reply is empty, `-o default` lets bash offer files.
constexpr std::string_view kBash = R"sh(_statesum() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} questions='{questions}' question= offers= each
  for each in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    [[ -z $question && " $questions " == *" $each "* ]] && question=$each
  done
  COMPREPLY=()
  case ${{COMP_WORDS[COMP_CWORD-1]}} in
{values}    *)
      if [[ $word == -* ]]; then
        case $question in
{options}        esac
      elif [[ -z $question ]]; then
        offers=$questions
      fi ;;
  esac
  COMPREPLY=($(compgen -W "$offers" -- "$word"))
}}
complete -o default -F _statesum statesum
)sh";

// It works both as a file on `fpath` and when sourced.
constexpr std::string_view kZsh = R"sh(#compdef statesum
_statesum() {{
  local -a questions=({questions}
  )
  local -a offers=({common}
  )
  case $words[2] in
{own}  esac
  _arguments $offers '1:question:{{_describe question questions}}' '2:model:_files -g "*.py"' '*:name=value: '
}}
if [[ $funcstack[1] == _statesum ]]; then _statesum "$@"; else compdef _statesum statesum; fi
)sh";

// All three shells read this form.
std::string in_quotes(std::string_view text) {
  std::string result = "'";
  for (const char c : text) result += c == '\'' ? "'\\''" : std::string(1, c);
  return result + '\'';
}

std::string spaced(const std::vector<std::string_view>& words) {
  return fmt::format("{}", fmt::join(words, " "));
}

std::string bash_value_case(const Option& option) {
  std::string action = "compopt +o default 2>/dev/null";
  if (option.takes_folder()) action += "; compopt -o dirnames 2>/dev/null";
  if (!option.choices.empty()) action += "; offers=" + in_quotes(spaced(option.choices));
  return fmt::format("    {}) {} ;;\n", option.name, option.takes_file() ? "return" : action);
}

std::string bash_script() {
  std::string values;
  std::vector<std::string_view> common;
  for (const Option& option : all_options()) {
    if (!option.value.empty()) values += bash_value_case(option);
    if (option.questions.empty()) common.push_back(option.name);
  }

  std::string options;
  std::vector<std::string_view> questions;
  for (const report::QuestionName& question : report::kQuestions) {
    std::vector<std::string_view> names;
    for (const Option& option : all_options()) {
      if (option.applies_to(question.question)) names.push_back(option.name);
    }
    options += fmt::format("          {}) offers='{}' ;;\n", question.name, spaced(names));
    questions.push_back(question.name);
  }
  options += fmt::format("          *) offers='{}' ;;\n", spaced(common));
  return fmt::format(kBash, fmt::arg("questions", spaced(questions)), fmt::arg("values", values),
                     fmt::arg("options", options));
}

std::string zsh_specification(const Option& option) {
  std::string action = " ";
  if (option.takes_file()) action = "_files";
  if (option.takes_folder()) action = "_files -/";
  if (!option.choices.empty()) action = fmt::format("({})", spaced(option.choices));
  const std::string value = option.value.empty() ? "" : fmt::format(":{}:{}", option.value, action);
  return in_quotes(fmt::format("{}[{}]{}", option.name, option.meaning, value));
}

std::string zsh_script() {
  std::string common;
  for (const Option& option : all_options()) {
    if (option.questions.empty()) common += "\n    " + zsh_specification(option);
  }

  std::string questions;
  std::string own;
  for (const report::QuestionName& question : report::kQuestions) {
    questions += "\n    " + in_quotes(fmt::format("{}:{}", question.name, question.meaning));
    own += fmt::format("    {}) offers+=(", question.name);
    for (const Option& option : all_options()) {
      if (!option.questions.empty() && option.applies_to(question.question))
        own += "\n      " + zsh_specification(option);
    }
    own += "\n    ) ;;\n";
  }
  return fmt::format(kZsh, fmt::arg("questions", questions), fmt::arg("common", common),
                     fmt::arg("own", own));
}

std::string fish_line(const Option& option) {
  std::string line = fmt::format("complete -c statesum -l {}", option.name.substr(2));
  if (!option.short_name.empty()) line += fmt::format(" -s {}", option.short_name.substr(1));
  if (!option.questions.empty())
    line += fmt::format(" -n '__fish_seen_subcommand_from {}'", spaced(questions_of(option)));
  if (!option.value.empty()) line += option.takes_file() ? " -r" : " -x";
  if (option.takes_folder()) line += " -a '(__fish_complete_directories)'";
  if (!option.choices.empty()) line += " -a " + in_quotes(spaced(option.choices));
  return fmt::format("{} -d {}\n", line, in_quotes(option.meaning));
}

std::string fish_script() {
  std::string script;
  for (const report::QuestionName& question : report::kQuestions) {
    script += fmt::format("complete -c statesum -n __fish_use_subcommand -f -a {} -d {}\n", question.name,
                          in_quotes(question.meaning));
  }
  for (const Option& option : all_options()) script += fish_line(option);
  return script;
}

}  // namespace

std::string completion_script(std::string_view shell) {
  if (shell == "bash") return bash_script();
  if (shell == "zsh") return zsh_script();
  if (shell == "fish") return fish_script();
  throw complaint(fmt::format("--completion takes bash, zsh or fish, and `{}` is none of them", shell));
}

}  // namespace statesum::cli
