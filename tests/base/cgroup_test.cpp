#include "base/platform/cgroup.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

namespace statesum {
namespace {

// A made-up /proc and /sys.
class Cgroup : public testing::Test {
 protected:
  ~Cgroup() override { std::filesystem::remove_all(root_); }

  void belong_to(const std::string& groups) const { write_file("/proc/self/cgroup", groups); }
  void set(const std::string& name, const std::string& text) const {
    write_file("/sys/fs/cgroup/" + name, text);
  }

  const std::string root_ = testing::TempDir() + "statesum_cgroup_" + std::to_string(getpid());

 private:
  void write_file(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories(std::filesystem::path(root_ + name).parent_path());
    std::ofstream(root_ + name) << text << '\n';
  }
};

TEST_F(Cgroup, WithoutFilesThereIsNoLimit) {
  EXPECT_EQ(cgroup_cores(root_), std::nullopt);
  EXPECT_EQ(cgroup_memory(root_), std::nullopt);
}

TEST_F(Cgroup, Version2TakesTheTightestLimitAbove) {
  belong_to("0::/jobs/seven");
  set("jobs/seven/cpu.max", "max 100000");
  set("jobs/cpu.max", "250000 100000");
  set("jobs/seven/memory.max", "5000");
  set("jobs/memory.max", "max");
  set("memory.max", "9000");
  EXPECT_EQ(cgroup_cores(root_), 3);
  EXPECT_EQ(cgroup_memory(root_), 5000);
}

TEST_F(Cgroup, Version1FollowsEachControllersOwnPath) {
  belong_to(
      "5:cpuset:/other\n4:memory:/slurm/job:7/step\n3:cpu,cpuacct:/batch/seven\n1:name=systemd:/other\n0::/");
  set("memory/slurm/job:7/step/memory.limit_in_bytes", "9223372036854771712");
  set("memory/slurm/job:7/memory.limit_in_bytes", "5000");
  set("memory/other/memory.limit_in_bytes", "10");
  for (const std::string folder : {"batch/seven", "batch", "other"})
    set("cpu/" + folder + "/cpu.cfs_period_us", "100000");
  set("cpu/batch/seven/cpu.cfs_quota_us", "-1");
  set("cpu/batch/cpu.cfs_quota_us", "400000");
  set("cpu/other/cpu.cfs_quota_us", "100000");
  EXPECT_EQ(cgroup_cores(root_), 4);
  EXPECT_EQ(cgroup_memory(root_), 5000);
}

TEST_F(Cgroup, Version1InAContainerHasItsGroupAtTheTop) {
  belong_to("4:memory:/docker/abc\n3:cpuacct,cpu:/docker/abc");
  set("memory/memory.limit_in_bytes", "7000");
  set("cpu/cpu.cfs_quota_us", "50000");
  set("cpu/cpu.cfs_period_us", "100000");
  EXPECT_EQ(cgroup_cores(root_), 1);
  EXPECT_EQ(cgroup_memory(root_), 7000);
}

TEST_F(Cgroup, WhatCannotBeReadIsNoLimit) {
  belong_to("nonsense\n4:memory:no/slash\n0::");
  set("cpu.max", "100000 0");
  set("memory.max", "plenty");
  EXPECT_EQ(cgroup_cores(root_), std::nullopt);
  EXPECT_EQ(cgroup_memory(root_), std::nullopt);
}

}  // namespace
}  // namespace statesum
