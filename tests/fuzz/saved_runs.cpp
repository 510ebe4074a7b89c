#include "fuzz/saved_runs.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "fuzz/files.h"

namespace statesum::fuzz {
namespace {

namespace fs = std::filesystem;
using SavedFiles = std::map<std::string, SavedFile, std::less<>>;

constexpr std::string_view kModels = R"(
from random import randint
from statesum import decide, edges, grid, require, tiling

def squares(m=3, n=4, wrap=None):
    return not any(a and b for a, b in grid(m, n, wrap=wrap).pairs())

def filled(m=2, n=3):
    g = grid(m, n)
    require(not any(a and b for a, b in g.pairs()))
    return sum(g.cells())

def paths(m=3, n=3):
    return edges(m, n).is_path((0, 0), (m - 1, n - 1))

def dominoes():
    tiling(2, 3, ["##"])

def game():
    return decide([1, 2]) * randint(1, 2)

def pair():
    return randint(1, 2), randint(1, 3)
)";

struct Run {
  std::string_view title;
  std::string_view command;
};

// Between them they have each tally, each arithmetic, each sweep and each part of an answer.
constexpr std::array kRuns = {
    Run{"exact", "count :squares n=6 --sweep tuned"},
    Run{"modular", "count :squares --sweep tuned --mod 1000000007"},
    Run{"doubles", "prob :squares --sweep tuned --float"},
    Run{"links", "count :paths"},
    Run{"residues", "count :squares --sweep general --mod 1000000007"},
    Run{"bounds", "prob :squares --sweep general --float"},
    Run{"moments", "variance :filled --sweep general"},
    Run{"series", "dist :filled --sweep general"},
    Run{"largest", "max :filled --sweep general"},
    Run{"marginals", "marginals :squares m=n=2"},
    Run{"recurrence", "recurrence :squares m=1 --in n"},
    Run{"cells", "sample :squares m=n=2"},
    Run{"tiles", "sample :dominoes"},
    Run{"edges", "sample :paths m=n=2"},
    Run{"policy", "mean :game --maximize --policy"},
    Run{"parts", "mean :pair"},
};

// Called whenever statesum has put something on the disk.
std::function<void()> on_sync;

Request saving_in_empty_folder(Request request) {
  request.options.checkpoint = scratch_folder() / "checkpoint";
  fs::remove_all(request.options.checkpoint);
  fs::create_directory(request.options.checkpoint);
  return request;
}

Snapshot snapshot_of(const fs::path& folder) {
  Snapshot files;
  for (const fs::path& path : fs::directory_iterator(folder)) {
    if (path.extension() == ".saved") files[path.filename()] = read_file(path);
  }
  return files;
}

// What a kill at any moment would leave behind.
std::vector<Snapshot> snapshots_during(const Model& model, const Request& request) {
  Request saving = saving_in_empty_folder(request);
  saving.options.timeout.reset();
  saving.options.checkpoint_seconds = 0;

  std::vector<Snapshot> snapshots;
  on_sync = [&] { snapshots.push_back(snapshot_of(saving.options.checkpoint)); };
  answer(model, saving);
  on_sync = nullptr;
  return snapshots;
}

bool is_read(SavedFile file) {
  file.request.options.timeout.reset();
  try {
    file.resume_with("");
    return false;
  } catch (const Error& error) {
    return std::string_view(error.what()).find(file.name) != std::string_view::npos;
  }
}

// Each file, from the first snapshot in which it matters.
void add_files(std::string_view run, const Model& model, const Request& request,
               const std::vector<Snapshot>& snapshots, SavedFiles& files) {
  constexpr int kMostOfAKind = 3;
  std::set<std::string> added;
  std::map<std::string, int> count_of_kind;
  for (const Snapshot& snapshot : snapshots) {
    for (const auto& [name, bytes] : snapshot) {
      const SavedFile file = {model, request, snapshot, name};
      const std::string kind = kind_of(name);
      if (added.contains(name) || count_of_kind[kind] == kMostOfAKind || !is_read(file)) continue;
      added.insert(name);
      files.emplace(fmt::format("{}-{}-{}", run, kind, ++count_of_kind[kind]), file);
    }
  }
}

void add_small_runs(SavedFiles& files) {
  for (const Run& run : kRuns) {
    const Request request = read_request(run.command);
    const Model model = Model::from_text(kModels, request.function);
    add_files(run.title, model, request, snapshots_during(model, request), files);
  }
}

// No small torus is cut into pieces, so this is the one file that must come from a long run.
void add_stored_pieces(const fs::path& folder, SavedFiles& files) {
  constexpr double kSecondsToReachIt = 1;
  const std::string command = read_file(folder / "torus.command");
  Request request = read_request(command.substr(0, command.find('\n')));
  request.options.timeout = kSecondsToReachIt;

  const Model model = Model::from_file(folder / "models.py", request.function);
  add_files("torus", model, request, {snapshot_of(folder / "torus")}, files);
}

}  // namespace

std::string SavedFile::resume_with(std::string_view bytes) const {
  const Request saving = saving_in_empty_folder(request);
  for (const auto& [each, stored] : folder)
    write_file(fs::path(saving.options.checkpoint) / each, each == name ? bytes : stored);
  return answer(model, saving);
}

std::string kind_of(const std::string& file_name) {
  return file_name.substr(0, file_name.find_first_of("-."));
}

const SavedFiles& saved_files() {
  static const SavedFiles kFiles = [] {
    SavedFiles files;
    add_small_runs(files);
    add_stored_pieces(STATESUM_STORED_RUNS, files);
    return files;
  }();
  return kFiles;
}

}  // namespace statesum::fuzz

// The linker sends statesum's calls of fsync here. Scratch files need not reach the disk.
extern "C" int __wrap_fsync(int /*descriptor*/) {  // NOLINT(bugprone-reserved-identifier)
  if (statesum::fuzz::on_sync) statesum::fuzz::on_sync();
  return 0;
}
