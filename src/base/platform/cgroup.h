// The limits that Linux's control groups put on this process, as a container or a batch system sets them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace statesum {

// Both read versions 1 and 2, and give the tightest limit of the process's group and those above it.
// `root` stands before /proc and /sys, so that a test can make up its own.
std::optional<int64_t> cgroup_cores(const std::string& root = "");  // rounded up
std::optional<int64_t> cgroup_memory(const std::string& root = "");

}  // namespace statesum
