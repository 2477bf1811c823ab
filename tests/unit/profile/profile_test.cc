#include "transpiler/profile/profile.h"

#include <gtest/gtest.h>

#include <fstream>
#include <regex>

#include "runtime/training/format.h"

namespace kiln::profile {
namespace {

const std::string kBody =
    "kiln-profile 1\nfunction 77 my.app/f 2\ncounts 5 4 1 9\ntarget 0 9 my.app/g\n"
    "line 12 my/app.clj:3\n";

std::string Sealed(const std::string& body) {
  training::Checksum checksum;
  checksum.Add(body);
  return body + "end " + std::to_string(checksum.value) + "\n";
}

Profile ProfileOf(const std::string& text) {
  const std::string path = testing::TempDir() + "app.profile";
  std::ofstream(path) << text;
  return ReadProfile(path);
}

std::string ErrorOf(const std::string& text) {
  try {
    ProfileOf(text);
  } catch (const Unreadable& error) {
    return error.what();
  }
  return "no error";
}

TEST(Profile, ReadsEachKindOfLine) {
  const Profile profile = ProfileOf(Sealed(kBody));
  const FunctionCounts& function = profile.functions.at("my.app/f 2");
  EXPECT_EQ(function.outline, 77u);
  EXPECT_EQ(function.entries, 5u);
  EXPECT_EQ(function.inner, (std::vector<uint64_t>{4, 1, 9}));
  ASSERT_EQ(function.targets.size(), 1u);
  EXPECT_EQ(function.targets[0].count, 9u);
  EXPECT_EQ(function.targets[0].name, "my.app/g");
  EXPECT_EQ(profile.lines.at("my/app.clj:3"), 12u);
}

TEST(Profile, SurvivesEditorsAndGit) {
  const std::string saved = std::regex_replace(Sealed(kBody), std::regex("\n"), "\r\n");
  EXPECT_EQ(ProfileOf("\xEF\xBB\xBF" + saved + "\r\n").lines.at("my/app.clj:3"), 12u);
}

TEST(Profile, RefusesEveryCutAndEveryChangedByte) {
  const std::string whole = Sealed(kBody);
  for (size_t at = 0; at + 1 < whole.size(); ++at) {
    std::string changed = whole;
    changed[at] ^= 1;
    EXPECT_NE(ErrorOf(changed).find("app.profile:"), std::string::npos) << at;
    EXPECT_NE(ErrorOf(whole.substr(0, at)).find("app.profile:"), std::string::npos) << at;
  }
}

TEST(Profile, NamesTheCause) {
  for (const auto& [text, cause] : std::map<std::string, std::string>{
           {"", "it is empty"},
           {"(ns my.app)", "not a Kiln profile"},
           {Sealed("kiln-profile 2\n"), "has version 2, and this Kiln reads version 1"},
           {kBody, "cut short"},
           {kBody + "<<<<<<< HEAD\n", ":6: the profile is damaged: this line is of no known kind"},
           {kBody + "end 1\n", "checksum"},
           {Sealed(kBody) + Sealed(kBody), "more after its end"}}) {
    EXPECT_NE(ErrorOf(text).find(cause), std::string::npos) << ErrorOf(text);
  }
}

}  // namespace
}  // namespace kiln::profile
