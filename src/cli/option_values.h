// The values of options. Each reader throws an Error that names the option.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace statesum::cli {

// The value in digits, if the text is an integer or a constant expression for one.
std::optional<std::string> integer_digits(std::string_view text);

// "1000000007" or "10**9+7".
int64_t read_integer(std::string_view option, const std::string& text, int64_t least, int64_t most);

// Likewise, from 0 to 2**64 - 1.
uint64_t read_unsigned(std::string_view option, const std::string& text);

// "0.5" or "1e-9".
double read_positive(std::string_view option, const std::string& text);

// "200M", "1.5GB" or a number of bytes.
uint64_t read_size(std::string_view option, const std::string& text);

}  // namespace statesum::cli
