// Strings, their codings, and names. Expected hashes are those of JVM Clojure.
#include <gtest/gtest.h>

#include "runtime/core/collector.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/text/munge.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/nio/charset/charset.h"

namespace kiln {
namespace {

constinit StaticString listed_name("listed-in-a-unit");
KILN_STATIC_KEYWORD kListedKeyword{{{&kKeywordType}, kNil, &listed_name, 1674113636}};
KILN_LIST_KEYWORDS(&kListedKeyword);

bool IsWide(Value string) { return string.As<String>()->is_wide; }

TEST(String, IsWideOnlyIfSomeUnitNeedsIt) {
  const Value mixed = NewString("é日");
  EXPECT_TRUE(IsWide(mixed));
  EXPECT_FALSE(IsWide(Substring(mixed, 0, 1)));
  EXPECT_TRUE(StringsEqual(Substring(mixed, 0, 1), NewString(u"é")));
}

TEST(String, ChecksIndices) {
  EXPECT_THROW(StringCharAt(NewString("a"), 1), Thrown);
  EXPECT_THROW(StringCharAt(NewString("a"), -1), Thrown);
  EXPECT_THROW(Substring(NewString("abc"), 2, 1), Thrown);
}

TEST(String, ConcatenatesAnyValues) {
  const Value strings[] = {NewString("a"), kNil, NewString("日")};
  EXPECT_EQ(ToUtf8(ConcatenateStrings(strings)), "a日");
  const Value others[] = {Fixnum(-12), kNil, BoxChar(u'λ'), MakeKeyword("a/b")};
  EXPECT_EQ(ToUtf8(ConcatenateStrings(others)), "-12λ:a/b");
}

TEST(Utf8, ReplacesWhatItCannotCode) {
  EXPECT_EQ(ToUtf16(NewString("a😀")), u"a😀");
  EXPECT_EQ(ToUtf16(NewString("\xF0\x9F\x98z\xFF\xC3")), u"\uFFFDz\uFFFD\uFFFD");
  EXPECT_EQ(ToUtf8(Substring(NewString("😀"), 0, 1)), "?");
}

TEST(Charset, RoundTripsUtf16) {
  const Value charset = ToCharset(NewString("utf-16"));
  const std::string bytes = EncodeString(NewString("é😀"), charset);
  EXPECT_EQ(bytes, std::string("\xFE\xFF\x00\xE9\xD8\x3D\xDE\x00", 8));
  EXPECT_EQ(ToUtf8(DecodeBytes(bytes, charset)), "é😀");
}

TEST(TextBuilder, GrowsAndWidensAcrossCollections) {
  TextBuilder text;
  std::u16string expected;
  for (char16_t unit = 1; unit < 2000; ++unit) {
    text.Append(unit);
    expected += unit;
    if (unit % 250 == 0) CollectGarbage();
  }
  text.AppendText(text.view());
  EXPECT_EQ(ToUtf16(text.Finish()), expected + expected);
}

TEST(TextBuilder, NarrowsOnceTheWideUnitsAreGone) {
  TextBuilder text;
  text.AppendUtf8("a日b");
  text.Replace(1, 2, std::string_view("--"));
  EXPECT_TRUE(StringsEqual(text.Finish(), NewString("a--b")));
}

TEST(Names, HashAsOnTheJvm) {
  EXPECT_EQ(MakeKeyword("a/b").As<Name>()->hash, 1482224565);
  EXPECT_EQ(MakeSymbol("abc").As<Name>()->hash, 408495850);
  EXPECT_EQ(MakeSymbol("/").As<Name>()->hash, -1371932971);
}

TEST(Names, InterningFindsStaticKeywords) {
  EXPECT_EQ(MakeKeyword("listed-in-a-unit").object, &kListedKeyword);
}

TEST(Names, KeywordsSurviveTheTableGrowing) {
  const Value first = MakeKeyword("grown/first");
  GcVector<Value> kept(5000);
  for (size_t i = 0; i < kept.size(); ++i) kept[i] = MakeKeyword("grown/" + std::to_string(i));
  CollectGarbage();
  EXPECT_EQ(MakeKeyword("grown/first").object, first.object);
  EXPECT_EQ(FindKeyword(NewString("grown"), NewString("4999")).object, kept.back().object);
  EXPECT_TRUE(FindKeyword(NewString("grown"), NewString("5000")).IsNil());
}

TEST(Munge, GoesBothWays) {
  EXPECT_EQ(Munge("->valid-größe?"), "__GT_valid_größe_QMARK_");
  EXPECT_EQ(Demunge("my_ns$__GT_a_QMARK_"), "my-ns/->a?");
}

TEST(Unicode, ChangesCaseInContext) {
  EXPECT_EQ(ToUtf8(StringToUpperCase(NewString("straße ﬁ ÿ"))), "STRASSE FI Ÿ");
  EXPECT_EQ(ToUtf8(StringToLowerCase(NewString("ΣΟΦΟΣ Σ"))), "σοφος σ");
}

}  // namespace
}  // namespace kiln
