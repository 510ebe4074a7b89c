#include <fmt/core.h>

#include "report/formats.h"
#include "report/wording.h"

namespace statesum::report {
namespace {

bool is_above_zero(const std::optional<Number>& number) {
  return number && number->exact != "0";
}

std::string sections_of(const Answer& answer) {
  std::string text;
  for (const Section& section : answer.sections) {
    if (!section.title.empty()) text += fmt::format("\n{}\n", section.title);
    for (const std::string& line : section.lines) text += fmt::format("  {}\n", line);
    text += Columns(Columns::Side::left).lines(section.table, "  ");
  }
  return text;
}

}  // namespace

std::string as_text(const Answer& answer) {
  std::string text = heading(answer);
  if (answer.number) text += fmt::format(" {}", stated(*answer.number));

  Rows rows;
  for (const Number& part : answer.parts) rows.push_back({fmt::format("[{}]", rows.size()), stated(part)});
  for (const Outcome& outcome : answer.outcomes) rows.push_back({outcome.outcome, stated(outcome.number)});
  if (is_above_zero(answer.rest)) rows.push_back({"the rest", stated(*answer.rest)});
  if (is_above_zero(answer.unfinished)) rows.push_back({"never ends", stated(*answer.unfinished)});
  if (answer.runs) rows.push_back({"runs that reach it", stated(*answer.runs)});

  return fmt::format("{}\n{}{}", text, Columns(Columns::Side::left).lines(rows, "  "), sections_of(answer));
}

std::string as_bare_text(const Answer& answer) {
  std::string text;
  if (answer.number) text = fmt::format("{}\n", bare(*answer.number));
  for (const Number& part : answer.parts)
    text += fmt::format("{}{}", bare(part), &part == &answer.parts.back() ? '\n' : ' ');
  for (const Outcome& outcome : answer.outcomes)
    text += fmt::format("{} {}\n", outcome.outcome, bare(outcome.number));
  return text + sections_of(answer);
}

}  // namespace statesum::report
