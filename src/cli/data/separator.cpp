// Which character separates the cells of a table.
#include <algorithm>

#include "cli/console/complaint.h"
#include "cli/data/table.h"

namespace statesum::cli {
namespace {

constexpr std::string_view kSeparators = "\t;|,";

// The lines that are not empty, with a `q` in place of whatever stands in quotes.
std::vector<std::string> unquoted_lines(std::string_view text) {
  std::vector<std::string> lines(1);
  bool is_quoted = false;
  bool may_open = true;  // a quote within a cell is an ordinary character
  for (const char c : text) {
    if (c == '"' && (is_quoted || may_open)) {
      is_quoted = !is_quoted;
      may_open = true;
      lines.back() += 'q';
    } else if (!is_quoted) {
      may_open = c == '\n' || kSeparators.find(c) != std::string_view::npos || (may_open && c == ' ');
      if (c == '\n') lines.emplace_back();
      if (c != '\n') lines.back() += c;
    }
  }
  std::erase(lines, "");
  return lines;
}

size_t lines_with(const std::vector<std::string>& lines, char separator) {
  return std::ranges::count_if(
      lines, [&](const std::string& line) { return line.find(separator) != std::string::npos; });
}

bool is_even(const std::vector<std::string>& lines, char separator) {
  return std::ranges::all_of(lines, [&](const std::string& line) {
    return std::ranges::count(line, separator) == std::ranges::count(lines[0], separator);
  });
}

// Whether the test holds of each cell that has a comma, when the lines are split at the other separator.
template <class Test>
bool are_all_commas(const std::vector<std::string>& lines, char separator, Test test) {
  for (std::string_view line : lines) {
    while (!line.empty()) {
      std::string_view cell = line.substr(0, line.find(separator));
      line.remove_prefix(std::min(cell.size() + 1, line.size()));
      while (cell.starts_with(' ')) cell.remove_prefix(1);
      if (cell.find(',') != std::string_view::npos && !test(cell)) return false;
    }
  }
  return true;
}

bool has_decimal_comma(std::string_view cell) {
  return with_decimal_point(std::string(cell)).has_value();
}

// As in "Smith, John".
bool is_prose(std::string_view cell) {
  const size_t comma = cell.find(", ");
  return comma != std::string_view::npos && cell.find_first_of("0123456789") == std::string_view::npos;
}

// Between separators that stand in equally many lines. They are in the order of kSeparators.
std::optional<char> break_tie(const std::vector<std::string>& lines, std::string tied,
                              std::optional<char> customary) {
  if (tied[0] == '\t') return '\t';

  const char other = tied[0];
  const bool has_commas = tied.back() == ',';
  if (has_commas && other == ';' && are_all_commas(lines, other, has_decimal_comma)) return other;

  const auto is_uneven = [&](char separator) { return !is_even(lines, separator); };
  if (!std::ranges::all_of(tied, is_uneven)) std::erase_if(tied, is_uneven);
  if (tied.size() == 1 || tied.back() != ',') return tied[0];

  const auto may_be_one_cell = [](std::string_view cell) {
    return has_decimal_comma(cell) || is_prose(cell);
  };
  return customary == ',' && !are_all_commas(lines, tied[0], may_be_one_cell) ? customary : std::nullopt;
}

}  // namespace

std::optional<char> find_separator(const std::string& path, std::string_view text, double share,
                                   std::optional<char> customary) {
  const std::vector<std::string> lines = unquoted_lines(text);
  size_t most = 0;
  for (const char separator : kSeparators) most = std::max(most, lines_with(lines, separator));
  if (most == 0 || static_cast<double>(most) < share * static_cast<double>(lines.size())) return std::nullopt;

  std::string tied(kSeparators);
  std::erase_if(tied, [&](char separator) { return lines_with(lines, separator) < most; });
  if (tied.size() == 1) return tied[0];
  if (const std::optional<char> separator = break_tie(lines, tied, customary)) return separator;

  throw complaint(
      fmt::format("the cells of {} may be separated by `{}` or by `{}`", path, tied[0], tied.back()),
      fmt::format("say which in a first line, such as `sep={}`", tied.back()));
}

}  // namespace statesum::cli
