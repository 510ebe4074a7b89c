#include "cli/script_command.h"

#include <fmt/format.h>
#include <algorithm>
#include <iostream>
#include "cli/console/complaint.h"
#include "cli/console/console.h"
#include "cli/data/encoding.h"
#include "cli/settings.h"
#include "report/formats.h"
#include "statesum/script.h"

namespace statesum::cli {
namespace {

std::optional<std::string> read_line(std::string_view prompt) {
  std::string line;
  const PromptLine shown(prompt);
  if (!std::getline(std::cin, line)) return std::nullopt;
  if (line.ends_with('\r')) line.pop_back();
  if (end_of_utf8(line) < line.size()) throw complaint("a line of the input is not valid UTF-8");
  return line;
}

void expect_utf8(const std::vector<std::string>& texts, std::string_view what) {
  for (const std::string& text : texts) {
    if (end_of_utf8(text) < text.size())
      throw complaint(fmt::format("{} is not valid UTF-8", what), "check the terminal's encoding");
  }
}

Parameters parameters_of(const Command& command) {
  for (const std::string& word : command.settings) {
    if (word.find('=') == std::string::npos)
      throw complaint(fmt::format("`{}` is not of the form `name=value`", word),
                      "a script's own arguments go after `--`");
  }
  const SettingList settings(command.settings);
  if (!settings.ranges().empty()) throw complaint("`run` takes one value for each parameter, and no range");
  return settings.current();
}

void expect_none_simulated(const Printout& printout) {
  size_t all = 0;
  size_t simulated = 0;
  for (const PrintedLine& line : printout.lines) {
    all += line.estimates.size();
    simulated += std::ranges::count(line.estimates, Number::Kind::estimate,
                                    [](const Estimate& each) { return each.number.kind; });
  }
  if (simulated > 0)
    throw Error(Error::Kind::limit,
                fmt::format("note: simulated, and not exact: {} of {} estimates; ± is one standard error",
                            simulated, all));
}

}  // namespace

void run_script(Command command, const Team& team) {
  expect_utf8(command.inputs, "an --input");
  expect_utf8(command.arguments, "an argument");
  Options& options = command.options;
  options.cancelled = &enforce_limits({.memory = options.memory});
  options.team = team;

  // A new progress line wipes the old one.
  std::optional<ProgressLine> progress_line(std::in_place);
  options.on_progress = [&](const Progress& progress) { progress_line->show(progress); };
  if (command.format != Format::quiet)
    options.on_warning = [&](std::string_view text) {
      progress_line->interrupt(fmt::format("note: {}", text));
    };
  const auto print = [&](const PrintedLine& line) {
    progress_line.emplace();
    if (command.format != Format::json)
      write_output(command.format == Format::quiet ? line.text + '\n' : report::as_text(line));
  };
  const Printout printout =
      Script::from_file(command.file)
          .run(parameters_of(command), options, {command.arguments, command.inputs, read_line, print});
  progress_line.reset();

  if (command.format == Format::json) write_output(report::as_json(printout));
  for (const std::string& note : printout.notes) write_message("note: " + note);
  if (printout.error) throw Error(*printout.error);
  if (!options.simulate) expect_none_simulated(printout);
}

}  // namespace statesum::cli
