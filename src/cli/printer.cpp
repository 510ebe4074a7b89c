#include "cli/printer.h"

#include <utility>

#include "cli/console/complaint.h"
#include "cli/console/console.h"
#include "report/formats.h"

namespace statesum::cli {
namespace {

constexpr int64_t kWidestTable = 1000;

bool is_single_number(const Answer& answer) {
  return answer.number && !answer.runs && answer.sections.empty();
}

}  // namespace

Printer::Printer(const Command& command, const SettingList& settings)
    : command_(command), settings_(settings) {
  if (command.format == Format::bfile && settings.ranges().size() != 1) {
    throw complaint("--bfile needs exactly one range", "give one, such as `n=1..20`");
  }
  if (command.format == Format::csv && command.options.policy && !settings.ranges().empty())
    throw complaint("--csv writes one policy, not a range of them",
                    "give each parameter one value, or use --json");
}

void Printer::print(const Answer& answer) {
  for (const std::string& note : answer.notes) print_note(note);
  const bool first = std::exchange(first_, false);
  const std::vector<Range>& ranges = settings_.ranges();
  if (first && command_.format == Format::text && ranges.size() == 2 && ranges[1].length <= kWidestTable &&
      is_single_number(answer)) {
    begin_table(answer);
  }

  const bool terse = tabulating_ || command_.format == Format::quiet || command_.format == Format::bfile;
  if (terse && answer.unfinished) print_note("some runs never end; --json gives their chance");
  if (terse && answer.number && answer.number->kind == Number::Kind::bounds && !command_.options.floating) {
    print_note("no exact answer can be had; --json gives the bounds");
  }

  if (terse && command_.options.simulate) print_note("this is simulated; --json gives the standard error");

  const bool modular = command_.options.modulus.has_value();
  switch (command_.format) {
    case Format::text:
      return tabulating_ ? add_to_table(answer) : print_text(answer);
    case Format::quiet:
      return write_output(report::as_bare_text(answer));
    case Format::json:
      return write_output(report::as_json(answer));
    case Format::csv:
      if (command_.options.policy) return write_output(report::policy_as_csv(answer));
      return write_output((first ? report::csv_heading(answer, modular) : "") +
                          report::as_csv(answer, modular));
    case Format::bfile:
      return print_term(answer);
  }
}

void Printer::print_note(const std::string& note) {
  if (notes_.insert(note).second) write_message(fmt::format("note: {}", note));
}

// Programs read what goes to a pipe, so only a terminal gets bars.
void Printer::print_text(const Answer& answer) const {
  write_output(report::as_text(answer, terminal_.value_or(report::Screen{})));
  if (terminal_) write_output(report::drawn_bars(answer, *terminal_));
}

void Printer::print_term(const Answer& answer) const {
  const bool whole = answer.number && !report::is_rough(*answer.number) &&
                     report::bare(*answer.number).find_first_not_of("-0123456789") == std::string::npos;
  if (!whole) {
    throw complaint(fmt::format("--bfile lists integers, and {} is not one", report::heading(answer)),
                    "use --csv");
  }
  write_output(
      fmt::format("{} {}\n", settings_.ranges()[0].at(settings_.place()[0]), report::bare(*answer.number)));
}

void Printer::begin_table(const Answer& answer) {
  const Range& down = settings_.ranges()[0];
  const Range& across = settings_.ranges()[1];
  const std::optional<uint64_t> modulus = command_.options.modulus;
  write_output(fmt::format("{}{}\n", settings_.heading_of_all(answer),
                           modulus ? fmt::format(" (mod {})", *modulus) : ""));

  rows_.push_back({fmt::format("{} \\ {}", down.label(), across.label())});
  for (int64_t i = 0; i < across.length; ++i) rows_.back().push_back(across.at(i));
  tabulating_ = true;
}

void Printer::add_to_table(const Answer& answer) {
  const std::vector<int64_t>& place = settings_.place();
  if (place[1] == 0) rows_.push_back({settings_.ranges()[0].at(place[0])});

  std::string cell = report::as_bare_text(answer);
  cell.pop_back();
  const bool rough = answer.number && report::is_rough(*answer.number);
  rows_.back().push_back(fmt::format("{}{}", rough ? "≈" : "", cell));

  // A quick table is lined up whole. A slow one is printed a row at a time.
  const bool slow = std::chrono::steady_clock::now() - start_ > std::chrono::seconds(1);
  if (slow && place[1] + 1 == settings_.ranges()[1].length) flush();
}

void Printer::flush() {
  write_output(columns_.lines(std::exchange(rows_, {}), ""));
}

}  // namespace statesum::cli
