// java.util.regex.Matcher: the state of a search, and what is built from its matches.
#include "runtime/java/util/regex/matcher.h"

#include <algorithm>
#include <cinttypes>

#include "runtime/core/collections/array.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/char_sequence.h"
#include "runtime/core/text/string_builder.h"
#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/text/widths.h"
#include "runtime/core/user_type.h"
#include "runtime/java/util/regex/pattern.h"

namespace kiln {
namespace {

// Most tokens are shorter.
constexpr int64_t kFirstPrefix = 6;

size_t BoundsBytes(const Pattern& pattern) {
  return 2 * (pattern.program->group_count() + 1) * sizeof(int32_t);
}

Value MatcherToString(Value self) {
  const HeldMatcher matcher(self);
  TextBuilder text;
  text.AppendAscii("java.util.regex.Matcher[pattern=");
  text.AppendValue(matcher->pattern());
  text.AppendAscii(" region=");
  text.AppendLong(matcher->region().start);
  text.Append(',');
  text.AppendLong(matcher->region().end);
  text.AppendAscii(" lastmatch=");
  if (matcher->has_match()) text.AppendString(Str(matcher->Group(0)));
  text.Append(']');
  return text.Finish();
}

// `nth` of a matcher gives a group.
constexpr Slots kMatcherSlots{
    .to_string = MatcherToString,
    .nth = [](Value self, int64_t group) { return HeldMatcher(self)->Group(group); },
    .nth_or =
        [](Value self, int64_t group, Value fallback) {
          const HeldMatcher matcher(self);
          const int64_t last = matcher->group_count();
          return last > 0 && group <= last ? matcher->Group(group) : fallback;
        }};

[[noreturn]] void ThrowBadReplacement(const char* cause) {
  ThrowNew(kIllegalArgumentExceptionType, "%s", cause);
}

}  // namespace

constinit const Type kMatcherType =
    JvmClass({.name = "java.util.regex.Matcher", .slots = &kMatcherSlots});
constinit const Type kImmutableMatchResultType =
    JvmClass({.name = "java.util.regex.Matcher$ImmutableMatchResult"});

Matcher* Matcher::Create(Value pattern, Value input) {
  auto* compiled = Expect<Pattern>(pattern, kPatternType);
  auto* matcher = New<Matcher>(kMatcherType, BoundsBytes(*compiled));
  matcher->pattern_ = compiled;
  matcher->bounds_ = reinterpret_cast<int32_t*>(matcher + 1);
  matcher->region_.is_anchoring = true;
  matcher->guard_.Adopt();
  matcher->Reset(input);
  return matcher;
}

LocalMatcher::LocalMatcher(Value pattern, Value input) : matcher_{} {
  auto* compiled = Expect<Pattern>(pattern, kPatternType);
  const size_t bytes = BoundsBytes(*compiled);
  matcher_.pattern_ = compiled;
  matcher_.bounds_ =
      bytes <= sizeof bounds_ ? bounds_ : static_cast<int32_t*>(AllocatePointerFree(bytes));
  matcher_.region_.is_anchoring = true;
  const String* text = IsString(input) ? input.As<String>() : nullptr;
  if (text == nullptr || text->is_wide || text->length >= std::size(units_)) {
    matcher_.Reset(input);
    return;
  }
  Widen(text->narrow(), text->length, units_);
  matcher_.subject_ = {.string = input, .units = units_, .valid_units = units_};
  matcher_.length_ = text->length;
  matcher_.sequence_ = matcher_.unread_ = kNil;
  matcher_.attempt_.from = -1;
  matcher_.Reset();
}

Value Matcher::Snapshot() const {
  auto* copy = New<Matcher>(kImmutableMatchResultType, BoundsBytes(*pattern_));
  *copy = *this;
  copy->type = &kImmutableMatchResultType;
  copy->guard_ = {};
  copy->guard_.Adopt();
  copy->bounds_ = reinterpret_cast<int32_t*>(copy + 1);
  std::copy_n(bounds_, 2 * (group_count() + 1), copy->bounds_);
  return copy;
}

void Matcher::UsePattern(Value pattern) {
  if (pattern.IsNil()) ThrowNew(kIllegalArgumentExceptionType, "Pattern cannot be null");
  auto* compiled = pattern.As<Pattern>();
  bounds_ = static_cast<int32_t*>(AllocatePointerFree(BoundsBytes(*compiled)));
  pattern_ = compiled;
  std::fill_n(bounds_, 2 * (group_count() + 1), -1);
}

void Matcher::Reset() {
  region_.start = region_.last_end = appended_end_ = 0;
  region_.end = length_;
  region_.previous_end = -1;
  subject_.steps_owed = 0;
  match_start_ = -1;
}

void Matcher::Reset(Value input) {
  if (IsUserType(TypeOf(input))) {
    length_ = std::max<int64_t>(SlotsOf(CheckReceiver(input, kCharSequenceType)).length(input), 0);
    sequence_ = unread_ = input;
    subject_ = {.string = EmptyString()};
  } else {
    const Value string = IsString(input) ? input : CharSequenceToString(input);
    regex::PrepareSubject(string, subject_);
    length_ = StringLength(string);
    sequence_ = unread_ = kNil;
  }
  attempt_.from = -1;
  Reset();
}

Value Matcher::input() {
  if (!unread_.IsNil()) ReadPrefix(length_);
  return subject_.string;
}

// It reads a unit more if that completes a pair.
void Matcher::ReadPrefix(int64_t length) {
  const Value source = unread_;
  const auto char_at = SlotsOf(source).char_at;
  TextBuilder text;
  text.AppendString(subject_.string);
  for (int64_t i = text.size(); i < length_ && (i < length || IsHighSurrogate(text.At(i - 1)));
       ++i) {
    text.Append(char_at(source, i));
  }
  regex::PrepareSubject(text.Finish(), subject_);
  if (StringLength(subject_.string) >= length_) unread_ = kNil;
}

void Matcher::SetRegion(int64_t start, int64_t end) {
  CheckTextRange(start, end, length_, kIndexOutOfBoundsExceptionType);
  Reset();
  region_.start = start;
  region_.end = end;
}

KILN_INLINE void Matcher::Begin(regex::Anchoring anchoring, int32_t from) {
  if (region_.previous_end < 0) region_.previous_end = from;
  attempt_ = {from, region_.previous_end, anchoring, false};
  match_start_ = -1;
}

// PCRE2's own \G is where the search begins.
KILN_INLINE bool Matcher::CanSearchPlainly() const {
  const regex::Program& program = *pattern_->program;
  return regex::CanSearchPlainly(program, subject_) &&
         !region_.DependsOnSurroundings(subject_.string) &&
         (!program.traits.has_previous_end || region_.previous_end == attempt_.from);
}

KILN_INLINE bool Matcher::Search(regex::Anchoring anchoring, int32_t from) {
  if (KILN_LIKELY(sequence_.IsNil())) return SearchSubject(anchoring, from);
  input();
  return length_ == 0 ? SearchSubject(anchoring, from) : SearchRereading(anchoring, from);
}

// The JVM calls charAt at each step, and programs end a runaway search by throwing from there. So a
// search that takes far more steps than one pass would is given up, and begun again after as many
// calls.
bool Matcher::SearchRereading(regex::Anchoring anchoring, int32_t from) {
  for (int64_t steps = 100'000 + int64_t{32} * length_;; steps *= 4) {
    try {
      const regex::StepAllowance allowance(steps);
      return SearchSubject(anchoring, from);
    } catch (const regex::StepAllowance::Exhausted&) {
      // The allowance has ended by now, so charAt may search too.
      const Value sequence = sequence_;
      const int32_t length = length_;
      for (int64_t i = 0; i < steps; ++i) SlotsOf(sequence).char_at(sequence, i % length);
    }
  }
}

bool Matcher::SearchSubject(regex::Anchoring anchoring, int32_t from) {
  Begin(anchoring, from);
  if (anchoring != regex::Anchoring::kAnywhere) subject_.steps_owed = 0;
  regex::Program& program = *pattern_->program;
  return Conclude(CanSearchPlainly()
                      ? regex::SearchPlainly(program, anchoring, subject_,
                                             {region_.start, from, region_.end}, bounds_)
                      : regex::SearchRegion(program, anchoring, subject_, region_, from, bounds_));
}

KILN_INLINE bool Matcher::Conclude(bool is_match) {
  match_start_ = is_match ? bounds_[0] : -1;
  if (is_match) region_.last_end = bounds_[1];
  region_.previous_end = region_.last_end;
  return attempt_.is_match = is_match;
}

bool Matcher::Matches() { return Search(regex::Anchoring::kWhole, region_.start); }

bool Matcher::LookingAt() {
  constexpr regex::Anchoring kAtStart = regex::Anchoring::kAtStart;
  const int32_t start = region_.start;
  for (int64_t span = kFirstPrefix; !unread_.IsNil() && start + span < region_.end; span *= 4) {
    Begin(kAtStart, start);
    ReadPrefix(start + span);
    if (!CanSearchPlainly()) break;
    const int32_t end = std::min<int64_t>(StringLength(subject_.string), region_.end);
    const regex::Outcome outcome =
        regex::SearchPrefix(*pattern_->program, kAtStart, subject_, {start, start, end}, bounds_);
    if (outcome != regex::Outcome::kHitEnd) return Conclude(outcome == regex::Outcome::kMatch);
  }
  return Search(kAtStart, start);
}

// Few programs ask, so the attempt is made again rather than each one made to find out.
bool Matcher::HitEnd() {
  if (attempt_.from < region_.start || attempt_.from > region_.end) return false;
  regex::Program& program = *pattern_->program;
  const bool is_at_start =
      attempt_.anchoring == regex::Anchoring::kAnywhere && program.traits.begins_with_start;
  if (attempt_.anchoring == regex::Anchoring::kAnywhere && !is_at_start && !attempt_.is_match) {
    return true;
  }
  input();
  subject_.steps_owed = 0;
  std::vector<int32_t> bounds(2 * (group_count() + 1));
  regex::Region region = region_;
  region.last_end = region.previous_end = attempt_.previous_end;
  bool hit_end = false;
  regex::SearchRegion(program, is_at_start ? regex::Anchoring::kAtStart : attempt_.anchoring,
                      subject_, region, attempt_.from, bounds.data(), &hit_end);
  return hit_end;
}

bool Matcher::Find() {
  const int64_t last_end = region_.last_end;
  const int64_t from = std::max<int64_t>(region_.start, last_end + (last_end == match_start_));
  if (from <= region_.end) return Search(regex::Anchoring::kAnywhere, from);
  std::fill_n(bounds_, 2 * (group_count() + 1), -1);
  return false;
}

bool Matcher::FindFrom(int64_t index) {
  if (index < 0 || index > length_) {
    ThrowNew(kIndexOutOfBoundsExceptionType, "Illegal start index");
  }
  Reset();
  return Search(regex::Anchoring::kAnywhere, index);
}

void Matcher::RequireMatch() const {
  if (!has_match()) ThrowNew(kIllegalStateExceptionType, "No match found");
}

const int32_t* Matcher::BoundsOf(int64_t group) const {
  RequireMatch();
  if (group < 0 || group > group_count()) {
    ThrowNew(kIndexOutOfBoundsExceptionType, "No group %" PRId64, group);
  }
  return bounds_ + 2 * group;
}

KILN_INLINE Value Matcher::TextBetween(const int32_t* bounds) const {
  return bounds[0] < 0 ? kNil : Substring(subject_.string, bounds[0], bounds[1]);
}

Value Matcher::Group(int64_t group) const { return TextBetween(BoundsOf(group)); }

int64_t Matcher::GroupNamed(Value name) const {
  ExpectString(name);
  RequireMatch();
  for (int64_t group = 1; group <= group_count(); ++group) {
    const Value known = pattern_->program->group_names[group - 1];
    if (!known.IsNil() && StringsEqual(known, name)) return group;
  }
  ThrowNew(kIllegalArgumentExceptionType, "No group with name <%s>", ToUtf8(name).c_str());
}

Value Matcher::Groups() const {
  if (group_count() == 0) return Group(0);
  const size_t count = group_count() + 1;
  Value few[8];
  Value* groups =
      count <= std::size(few) ? few : static_cast<Value*>(Allocate(count * sizeof(Value)));
  RequireMatch();
  for (size_t i = 0; i < count; ++i) groups[i] = TextBetween(bounds_ + 2 * i);
  return NewVector({groups, count});
}

void Matcher::AppendGap(TextBuilder& out) {
  RequireMatch();
  CheckTextRange(appended_end_, match_start_, StringLength(input()),
                 kIndexOutOfBoundsExceptionType);
  out.AppendText(ViewOf(input()).Slice(appended_end_, match_start_));
  appended_end_ = region_.last_end;
}

void Matcher::AppendTail(TextBuilder& out) { out.AppendText(ViewOf(input()).From(appended_end_)); }

int64_t Matcher::TakeGroupReference(TextView& text) const {
  if (text.empty()) ThrowBadReplacement("Illegal group reference: group index is missing");
  if (text[0] == '{') {
    const int64_t close = text.Find(std::string_view("}"));
    if (close < 0) ThrowBadReplacement("named capturing group is missing trailing '}'");
    const Value name = CopyToString(text.Slice(1, close));
    text = text.From(close + 1);
    return GroupNamed(name);
  }
  // A further digit belongs to the number only if there is such a group.
  int64_t group = 0;
  size_t size = 0;
  for (; size < text.size() && IsBetween(text[size], '0', '9'); ++size) {
    const int64_t longer = group * 10 + (text[size] - '0');
    if (size > 0 && longer > group_count()) break;
    group = longer;
  }
  if (size == 0) ThrowBadReplacement("Illegal group reference");
  text = text.From(size);
  return group;
}

void Matcher::AppendExpansion(TextBuilder& out, TextView replacement) const {
  while (!replacement.empty()) {
    const char16_t unit = replacement[0];
    replacement = replacement.From(1);
    if (unit == '$') {
      const int32_t* bounds = BoundsOf(TakeGroupReference(replacement));
      if (bounds[0] >= 0) out.AppendText(ViewOf(subject_.string).Slice(bounds[0], bounds[1]));
    } else if (unit == '\\') {
      if (replacement.empty()) ThrowBadReplacement("character to be escaped is missing");
      out.Append(replacement[0]);
      replacement = replacement.From(1);
    } else {
      out.Append(unit);
    }
  }
}

Value Matcher::ReplaceByTemplate(bool all, Value replacement) {
  return Replace(all, [&](TextBuilder& out) { AppendExpansion(out, ViewOf(replacement)); });
}

GcVector<Value> SplitByPattern(Value pattern, Value input, int64_t limit) {
  constexpr size_t kTypicalParts = 7;
  const Value literal = Expect<Pattern>(pattern, kPatternType)->program->literal;
  GcVector<Value> parts;
  parts.reserve(kTypicalParts);
  const auto wants_more = [&] { return limit <= 0 || std::ssize(parts) + 1 < limit; };
  Value text = input;
  int64_t start = 0;
  if (!literal.IsNil() && IsString(input)) {
    for (int64_t end; wants_more() && (end = ViewOf(text).Find(ViewOf(literal), start)) >= 0;
         start = end + StringLength(literal)) {
      parts.push_back(Substring(text, start, end));
    }
  } else {
    LocalMatcher matcher(pattern, input);
    text = matcher->input();
    while (wants_more() && matcher->Find()) {
      // An empty match at the very start separates nothing.
      if (matcher->End(0) == 0) continue;
      parts.push_back(Substring(text, start, matcher->Start(0)));
      start = matcher->End(0);
    }
  }
  parts.push_back(Substring(text, start, StringLength(text)));
  if (limit == 0 && start > 0) {
    while (!parts.empty() && StringLength(parts.back()) == 0) parts.pop_back();
  }
  return parts;
}

Value PatternSplitAtMost(Value pattern, Value input, int64_t limit) {
  const GcVector<Value> parts = SplitByPattern(pattern, input, limit);
  Array* array = NewArray(kStringArrayType, parts.size());
  std::copy(parts.begin(), parts.end(), array->elements<Value>());
  return array;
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

namespace {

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

constexpr HostClass kClasses[] = {
    KILN_CLASS(kMatcherType, kMatcherMembers),
    KILN_CLASS(kMatchResultType, kResultMembers),
    KILN_CLASS(kMatcherType, kResultMembers),
    KILN_CLASS(kImmutableMatchResultType, kResultMembers),
};

}  // namespace

KILN_MODULE(Matcher, kClasses);

}  // namespace kiln
