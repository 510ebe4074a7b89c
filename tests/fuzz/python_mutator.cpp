// Changes to a model that mostly leave it valid Python. Random bytes would seldom get past the parser.
#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <random>
#include <span>
#include <string>
#include <vector>

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most);

namespace statesum::fuzz {
namespace {

using Random = std::minstd_rand;
using Parts = std::vector<std::string_view>;

constexpr auto kOddValues = std::to_array<std::string_view>({"0",
                                                             "1",
                                                             "2",
                                                             "-1",
                                                             "3",
                                                             "64",
                                                             "65536",
                                                             "2**31",
                                                             "2**32",
                                                             "2**62",
                                                             "2**63",
                                                             "2**64",
                                                             "(-2**63)",
                                                             "(2**63 - 1)",
                                                             "10**18",
                                                             "10**30",
                                                             "0.5",
                                                             "1e-400",
                                                             "None",
                                                             "True",
                                                             "...",
                                                             "''",
                                                             "'é'",
                                                             "[]",
                                                             "()",
                                                             "{}",
                                                             "set()",
                                                             "[[]]",
                                                             "(0, 1)",
                                                             "len",
                                                             "range(0)",
                                                             "range(2**63)",
                                                             "float('inf')",
                                                             "2**0.5",
                                                             "iter([1])",
                                                             "(lambda *a: a)"});

constexpr auto kOperators = std::to_array<std::string_view>(
    {" + ", " - ", " * ",  " / ",  " // ", " % ", " ** ", " << ", " >> ",  " & ",  " | ",
     " ^ ", " < ", " <= ", " == ", " != ", " > ", " in ", " is ", " and ", " or ", ", "});

constexpr auto kQuestions = std::to_array<std::string_view>(
    {"count", "total", "prob", "mean", "variance", "dist", "max", "min", "marginals", "sample", "explain",
     "explain --table", "recurrence --in n", "growth --in n", "dist --top 2", "total --counts"});

constexpr auto kOptions = std::to_array<std::string_view>(
    {"--float", "--exact", "--mod 6", "--mod 1000000007", "--verify", "--sweep general", "--sweep tuned",
     "--sweep none", "--maximize", "--minimize --policy", "--maximize --policy --values", "--outcome True",
     "n=10**18", "n=inf", "n=0..3"});

std::string_view any_of(std::span<const std::string_view> parts, Random& random) {
  return parts[random() % parts.size()];
}

bool is_in_word(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

bool is_keyword(std::string_view word) {
  constexpr auto kKeywords = std::to_array<std::string_view>(
      {"and", "as",     "break", "class", "continue", "def", "elif", "else", "except", "for", "from",
       "if",  "import", "in",    "is",    "lambda",   "not", "or",   "pass", "return", "try", "while"});
  return std::ranges::count(kKeywords, word) > 0;
}

// Without comments and imports, which are not worth changing. It is never empty.
Parts lines_of(std::string_view text) {
  Parts lines;
  for (size_t begin = 0; begin < text.size();) {
    const std::string_view line = text.substr(begin, text.find('\n', begin) - begin);
    begin += line.size() + 1;
    if (!line.empty() && !line.starts_with('#') && !line.starts_with("from ") && !line.starts_with("import "))
      lines.push_back(line);
  }
  return lines.empty() ? Parts{text} : lines;
}

size_t indent_of(std::string_view line) {
  return std::min(line.size(), line.find_first_not_of(' '));
}

// Past the attributes, calls and indexes that follow.
size_t end_of_operand(std::string_view line, size_t place) {
  for (int depth = 0; place < line.size(); ++place) {
    const char c = line[place];
    if (depth == 0 && !is_in_word(c) && c != '.' && c != '(' && c != '[') break;
    depth += (c == '(' || c == '[' ? 1 : 0) - (c == ')' || c == ']' ? 1 : 0);
  }
  return place;
}

enum class Extent { word, operand };

std::string_view any_part(std::string_view text, Extent extent, Random& random) {
  const std::string_view line = any_of(lines_of(text), random);
  Parts parts;
  for (size_t begin = 0, end = 0; begin < line.size(); begin = end + 1) {
    for (end = begin; end < line.size() && is_in_word(line[end]);) ++end;
    if (end == begin || is_keyword(line.substr(begin, end - begin))) continue;
    parts.push_back(line.substr(begin, (extent == Extent::word ? end : end_of_operand(line, end)) - begin));
  }
  return parts.empty() ? line : any_of(parts, random);
}

// `part` lies within `text`.
std::string replaced(std::string_view text, std::string_view part, std::string_view other) {
  return std::string(text).replace(part.data() - text.data(), part.size(), other);
}

std::string with_other_question(std::string_view text, Random& random) {
  const std::string_view line = text.substr(0, text.find('\n'));
  if (!line.starts_with("#> ")) return "#> dist\n" + std::string(text);
  if (random() % 2 == 0)
    return replaced(text, line.substr(3, line.find(' ', 3) - 3), any_of(kQuestions, random));
  return replaced(text, line.substr(line.size()), " " + std::string(any_of(kOptions, random)));
}

// A line that opens a block gets the line after it as its body.
std::string with_line_from(std::string_view text, std::string_view donor, Random& random) {
  const std::string_view place = any_of(lines_of(text), random);
  const std::string_view line = any_of(lines_of(donor), random);
  const std::string added = std::string(indent_of(place), ' ').append(line.substr(indent_of(line)));
  return replaced(text, place.substr(0, 0), added + (line.ends_with(':') ? "\n " : "\n"));
}

std::string changed(std::string_view text, std::string_view donor, Random& random) {
  const std::string_view operand = any_part(text, Extent::operand, random);
  const std::string other(random() % 2 == 0 ? any_of(kOddValues, random)
                                            : any_part(donor, Extent::operand, random));
  switch (random() % 8) {
    case 0:
      return with_other_question(text, random);
    case 1:
      return with_line_from(text, donor, random);
    case 2:
      return replaced(text, any_of(lines_of(text), random), "");
    case 3:
      return replaced(text, any_part(text, Extent::word, random), any_part(donor, Extent::word, random));
    case 4:
      return replaced(text, operand, std::string(operand).append(any_of(kOperators, random)) + other);
    default:
      return replaced(text, operand, other);
  }
}

std::string_view as_text(const uint8_t* data, size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

size_t store(std::string_view text, uint8_t* data, size_t most) {
  return text.copy(reinterpret_cast<char*>(data), most);
}

}  // namespace

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t most, unsigned seed) {
  Random random(seed);
  if (random() % 8 == 0) return LLVMFuzzerMutate(data, size, most);
  return store(changed(as_text(data, size), as_text(data, size), random), data, most);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t* data, size_t size, const uint8_t* donor,
                                            size_t donor_size, uint8_t* out, size_t most, unsigned seed) {
  Random random(seed);
  return store(changed(as_text(data, size), as_text(donor, donor_size), random), out, most);
}

}  // namespace statesum::fuzz
