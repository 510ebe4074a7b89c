// Values are written as Python would write them, so a user's text begins with a quote and no spreadsheet
// takes it for a formula.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "report/formats.h"
#include "report/wording.h"

namespace statesum::report {
namespace {

using Cells = std::vector<std::string>;

struct Row {
  Cells labels;
  Number number;
};

// The rows of an answer, each with what it is about.
std::vector<Row> labelled_numbers(const Answer& answer) {
  std::vector<Row> rows;
  if (answer.number) rows.push_back({{}, *answer.number});
  for (const Number& part : answer.parts) rows.push_back({{std::to_string(rows.size())}, part});
  for (const Outcome& outcome : answer.outcomes) rows.push_back({{outcome.outcome}, outcome.number});
  for_each_cell_value(answer, [&](size_t row, size_t col, const Outcome& value) {
    rows.push_back({{std::to_string(row), std::to_string(col), value.outcome}, value.number});
  });
  for (const auto& [link, number] : answer.links) rows.push_back({{written(link)}, number});

  if (answer.question != Question::dist) return rows;
  if (is_above_zero(answer.rest)) rows.push_back({{"rest"}, *answer.rest});
  if (answer.unfinished) rows.push_back({{"unfinished"}, *answer.unfinished});
  return rows;
}

// The names of the columns that tell an answer's rows apart, if it has several.
Cells label_columns(const Answer& answer) {
  if (!answer.links.empty()) return {"link"};
  if (answer.question == Question::marginals) return {"row", "col", "outcome"};
  if (answer.question == Question::dist) return {"outcome"};
  return answer.parts.empty() ? Cells{} : Cells{"part"};
}

// The name of a last column for the second number that some questions have.
std::string_view extra_column(const Answer& answer) {
  if (answer.question == Question::max || answer.question == Question::min) return "runs";
  return answer.question == Question::prob && trials_of(answer).empty() ? "unfinished" : "";
}

Cells number_columns(const Answer& answer, bool modular) {
  if (!trials_of(answer).empty()) return {"estimate", "standard_error", "trials"};
  return modular ? Cells{"residue", "modulus"} : Cells{"exact", "decimal", "low", "high"};
}

Cells number_cells(const Number& number, bool modular) {
  if (number.kind == Number::Kind::estimate) return {number.decimal, number.standard_error, number.trials};
  return modular ? Cells{bare(number), number.modulus}
                 : Cells{number.exact, number.decimal, number.low, number.high};
}

std::string python_list(const Cells& items) {
  return fmt::format("[{}]", fmt::join(items, ", "));
}

// The rows or the edges. Empty for a process.
std::string lattice_in_python(const Sample& sample) {
  if (sample.lattice == Sample::Lattice::none) return "";
  if (sample.lattice == Sample::Lattice::network) return python_list(kept_links(sample));
  Cells items;
  if (sample.lattice == Sample::Lattice::edges) {
    for (const auto& [from, to] : sample.edges)
      items.push_back(fmt::format("(({}, {}), ({}, {}))", from.row, from.col, to.row, to.col));
    return python_list(items);
  }

  for (const auto& row : sample.cells) {
    Cells values;
    for (const std::optional<std::string>& cell : row) values.push_back(cell.value_or("None"));
    items.push_back(python_list(values));
  }
  return python_list(items);
}

std::string samples_as_csv(const Answer& answer) {
  std::string text;
  size_t number = 0;
  for (const Sample& sample : answer.samples) {
    Cells cells;
    for (const auto& [name, value] : answer.parameters) cells.push_back(value);
    cells.insert(cells.end(), {std::to_string(++number), sample.outcome, python_list(sample.draws),
                               lattice_in_python(sample)});
    text += csv_line(cells);
  }
  return text;
}

}  // namespace

std::string csv_line(const Cells& cells) {
  std::string line;
  for (const std::string& cell : cells) {
    const bool quoted = cell.find_first_of(",\"\r\n") != std::string::npos;
    if (quoted) line += '"';
    for (const char c : cell) line.append(c == '"' ? 2 : 1, c);
    if (quoted) line += '"';
    line += &cell == &cells.back() ? '\n' : ',';
  }
  return line;
}

std::string csv_heading(const Answer& answer, bool modular) {
  Cells cells;
  for (const auto& [name, value] : answer.parameters) cells.push_back(name);
  if (answer.question == Question::sample) {
    cells.insert(cells.end(), {"sample", "outcome", "draws", "lattice"});
    return csv_line(cells);
  }

  for (const std::string& name : label_columns(answer)) cells.push_back(name);
  for (const std::string& name : number_columns(answer, modular)) cells.push_back(name);
  if (!extra_column(answer).empty()) cells.emplace_back(extra_column(answer));
  return csv_line(cells);
}

std::string as_csv(const Answer& answer, bool modular) {
  if (answer.question == Question::sample) return samples_as_csv(answer);

  const std::optional<Number>& extra = answer.runs ? answer.runs : answer.unfinished;
  std::string text;
  for (const Row& row : labelled_numbers(answer)) {
    Cells cells;
    for (const auto& [name, value] : answer.parameters) cells.push_back(value);
    cells.insert(cells.end(), row.labels.begin(), row.labels.end());
    for (std::string& cell : number_cells(row.number, modular)) cells.push_back(std::move(cell));
    if (!extra_column(answer).empty()) cells.push_back(extra ? bare(*extra) : "");
    text += csv_line(cells);
  }
  return text;
}

}  // namespace statesum::report
