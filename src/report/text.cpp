#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <cstdlib>

#include "report/formats.h"
#include "report/formulas.h"
#include "report/wording.h"

namespace statesum::report {
namespace {

std::string sections_of(const Answer& answer) {
  std::string text;
  for (const Section& section : answer.sections) {
    if (!section.title.empty()) text += fmt::format("\n{}\n", section.title);
    for (const std::string& line : section.lines) text += fmt::format("  {}\n", line);
    text += Columns(Columns::Side::left).lines(section.table, "  ");
  }
  return text;
}

// Short fractions stay as they are. Anything else gets four digits, but only a certainty is shown as 1.
std::string rounded(const Number& number) {
  constexpr size_t kLongestFraction = 7;
  if (number.kind == Number::Kind::residue ||
      (number.kind == Number::Kind::exact && number.exact.size() <= kLongestFraction))
    return bare(number);
  const double value = std::strtod(number.decimal.c_str(), nullptr);
  return value == 0 ? number.decimal : fmt::format("{:#.4g}", value);
}

std::string formulas_of(const Answer& answer, std::string_view indent) {
  if (!answer.recurrence) return "";
  return fmt::format("{0}{1}\n{0}{2}\n", indent, recurrence_formula(*answer.recurrence),
                     generating_function(*answer.recurrence));
}

// A map of the grid for each value that some cell may have.
std::string maps_of(const Answer& answer) {
  std::vector<std::string> values;
  for_each_cell_value(answer, [&](size_t, size_t, const Outcome& each) {
    if (std::ranges::count(values, each.outcome) == 0) values.push_back(each.outcome);
  });

  std::string text;
  for (const std::string& value : values) {
    Rows rows;
    for (const std::vector<Cell>& row : answer.cells) {
      std::ranges::transform(row, std::back_inserter(rows.emplace_back()), [&](const Cell& cell) {
        const auto found = std::ranges::find(cell, value, &Outcome::outcome);
        return cell.empty() ? "." : found == cell.end() ? "0" : rounded(found->number);
      });
    }
    text += fmt::format("\nthe chance of {}\n{}", value, Columns(Columns::Side::left).lines(rows, "  "));
  }
  return text;
}

std::string links_of(const Answer& answer) {
  if (answer.links.empty()) return "";
  Rows rows;
  for (const auto& [link, number] : answer.links) rows.push_back({written(link), rounded(number)});
  return "\nthe chance that each link is kept\n" + Columns(Columns::Side::left).lines(rows, "  ");
}

// A line of draws, then a line for each row or edge. An empty line ends a sample that has a lattice.
std::string bare_sample(const Sample& sample) {
  std::string text = fmt::format("{}\n", fmt::join(sample.draws, " "));
  if (sample.lattice == Sample::Lattice::none) return text;
  if (sample.draws.empty()) text.clear();

  if (sample.lattice == Sample::Lattice::network) {
    for (const std::string& link : kept_links(sample)) text += link + '\n';
  } else if (sample.lattice == Sample::Lattice::edges) {
    for (const auto& [from, to] : sample.edges)
      text += fmt::format("{} {} {} {}\n", from.row, from.col, to.row, to.col);
  } else {
    for (const auto& row : sample.cells) {
      for (const std::optional<std::string>& cell : row)
        text += cell.value_or(".") + (&cell == &row.back() ? '\n' : ' ');
    }
  }
  return text + '\n';
}

std::string value_of(const Estimate& estimate) {
  constexpr size_t kLongestFraction = 40;
  const Number& number = estimate.number;
  if (estimate.is_tied) return fmt::format("is tied, anywhere from {} to {}", number.low, number.high);
  if (number.kind == Number::Kind::estimate) return stated(number) + ", simulated";
  if (number.kind == Number::Kind::bounds) return fmt::format("≈ {}, with bounds in --json", number.decimal);
  if (number.exact.size() > kLongestFraction) return fmt::format("≈ {}, exact in --json", number.decimal);

  constexpr size_t kLongestDecimal = 10;
  const double value = std::strtod(number.decimal.c_str(), nullptr);
  const bool is_long = number.decimal.size() > kLongestDecimal && number.exact.find('/') != std::string::npos;
  return is_long ? fmt::format("= {} ≈ {:.6g}", number.exact, value) : stated(number);
}

std::string comment_on(const Estimate& estimate) {
  return fmt::format("{} of {} {}", estimate.kind == Estimate::Kind::limit ? "limit" : "mean",
                     cut_short(estimate.expression), value_of(estimate));
}

}  // namespace

std::string as_text(const Answer& answer, const Screen& screen) {
  std::string text = heading(answer);
  if (answer.number) text += fmt::format(" {}", stated(*answer.number));

  Rows rows;
  for (const Number& part : answer.parts) rows.push_back({fmt::format("[{}]", rows.size()), stated(part)});
  for (const Outcome& outcome : answer.outcomes) rows.push_back({outcome.outcome, stated(outcome.number)});
  if (is_above_zero(answer.rest)) rows.push_back({"the rest", stated(*answer.rest)});
  if (is_above_zero(answer.unfinished)) rows.push_back({"never ends", stated(*answer.unfinished)});
  if (answer.runs) rows.push_back({"runs that reach it", stated(*answer.runs)});

  text += fmt::format("\n{}{}{}", Columns(Columns::Side::left).lines(rows, "  "),
                      maps_of(answer) + links_of(answer), formulas_of(answer, "  "));
  if (const std::string trials = trials_of(answer); !trials.empty())
    text += fmt::format("  simulated, from {} trials; ± is one standard error\n", trials);
  if (answer.recurrence) text += fmt::format("  Proved: {}.\n", answer.recurrence->proof);
  return text + drawn_samples(answer, screen) + sections_of(answer);
}

std::string as_bare_text(const Answer& answer) {
  std::string text;
  if (answer.number) text = fmt::format("{}\n", bare(*answer.number));
  for (const Number& part : answer.parts)
    text += fmt::format("{}{}", bare(part), &part == &answer.parts.back() ? '\n' : ' ');
  for (const Outcome& outcome : answer.outcomes)
    text += fmt::format("{} {}\n", outcome.outcome, bare(outcome.number));
  for_each_cell_value(answer, [&](size_t row, size_t col, const Outcome& value) {
    text += fmt::format("{} {} {} {}\n", row, col, value.outcome, bare(value.number));
  });
  for (const auto& [link, number] : answer.links) text += fmt::format("{} {}\n", written(link), bare(number));
  for (const Sample& sample : answer.samples) text += bare_sample(sample);
  return text + formulas_of(answer, "") + sections_of(answer);
}

std::string as_text(const PrintedLine& line) {
  constexpr size_t kMostBeside = 3;
  std::vector<std::string> comments;
  std::ranges::transform(line.estimates, std::back_inserter(comments), comment_on);
  if (comments.empty()) return line.text + '\n';
  return comments.size() <= kMostBeside
             ? fmt::format("{}  # {}\n", line.text, fmt::join(comments, "; "))
             : fmt::format("{}\n  # {}\n", line.text, fmt::join(comments, "\n  # "));
}

}  // namespace statesum::report
