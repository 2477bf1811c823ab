// `kiln unpack` on jars that are odd, damaged or hostile.
#include <gmock/gmock.h>
#include <unistd.h>

#include <cstring>

#include "tests/harness/zip_writer.h"
#include "transpiler/diagnostics/diagnostic.h"
#include "transpiler/driver/commands.h"
#include "transpiler/driver/files.h"
#include "transpiler/driver/jar.h"
#include "transpiler/driver/unpacked_jars.h"

namespace kiln::driver {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr char kSource[] = "(ns lib.core) (defn twice [x] (+ x x)) (defn thrice [x] (+ x x x))";

// Offsets of a field in an entry's local header and in its record of the central directory.
struct Field {
  size_t local;
  size_t central;
};
constexpr Field kFlags{6, 8};
constexpr Field kCrc{14, 16};
constexpr Field kExpandedSize{22, 24};

class UnpackTest : public testing::Test {
 protected:
  UnpackTest() { mkdtemp(folder_.data()); }

  std::string Zip(const std::vector<ZipEntry>& entries) {
    const std::string path = folder_ + "/made.zip";
    EXPECT_TRUE(WriteZip(path, entries));
    return ReadFile(path);
  }

  // A jar of one source, with a false value in a field.
  std::string ZipWith(Field field, uint32_t value, size_t size = 4) {
    std::string bytes = Zip({{"lib/core.clj", kSource}});
    std::memcpy(&bytes[field.local], &value, size);
    std::memcpy(&bytes[bytes.find("PK\1\2") + field.central], &value, size);
    return bytes;
  }

  // The error, or an empty string. Jars after the first are given with `later_flag`.
  std::string Unpack(const std::vector<std::string>& jars, const char* later_flag = "--jar") {
    std::vector<std::string> words{"--output", output()};
    for (size_t i = 0; i < jars.size(); ++i) {
      const std::string name = "lib" + std::to_string(i) + ".jar";
      WriteFile(folder_ + "/" + name, jars[i]);
      words.insert(words.end(), {i == 0 ? "--jar" : later_flag, name, folder_ + "/" + name});
    }
    std::vector<char*> pointers;
    pointers.reserve(words.size());
    for (std::string& word : words) pointers.push_back(word.data());
    try {
      Arguments arguments(pointers.data(), pointers.data() + pointers.size());
      driver::Unpack(arguments);
      return "";
    } catch (const CompileError& error) {
      return RenderError(error);
    }
  }

  static std::vector<std::string> Names(const std::vector<UnpackedFile>& files) {
    std::vector<std::string> names;
    names.reserve(files.size());
    for (const UnpackedFile& file : files) names.push_back(file.name);
    return names;
  }

  std::string output() const { return folder_ + "/out"; }

  std::string folder_ = testing::TempDir() + "/jars_XXXXXX";
};

TEST_F(UnpackTest, SortsEntriesIntoSourcesAndResources) {
  ASSERT_EQ(Unpack({Zip({{"META-INF/MANIFEST.MF"},
                         {"META-INF/leiningen/lib/project.clj"},
                         {"META-INF/maven/lib/pom.properties"},
                         {"lib/", ""},
                         {"lib/core.clj", R"((slurp "lib/page.cljs"))"},
                         {"lib/core.cljs"},
                         {"lib/core__init.class"},
                         {"lib/page.cljs"},
                         {"lib/both.cljc"},
                         {"lib/d\xC3\xA9j\xC3\xA0 vu.txt", ""},
                         {"lib/two\nlines"}})}),
            "");
  EXPECT_THAT(Names(UnpackedSources(output())), ElementsAre("lib/both.cljc", "lib/core.clj"));
  EXPECT_THAT(Names(UnpackedResources(output())),
              ElementsAre("META-INF/maven/lib/pom.properties", "lib/d\xC3\xA9j\xC3\xA0 vu.txt",
                          "lib/page.cljs"));
  EXPECT_EQ(ReadFile(UnpackedSources(output())[0].path), "text");
}

TEST_F(UnpackTest, RefusesAJarOfCompiledClojure) {
  const std::string source = Zip({{"lib/core.clj", kSource}});
  const std::string classes = Zip({{"project.clj"}, {"lib/core__init.class"}});
  EXPECT_THAT(Unpack({classes}), HasSubstr("lib0.jar: error: the jar holds no Clojure source"));
  EXPECT_THAT(Unpack({source, classes}), HasSubstr("lib1.jar: error: the jar holds no Clojure"));
  EXPECT_EQ(Unpack({source, Zip({{"style.css"}})}), "");
  EXPECT_EQ(Unpack({source, classes}, "--transitive-jar"), "");
}

TEST_F(UnpackTest, TakesAJarOfJava) {
  ASSERT_EQ(Unpack({Zip({{"lib/Thing.class"}, {"lib/table.txt"}})}), "");
  EXPECT_THAT(Names(UnpackedClasses(output())), ElementsAre("lib/Thing.class"));
  EXPECT_THAT(Names(UnpackedResources(output())), ElementsAre("lib/table.txt"));
}

TEST_F(UnpackTest, TakesAnEmptyJar) {
  ASSERT_EQ(Unpack({Zip({})}), "");
  EXPECT_THAT(UnpackedResources(output()), testing::IsEmpty());
}

TEST_F(UnpackTest, TakesAFileAndAFolderOfOneName) {
  ASSERT_EQ(Unpack({Zip({{"data", "outer"}, {"data/more", "inner"}})}), "");
  const std::vector<UnpackedFile> files = UnpackedResources(output());
  ASSERT_THAT(Names(files), ElementsAre("data", "data/more"));
  EXPECT_EQ(ReadFile(files[0].path), "outer");
  EXPECT_EQ(ReadFile(files[1].path), "inner");
}

TEST_F(UnpackTest, TakesTheLatestVersionInAMultiReleaseJar) {
  for (const auto& [manifest, expected] : {std::pair("Multi-Release: true\r\n", "11"), {"", "8"}}) {
    ASSERT_EQ(Unpack({Zip({{"META-INF/MANIFEST.MF", manifest},
                           {"META-INF/versions/11/lib/Thing.class", "11"},
                           {"META-INF/versions/9/lib/Thing.class", "9"},
                           {"META-INF/versions/99/lib/Thing.class", "99"},
                           {"lib/Thing.class", "8"}})}),
              "");
    ASSERT_THAT(Names(UnpackedClasses(output())), ElementsAre("lib/Thing.class"));
    EXPECT_EQ(ReadFile(UnpackedClasses(output())[0].path), expected);
  }
}

TEST_F(UnpackTest, RefusesWhatIsNoZipArchive) {
  for (const char* bytes : {"", "<html>404 Not Found</html>"}) {
    EXPECT_THAT(Unpack({bytes}), HasSubstr("lib0.jar: error: the jar is damaged: it is not a zip"));
  }
}

TEST_F(UnpackTest, RefusesEveryTruncation) {
  const std::string whole = Zip({{"lib/core.clj", kSource}});
  // The last four bytes are zeros, which minizip supplies.
  for (size_t size = 0; size < whole.size() - 4; ++size) {
    EXPECT_THAT(Unpack({whole.substr(0, size)}), HasSubstr("damaged")) << size;
  }
}

TEST_F(UnpackTest, NoChangedByteGivesOtherSource) {
  const std::string whole = Zip({{"lib/core.clj", kSource}});
  for (size_t i = 0; i < whole.size(); ++i) {
    std::string changed = whole;
    changed[i] ^= 0x55;
    if (!Unpack({changed}).empty()) continue;
    // With another suffix, the entry is a resource.
    std::vector<UnpackedFile> files = UnpackedSources(output());
    if (files.empty()) files = UnpackedResources(output());
    EXPECT_EQ(ReadFile(files.at(0).path), kSource) << i;
  }
}

TEST_F(UnpackTest, NamesTheEntryThatIsDamaged) {
  EXPECT_THAT(Unpack({ZipWith(kCrc, 1)}), HasSubstr("lib/core.clj fails its CRC check"));
  EXPECT_THAT(Unpack({ZipWith(kExpandedSize, 5)}), HasSubstr("lib/core.clj fails its CRC check"));
  EXPECT_THAT(Unpack({ZipWith(kExpandedSize, 0)}), HasSubstr("lib/core.clj fails its CRC check"));
  EXPECT_THAT(Unpack({ZipWith(kExpandedSize, 500)}), HasSubstr("lib/core.clj cannot be expanded"));
  EXPECT_THAT(Unpack({ZipWith(kFlags, 1, 2)}), HasSubstr("lib/core.clj is encrypted"));
}

TEST_F(UnpackTest, RefusesAHugeExpansionBeforeItBegins) {
  EXPECT_THAT(Unpack({ZipWith(kExpandedSize, kMostBytesInJar + 1)}),
              HasSubstr("expands to more than 512 MB"));
}

TEST_F(UnpackTest, RefusesAnEntryThatPointsOutside) {
  const std::string outside = folder_ + "/escaped.clj";
  for (const std::string& name : std::vector<std::string>{
           "../../escaped.clj", "lib/../../../escaped.clj", outside, "..\\x.clj", "C:/x.clj"}) {
    EXPECT_THAT(Unpack({Zip({{"lib/core.clj", kSource}, {name}})}),
                HasSubstr("the entry " + name + " points outside the jar"));
  }
  EXPECT_NE(access(outside.c_str(), F_OK), 0);
  EXPECT_EQ(Unpack({Zip({{"lib/core.clj", kSource}, {"lib/..a/b..txt"}})}), "");
}

TEST_F(UnpackTest, RefusesALinkThatPointsOutside) {
  for (const std::string& target : {folder_, std::string("../../up")}) {
    EXPECT_THAT(Unpack({Zip({{"lib/core.clj", target, true}})}),
                HasSubstr("lib/core.clj is a link that points outside"));
  }
  EXPECT_EQ(Unpack({Zip({{"lib/core.clj", kSource}, {"lib/notes", "../README", true}})}), "");
  EXPECT_EQ(ReadFile(UnpackedResources(output()).at(0).path), "../README");
}

}  // namespace
}  // namespace kiln::driver
