// The checkpoint fuzzer finds nothing if its seeds are refused at the door, so these show that they are not.
#include "fuzz/saved_runs.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "fuzz/saved_input.h"

namespace statesum::fuzz {
namespace {

TEST(SavedRuns, HaveEveryKindOfFile) {
  for (const char* kind :
       {"-question-", "-answer-", "-sum-", "-head-", "-shard-", "-frontier-", "-pieces-"}) {
    const auto is_of_kind = [&](const auto& each) { return each.first.find(kind) != std::string::npos; };
    EXPECT_TRUE(std::ranges::any_of(saved_files(), is_of_kind)) << kind;
  }
}

TEST(SavedRuns, ASeedIsSealedToTheFileThatItCameFrom) {
  for (const auto& [title, file] : saved_files()) {
    const Blocks blocks = unsealed(file.bytes());
    EXPECT_EQ(sealed(blocks_from(blocks.front(), spelled(blocks))), file.bytes()) << title;
  }
}

TEST(SavedRuns, ResumeToTheAnswerOfAnUnbrokenRun) {
  for (auto [title, file] : saved_files()) {
    // This one is long, and tests/long_runs resumes it.
    if (title.starts_with("torus-")) continue;
    file.request.options.timeout.reset();
    EXPECT_EQ(file.resume_with(file.bytes()), answer(file.model, file.request)) << title;
  }
}

}  // namespace
}  // namespace statesum::fuzz
