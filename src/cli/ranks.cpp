#include "cli/ranks.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <array>
#include <climits>
#include <cstdlib>
#include <filesystem>
#include <optional>

#include "cli/console/complaint.h"
#include "cli/console/console.h"

namespace statesum::cli {
namespace {

// Rank 0 meets most errors too, and ends the job within this time. An error that it does not meet is then
// printed by the rank that did.
constexpr unsigned kSecondsForRankZero = 3;

bool is_set(const char* variable) {
  return std::getenv(variable) != nullptr;
}

// Open MPI and the PMI launchers say how many ranks there are. Under PMIx, Slurm does.
const char* announced_size() {
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}) {
    if (is_set(name)) return std::getenv(name);
  }
  return is_set("PMIX_RANK") ? std::getenv("SLURM_STEP_NUM_TASKS") : nullptr;
}

// A rank alone may be left over from whatever started the shell. MPI can only start if there is a server too.
bool has_pmix_server() {
  return is_set("PMIX_RANK") && (is_set("PMIX_SERVER_URI21") || is_set("PMIX_SERVER_URI4"));
}

std::filesystem::path path_of_program() {
#ifdef __APPLE__
  std::array<char, PATH_MAX> path{};
  uint32_t size = path.size();
  _NSGetExecutablePath(path.data(), &size);
  const char* link = path.data();
#else
  const char* link = "/proc/self/exe";
#endif
  std::error_code ignored;
  return std::filesystem::canonical(link, ignored);
}

// The module lies beside the program in a build, and among the libraries once it is installed.
std::optional<std::filesystem::path> find_module() {
  const std::filesystem::path folder = path_of_program().parent_path();
  for (const std::filesystem::path& place : {folder, folder / STATESUM_MODULE_FOLDER}) {
    std::filesystem::path path = place / "statesum_mpi.so";
    if (std::error_code ignored; std::filesystem::exists(path, ignored)) return path;
  }
  return std::nullopt;
}

// Where no size is announced there may be no others, so a missing module is no error.
bool should_join() {
  if (const char* size = announced_size()) return std::string_view(size) != "1";
  return has_pmix_server() && find_module();
}

const mpi::Transport* load_transport() {
  const std::optional<std::filesystem::path> path = find_module();
  if (!path) {
    throw complaint("this statesum was built without MPI, so it cannot run as several ranks",
                    "install libopenmpi-dev, and build it again with CMake");
  }

  // Open MPI's own modules look for its symbols globally.
  void* module = dlopen(path->c_str(), RTLD_NOW | RTLD_GLOBAL);
  void* transport = module == nullptr ? nullptr : dlsym(module, mpi::kTransportSymbol);
  if (transport == nullptr) throw complaint(fmt::format("cannot load MPI: {}", dlerror()));
  return static_cast<const mpi::Transport*>(transport);
}

}  // namespace

void Ranks::join() {
  if (!should_join()) return;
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
