#include "base/platform/system.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach/mach.h>
#endif

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <algorithm>
#include <array>
#include <charconv>
#include <ctime>
#include <optional>
#include <thread>

#include "base/platform/cgroup.h"

namespace statesum {
namespace {

uint64_t page_size() {
  return static_cast<uint64_t>(sysconf(_SC_PAGESIZE));
}

// Neither form allocates, since a signal handler calls it.
#ifdef __APPLE__

std::optional<uint64_t> resident_bytes() {
  task_vm_info_data_t info;
  mach_msg_type_number_t count = TASK_VM_INFO_COUNT;
  if (task_info(mach_task_self(), TASK_VM_INFO, reinterpret_cast<task_info_t>(&info), &count) != KERN_SUCCESS)
    return std::nullopt;
  return info.phys_footprint;
}

#else

std::optional<uint64_t> resident_bytes() {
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
  return (resident - std::min(resident, of_files)) * page_size();
}

#endif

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

  cores = std::min(cores, cgroup_cores().value_or(cores));
  return static_cast<int>(std::max<int64_t>(cores, 1));
}

uint64_t usable_memory() {
  const uint64_t memory = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * page_size();
  return std::min<uint64_t>(memory, cgroup_memory().value_or(INT64_MAX));
}

uint64_t resident_memory() {
  if (const std::optional<uint64_t> bytes = resident_bytes()) return *bytes;

  // Without /proc the peak has to serve. It is in kilobytes.
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<uint64_t>(usage.ru_maxrss) * 1024;
}

void release_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace statesum
