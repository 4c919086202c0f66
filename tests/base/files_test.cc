#include "base/files.h"

#include <atomic>

#include "base/json.h"
#include "base/parallel.h"
#include "base/tensor_file.h"
#include "tests/support/helpers.h"

namespace ninuki::testing {
namespace {

std::vector<int> numbers_in(const Path& log) {
  std::vector<int> numbers;
  read_log(log, [&](const Json& line) { numbers.push_back(line.at("n")); });
  return numbers;
}

TEST(Files, ReadingNamesTheFileAndTheCause) {
  const Path path = scratch_folder() / "big";
  EXPECT_THAT(refusal([&] { read_file(path); }),
              AllOf(HasSubstr("big"), HasSubstr("No such file")));
  write_file_atomically(path, std::string(kMegabyte + 1, 'x'));
  EXPECT_THAT(refusal([&] { read_file(path, kMegabyte); }), HasSubstr("limit of 1 MB"));
}

TEST(Files, AFailedWriteIsAnErrorOfTheMachine) {
  EXPECT_THROW(append_to_file("/dev/full", "x"), std::system_error);
}

TEST(Files, AFolderHasOneWriterAtATime) {
  const Path folder = scratch_folder();
  {
    const Descriptor first = lock_folder(folder);
    EXPECT_THAT(refusal([&] { const Descriptor second = lock_folder(folder); }),
                HasSubstr("another process"));
  }
  EXPECT_GE(lock_folder(folder).number(), 0);
}

TEST(Log, HalfALastLineIsPassedOverAndThenReplaced) {
  const Path log = scratch_folder() / "log.jsonl";
  write_file_atomically(log, "{\"n\":1}\n{\"n\":");
  EXPECT_THAT(numbers_in(log), ElementsAre(1));
  append_to_log(log, {{"n", 2}});
  EXPECT_THAT(numbers_in(log), ElementsAre(1, 2));
}

TEST(Log, AWholeLastLineIsKeptWithoutItsLineBreak) {
  const Path log = scratch_folder() / "log.jsonl";
  write_file_atomically(log, "\xEF\xBB\xBF{\"n\":1}");
  append_to_log(log, {{"n", 2}});
  EXPECT_THAT(numbers_in(log), ElementsAre(1, 2));
}

TEST(Log, ABadLineIsNamed) {
  const Path log = scratch_folder() / "log.jsonl";
  for (const std::string& bad :
       {std::string("{oops"), std::string("{\"m\":1}"), std::string(99, '[')}) {
    write_file_atomically(log, "{\"n\":1}\n\n" + bad + "\n");
    EXPECT_THAT(refusal([&] { numbers_in(log); }), HasSubstr("log.jsonl:3: "));
  }
}

constexpr TensorFormat kFormat = {.name = "sample", .version = 2};

TensorFile sample_file() {
  return {.tensors = {{"a", {{2, 3}, {1, 2, 3, 4, 5, 6}}}, {"b", {{1}, {-1}}}},
          .metadata = {{"note", "text"}}};
}

TEST(TensorFile, ComesBackAsItWasWritten) {
  const TensorFile read = TensorFile::decode(sample_file().encode(kFormat), kFormat);
  EXPECT_EQ(read.tensors, sample_file().tensors);
  EXPECT_EQ(read.text("note"), "text");
}

TEST(TensorFile, NoCutOrFlippedBitGetsThrough) {
  const std::string bytes = sample_file().encode(kFormat);
  for (const std::string& damaged : damaged_copies(bytes, 2000)) {
    EXPECT_NE(refusal([&] { TensorFile::decode(damaged, kFormat); }), "(accepted)") << damaged;
  }
  EXPECT_THAT(refusal([&] { TensorFile::decode(bytes + "x", kFormat); }), HasSubstr("stray"));
}

TEST(TensorFile, AnotherKindOrANewerVersionIsRefused) {
  const std::string bytes = sample_file().encode(kFormat);
  EXPECT_THAT(refusal([&] { TensorFile::decode(bytes, {"other", 2}); }),
              HasSubstr("'sample' file"));
  EXPECT_THAT(refusal([&] { TensorFile::decode(bytes, {"sample", 1}); }), HasSubstr("upgrade"));
}

TEST(Lanes, AllRunAtOnceAndAnErrorEndsThem) {
  constexpr int kLanes = 5;
  std::atomic<unsigned> seen = 0;
  const auto step = [&](int thread) {
    seen |= 1U << thread;
    if (seen == (1U << kLanes) - 1 && thread == 0) throw std::runtime_error("failed");
    return true;
  };
  EXPECT_THROW(run_on_threads(kLanes, step), std::runtime_error);
}

}  // namespace
}  // namespace ninuki::testing
