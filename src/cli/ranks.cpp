#include "cli/ranks.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "cli/complaint.h"
#include "cli/console.h"

namespace statesum::cli {
namespace {

// Rank 0 meets most errors too, and ends the job within this time. An error that it does not meet is then
// printed by the rank that did.
constexpr unsigned kSecondsForRankZero = 3;

// Open MPI and the PMI launchers say how many ranks there are. Slurm's PMIx only says that this is one of
// them.
bool is_launched_with_others() {
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}) {
    if (const char* size = std::getenv(name)) return std::string_view(size) != "1";
  }
  return std::getenv("PMIX_RANK") != nullptr;
}

// The module lies beside the program in a build, and among the libraries once it is installed.
const mpi::Transport* load_transport() {
  std::error_code ignored;
  const std::filesystem::path folder = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();

  for (const std::filesystem::path& place : {folder, folder / STATESUM_MODULE_FOLDER}) {
    const std::filesystem::path path = place / "statesum_mpi.so";
    if (!std::filesystem::exists(path, ignored)) continue;

    // Open MPI's own modules look for its symbols globally.
    void* module = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL);
    void* transport = module == nullptr ? nullptr : dlsym(module, mpi::kTransportSymbol);
    if (transport == nullptr) throw complaint(fmt::format("cannot load MPI: {}", dlerror()));
    return static_cast<const mpi::Transport*>(transport);
  }
  throw complaint("this statesum was built without MPI, so it cannot run as several ranks",
                  "install libopenmpi-dev, and build it again with CMake");
}

}  // namespace

void Ranks::join() {
  if (!is_launched_with_others()) return;
  transport_ = load_transport();
  transport_->join(team_.rank, team_.size);
  team_.trade = [trade = transport_->trade](int to, std::span<const char> sent, int from,
                                            std::span<char> received) {
    trade(to, sent.data(), sent.size(), from, received.data(), received.size());
  };
  if (team_.rank == 0) return;

  error_stream_ = dup(STDERR_FILENO);
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  close(nowhere);
}

void Ranks::leave() const {
  if (transport_ != nullptr) transport_->leave();
}

int Ranks::fail(std::string_view message, int status) const {
  if (team_.rank > 0) {
    sleep(kSecondsForRankZero);
    dup2(error_stream_, STDERR_FILENO);
    write_message(fmt::format("on rank {}:", team_.rank));
  }
  if (!message.empty()) write_message(message);
  if (transport_ != nullptr) transport_->abort(status);
  return status;
}

}  // namespace statesum::cli
