#include "cli/data/encoding.h"

#include <iconv.h>

#include <algorithm>
#include <utility>

#include "cli/console/complaint.h"

namespace statesum::cli {
namespace {

// Converts as far as the bytes are valid, and leaves the rest in `bytes`.
std::string convert(const char* encoding, std::string_view& bytes, const char* target = "UTF-8") {
  std::string text(4 * bytes.size(), '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  size_t in_left = bytes.size();
  size_t out_left = text.size();

  iconv_t converter = iconv_open(target, encoding);
  if (reinterpret_cast<intptr_t>(converter) == -1)
    throw complaint(fmt::format("this system cannot read {}", encoding));
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);

  bytes.remove_prefix(bytes.size() - in_left);
  text.resize(text.size() - out_left);
  return text;
}

}  // namespace

size_t end_of_utf8(std::string_view text) {
  text = text.substr(0, text.find('\0'));
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return text.size();

  std::string_view rest = text;
  convert("UTF-8", rest, "UTF-32LE");
  return text.size() - rest.size();
}

std::string decode_text(const std::string& path, std::string_view bytes) {
  const bool wide = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  std::string decoded = wide ? convert("UTF-16", bytes) : std::string(std::exchange(bytes, {}));
  if (decoded.starts_with("\xEF\xBB\xBF")) decoded.erase(0, 3);

  if (decoded.starts_with("PK\x03\x04") || decoded.starts_with("\xD0\xCF\x11\xE0")) {
    throw complaint(fmt::format("{} is a workbook or an archive, not text", path), "export the table as CSV");
  }
  if (const size_t end = end_of_utf8(decoded); end < decoded.size() || !bytes.empty()) {
    const auto line = std::count(decoded.data(), decoded.data() + end, '\n') + 1;
    throw complaint(fmt::format("line {} of {} is not in the UTF-8 encoding", line, path),
                    "save the file as UTF-8");
  }

  std::string text;
  for (size_t i = 0; i < decoded.size(); ++i) {
    if (decoded[i] != '\r' || decoded[i + 1] != '\n') text += decoded[i] == '\r' ? '\n' : decoded[i];
  }
  return text;
}

std::string python_string(std::string_view text) {
  std::string literal = "'";
  for (const char c : text) {
    if (static_cast<unsigned char>(c) < ' ') {
      literal += fmt::format("\\x{:02x}", static_cast<int>(c));
      continue;
    }
    if (c == '\'' || c == '\\') literal += '\\';
    literal += c;
  }
  return literal + '\'';
}

}  // namespace statesum::cli
