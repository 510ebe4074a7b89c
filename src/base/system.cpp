#include "base/system.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <ctime>
#include <fstream>
#include <optional>
#include <string>
#include <thread>
#include <vector>

namespace statesum {
namespace {

// The process's cgroup (version 2) and those above it, since the limits of all of them apply.
std::vector<std::string> cgroup_folders() {
  const std::string root = "/sys/fs/cgroup";
  std::vector<std::string> folders = {root};
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with("0::/")) continue;
    for (std::string path = line.substr(3); path.size() > 1; path.resize(path.rfind('/'))) {
      folders.push_back(root + path);
    }
  }
  return folders;
}

uint64_t page_size() {
  return static_cast<uint64_t>(sysconf(_SC_PAGESIZE));
}

// It allocates nothing, since a signal handler calls it.
std::optional<uint64_t> resident_pages() {
  const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  if (file < 0) return std::nullopt;
  std::array<char, 64> text{};
  const char* const start = text.data();
  const char* const end = start + std::max<ssize_t>(read(file, text.data(), text.size()), 0);
  close(file);

  std::array<uint64_t, 3> counts{};
  const char* next = start;
  for (uint64_t& count : counts) {
    const auto [after, error] = std::from_chars(next, end, count);
    if (error != std::errc() || after == end) return std::nullopt;
    next = after + 1;
  }

  const auto [mapped, resident, of_files] = counts;
  return resident - std::min(resident, of_files);
}

}  // namespace

int64_t coarse_nanoseconds() {
#ifdef CLOCK_MONOTONIC_COARSE
  constexpr clockid_t kClock = CLOCK_MONOTONIC_COARSE;
#else
  constexpr clockid_t kClock = CLOCK_MONOTONIC;
#endif
  timespec now{};
  clock_gettime(kClock, &now);
  return int64_t{now.tv_sec} * 1'000'000'000 + now.tv_nsec;
}

int usable_cores() {
  auto cores = static_cast<int64_t>(std::thread::hardware_concurrency());
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif

  for (const std::string& folder : cgroup_folders()) {
    int64_t quota = 0;
    int64_t period = 0;
    if (std::ifstream(folder + "/cpu.max") >> quota >> period && period > 0) {
      cores = std::min(cores, (quota + period - 1) / period);
    }
  }
  return static_cast<int>(std::max<int64_t>(cores, 1));
}

uint64_t usable_memory() {
  uint64_t memory = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * page_size();

  std::vector<std::string> files = {"/sys/fs/cgroup/memory/memory.limit_in_bytes"};
  for (const std::string& folder : cgroup_folders()) files.push_back(folder + "/memory.max");
  for (const std::string& file : files) {
    if (uint64_t limit = 0; std::ifstream(file) >> limit) memory = std::min(memory, limit);
  }
  return memory;
}

uint64_t resident_memory() {
  if (const std::optional<uint64_t> pages = resident_pages()) return *pages * page_size();

  // Without /proc the peak has to serve. The systems that lack it report bytes here.
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<uint64_t>(usage.ru_maxrss);
}

}  // namespace statesum
