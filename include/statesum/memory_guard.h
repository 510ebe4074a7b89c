// For a program that would rather end than outgrow its memory.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace statesum {

// A question checks its memory between steps, and throws an Error. This covers the single step that takes far
// more, and the allocation that fails inside GMP or FLINT, which would abort.
//
// `end` gets the message once the whole process has grown a little beyond `limit`, which means what
// `Options::memory` does. It may run in a signal handler, on any thread, and must end the process.
// Call this once, before any question. It takes over SIGPROF, and the allocators of GMP and FLINT.
void guard_memory(std::optional<uint64_t> limit, void (*end)(std::string_view message));

}  // namespace statesum
