#include "tests/fuzz/targets.h"
#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

// A file's name says what is right for it: `good-` is accepted, and `bad-` is a user error.
TEST(Fuzz, SeedsAndFindingsAreReadRightly) {
  for (const FuzzTarget& target : fuzz_targets()) {
    int good = 0;
    for (const auto& file :
         std::filesystem::directory_iterator(Path("tests/data/fuzz") / target.name)) {
      SCOPED_TRACE(file.path());
      const std::string bytes = read_file(file.path());
      const bool is_good = file.path().filename().string().starts_with("good-");
      good += static_cast<int>(is_good);
      EXPECT_EQ(target.accepts(bytes), is_good);
      for (const std::string& damaged : damaged_copies(bytes, 100)) {
        EXPECT_NO_THROW(target.accepts(damaged)) << damaged;
      }
    }
    EXPECT_GT(good, 0) << target.name;
  }
}

}  // namespace
}  // namespace ninuki::testing
