#include "numbers/allocation.h"

#include <cstdlib>

#include "numbers/flint.h"

namespace statesum {
namespace {

// The libraries' hooks carry no context.
void (*end_process)() = nullptr;

void* checked(void* block) {
  if (block == nullptr) end_process();
  return block;
}

void* allocate(size_t bytes) {
  return checked(std::malloc(bytes));
}

void* allocate_zeros(size_t count, size_t bytes_each) {
  return checked(std::calloc(count, bytes_each));
}

void* reallocate(void* block, size_t bytes) {
  return checked(std::realloc(block, bytes));
}

void* reallocate_for_gmp(void* block, size_t /*old_bytes*/, size_t bytes) {
  return reallocate(block, bytes);
}

}  // namespace

// The defaults use malloc too, so numbers that already exist stay valid.
void on_failed_allocation(void (*end)()) {
  end_process = end;
  mp_set_memory_functions(allocate, reallocate_for_gmp, nullptr);
  __flint_set_memory_functions(allocate, allocate_zeros, reallocate, std::free);
}

}  // namespace statesum
