#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "report/formats.h"
#include "report/wording.h"

namespace statesum::report {
namespace {

// A file's name may be any bytes. Those that are not UTF-8 become the replacement character.
std::string json_string(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, is_plain)) return fmt::format("\"{}\"", text);
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

template <class Item, class Write>
std::string json_list(const std::vector<Item>& items, Write write) {
  std::string text;
  for (const Item& item : items) text.append(text.empty() ? "" : ", ").append(write(item));
  return fmt::format("[{}]", text);
}

class Object {
 public:
  Object& add(std::string_view key, std::string_view json) {
    members_ += fmt::format("{}{}: {}", members_.empty() ? "" : ", ", json_string(key), json);
    return *this;
  }

  Object& add_text(std::string_view key, std::string_view text) { return add(key, json_string(text)); }

  Object& add_keys_of(const Number& number) {
    if (number.kind == Number::Kind::exact)
      return add_text("exact", number.exact).add_text("decimal", number.decimal);
    if (number.kind == Number::Kind::residue)
      return add_text("residue", number.residue).add_text("modulus", number.modulus);
    if (number.kind == Number::Kind::estimate) {
      add_text("estimate", number.decimal)
          .add_text("standard_error", number.standard_error)
          .add_text("trials", number.trials);
      return number.upper_bound.empty() ? *this : add_text("upper_bound", number.upper_bound);
    }
    return add_text("decimal", number.decimal).add_text("low", number.low).add_text("high", number.high);
  }

  std::string json() const { return fmt::format("{{{}}}", members_); }

 private:
  std::string members_;
};

std::string json_number(const Number& number) {
  return Object().add_keys_of(number).json();
}

std::string json_outcome(const Outcome& outcome) {
  return Object().add_text("outcome", outcome.outcome).add_keys_of(outcome.number).json();
}

std::string json_link(const LinkChance& each) {
  return Object().add_text("link", written(each.link)).add_keys_of(each.number).json();
}

std::string json_strings(const std::vector<std::string>& texts) {
  return json_list(texts, json_string);
}

std::string json_cells(const std::vector<Cell>& row) {
  return json_list(row, [](const Cell& cell) {
    return cell.empty() ? "null" : Object().add("outcomes", json_list(cell, json_outcome)).json();
  });
}

std::string json_sampled_row(const std::vector<std::optional<std::string>>& row) {
  return json_list(row,
                   [](const std::optional<std::string>& cell) { return cell ? json_string(*cell) : "null"; });
}

std::string json_edge(const std::pair<Sample::Site, Sample::Site>& edge) {
  const auto& [from, to] = edge;
  return fmt::format("[[{}, {}], [{}, {}]]", from.row, from.col, to.row, to.col);
}

std::string json_sample(const Sample& sample) {
  using enum Sample::Lattice;
  Object object;
  object.add_text("outcome", sample.outcome);
  if (sample.lattice == none || !sample.draws.empty()) object.add("draws", json_strings(sample.draws));
  if (sample.lattice == grid || sample.lattice == tiling)
    object.add("cells", json_list(sample.cells, json_sampled_row));
  if (sample.lattice == tiling)
    object.add("tiles", json_list(sample.tiles, [](uint32_t tile) { return std::to_string(tile); }));
  if (sample.lattice == edges) object.add("edges", json_list(sample.edges, json_edge));
  if (sample.lattice == network) object.add("links", json_strings(kept_links(sample)));
  return object.json();
}

std::string json_section(const Section& section) {
  return Object()
      .add_text("title", section.title)
      .add("lines", json_strings(section.lines))
      .add("table", json_list(section.table, json_strings))
      .json();
}

std::string json_estimate(const Estimate& estimate) {
  Object object;
  object.add("line", std::to_string(estimate.line))
      .add_text("expression", estimate.expression)
      .add_text("kind", estimate.kind == Estimate::Kind::limit ? "limit" : "mean")
      .add_keys_of(estimate.number);
  if (estimate.is_tied) object.add("tied", "true");
  return object.json();
}

}  // namespace

std::string as_json(const Answer& answer) {
  Object parameters;
  for (const auto& [name, value] : answer.parameters) parameters.add_text(name, value);

  Object object;
  object.add_text("question", name_of(answer.question))
      .add_text("model", answer.model)
      .add("params", parameters.json());
  if (answer.number) object.add_keys_of(*answer.number);
  if (!answer.parts.empty()) object.add("parts", json_list(answer.parts, json_number));
  if (answer.question == Question::dist) object.add("outcomes", json_list(answer.outcomes, json_outcome));
  if (answer.rest) object.add("rest", json_number(*answer.rest));
  if (answer.unfinished) object.add("unfinished", json_number(*answer.unfinished));
  if (answer.runs) object.add("runs", json_number(*answer.runs));
  if (answer.question == Question::marginals) {
    if (answer.links.empty()) object.add("cells", json_list(answer.cells, json_cells));
    if (answer.cells.empty()) object.add("links", json_list(answer.links, json_link));
  }
  if (answer.question == Question::sample) object.add("samples", json_list(answer.samples, json_sample));
  if (const std::optional<Recurrence>& recurrence = answer.recurrence) {
    object.add("coefficients", json_strings(recurrence->coefficients))
        .add_text("valid_from", recurrence->valid_from)
        .add("numerator", json_strings(recurrence->numerator))
        .add("denominator", json_strings(recurrence->denominator))
        .add_text("proof", recurrence->proof);
  }
  if (!answer.sections.empty()) object.add("sections", json_list(answer.sections, json_section));
  if (!answer.notes.empty()) object.add("notes", json_strings(answer.notes));
  return object.json() + '\n';
}

std::string as_json(const Error& error) {
  Object object;
  object.add_text("error", error.what());
  if (error.place().line > 0)
    object.add_text("file", error.place().file).add("line", std::to_string(error.place().line));

  const auto& [number, parts] = error.estimate();
  if (number) object.add_keys_of(*number);
  if (!parts.empty()) object.add("parts", json_list(parts, json_number));
  return object.json() + '\n';
}

std::string as_json(const Printout& printout) {
  std::string output;
  std::vector<Estimate> estimates;
  for (const PrintedLine& line : printout.lines) {
    output += line.text + '\n';
    estimates.insert(estimates.end(), line.estimates.begin(), line.estimates.end());
  }

  Object object;
  object.add_text("question", name_of(Question::run))
      .add_text("script", printout.script)
      .add("estimates", json_list(estimates, json_estimate))
      .add_text("output", output);
  if (!printout.notes.empty()) object.add("notes", json_strings(printout.notes));
  if (printout.error) object.add_text("error", printout.error->what());
  return object.json() + '\n';
}

}  // namespace statesum::report
