// Writes the checkpoint fuzzer's seeds into the folder that is named.
#include <fmt/format.h>

#include <algorithm>

#include "fuzz/files.h"
#include "fuzz/saved_input.h"
#include "fuzz/saved_runs.h"

namespace statesum::fuzz {
namespace {

namespace fs = std::filesystem;

void write_small_seeds(const fs::path& folder) {
  for (const auto& [title, file] : saved_files()) {
    write_file(folder / (title + "-raw"), fmt::format("raw {}\n{}", title, file.bytes()));
    write_file(folder / (title + "-sealed"),
               fmt::format("sealed {}\n{}", title, spelled(unsealed(file.bytes()))));
  }
}

// The stored runs are too long to resume for each input, so their files stand in for those of small runs.
void write_stored_seeds(const fs::path& folder) {
  for (const fs::path& path : fs::recursive_directory_iterator(STATESUM_STORED_RUNS)) {
    if (path.extension() != ".saved") continue;
    const auto is_alike = [&](const auto& each) {
      return kind_of(each.second.name) == kind_of(path.filename());
    };
    const auto alike = std::ranges::find_if(saved_files(), is_alike);
    if (alike == saved_files().end()) throw std::logic_error("no run has a file like " + path.string());

    const std::string name =
        fmt::format("stored-{}-{}", path.parent_path().stem().string(), path.stem().string());
    write_file(folder / name, fmt::format("raw {}\n{}", alike->first, read_file(path)));
  }
}

}  // namespace
}  // namespace statesum::fuzz

int main(int count, char** arguments) {
  using namespace statesum::fuzz;
  if (count != 2) {
    fmt::print(stderr, "usage: checkpoint_seeds FOLDER\n");
    return 2;
  }

  write_small_seeds(arguments[1]);
  write_stored_seeds(arguments[1]);
}
