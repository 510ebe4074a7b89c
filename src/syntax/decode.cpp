// From bytes to text: encodings, byte order marks and line ends.
#include <fmt/format.h>

#include <algorithm>

#include "base/failure.h"
#include "base/text.h"
#include "syntax/parser.h"
#include "syntax/unicode.h"

namespace statesum::syntax {
namespace {

constexpr size_t kLargestFile = size_t{16} << 20;

std::string with_plain_line_ends(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  for (size_t end = bytes.find('\r'); end != std::string_view::npos; end = bytes.find('\r')) {
    text.append(bytes.substr(0, end)).push_back('\n');
    bytes.remove_prefix(end + (bytes.substr(end).starts_with("\r\n") ? 2 : 1));
  }
  return text.append(bytes);
}

// The name after "coding:" or "coding=" in a comment, in lower case and without separators.
std::string encoding_in_comment(std::string_view comment) {
  const size_t start = std::min(comment.find("coding:"), comment.find("coding="));
  if (start == std::string_view::npos) return "";

  std::string name;
  for (const char c : lower_case(comment.substr(start + 7))) {
    if (digit_value(c) < 36) {
      name += c;
    } else if (c != '-' && c != '_' && !name.empty()) {
      break;
    }
  }
  return name;
}

// As in Python, a coding line is one of the first two, and only a comment or a blank line may precede it.
std::string declared_encoding(std::string_view text) {
  for (int number = 1; number <= 2 && !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));

    const size_t first = line.find_first_not_of(" \t\f");
    if (first == std::string_view::npos) continue;
    if (line[first] != '#') break;
    if (std::string name = encoding_in_comment(line); !name.empty()) return name;
  }
  return "";
}

std::string from_latin_1(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) text += encoded(static_cast<unsigned char>(byte));
  return text;
}

// The offset of the first byte that is not text, or the size.
size_t end_of_text(std::string_view text, bool only_ascii) {
  size_t offset = 0;
  while (offset < text.size() && text[offset] != '\0') {
    const bool ascii = static_cast<unsigned char>(text[offset]) < 0x80;
    const int bytes = ascii ? 1 : only_ascii ? 0 : first_character(text.substr(offset)).bytes;
    if (bytes == 0) break;
    offset += bytes;
  }
  return offset;
}

Failure not_text(const std::string& name, std::string_view text, size_t offset, const std::string& encoding) {
  const SourceFile readable(name, std::string(text.substr(0, offset)) + "?");
  const Span place = {&readable, static_cast<uint32_t>(offset), static_cast<uint32_t>(offset + 1)};

  if (text[offset] == '\0') {
    return fault("the file holds a null byte, so it is not Python text", place)
        .help("if it was saved as UTF-16, save it again as UTF-8");
  }
  if (!encoding.empty()) {
    return fault(fmt::format("the encoding `{}` is not supported", encoding), place)
        .help("save the file as UTF-8, and remove its coding line");
  }
  return fault(fmt::format("the byte 0x{:02X} is not valid UTF-8", static_cast<unsigned char>(text[offset])),
               place)
      .help("save the file as UTF-8, or make its first line `# coding: latin-1`");
}

}  // namespace

std::unique_ptr<SourceFile> decode_source(std::string name, std::string_view bytes) {
  if (bytes.size() > kLargestFile) {
    throw fault(fmt::format("{} is larger than 16 MB, the limit for a model file", name));
  }
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    throw fault(fmt::format("{} is saved as UTF-16", name)).help("save it again as UTF-8");
  }

  // An editor that wrote a byte order mark wrote UTF-8, whatever an old coding line says.
  const bool marked = bytes.starts_with("\xEF\xBB\xBF");
  std::string text = with_plain_line_ends(bytes.substr(marked ? 3 : 0));
  std::string encoding = marked ? "" : declared_encoding(text);

  const bool latin_1 = is_one_of(encoding, {"latin1", "iso88591", "isolatin1", "latin", "l1"});
  if (latin_1) text = from_latin_1(text);
  if (latin_1 || encoding.starts_with("utf8")) encoding.clear();

  // Any other encoding is harmless as long as the file keeps to ASCII.
  if (const size_t end = end_of_text(text, !encoding.empty()); end < text.size()) {
    throw not_text(name, text, end, encoding);
  }
  return std::make_unique<SourceFile>(std::move(name), std::move(text));
}

}  // namespace statesum::syntax
