#include "base/platform/blocks.h"

#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>

namespace statesum {
namespace {

constexpr size_t kHugePage = size_t{2} << 20;
constexpr size_t kCacheLine = 64;

bool is_large(size_t bytes) {
  return bytes >= kHugePage;
}

void* reallocate(void* block, size_t bytes) {
  void* grown = std::realloc(block, bytes);
  if (grown == nullptr) throw std::bad_alloc();
  return grown;
}

}  // namespace

void* allocate_aligned(size_t bytes) {
  const size_t alignment = is_large(bytes) ? kHugePage : kCacheLine;
  const size_t size = (bytes / alignment + 1) * alignment;
  void* block = std::aligned_alloc(alignment, size);
  if (block == nullptr) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  if (is_large(bytes)) madvise(block, size, MADV_HUGEPAGE);
#endif
  return block;
}

#ifdef __linux__

namespace {

size_t whole_pages(size_t bytes) {
  return (bytes + kHugePage - 1) / kHugePage * kHugePage;
}

// Maps a page too many, and gives back what lies before and after the aligned part.
char* map_aligned(size_t bytes) {
  void* mapped = mmap(nullptr, bytes + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) throw std::bad_alloc();

  const auto address = reinterpret_cast<uintptr_t>(mapped);
  const size_t before = whole_pages(address) - address;
  char* start = static_cast<char*>(mapped) + before;
  if (before > 0) munmap(mapped, before);
  munmap(start + bytes, kHugePage - before);

  madvise(start, bytes, MADV_HUGEPAGE);
  return start;
}

}  // namespace

void* grow_block(void* block, size_t bytes, size_t more_bytes) {
  if (!is_large(more_bytes)) return reallocate(block, more_bytes);

  const size_t size = whole_pages(more_bytes);
  if (is_large(bytes) && whole_pages(bytes) == size) return block;

  char* grown = map_aligned(size);
  if (!is_large(bytes)) {
    if (bytes > 0) std::memcpy(grown, block, bytes);
    std::free(block);
  } else if (mremap(block, whole_pages(bytes), size, MREMAP_MAYMOVE | MREMAP_FIXED, grown) == MAP_FAILED) {
    munmap(grown, size);
    throw std::bad_alloc();
  }
  return grown;
}

void free_block(void* block, size_t bytes) {
  if (is_large(bytes)) {
    munmap(block, whole_pages(bytes));
  } else {
    std::free(block);
  }
}

#else

void* grow_block(void* block, size_t /*bytes*/, size_t more_bytes) {
  return reallocate(block, more_bytes);
}

void free_block(void* block, size_t /*bytes*/) {
  std::free(block);
}

#endif

}  // namespace statesum
