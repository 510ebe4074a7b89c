// Memory for arrays that grow. A large block lies on huge pages of its own where the system offers them,
// which saves most page faults and misses of the TLB, and it grows by moving its pages instead of copying
// them.
#pragma once

#include <cstddef>

namespace statesum {

// Keeps the contents. The block is null, with 0 bytes, or came from here with `bytes`. Throws std::bad_alloc,
// and then leaves the block as it was.
void* grow_block(void* block, size_t bytes, size_t more_bytes);

void free_block(void* block, size_t bytes);

// For an array that does not grow. It begins on a cache line, or on a huge page if it is large. Throws
// std::bad_alloc. It is released by std::free.
void* allocate_aligned(size_t bytes);

}  // namespace statesum
