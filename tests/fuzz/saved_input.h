// The checkpoint fuzzer's input. Its first line is `raw TITLE` or `sealed TITLE`, with the title of a saved
// file. After `raw` come the file's bytes. After `sealed` come its blocks without the key, written so that a
// change to them stays well-formed: checksums and the lengths of blocks and of texts are filled in
// afterwards.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace statesum::fuzz {

using Blocks = std::vector<std::string>;

// The blocks of a sealed file, of which the first is its key, and back.
Blocks unsealed(std::string_view bytes);
std::string sealed(const Blocks& blocks);

// The blocks after the key as they stand in an input, and back.
std::string spelled(const Blocks& blocks);
Blocks blocks_from(std::string key, std::string_view spelling);

}  // namespace statesum::fuzz
