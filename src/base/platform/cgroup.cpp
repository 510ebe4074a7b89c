#include "base/platform/cgroup.h"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <vector>

namespace statesum {
namespace {

// A container often sees its own group at the top, under none of its path. So the top always counts, and a
// folder that is missing is passed over.
void add_with_ancestors(const std::string& top, std::string path, std::vector<std::string>& folders) {
  for (; path.size() > 1 && path.front() == '/'; path.resize(path.rfind('/'))) folders.push_back(top + path);
  folders.push_back(top);
}

// Version 2 has one hierarchy, listed as `0::/path`. Version 1 has several, such as `3:cpu,cpuacct:/path`,
// and each of their controllers has a folder or a link of its own name.
std::vector<std::string> cgroup_folders(const std::string& root, const std::string& controller) {
  std::string unified_path;
  std::string controller_path;
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    std::istringstream fields(line);
    std::string number;
    std::string controllers;
    std::getline(std::getline(fields, number, ':'), controllers, ':');
    if (controllers.empty()) std::getline(fields, unified_path);
    if (("," + controllers + ",").find("," + controller + ",") != std::string::npos)
      std::getline(fields, controller_path);
  }

  std::vector<std::string> folders;
  add_with_ancestors(root + "/sys/fs/cgroup", unified_path, folders);
  add_with_ancestors(root + "/sys/fs/cgroup/" + controller, controller_path, folders);
  return folders;
}

// No limit is written as `max` or as -1. Both give 0, as a missing file does.
int64_t number_in(const std::string& path, int place = 0) {
  std::ifstream file(path);
  int64_t number = 0;
  for (int i = 0; i <= place; ++i) file >> number;
  return file ? std::max<int64_t>(number, 0) : 0;
}

void tighten(std::optional<int64_t>& limit, int64_t other) {
  if (other > 0) limit = std::min(limit.value_or(other), other);
}

int64_t cores_for(int64_t quota, int64_t period) {
  return period > 0 ? (quota + period - 1) / period : 0;
}

}  // namespace

std::optional<int64_t> cgroup_cores(const std::string& root) {
  std::optional<int64_t> cores;
  for (const std::string& folder : cgroup_folders(root, "cpu")) {
    tighten(cores, cores_for(number_in(folder + "/cpu.max"), number_in(folder + "/cpu.max", 1)));
    tighten(cores,
            cores_for(number_in(folder + "/cpu.cfs_quota_us"), number_in(folder + "/cpu.cfs_period_us")));
  }
  return cores;
}

std::optional<int64_t> cgroup_memory(const std::string& root) {
  std::optional<int64_t> bytes;
  for (const std::string& folder : cgroup_folders(root, "memory")) {
    tighten(bytes, number_in(folder + "/memory.max"));
    tighten(bytes, number_in(folder + "/memory.limit_in_bytes"));
  }
  return bytes;
}

}  // namespace statesum
