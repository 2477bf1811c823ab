// The host members that use regexes: those of Pattern, Matcher and String, and the primitives of
// core's re- functions and of clojure.string.
#include "runtime/java/util/regex/pattern.h"

#include "runtime/core/collections/operations.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/char_sequence.h"
#include "runtime/core/text/string_builder.h"
#include "runtime/java/util/regex/matcher.h"
#include "runtime/java/util/regex/scanner.h"

namespace kiln {

Value PatternMatcher(Value self, Value input) { return Matcher::Create(self, input); }
int64_t PatternFlags(Value self) { return self.As<Pattern>()->program->final_flags; }
Value PatternSplit(Value self, Value input) { return PatternSplitAtMost(self, input, 0); }
bool PatternMatches(Value source, Value input) {
  return Matcher::Create(CompilePattern(source), input)->Matches();
}

Value PatternQuote(Value literal) {
  TextBuilder quoted;
  quoted.AppendAscii("\\Q");
  quoted.AppendString(
      ReplaceText(literal, std::string_view("\\E"), std::string_view("\\E\\\\E\\Q")));
  quoted.AppendAscii("\\E");
  return quoted.Finish();
}

int64_t PatternUnixLines() { return regex::kUnixLines; }
int64_t PatternCaseInsensitive() { return regex::kCaseInsensitive; }
int64_t PatternComments() { return regex::kComments; }
int64_t PatternMultiline() { return regex::kMultiline; }
int64_t PatternLiteral() { return regex::kLiteral; }
int64_t PatternDotAll() { return regex::kDotAll; }
int64_t PatternUnicodeCase() { return regex::kUnicodeCase; }
int64_t PatternCanonicalEquivalence() { return regex::kCanonicalEquivalence; }
int64_t PatternUnicodeClasses() { return regex::kUnicodeClasses; }

Value PatternNamedGroups(Value self) {
  Value groups = NewArrayMap({});
  const GcVector<Value>& names = self.As<Pattern>()->program->group_names;
  for (int64_t i = 0; i < std::ssize(names); ++i) {
    if (!names[i].IsNil()) groups = Assoc(groups, names[i], BoxInt(i + 1));
  }
  return groups;
}

Value MatcherNamedGroups(Value self) { return PatternNamedGroups(HeldMatcher(self)->pattern()); }
Value MatcherPattern(Value self) { return HeldMatcher(self)->pattern(); }
bool MatcherFind(Value self) { return HeldMatcher(self)->Find(); }
bool MatcherFindFrom(Value self, int64_t index) { return HeldMatcher(self)->FindFrom(index); }
bool MatcherLookingAt(Value self) { return HeldMatcher(self)->LookingAt(); }
bool MatcherMatches(Value self) { return HeldMatcher(self)->Matches(); }
bool MatcherHitEnd(Value self) { return HeldMatcher(self)->HitEnd(); }
bool MatcherHasMatch(Value self) { return HeldMatcher(self)->has_match(); }
int64_t MatcherGroupCount(Value self) { return HeldMatcher(self)->group_count(); }
int64_t MatcherRegionStart(Value self) { return HeldMatcher(self)->region().start; }
int64_t MatcherRegionEnd(Value self) { return HeldMatcher(self)->region().end; }
bool MatcherIsTransparent(Value self) { return HeldMatcher(self)->region().is_transparent; }
bool MatcherIsAnchoring(Value self) { return HeldMatcher(self)->region().is_anchoring; }
Value MatcherToMatchResult(Value self) { return HeldMatcher(self)->Snapshot(); }

// A query about the whole match, a group by its number, and a group by its name.
#define KILN_GROUP_QUERY(Result, Query)                                                            \
  Result Matcher##Query(Value self) { return HeldMatcher(self)->Query(0); }                        \
  Result Matcher##Query##At(Value self, int64_t group) { return HeldMatcher(self)->Query(group); } \
  Result Matcher##Query##Named(Value self, Value name) {                                           \
    return Matcher##Query##At(self, HeldMatcher(self)->GroupNamed(name));                          \
  }
KILN_GROUP_QUERY(Value, Group)
KILN_GROUP_QUERY(int64_t, Start)
KILN_GROUP_QUERY(int64_t, End)
#undef KILN_GROUP_QUERY

Value MatcherReset(Value self) {
  HeldMatcher(self)->Reset();
  return self;
}

Value MatcherResetTo(Value self, Value input) {
  HeldMatcher(self)->Reset(input);
  return self;
}

Value MatcherRegion(Value self, int64_t start, int64_t end) {
  HeldMatcher(self)->SetRegion(start, end);
  return self;
}

Value MatcherUseTransparentBounds(Value self, bool is_transparent) {
  HeldMatcher(self)->SetTransparent(is_transparent);
  return self;
}

Value MatcherUseAnchoringBounds(Value self, bool is_anchoring) {
  HeldMatcher(self)->SetAnchoring(is_anchoring);
  return self;
}

Value MatcherUsePattern(Value self, Value pattern) {
  HeldMatcher(self)->UsePattern(pattern);
  return self;
}

Value MatcherReplaceAll(Value self, Value replacement) {
  return HeldMatcher(self)->ReplaceByTemplate(true, replacement);
}

Value MatcherReplaceFirst(Value self, Value replacement) {
  return HeldMatcher(self)->ReplaceByTemplate(false, replacement);
}

Value MatcherAppendReplacement(Value self, Value builder, Value replacement) {
  TextBuilder text;
  HeldMatcher(self)->AppendGap(text);
  HeldMatcher(self)->AppendExpansion(text, ViewOf(replacement));
  AppendToBuilder(builder, text.view());
  return self;
}

Value MatcherAppendTail(Value self, Value builder) {
  TextBuilder text;
  HeldMatcher(self)->AppendTail(text);
  return AppendToBuilder(builder, text.view());
}

Value MatcherQuoteReplacement(Value literal) {
  const TextView text = ViewOf(literal);
  TextBuilder quoted;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\\' || text[i] == '$') quoted.Append('\\');
    quoted.Append(text[i]);
  }
  return quoted.Finish();
}

bool StringMatches(Value self, Value source) { return PatternMatches(source, self); }
Value StringSplit(Value self, Value source) { return PatternSplit(CompilePattern(source), self); }
Value StringSplitAtMost(Value self, Value source, int64_t limit) {
  return PatternSplitAtMost(CompilePattern(source), self, limit);
}
Value StringReplaceAll(Value self, Value source, Value replacement) {
  return MatcherReplaceAll(PatternMatcher(CompilePattern(source), self), replacement);
}
Value StringReplaceFirst(Value self, Value source, Value replacement) {
  return MatcherReplaceFirst(PatternMatcher(CompilePattern(source), self), replacement);
}

Value RegexPattern(Value source) {
  return source.Is(kPatternType) ? source : CompilePattern(source);
}
Value RegexGroups(Value matcher) {
  return HeldMatcher(Expect<Matcher>(matcher, kMatcherType))->Groups();
}
Value RegexFind(Value matcher) {
  const HeldMatcher held(Expect<Matcher>(matcher, kMatcherType));
  return held->Find() ? held->Groups() : kNil;
}
Value RegexMatches(Value pattern, Value input) {
  Matcher* matcher = Matcher::Create(pattern, input);
  return matcher->Matches() ? matcher->Groups() : kNil;
}
Value RegexSplit(Value pattern, Value input, int64_t limit) {
  return NewVector(SplitByPattern(pattern, input, limit));
}

// `replacement` is a template, or a function from a match to the String that takes its place.
Value RegexReplace(Value pattern, Value input, Value replacement, bool all) {
  Matcher* matcher = Matcher::Create(pattern, input);
  if (Implements(replacement, Interface::kCharSequence)) {
    return matcher->ReplaceByTemplate(all, ToString(replacement));
  }
  return matcher->Replace(all, [&](TextBuilder& out) {
    if (replacement.IsNil()) ThrowWrongType(replacement, kIFnType);
    out.AppendString(Invoke(replacement, matcher->Groups()));
  });
}

extern constinit const Type kRegexPrimitivesType{.name = "kiln.lang.Regex"};

namespace {

constexpr Member kPatternMembers[] = {
    KILN_MEMBER("static Pattern compile(String)", CompilePattern),
    KILN_MEMBER("static Pattern compile(String, int)", CompilePatternWithFlags),
    KILN_MEMBER("Map namedGroups()", PatternNamedGroups),
    KILN_MEMBER("static boolean matches(String, CharSequence)", PatternMatches),
    KILN_MEMBER("static String quote(String)", PatternQuote),
    KILN_MEMBER("String pattern()", PatternSource),
    KILN_MEMBER("int flags()", PatternFlags),
    KILN_MEMBER("Matcher matcher(CharSequence)", PatternMatcher),
    KILN_MEMBER("String[] split(CharSequence)", PatternSplit),
    KILN_MEMBER("String[] split(CharSequence, int)", PatternSplitAtMost),
    KILN_MEMBER("static int UNIX_LINES", PatternUnixLines),
    KILN_MEMBER("static int CASE_INSENSITIVE", PatternCaseInsensitive),
    KILN_MEMBER("static int COMMENTS", PatternComments),
    KILN_MEMBER("static int MULTILINE", PatternMultiline),
    KILN_MEMBER("static int LITERAL", PatternLiteral),
    KILN_MEMBER("static int DOTALL", PatternDotAll),
    KILN_MEMBER("static int UNICODE_CASE", PatternUnicodeCase),
    KILN_MEMBER("static int CANON_EQ", PatternCanonicalEquivalence),
    KILN_MEMBER("static int UNICODE_CHARACTER_CLASS", PatternUnicodeClasses),
};

constexpr Member kResultMembers[] = {
    KILN_MEMBER("boolean hasMatch()", MatcherHasMatch),
    KILN_MEMBER("Map namedGroups()", MatcherNamedGroups),
    KILN_MEMBER("int groupCount()", MatcherGroupCount),
    KILN_MEMBER("String group()", MatcherGroup),
    KILN_MEMBER("String group(int)", MatcherGroupAt),
    KILN_MEMBER("String group(String)", MatcherGroupNamed),
    KILN_MEMBER("int start()", MatcherStart),
    KILN_MEMBER("int start(int)", MatcherStartAt),
    KILN_MEMBER("int start(String)", MatcherStartNamed),
    KILN_MEMBER("int end()", MatcherEnd),
    KILN_MEMBER("int end(int)", MatcherEndAt),
    KILN_MEMBER("int end(String)", MatcherEndNamed),
};

constexpr Member kMatcherMembers[] = {
    KILN_MEMBER("static String quoteReplacement(String)", MatcherQuoteReplacement),
    KILN_MEMBER("Pattern pattern()", MatcherPattern),
    KILN_MEMBER("boolean find()", MatcherFind),
    KILN_MEMBER("boolean find(int)", MatcherFindFrom),
    KILN_MEMBER("boolean lookingAt()", MatcherLookingAt),
    KILN_MEMBER("boolean matches()", MatcherMatches),
    KILN_MEMBER("boolean hitEnd()", MatcherHitEnd),
    KILN_MEMBER("MatchResult toMatchResult()", MatcherToMatchResult),
    KILN_MEMBER("boolean hasTransparentBounds()", MatcherIsTransparent),
    KILN_MEMBER("boolean hasAnchoringBounds()", MatcherIsAnchoring),
    KILN_MEMBER("Matcher useTransparentBounds(boolean)", MatcherUseTransparentBounds),
    KILN_MEMBER("Matcher useAnchoringBounds(boolean)", MatcherUseAnchoringBounds),
    KILN_MEMBER("Matcher reset()", MatcherReset),
    KILN_MEMBER("Matcher reset(CharSequence)", MatcherResetTo),
    KILN_MEMBER("Matcher region(int, int)", MatcherRegion),
    KILN_MEMBER("int regionStart()", MatcherRegionStart),
    KILN_MEMBER("int regionEnd()", MatcherRegionEnd),
    KILN_MEMBER("Matcher usePattern(Pattern)", MatcherUsePattern),
    KILN_MEMBER("String replaceAll(String)", MatcherReplaceAll),
    KILN_MEMBER("String replaceFirst(String)", MatcherReplaceFirst),
    KILN_MEMBER("Matcher appendReplacement(StringBuilder, String)", MatcherAppendReplacement),
    KILN_MEMBER("Matcher appendReplacement(StringBuffer, String)", MatcherAppendReplacement),
    KILN_MEMBER("StringBuilder appendTail(StringBuilder)", MatcherAppendTail),
    KILN_MEMBER("StringBuffer appendTail(StringBuffer)", MatcherAppendTail),
};

constexpr Member kStringMembers[] = {
    KILN_MEMBER("boolean matches(String)", StringMatches),
    KILN_MEMBER("String[] split(String)", StringSplit),
    KILN_MEMBER("String[] split(String, int)", StringSplitAtMost),
    KILN_MEMBER("String replaceAll(String, String)", StringReplaceAll),
    KILN_MEMBER("String replaceFirst(String, String)", StringReplaceFirst),
};

constexpr Member kPrimitives[] = {
    KILN_MEMBER("static Pattern pattern(Object)", RegexPattern),
    KILN_MEMBER("static Matcher matcher(Object, Object)", PatternMatcher),
    KILN_MEMBER("static Object groups(Object)", RegexGroups),
    KILN_MEMBER("static Object find(Object)", RegexFind),
    KILN_MEMBER("static Object matches(Object, Object)", RegexMatches),
    KILN_MEMBER("static Object split(Object, Object, int)", RegexSplit),
    KILN_MEMBER("static String replace(Object, Object, Object, boolean)", RegexReplace),
};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kPatternType, kPatternMembers),
    KILN_CLASS(kMatcherType, kMatcherMembers),
    KILN_CLASS(kMatcherType, kResultMembers),
    KILN_CLASS(kImmutableMatchResultType, kResultMembers),
    KILN_CLASS(kStringType, kStringMembers),
    KILN_CLASS(kRegexPrimitivesType, kPrimitives),
};

}  // namespace

KILN_MODULE(Regex, kClasses);

}  // namespace kiln
