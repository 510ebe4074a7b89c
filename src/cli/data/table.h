// Tables in text files: splitting them into cells, and reading the cells. Bad input throws an Error.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace statesum::cli {

struct Row {
  int line = 0;
  std::vector<std::string> cells;
};

bool is_empty(const Row& row);

// The tab, semicolon, bar or comma that the most lines have outside quotes, if at least `share` of them do.
// `customary` is the one that the file's name stands for, if it has such a name.
std::optional<char> find_separator(const std::string& path, std::string_view text, double share,
                                   std::optional<char> customary);

// Splits as RFC 4180 says, trims the cells, and leaves out blank lines. A run of spaces is one separator.
std::vector<Row> split_table(const std::string& path, std::string_view text, char separator);

// Refuses titles, and rows of the wrong length.
void check_table(const std::string& path, const std::vector<Row>& rows);

// An integer, a decimal or a fraction, as Python writes it. Zeros in front, as in "007", make it text.
bool is_plain_number(std::string_view cell);

// "0,5" as "0.5", or nothing if that is no number.
std::optional<std::string> with_decimal_point(std::string cell);

// A list of lists. Cells are numbers, booleans, None where empty, or else strings.
std::string table_as_python(const std::string& path, const std::vector<Row>& rows, char separator);

}  // namespace statesum::cli
