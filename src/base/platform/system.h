// What the operating system says about this process.
#pragma once

#include <cstdint>

namespace statesum {

// A monotonic clock that is cheap to read, and right to a few milliseconds.
int64_t coarse_nanoseconds();

// Both respect the process's cgroup.
int usable_cores();
uint64_t usable_memory();

// Without the pages of files, which the system can take back.
uint64_t resident_memory();

// Hands freed memory back to the system, where the allocator would keep it resident.
void release_free_memory();

}  // namespace statesum
