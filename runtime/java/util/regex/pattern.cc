// The members of Pattern and those of String that take a regex, and the primitives of core's re-
// functions and of clojure.string.
#include "runtime/java/util/regex/pattern.h"

#include "runtime/core/collections/operations.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/char_sequence.h"
#include "runtime/java/util/regex/matcher.h"
#include "runtime/java/util/regex/scanner.h"

namespace kiln {

Value PatternMatcher(Value self, Value input) { return Matcher::Create(self, input); }
int64_t PatternFlags(Value self) { return self.As<Pattern>()->program->final_flags; }
Value PatternSplit(Value self, Value input) { return PatternSplitAtMost(self, input, 0); }
bool PatternMatches(Value source, Value input) {
  return LocalMatcher(CompilePattern(source), input)->Matches();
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

bool StringMatches(Value self, Value source) { return PatternMatches(source, self); }
Value StringSplit(Value self, Value source) { return PatternSplit(CompilePattern(source), self); }
Value StringSplitAtMost(Value self, Value source, int64_t limit) {
  return PatternSplitAtMost(CompilePattern(source), self, limit);
}
Value StringReplaceAll(Value self, Value source, Value replacement) {
  return LocalMatcher(CompilePattern(source), self)->ReplaceByTemplate(true, replacement);
}
Value StringReplaceFirst(Value self, Value source, Value replacement) {
  return LocalMatcher(CompilePattern(source), self)->ReplaceByTemplate(false, replacement);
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
Value RegexFindIn(Value pattern, Value input) {
  LocalMatcher matcher(pattern, input);
  return matcher->Find() ? matcher->Groups() : kNil;
}
Value RegexMatches(Value pattern, Value input) {
  LocalMatcher matcher(pattern, input);
  return matcher->Matches() ? matcher->Groups() : kNil;
}
Value RegexSplit(Value pattern, Value input, int64_t limit) {
  return NewVector(SplitByPattern(pattern, input, limit));
}

// `replacement` is a template, or a function from a match to the String that takes its place.
Value RegexReplace(Value pattern, Value input, Value replacement, bool all) {
  if (all && IsString(input) && IsString(replacement)) {
    const Value literal = Expect<Pattern>(pattern, kPatternType)->program->literal;
    const TextView text = ViewOf(replacement);
    if (!literal.IsNil() && text.FindUnit('$') < 0 && text.FindUnit('\\') < 0) {
      return ReplaceText(input, ViewOf(literal), text);
    }
  }
  LocalMatcher matcher(pattern, input);
  if (Implements(replacement, Interface::kCharSequence)) {
    return matcher->ReplaceByTemplate(all, ToString(replacement));
  }
  return matcher->Replace(all, [&](TextBuilder& out) {
    if (replacement.IsNil()) ThrowWrongType(replacement, kIFnType);
    out.AppendString(Invoke(replacement, matcher->Groups()));
  });
}

Value RegexSyntaxError(Value message) { return NewThrowable(kPatternSyntaxExceptionType, message); }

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

constexpr Member kStringMembers[] = {
    KILN_MEMBER("boolean matches(String)", StringMatches),
    KILN_MEMBER("String[] split(String)", StringSplit),
    KILN_MEMBER("String[] split(String, int)", StringSplitAtMost),
    KILN_MEMBER("String replaceAll(String, String)", StringReplaceAll),
    KILN_MEMBER("String replaceFirst(String, String)", StringReplaceFirst),
};

constexpr Member kPrimitives[] = {
    KILN_MEMBER("static Pattern pattern(Object)", RegexPattern),
    KILN_MEMBER("static Throwable syntaxError(String)", RegexSyntaxError),
    KILN_MEMBER("static Matcher matcher(Object, Object)", PatternMatcher),
    KILN_MEMBER("static Object groups(Object)", RegexGroups),
    KILN_MEMBER("static Object find(Object)", RegexFind),
    KILN_MEMBER("static Object find(Object, Object)", RegexFindIn),
    KILN_MEMBER("static Object matches(Object, Object)", RegexMatches),
    KILN_MEMBER("static Object split(Object, Object, int)", RegexSplit),
    KILN_MEMBER("static String replace(Object, Object, Object, boolean)", RegexReplace),
};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kPatternType, kPatternMembers),
    KILN_CLASS(kStringType, kStringMembers),
    KILN_CLASS(kRegexPrimitivesType, kPrimitives),
};

}  // namespace

KILN_MODULE(Regex, kClasses);

}  // namespace kiln
