// The name of a file says what it holds; failing that, its text does. A table has no grammar that would catch
// a wrong guess, so a note says what was made of it.
#include "cli/data/data_file.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <span>

#include "cli/console/complaint.h"
#include "cli/console/console.h"
#include "cli/data/encoding.h"
#include "cli/data/table.h"

namespace statesum::cli {
namespace {

constexpr size_t kLargestFile = size_t{16} << 20;

std::string read_bytes(const std::string& path) {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (file && bytes.size() <= kLargestFile && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
  }

  if (!file || std::ferror(file.get()) != 0) {
    throw complaint(
        fmt::format("cannot read `{}`: {}", path, std::strerror(errno)),
        "`@FILE` reads a value from a file; a string that begins with `@` needs quotes of its own");
  }
  if (bytes.size() > kLargestFile)
    throw complaint(fmt::format("{} is larger than 16 MB, the limit for a file", path));
  return bytes;
}

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

bool has_number(const Row& row) {
  return std::ranges::any_of(
      row.cells, [](const std::string& cell) { return is_plain_number(cell) || with_decimal_point(cell); });
}

// A text among numbers may be meant, as a wall in a maze is, but more often it is a typing slip.
void note_stray_text(const std::string& path, std::span<const Row> rows) {
  std::vector<size_t> numbers;  // by column
  for (const Row& row : rows) {
    numbers.resize(std::max(numbers.size(), row.cells.size()));
    for (size_t i = 0; i < row.cells.size(); ++i) numbers[i] += is_plain_number(row.cells[i]) ? 1 : 0;
  }

  for (const Row& row : rows) {
    for (size_t i = 0; i < row.cells.size(); ++i) {
      const std::string& cell = row.cells[i];
      if (2 * numbers[i] <= rows.size() || is_plain_number(cell) || with_decimal_point(cell)) continue;
      return write_message(
          fmt::format("note: on line {} of {}, {} is not a number, unlike most of its column", row.line, path,
                      python_string(cell)));
    }
  }
}

void note_quoted_commas(const std::string& path, std::span<const Row> rows) {
  for (const Row& row : rows) {
    for (const std::string& cell : row.cells) {
      if (!with_decimal_point(cell)) continue;
      return write_message(fmt::format("note: on line {} of {}, {} is text; a decimal needs a point here",
                                       row.line, path, python_string(cell)));
    }
  }
}

std::string read_table(const std::string& path, std::string_view text, char separator) {
  const std::vector<Row> rows = split_table(path, text, separator);
  if (rows.empty()) throw complaint(fmt::format("{} has no rows", path));
  check_table(path, rows);
  std::string value = table_as_python(path, rows, separator);

  const bool headed =
      !has_number(rows.front()) && !is_empty(rows.front()) && std::ranges::any_of(rows, has_number);
  const size_t width = rows[0].cells.size();
  const bool even = std::ranges::all_of(rows, [&](const Row& row) { return row.cells.size() == width; });
  write_message(fmt::format("note: {} is read as {} of {}{}", path, counted(rows.size(), "row"),
                            even ? counted(width, "cell") : "different lengths",
                            headed ? "; its heading is row 0" : ""));
  if (const auto empty = std::ranges::find_if(rows, is_empty); empty != rows.end())
    write_message(
        fmt::format("note: line {} of {} has only empty cells, and is a row of None", empty->line, path));
  if (separator == ',') note_quoted_commas(path, rows);
  note_stray_text(path, std::span(rows).subspan(headed ? 1 : 0));
  return value;
}

std::string read_lines(const std::string& path, std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
  }

  // A line of spaces is a row only in a board as wide as it.
  const auto is_blank = [](std::string_view line) {
    return line.find_first_not_of(" \t") == std::string_view::npos;
  };
  const size_t width = std::ranges::find_if_not(lines, is_blank)->size();
  std::erase_if(lines, [&](std::string_view line) { return is_blank(line) && line.size() != width; });

  std::string value = "[";
  for (const std::string_view line : lines) value.append(python_string(line)).push_back(',');
  write_message(
      fmt::format("note: {} is read as {} of text{}", path, counted(lines.size(), "line"),
                  std::ranges::all_of(lines, is_plain_number) ? "; for numbers, end its name in .csv" : ""));
  if (std::ranges::any_of(lines, [](std::string_view line) { return line.ends_with(' '); })) {
    write_message("note: some of them end in spaces, which are kept");
  }
  return value + ']';
}

// Columns of numbers with only spaces between them.
bool is_spaced_numbers(const std::string& path, std::string_view text) {
  if (text.find_first_not_of("0123456789+-./eE \n") != std::string_view::npos) return false;
  const std::vector<Row> rows = split_table(path, text, ' ');
  const bool numbers = std::ranges::all_of(
      rows, [](const Row& row) { return std::ranges::all_of(row.cells, is_plain_number); });
  const bool columns = std::ranges::any_of(rows, [](const Row& row) { return row.cells.size() > 1; });
  return numbers && columns;
}

}  // namespace

std::string read_data_file(const std::string& path) {
  std::string text = decode_text(path, read_bytes(path));
  const size_t first = text.find_first_not_of(" \t\n");
  if (first == std::string::npos) throw complaint(fmt::format("{} is empty", path));

  std::string extension = std::filesystem::path(path).extension().string();
  std::ranges::transform(extension, extension.begin(), [](unsigned char c) { return std::tolower(c); });
  const bool is_table = extension == ".csv" || extension == ".tsv";
  if (extension == ".json" || (!is_table && (text[first] == '[' || text[first] == '{')))
    return json_as_python(path, text);

  // Excel's way to declare the separator. The line end stays, so that the lines keep their numbers.
  if (text.starts_with("sep=") && text.find('\n') == 5) return read_table(path, text.substr(5), text[4]);

  const std::optional<char> customary =
      is_table ? std::optional(extension == ".tsv" ? '\t' : ',') : std::nullopt;

  // A bar is a wall more often than a separator, unless the name says that this is a table.
  const std::optional<char> separator = find_separator(path, text, is_table ? 0.3 : 1, customary);
  if (separator && (is_table || separator != '|')) return read_table(path, text, *separator);
  if (is_spaced_numbers(path, text)) return read_table(path, text, ' ');
  return customary ? read_table(path, text, *customary) : read_lines(path, text);
}

}  // namespace statesum::cli
