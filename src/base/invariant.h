// What must always hold, stated where it matters.
#pragma once

#include <cstdio>
#include <cstdlib>

namespace statesum {

#ifdef STATESUM_CHECK_INVARIANTS
inline constexpr bool kChecksInvariants = true;
#else
inline constexpr bool kChecksInvariants = false;
#endif

// It aborts, so that no handler can take a broken invariant for a refusal.
[[noreturn]] inline void report_broken_invariant(const char* condition, const char* file, int line) {
  std::fprintf(stderr, "%s:%d: broken invariant: %s\n", file, line, condition);
  std::abort();
}

}  // namespace statesum

// The sanitized build checks the condition. Other builds compile it but never evaluate it, so it may be slow,
// and must have no effect. It states what the code guarantees, never what the input should be.
#define STATESUM_INVARIANT(...)                                                \
  (::statesum::kChecksInvariants && !static_cast<bool>(__VA_ARGS__)            \
       ? ::statesum::report_broken_invariant(#__VA_ARGS__, __FILE__, __LINE__) \
       : void())
