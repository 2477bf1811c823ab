// The state of a search, and what is built from its matches.
#include "runtime/text/regex/matcher.h"

#include <algorithm>
#include <cinttypes>

#include "runtime/collections/array.h"
#include "runtime/collections/operations.h"
#include "runtime/text/char_sequence.h"
#include "runtime/text/regex.h"
#include "runtime/text/regex/region.h"
#include "runtime/text/unicode.h"
#include "runtime/text/utf8.h"
#include "runtime/types/user_type.h"

namespace kiln {
namespace {

// Most tokens are shorter.
constexpr int64_t kFirstPrefix = 6;

size_t BoundsBytes(const Pattern& pattern) {
  return 2 * (pattern.program->group_count() + 1) * sizeof(int32_t);
}

Value MatcherToString(Value self) {
  const Matcher& matcher = *self.As<Matcher>();
  TextBuilder text;
  text.AppendAscii("java.util.regex.Matcher[pattern=");
  text.AppendValue(matcher.pattern());
  text.AppendAscii(" region=");
  text.AppendLong(matcher.region_start());
  text.Append(',');
  text.AppendLong(matcher.region_end());
  text.AppendAscii(" lastmatch=");
  if (matcher.has_match()) text.AppendString(Str(matcher.Group(0)));
  text.Append(']');
  return text.Finish();
}

// `nth` of a matcher gives a group.
constexpr Slots kMatcherSlots{
    .to_string = MatcherToString,
    .nth = [](Value self, int64_t group) { return self.As<Matcher>()->Group(group); },
    .nth_or =
        [](Value self, int64_t group, Value fallback) {
          const auto* matcher = self.As<Matcher>();
          const int64_t last = matcher->group_count();
          return last > 0 && group <= last ? matcher->Group(group) : fallback;
        }};

[[noreturn]] void ThrowBadReplacement(const char* cause) {
  ThrowNew(kIllegalArgumentExceptionType, "%s", cause);
}

}  // namespace

constinit const Type kMatcherType{.name = "java.util.regex.Matcher", .slots = &kMatcherSlots};
constinit const Type kMatchResultType{.name = "java.util.regex.Matcher$ImmutableMatchResult"};

Matcher* Matcher::Create(Value pattern, Value input) {
  auto* compiled = Expect<Pattern>(pattern, kPatternType);
  auto* matcher = New<Matcher>(kMatcherType, BoundsBytes(*compiled));
  matcher->pattern_ = compiled;
  matcher->bounds_ = reinterpret_cast<int32_t*>(matcher + 1);
  matcher->attempt_start_ = -1;
  matcher->Reset(input);
  return matcher;
}

Value Matcher::Snapshot() const {
  auto* copy = New<Matcher>(kMatchResultType, BoundsBytes(*pattern_));
  *copy = *this;
  copy->type = &kMatchResultType;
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
  region_start_ = match_end_ = appended_end_ = 0;
  region_end_ = length_;
  subject_.steps_owed = 0;
  match_start_ = -1;
}

void Matcher::Reset(Value input) {
  if (IsUserType(TypeOf(input))) {
    length_ = std::max<int64_t>(SlotsOf(CheckReceiver(input, kCharSequenceType)).length(input), 0);
    unread_ = input;
    subject_ = {.string = EmptyString()};
  } else {
    subject_ = regex::PrepareSubject(CharSequenceToString(input));
    length_ = StringLength(subject_.string);
    unread_ = kNil;
  }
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
  subject_ = regex::PrepareSubject(text.Finish());
  if (StringLength(subject_.string) >= length_) unread_ = kNil;
}

void Matcher::SetRegion(int64_t start, int64_t end) {
  CheckTextRange(start, end, length_, kIndexOutOfBoundsExceptionType);
  Reset();
  region_start_ = start;
  region_end_ = end;
}

void Matcher::SetBounds(bool is_transparent, bool is_anchoring) {
  is_transparent_ = is_transparent;
  ignores_anchors_ = !is_anchoring;
  search_with_bounds_ = is_transparent || !is_anchoring ? SearchWithBounds : nullptr;
}

bool Matcher::SearchWithBounds(Matcher& matcher, regex::Anchoring anchoring, int32_t from) {
  const regex::Region region{ViewOf(matcher.subject_.string), matcher.region_start_,
                             matcher.region_end_, matcher.is_transparent(), matcher.is_anchoring()};
  return regex::SearchRegion(*matcher.pattern_->program, anchoring, matcher.subject_, region, from,
                             matcher.bounds_);
}

bool Matcher::Search(regex::Anchoring anchoring, int32_t from) {
  input();
  match_start_ = -1;
  attempt_start_ = from;
  attempt_anchoring_ = anchoring;
  if (anchoring != regex::Anchoring::kAnywhere) subject_.steps_owed = 0;
  if (const auto search = search_with_bounds_) return Conclude(search(*this, anchoring, from));
  return Conclude(regex::Search(*pattern_->program, anchoring, subject_,
                                {region_start_, from, region_end_}, bounds_));
}

bool Matcher::Conclude(bool is_match) {
  match_start_ = is_match ? bounds_[0] : -1;
  if (is_match) match_end_ = bounds_[1];
  return is_match;
}

bool Matcher::LookingAt() {
  constexpr regex::Anchoring kAtStart = regex::Anchoring::kAtStart;
  if (search_with_bounds_ != nullptr) input();
  for (int64_t span = kFirstPrefix; !unread_.IsNil() && region_start_ + span < region_end_;
       span *= 4) {
    ReadPrefix(region_start_ + span);
    const int32_t end = std::min<int64_t>(StringLength(subject_.string), region_end_);
    const regex::Outcome outcome = regex::SearchPrefix(
        *pattern_->program, kAtStart, subject_, {region_start_, region_start_, end}, bounds_);
    if (outcome == regex::Outcome::kHitEnd) continue;
    attempt_start_ = region_start_;
    attempt_anchoring_ = kAtStart;
    return Conclude(outcome == regex::Outcome::kMatch);
  }
  return Search(kAtStart, region_start_);
}

// Few programs ask, so the attempt is made again rather than each one made to find out.
bool Matcher::HitEnd() {
  if (attempt_start_ < region_start_ || attempt_start_ > region_end_) return false;
  const bool is_anywhere = attempt_anchoring_ == regex::Anchoring::kAnywhere;
  if (!has_match() && (is_anywhere || attempt_start_ == region_end_)) return true;
  input();
  // The \z of a whole match is not the pattern's own look at the end.
  const regex::Anchoring anchoring =
      has_match() && !is_anywhere ? regex::Anchoring::kAtStart : attempt_anchoring_;
  std::vector<int32_t> bounds(2 * (group_count() + 1));
  return regex::SearchPrefix(*pattern_->program, anchoring, subject_,
                             {region_start_, attempt_start_, region_end_},
                             bounds.data()) == regex::Outcome::kHitEnd;
}

bool Matcher::Find() {
  const int64_t from =
      std::max<int64_t>(region_start_, int64_t{match_end_} + (match_end_ == match_start_));
  if (from <= region_end_) return Search(regex::Anchoring::kAnywhere, from);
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

Value Matcher::Group(int64_t group) const {
  const int32_t* bounds = BoundsOf(group);
  return bounds[0] < 0 ? kNil : Substring(subject_.string, bounds[0], bounds[1]);
}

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
  GcVector<Value> groups(group_count() + 1);
  for (size_t i = 0; i < groups.size(); ++i) groups[i] = Group(i);
  return NewVector(groups);
}

void Matcher::AppendGap(TextBuilder& out) {
  RequireMatch();
  CheckTextRange(appended_end_, match_start_, StringLength(input()),
                 kIndexOutOfBoundsExceptionType);
  out.AppendText(ViewOf(input()).Slice(appended_end_, match_start_));
  appended_end_ = match_end_;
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
  constexpr size_t kTypicalParts = 8;
  Matcher& matcher = *Matcher::Create(pattern, input);
  const Value text = matcher.input();
  GcVector<Value> parts;
  parts.reserve(kTypicalParts);
  int64_t start = 0;
  while ((limit <= 0 || static_cast<int64_t>(parts.size()) + 1 < limit) && matcher.Find()) {
    // An empty match at the very start separates nothing.
    if (matcher.End(0) == 0) continue;
    parts.push_back(Substring(text, start, matcher.Start(0)));
    start = matcher.End(0);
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

}  // namespace kiln
