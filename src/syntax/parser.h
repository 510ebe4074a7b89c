// From the bytes of a file to a syntax tree.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/source.h"
#include "syntax/tree.h"

namespace statesum::syntax {

// Decodes a file as people save them: any line ends, a byte order mark, UTF-8 or declared Latin-1.
// Throws a Failure for bytes that are not text, and for more than 16 MB.
std::unique_ptr<SourceFile> decode_source(std::string name, std::string_view bytes);

// The file as a block. A syntax error becomes a `broken` statement, and the parser carries on after it.
// No tree is more than about a thousand nodes deep, so walks over one may recurse.
Node parse_module(const SourceFile& file);

// The whole file as one expression, or several with commas. Throws a Failure for a syntax error.
Node parse_expression(const SourceFile& file);

}  // namespace statesum::syntax
