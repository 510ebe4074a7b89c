// What the cells of a table mean. A number that could be read in two ways is refused.
#include <algorithm>

#include "cli/console/complaint.h"
#include "cli/data/encoding.h"
#include "cli/data/table.h"

namespace statesum::cli {
namespace {

constexpr std::string_view kDigits = "0123456789";

// Takes the digits off the front, and says how many there were.
size_t take_digits(std::string_view& text) {
  const size_t count = std::min(text.size(), text.find_first_not_of(kDigits));
  text.remove_prefix(count);
  return count;
}

bool take_one_of(std::string_view& text, std::string_view characters) {
  if (text.empty() || characters.find(text[0]) == std::string_view::npos) return false;
  text.remove_prefix(1);
  return true;
}

// True of "1,234" and "1.234", where the mark may stand between thousands.
bool could_group_thousands(std::string_view cell, std::string_view mark) {
  take_one_of(cell, "+-");
  if (cell.starts_with('0')) return false;
  const size_t leading = take_digits(cell);
  return leading >= 1 && leading <= 3 && take_one_of(cell, mark) && take_digits(cell) == 3 && cell.empty();
}

// True of "1 234" and "1,234,567.8", but not of "1,2,3".
bool is_grouped_number(std::string_view cell) {
  take_one_of(cell, "+-");
  const size_t leading = take_digits(cell);
  if (leading < 1 || leading > 3 || cell.empty()) return false;

  const std::string mark(1, cell[0]);
  size_t groups = 0;
  for (; mark.find_first_of(",.' ") == 0 && take_one_of(cell, mark); ++groups) {
    if (take_digits(cell) != 3) return false;
  }
  if (take_one_of(cell, ".,") && take_digits(cell) == 0) return false;
  return groups > 0 && cell.empty();
}

// "$5", "12%", "(7)", "1 000" or "−3": a person would call it a number.
bool is_dressed_up_number(std::string cell) {
  const auto take_all = [&](std::string_view sign, std::string_view replacement = "") {
    const size_t size = cell.size();
    for (size_t place = 0; (place = cell.find(sign)) != std::string::npos;)
      cell.replace(place, sign.size(), replacement);
    return cell.size() != size;
  };
  for (const std::string_view space : {"\u00A0", "\u202F"}) take_all(space, " ");

  bool has_sign = false;
  for (const std::string_view sign : {"$", "€", "£", "%", "−"}) has_sign |= take_all(sign);
  if (has_sign) std::erase_if(cell, [](char c) { return c == ',' || c == '\'' || c == ' '; });

  const bool is_bracketed = cell.starts_with('(') && cell.ends_with(')');
  if (is_bracketed) cell = cell.substr(1, cell.size() - 2);
  return is_grouped_number(cell) || ((has_sign || is_bracketed) && is_plain_number(cell));
}

class CellReader {
 public:
  // Semicolons are the custom where a comma is the decimal mark, so there only the cells can vouch for a
  // point.
  CellReader(const std::string& path, const std::vector<Row>& rows, char separator)
      : path_(path), allows_decimal_commas_(separator != ',') {
    bool decimal_commas = false;
    bool decimal_points = false;
    for (const Row& row : rows) {
      for (const std::string& cell : row.cells) {
        decimal_commas |=
            allows_decimal_commas_ && with_decimal_point(cell) && !could_group_thousands(cell, ",");
        decimal_points |=
            cell.find('.') != std::string::npos && is_plain_number(cell) && !could_group_thousands(cell, ".");
      }
    }
    if (decimal_commas) {
      doubtful_marks_ = ".";
    } else if (separator == ';' && !decimal_points) {
      doubtful_marks_ = ".,";
    }
  }

  std::string read(const std::string& cell, int line) const {
    if (cell.empty()) return "None";
    if (cell == "True" || cell == "true" || cell == "TRUE") return "True";
    if (cell == "False" || cell == "false" || cell == "FALSE") return "False";

    if (could_group_thousands(cell, doubtful_marks_)) {
      throw complaint(
          fmt::format("on line {} of {}, `{}` may have a decimal mark or a thousands separator", line, path_,
                      cell),
          "leave out thousands separators, and write a fraction with a point and a fourth decimal");
    }
    if (is_plain_number(cell)) return cell;
    if (std::optional<std::string> number = with_decimal_point(cell); number && allows_decimal_commas_)
      return std::move(*number);
    if (!is_dressed_up_number(cell)) return python_string(cell);
    throw complaint(
        fmt::format("on line {} of {}, `{}` is not a plain number", line, path_, cell),
        "leave out units, percent signs and thousands separators; to keep it as text, use a JSON file");
  }

 private:
  const std::string& path_;
  bool allows_decimal_commas_;  // never where commas separate the cells
  std::string_view doubtful_marks_ = ",";
};

}  // namespace

bool is_plain_number(std::string_view cell) {
  take_one_of(cell, "+-");
  const bool leading_zero = cell.starts_with('0');
  size_t digits = take_digits(cell);
  if (leading_zero && digits > 1) return false;
  if (digits > 0 && take_one_of(cell, "/"))
    return !cell.starts_with('0') && take_digits(cell) > 0 && cell.empty();

  if (take_one_of(cell, ".")) digits += take_digits(cell);
  if (take_one_of(cell, "eE")) {
    take_one_of(cell, "+-");
    if (take_digits(cell) == 0) return false;
  }
  return digits > 0 && cell.empty();
}

std::optional<std::string> with_decimal_point(std::string cell) {
  const size_t comma = cell.find(',');
  if (comma == std::string::npos) return std::nullopt;
  cell[comma] = '.';
  return is_plain_number(cell) ? std::optional(cell) : std::nullopt;
}

std::string table_as_python(const std::string& path, const std::vector<Row>& rows, char separator) {
  const CellReader reader(path, rows, separator);
  std::string text = "[";
  for (const Row& row : rows) {
    text += '[';
    for (const std::string& cell : row.cells) text.append(reader.read(cell, row.line)).push_back(',');
    text += "],";
  }
  return text + ']';
}

}  // namespace statesum::cli
