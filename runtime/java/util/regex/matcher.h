// java.util.regex.Matcher, and splitting and replacing by a pattern.
#pragma once

#include "runtime/core/race_guard.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/java/util/regex/checkpoints.h"
#include "runtime/java/util/regex/engine.h"

namespace kiln {

extern const Type kMatcherType, kImmutableMatchResultType;

class Matcher : public Object {
 public:
  // Throws unless these are a Pattern and a CharSequence. A builder's text is taken as it is now.
  static Matcher* Create(Value pattern, Value input);

  Value pattern() const { return pattern_; }
  Value input();  // a String
  const regex::Region& region() const { return region_; }
  bool has_match() const { return match_start_ >= 0; }
  int64_t group_count() const { return pattern_->program->group_count(); }
  // A copy of kImmutableMatchResultType, which later searches leave alone.
  Value Snapshot() const;

  void UsePattern(Value pattern);
  void Reset();
  void Reset(Value input);
  void SetRegion(int64_t start, int64_t end);
  void SetTransparent(bool is_transparent) { region_.is_transparent = is_transparent; }
  void SetAnchoring(bool is_anchoring) { region_.is_anchoring = is_anchoring; }

  bool Find();
  bool FindFrom(int64_t index);
  bool LookingAt();
  bool Matches();
  // Whether more input could have changed the outcome of the last attempt.
  bool HitEnd();

  // These throw IllegalStateException unless the last attempt matched.
  int64_t Start(int64_t group) const { return BoundsOf(group)[0]; }
  int64_t End(int64_t group) const { return BoundsOf(group)[1]; }
  Value Group(int64_t group) const;
  int64_t GroupNamed(Value name) const;
  // As `re-groups`.
  Value Groups() const;

  // The steps of replacing. The first appends what lies between the last match and this one.
  void AppendGap(TextBuilder& out);
  void AppendExpansion(TextBuilder& out, TextView replacement) const;
  void AppendTail(TextBuilder& out);

  // Replaces the first match or all of them, with what `append(builder)` appends for each.
  template <typename Append>
  Value Replace(bool all, Append append) {
    Reset();
    if (!Find()) return input();
    char16_t room[128];
    TextBuilder out(room);
    do {
      AppendGap(out);
      append(out);
    } while (all && Find());
    AppendTail(out);
    return out.Finish();
  }
  // Replaces with a String in which $1 and ${name} stand for groups.
  Value ReplaceByTemplate(bool all, Value replacement);

 private:
  friend class HeldMatcher;
  friend class LocalMatcher;

  struct Attempt {
    int32_t from;          // -1 before the first attempt on this text
    int32_t previous_end;  // as the region had it
    regex::Anchoring anchoring;
    bool is_match;
  };

  void Begin(regex::Anchoring anchoring, int32_t from);
  bool CanSearchPlainly() const;
  bool Search(regex::Anchoring anchoring, int32_t from);
  bool SearchSubject(regex::Anchoring anchoring, int32_t from);
  bool SearchRereading(regex::Anchoring anchoring, int32_t from);
  bool Conclude(bool is_match);
  void ReadPrefix(int64_t length);
  void RequireMatch() const;
  const int32_t* BoundsOf(int64_t group) const;
  Value TextBetween(const int32_t* bounds) const;
  // Reads what follows a '$' at the start of `text`, and removes it.
  int64_t TakeGroupReference(TextView& text) const;

  Pattern* pattern_;
  // A parser matches at the start of ever shorter views of its text. So a user's CharSequence stays
  // in `unread_`, with only a prefix in `subject_`, until something needs all of it.
  Value unread_;
  Value sequence_;  // the same, but it stays
  regex::Subject subject_;
  int32_t length_;
  int32_t* bounds_;       // two for each group
  regex::Region region_;  // its `previous_end` is -1 until the first attempt after a reset
  int32_t match_start_;   // -1 if the last attempt failed
  int32_t appended_end_;
  Attempt attempt_;
  RaceGuard guard_;
};

// A matcher that the program never sees. For a short text and few groups it allocates nothing.
class LocalMatcher {
 public:
  // Throws as Matcher::Create does.
  LocalMatcher(Value pattern, Value input);
  LocalMatcher(const LocalMatcher&) = delete;

  Matcher* operator->() { return &matcher_; }

 private:
  Matcher matcher_;
  int32_t bounds_[24];
  char16_t units_[160];
};

// A matcher that the program has, and so may share. Threads take turns with it.
class HeldMatcher {
 public:
  KILN_INLINE explicit HeldMatcher(Value matcher)
      : matcher_(*matcher.As<Matcher>()), turn_(matcher_.guard_) {}

  Matcher* operator->() const { return &matcher_; }

 private:
  Matcher& matcher_;
  Turn turn_;
};

Value MatcherReplaceAll(Value self, Value replacement);
Value MatcherReplaceFirst(Value self, Value replacement);
// A map from the name of each group that has one to its number.
Value PatternNamedGroups(Value self);

// As Pattern.split.
GcVector<Value> SplitByPattern(Value pattern, Value input, int64_t limit);
Value PatternSplitAtMost(Value pattern, Value input, int64_t limit);  // gives a String[]

}  // namespace kiln
