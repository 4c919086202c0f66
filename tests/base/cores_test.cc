#include "base/parallel.h"
#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

TEST(Cores, AParentsQuotaCounts) {
  const Path mount = scratch_folder();
  make_folder(mount / "job/step");
  write_file_atomically(mount / "job/cpu.max", "250000 100000\n");
  write_file_atomically(mount / "job/step/cpu.max", "max 100000\n");
  EXPECT_EQ(cores_in_quota("0::/job/step\n", mount), 3);
  EXPECT_EQ(cores_in_quota("0::/\n", mount), kMostThreads);

  make_folder(mount / "cpu/job/step");
  write_file_atomically(mount / "cpu/job/cpu.cfs_quota_us", "200000\n");
  write_file_atomically(mount / "cpu/job/cpu.cfs_period_us", "100000\n");
  write_file_atomically(mount / "cpu/job/step/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(cores_in_quota("5:cpuset:/\n4:cpu,cpuacct:/job/step\n", mount), 2);
}

}  // namespace
}  // namespace ninuki::testing
