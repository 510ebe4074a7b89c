// Text as editors and spreadsheets save it.
#pragma once

#include <string>
#include <string_view>

namespace statesum::cli {

// The offset of the first byte that is null or is not well-formed UTF-8, or the size.
size_t end_of_utf8(std::string_view text);

// UTF-8 with "\n" for line ends, from UTF-8 or from UTF-16 with a byte order mark. Throws an Error.
std::string decode_text(const std::string& path, std::string_view bytes);

// The text as a Python literal.
std::string python_string(std::string_view text);

}  // namespace statesum::cli
