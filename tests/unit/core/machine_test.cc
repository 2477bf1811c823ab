// The limits of control groups, from made-up /proc and /sys folders.
#include "runtime/core/machine.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <map>

namespace kiln {
namespace {

ControlGroupLimits LimitsWith(const std::map<std::string, std::string>& files) {
  const std::filesystem::path root = testing::TempDir() + "/machine";
  std::filesystem::remove_all(root);
  for (const auto& [path, text] : files) {
    std::filesystem::create_directories((root / path).parent_path());
    std::ofstream(root / path) << text;
  }
  return ReadControlGroupLimits(root);
}

TEST(ControlGroups, NoFilesMeanNoLimits) {
  EXPECT_EQ(LimitsWith({}).memory_bytes, SIZE_MAX);
  EXPECT_EQ(LimitsWith({}).processors, SIZE_MAX);
}

TEST(ControlGroups, MaxMeansNoLimit) {
  const ControlGroupLimits limits = LimitsWith({{"proc/self/cgroup", "0::/\n"},
                                                {"sys/fs/cgroup/memory.max", "max\n"},
                                                {"sys/fs/cgroup/cpu.max", "max 100000\n"}});
  EXPECT_EQ(limits.memory_bytes, SIZE_MAX);
  EXPECT_EQ(limits.processors, SIZE_MAX);
}

TEST(ControlGroups, TheTightestOfAGroupAndItsParentsCounts) {
  const ControlGroupLimits limits =
      LimitsWith({{"proc/self/cgroup", "0::/pods/app\n"},
                  {"sys/fs/cgroup/pods/memory.max", "268435456\n"},
                  {"sys/fs/cgroup/pods/cpu.max", "800000 100000\n"},
                  {"sys/fs/cgroup/pods/app/memory.max", "536870912\n"},
                  {"sys/fs/cgroup/pods/app/cpu.max", "150000 100000\n"},
                  {"sys/fs/cgroup/pods/other/memory.max", "1000\n"}});
  EXPECT_EQ(limits.memory_bytes, 268435456U);
  EXPECT_EQ(limits.processors, 2U);
}

TEST(ControlGroups, AContainerOfVersion1SeesItsGroupAtTheTop) {
  const ControlGroupLimits limits = LimitsWith(
      {{"proc/self/cgroup", "5:pids:/docker/ab\n4:cpu,cpuacct:/docker/ab\n3:memory:/docker/ab\n"},
       {"sys/fs/cgroup/memory/memory.limit_in_bytes", "134217728\n"},
       {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n"},
       {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n"}});
  EXPECT_EQ(limits.memory_bytes, 134217728U);
  EXPECT_EQ(limits.processors, 1U);
}

}  // namespace
}  // namespace kiln
