#include <algorithm>
#include <cerrno>
#include <csignal>

#include <statesum/memory_guard.h>
#include <sys/time.h>

#include "base/memory_limit.h"
#include "base/platform/system.h"
#include "numbers/allocation.h"

namespace statesum {
namespace {

// What a question may take beyond its limit while it stops by itself, which gives the better message.
constexpr uint64_t kLeastSlack = uint64_t{20} << 20;
constexpr uint64_t kSlackDivisor = 10;

struct Guard {
  uint64_t most_resident;
  std::string message;
  void (*end)(std::string_view);
};

// A signal handler can reach nothing but a global. It is never freed, since the timer outlasts `main`.
const Guard* guard = nullptr;

void check_resident_memory(int /*signal*/) {
  const int error_of_interrupted_code = errno;
  if (resident_memory() > guard->most_resident) guard->end(guard->message);
  errno = error_of_interrupted_code;
}

// Filling memory takes processor time, so a timer that counts it cannot fall behind on a busy machine.
// A watching thread could, and would also make every malloc take a lock.
void check_at_each_tick() {
  struct sigaction action = {};
  action.sa_handler = check_resident_memory;
  action.sa_flags = SA_RESTART;
  sigaction(SIGPROF, &action, nullptr);

  constexpr timeval kTick = {.tv_usec = 2000};
  constexpr itimerval kEachTick = {kTick, kTick};
  setitimer(ITIMER_PROF, &kEachTick, nullptr);
}

}  // namespace

void guard_memory(std::optional<uint64_t> limit, void (*end)(std::string_view message)) {
  const uint64_t bytes = limit ? *limit : default_memory_limit();
  const uint64_t slack = std::max(kLeastSlack, bytes / kSlackDivisor);
  Failure failure = past_memory_limit(bytes);
  failure.note("a single step outgrew it, so the program was ended at once");
  guard = new Guard{resident_memory() + bytes + slack, failure.rendered(), end};

  on_failed_allocation([] { guard->end("error: the system has no more memory to give"); });
  check_at_each_tick();
}

}  // namespace statesum
