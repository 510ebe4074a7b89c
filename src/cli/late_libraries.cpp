// Loads a library at the first call of one of its functions, which most small models never make.
// cmake/LateLibraries.cmake writes the stubs that stand in for those functions.

#include <dlfcn.h>
#include <fmt/format.h>

#include <atomic>
#include <cfenv>
#include <cstdlib>
#include <mutex>
#include <optional>
#include <tuple>

#include "cli/console.h"

namespace statesum::cli {

// Each stub has one, and jumps to its target.
struct Entry {
  std::atomic<void*> target;
  const char* name;
  const char* library;
};

namespace {

using Allocate = void* (*)(size_t);
using AllocateZeros = void* (*)(size_t, size_t);
using Reallocate = void* (*)(void*, size_t);
using Release = void (*)(void*);

// What FLINT is to use once it is loaded.
std::optional<std::tuple<Allocate, AllocateZeros, Reallocate, Release>> flint_allocator;

// No exception can pass through a stub that is being bound. The likely cause is a limit on memory.
void* checked(void* result) {
  if (result != nullptr) return result;
  write_message(fmt::format("error: cannot load a library: {}", dlerror()));
  std::_Exit(kLimitStatus);
}

// Does nothing unless the library is FLINT, or has loaded it.
void pass_on_allocator(void* library) {
  using Install = void (*)(Allocate, AllocateZeros, Reallocate, Release);
  const auto install = reinterpret_cast<Install>(dlsym(library, "__flint_set_memory_functions"));
  if (install == nullptr || !flint_allocator) return;

  static std::once_flag once;
  std::call_once(once, [&] { std::apply(install, *flint_allocator); });
}

}  // namespace

// Makes the library's own function the target, on any thread. The caller may be watching the processor's
// flags for an underflow, so whatever a library computes as it starts must not show there.
extern "C" void statesum_bind(Entry* entry) noexcept {
  std::fenv_t environment;
  std::fegetenv(&environment);

  void* library = checked(dlopen(entry->library, RTLD_LAZY));
  pass_on_allocator(library);
  entry->target = checked(dlsym(library, entry->name));

  std::fesetenv(&environment);
}

// Takes the place of FLINT's function, so that setting the allocator loads nothing. The program sets it
// before it asks any question.
void keep_allocator(Allocate allocate, AllocateZeros allocate_zeros, Reallocate reallocate,
                    Release release) asm("__flint_set_memory_functions");

void keep_allocator(Allocate allocate, AllocateZeros allocate_zeros, Reallocate reallocate, Release release) {
  flint_allocator = {allocate, allocate_zeros, reallocate, release};
}

}  // namespace statesum::cli
