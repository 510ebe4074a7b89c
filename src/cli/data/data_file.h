// The value of `@FILE`, as the text of a Python constant. Everything here throws an Error for bad input.
#pragma once

#include <string>
#include <string_view>

namespace statesum::cli {

std::string read_data_file(const std::string& path);

// Numbers keep their digits, so they stay exact.
std::string json_as_python(const std::string& path, std::string_view text);

}  // namespace statesum::cli
