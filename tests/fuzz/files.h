// The files that the targets give to statesum.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace statesum::fuzz {

// This process's own, and removed when it ends.
const std::filesystem::path& scratch_folder();

std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace statesum::fuzz
