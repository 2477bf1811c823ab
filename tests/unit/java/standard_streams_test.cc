// What becomes of standard output that cannot be written, or is not wanted.
#include "runtime/java/io/standard_streams.h"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include "runtime/core/streams/output.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

void Print(std::string_view utf8) { StreamPrint(&standard_writer, NewString(utf8)); }

TEST(StandardStreamsTest, DiscardsOnlyWhatIsPrintedMeanwhile) {
  testing::internal::CaptureStdout();
  Print("é");
  EXPECT_FALSE(DiscardStandardOutput(true));
  Print("dropped");
  EXPECT_TRUE(DiscardStandardOutput(false));
  Print("😀");
  EXPECT_TRUE(FlushStandardStreams());
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "é😀");
}

TEST(StandardStreamsTest, JoinsAPairThatStraddlesTheBuffer) {
  const std::string text = std::string(kStreamBufferSize - 1, 'a') + "😀";
  testing::internal::CaptureStdout();
  Print(text);
  FlushStandardStreams();
  EXPECT_EQ(testing::internal::GetCapturedStdout(), text);
}

[[noreturn]] void PrintToAFullDisk() {
  dup2(open("/dev/full", O_WRONLY), STDOUT_FILENO);
  Print("lost");
  _exit(FlushStandardStreams() ? 0 : 1);
}

TEST(StandardStreamsDeathTest, ReportsLostOutput) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(PrintToAFullDisk(), testing::ExitedWithCode(1), "Output was lost: No space left");
}

}  // namespace
}  // namespace kiln
