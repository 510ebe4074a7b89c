#include <chrono>
#include <cmath>
#include <new>

#include "cli/command.h"
#include "cli/console/complaint.h"
#include "cli/console/console.h"
#include "cli/plot.h"
#include "cli/printer.h"
#include "cli/ranks.h"
#include "cli/script_command.h"
#include "cli/settings.h"
#include "report/formats.h"

namespace statesum::cli {
namespace {

// A program that reads JSON gets a refusal for a limit in that form too, since it may carry an estimate.
std::string output_for(const Command& command, const Error& error) {
  return command.format == Format::json && error.kind() == Error::Kind::limit ? report::as_json(error) : "";
}

// Answers for the settings as they stand, and for the rest of the last range if the library can take it
// whole. A team takes as many settings as it has ranks.
void ask(const Model& model, const Command& command, const SettingList& settings, Options options,
         const std::function<void(const Answer&)>& on_answer) {
  std::optional<ProgressLine> line(std::in_place);
  options.on_progress = [&](const Progress& progress) { line->show(progress); };
  if (command.format != Format::quiet)
    options.on_warning = [&](std::string_view text) { line->interrupt(fmt::format("note: {}", text)); };
  options.on_refusal = [&](const Error& error) { end_soon_with(error.what(), output_for(command, error)); };

  // A new progress line wipes the old one.
  const auto pass_on = [&](const Answer& answer) {
    line.emplace();
    on_answer(answer);
  };

  if (options.team.size > 1 && !settings.ranges().empty()) {
    model.ask_all(command.question, settings.next(options.team.size), options, pass_on);
  } else if (const std::optional<Model::Range> range = settings.innermost()) {
    model.ask_each(command.question, settings.current(), *range, options, pass_on);
  } else {
    pass_on(model.ask(command.question, settings.current(), options));
  }
}

// A reader who leaves early, as `head` does, ends the command, unless a plot is still to be made.
void print_for_reader(const std::optional<Plot>& plot, const std::function<void()>& print) {
  try {
    print();
  } catch (const ReaderLeft&) {
    if (!plot) throw;
  }
}

// True if all bounds were closed to the tolerance.
bool answer_each(const Command& command, SettingList& settings, Printer& printer, std::optional<Plot>& plot) {
  const Model model = Model::from_file(command.file, command.function);
  const auto start = std::chrono::steady_clock::now();
  Options options = command.options;
  bool within_tolerance = true;

  while (true) {
    bool has_more = true;
    ask(model, command, settings, options, [&](const Answer& answer) {
      print_for_reader(plot, [&] { printer.print(answer); });
      if (plot) plot->add(answer);
      within_tolerance = within_tolerance && answer.within_tolerance;
      has_more = settings.advance();
    });
    if (!has_more) return within_tolerance;

    if (*options.cancelled) throw complaint("interrupted", "", Error::Kind::interrupted);
    if (!options.timeout) continue;
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    options.timeout = std::round((*command.options.timeout - spent.count()) * 1000) / 1000;
    if (*options.timeout <= 0) {
      throw complaint(
          fmt::format("the range is not done within the time limit of {} s", *command.options.timeout),
          "raise --timeout, or shorten the range", Error::Kind::limit);
    }
  }
}

void run(Command command, const Team& team) {
  if (command.question == Question::run) return run_script(std::move(command), team);

  command.options.cancelled = &enforce_limits(command.options);
  SettingList settings(command.settings);
  command.options.team = team;
  if (!settings.ranges().empty()) command.options.checkpoint_settings = settings.description();
  Printer printer(command, settings);
  std::optional<Plot> plot;
  if (!command.plot.empty() && team.rank == 0) plot.emplace(command, settings);

  bool within_tolerance = false;
  try {
    within_tolerance = answer_each(command, settings, printer, plot);
  } catch (const Error& error) {
    printer.flush();
    write_output(output_for(command, error));
    for (size_t i = 0; i < settings.ranges().size(); ++i) {
      const Range& range = settings.ranges()[i];
      if (settings.place()[i] > 0)
        write_message(fmt::format("note: stopped at {}={}", range.names[0], range.at(settings.place()[i])));
    }
    throw;
  }

  print_for_reader(plot, [&] { printer.flush(); });
  if (plot) plot->save();
  if (!within_tolerance) {
    throw complaint("the bounds hold, but could not be closed to the tolerance",
                    "raise --tol, or accept an absolute width with --abs-tol", Error::Kind::limit);
  }
}

int status_of(Error::Kind kind) {
  if (kind == Error::Kind::interrupted) return kInterruptedStatus;
  if (kind == Error::Kind::mismatch) return kFailureStatus;
  return kind == Error::Kind::limit ? kLimitStatus : kFaultStatus;
}

}  // namespace
}  // namespace statesum::cli

int main(int count, char** arguments) {
  using namespace statesum::cli;
  Ranks ranks;
  try {
    ranks.join();
    if (std::optional<Command> command = read_command(count, arguments))
      run(std::move(*command), ranks.team());
    ranks.leave();
    return 0;
  } catch (const ReaderLeft&) {
    return ranks.fail("", 0);
  } catch (const statesum::Error& error) {
    return ranks.fail(error.what(), status_of(error.kind()));
  } catch (const std::bad_alloc&) {
    return ranks.fail("error: the system has no more memory to give", kLimitStatus);
  } catch (const std::exception& error) {
    return ranks.fail(std::string("error: statesum itself has failed:\n") + error.what(), kFailureStatus);
  }
}
