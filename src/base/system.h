// What the operating system says about this process.
#pragma once

#include <cstdint>

namespace statesum {

// A monotonic clock that is cheap to read, and right to a few milliseconds.
int64_t coarse_nanoseconds();

// Both respect the process's cgroup.
int usable_cores();
uint64_t usable_memory();

uint64_t resident_memory();

// A hint for a large block that is about to be filled, which saves page faults and misses of the TLB.
void prefer_huge_pages(void* block, uint64_t bytes);

}  // namespace statesum
