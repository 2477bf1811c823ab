// Drives PCRE2 and owns its memory, which the collector does not manage.
#include "runtime/text/regex/engine.h"

#include <pcre2.h>

#include <algorithm>

#include "runtime/core/collector.h"
#include "runtime/core/sync.h"
#include "runtime/text/regex.h"
#include "runtime/text/regex/translate.h"
#include "runtime/text/utf8.h"

namespace kiln::regex {

struct Code {
  struct Variant {
    pcre2_code* compiled;
    bool is_native;  // false where the system forbids making machine code
  };
  Variant variants[3][2][2];  // by Anchoring, Stepping, and whether it searches a prefix
};

namespace {

constexpr int kAllFlags = 2 * kUnicodeClasses - 1;
// Backtracking may use this much. The JIT's stack is only reserved until it is needed.
constexpr size_t kInitialBacktrackBytes = size_t{32} << 10;
constexpr size_t kMaxBacktrackBytes = size_t{256} << 20;
// From this length on, preparing a subject costs more than a search usually does.
constexpr size_t kLongSubject = 256;

// Calls such as String.split compile the same source again and again.
constinit Program* recent_programs[64] = {};
constinit const Subject* recent_long_subject = nullptr;
constinit Mutex compile_mutex;

[[noreturn]] void ThrowEngineError(const Type& type, int error, Value source) {
  char16_t message[128];
  const int size =
      pcre2_get_error_message(error, reinterpret_cast<PCRE2_UCHAR*>(message), std::size(message));
  const Value text = NewString(std::u16string_view(message, std::max(size, 0)));
  ThrowNew(type, "%s in the pattern %s", ToUtf8(text).c_str(), ToUtf8(source).c_str());
}

// The anchoring is compiled in, since the JIT does not take it as an option of a match.
pcre2_code* CompileTranslation(Value source, int flags, std::string pattern, Anchoring anchoring,
                               Stepping stepping) {
  if (anchoring == Anchoring::kWhole) {
    pattern = "(?:" + pattern + ")" +
              ((flags & kSeesPastRegion) != 0 ? Callout(Checkpoint::kRegionEnd) : "\\z");
  }
  // These optimisations take for granted that a callout changes no outcome.
  constexpr uint32_t kObeyCallouts =
      PCRE2_NO_AUTO_POSSESS | PCRE2_NO_DOTSTAR_ANCHOR | PCRE2_NO_START_OPTIMIZE;
  // Collected memory, so that compiling many patterns brings on the collection that frees them.
  const GcVector<PCRE2_UCHAR> units(pattern.c_str(), pattern.c_str() + pattern.size() + 1);
  const uint32_t options = (anchoring == Anchoring::kAnywhere ? 0 : PCRE2_ANCHORED) |
                           (stepping == Stepping::kByCodePoint ? PCRE2_UTF : 0) |
                           ((flags & kChecksAnchors) != 0 ? kObeyCallouts : 0);
  int error;
  PCRE2_SIZE offset;
  pcre2_code* code = pcre2_compile(units.data(), pattern.size(), options, &error, &offset, nullptr);
  if (code == nullptr) ThrowEngineError(kPatternSyntaxExceptionType, error, source);
  return code;
}

void FreeCode(void* cell) {
  for (const auto& table : static_cast<Code*>(cell)->variants) {
    for (const auto& row : table) {
      for (const Code::Variant& variant : row) pcre2_code_free(variant.compiled);
    }
  }
}

const Code::Variant& VariantOf(Program& program, Anchoring anchoring, Stepping stepping,
                               bool is_prefix) {
  Code::Variant& variant =
      program.code->variants[static_cast<int>(anchoring)][static_cast<int>(stepping)][is_prefix];
  if (KILN_LIKELY(__atomic_load_n(&variant.compiled, __ATOMIC_ACQUIRE) != nullptr)) return variant;
  const Locked locked(compile_mutex);
  if (variant.compiled == nullptr) {
    pcre2_code* compiled = CompileTranslation(
        program.source, program.flags, Translate(program.source, program.flags, stepping).pattern,
        anchoring, stepping);
    variant.is_native =
        pcre2_jit_compile(compiled, is_prefix ? PCRE2_JIT_PARTIAL_HARD : PCRE2_JIT_COMPLETE) == 0;
    __atomic_store_n(&variant.compiled, compiled, __ATOMIC_RELEASE);
  }
  return variant;
}

// What one thread needs for a match. A match calls nothing back, so one of these is enough.
class Scratch {
 public:
  Scratch() {
    if (context_ == nullptr) ThrowNew(kOutOfMemoryErrorType, "No memory to match a pattern");
    pcre2_jit_stack_assign(context_, nullptr, stack_);
    pcre2_set_match_limit(context_, UINT32_MAX);
    pcre2_set_heap_limit(context_, kMaxBacktrackBytes >> 10);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    pcre2_match_data_free(data_);
    pcre2_jit_stack_free(stack_);
    pcre2_match_context_free(context_);
  }

  pcre2_match_context* context() const { return context_; }
  pcre2_match_data* DataFor(size_t pairs) {
    if (pairs <= pairs_) return data_;
    pcre2_match_data* larger = pcre2_match_data_create(pairs, nullptr);
    if (larger == nullptr) ThrowNew(kOutOfMemoryErrorType, "No memory to match a pattern");
    pcre2_match_data_free(data_);
    pairs_ = pairs;
    return data_ = larger;
  }

 private:
  pcre2_match_context* context_ = pcre2_match_context_create(nullptr);
  pcre2_jit_stack* stack_ =
      pcre2_jit_stack_create(kInitialBacktrackBytes, kMaxBacktrackBytes, nullptr);
  pcre2_match_data* data_ = nullptr;
  size_t pairs_ = 0;
};

KILN_INLINE Scratch& ThreadScratch() {
  thread_local Scratch scratch;
  return scratch;
}

Outcome Run(Program& program, Anchoring anchoring, Stepping stepping, bool is_prefix,
            const char16_t* units, Window window, int32_t* bounds) {
  Scratch& scratch = ThreadScratch();
  const Code::Variant& variant = VariantOf(program, anchoring, stepping, is_prefix);
  pcre2_match_data* data = scratch.DataFor(program.group_count() + 1);
  const int result = (variant.is_native ? pcre2_jit_match : pcre2_match)(
      variant.compiled, reinterpret_cast<PCRE2_SPTR>(units + window.start),
      window.end - window.start, window.from - window.start,
      PCRE2_NO_UTF_CHECK | (is_prefix ? PCRE2_PARTIAL_HARD : 0), data, scratch.context());
  if (result == PCRE2_ERROR_NOMATCH) return Outcome::kNoMatch;
  if (result == PCRE2_ERROR_PARTIAL) return Outcome::kHitEnd;
  // Only running out of room to backtrack can fail, and that overflows the JVM's stack.
  if (result < 0) ThrowEngineError(kStackOverflowErrorType, result, program.source);
  const PCRE2_SIZE* offsets = pcre2_get_ovector_pointer(data);
  for (size_t i = 0; i < 2 * (program.group_count() + 1); ++i) {
    const bool is_set = i < 2 * static_cast<size_t>(result) && offsets[i] != PCRE2_UNSET;
    bounds[i] = is_set ? window.start + offsets[i] : -1;
  }
  return Outcome::kMatch;
}

char16_t* CopyAsWide(TextView text) {
  auto* units = static_cast<char16_t*>(AllocatePointerFree(2 * (text.size() + 1)));
  text.CopyTo(units, true);
  return units;
}

Subject ScanSubject(Value string) {
  const TextView text = ViewOf(string);
  const char16_t* units = text.is_wide() ? text.wide() : CopyAsWide(text);
  Subject subject{string, units, units, false};
  char16_t* repaired = nullptr;
  for (size_t i = 0; text.is_wide() && i < text.size(); ++i) {
    if (!IsSurrogate(units[i])) continue;
    if (text.CodePointAt(i) >= kFirstSupplementary) {
      subject.has_pairs = true;
      ++i;
    } else {
      if (repaired == nullptr) subject.valid_units = repaired = CopyAsWide(text);
      repaired[i] = kReplacementCharacter;
    }
  }
  return subject;
}

bool SplitsPair(const Subject& subject, int32_t index) {
  return index > 0 && ViewOf(subject.string).CodePointAt(index - 1) >= kFirstSupplementary;
}

Outcome StepThrough(Program& program, Anchoring anchoring, bool is_prefix, const Subject& subject,
                    Window window, int32_t* bounds) {
  const bool by_code_point = (subject.has_pairs || program.needs_code_points) &&
                             !SplitsPair(subject, window.start) && !SplitsPair(subject, window.end);
  if (!by_code_point) {
    return Run(program, anchoring, Stepping::kByUnit, is_prefix, subject.units, window, bounds);
  }
  // After an empty match the JVM moves on by one unit, even into the middle of a pair.
  if (SplitsPair(subject, window.from)) {
    const Outcome outcome = Run(program, Anchoring::kAtStart, Stepping::kByUnit, is_prefix,
                                subject.units, window, bounds);
    if (outcome != Outcome::kNoMatch) return outcome;
    ++window.from;
  }
  return Run(program, anchoring, Stepping::kByCodePoint, is_prefix, subject.valid_units, window,
             bounds);
}

}  // namespace

Program* CompileProgram(Value source, int flags) {
  const size_t slot = (StringHashCode(source) + flags) % std::size(recent_programs);
  Program* recent = __atomic_load_n(&recent_programs[slot], __ATOMIC_ACQUIRE);
  if (recent != nullptr && recent->flags == flags && StringsEqual(recent->source, source))
    return recent;

  const Translation translation = Translate(source, flags, Stepping::kByUnit);
  // Only to report now what PCRE2 refuses.
  pcre2_code_free(CompileTranslation(source, flags, translation.pattern, Anchoring::kAnywhere,
                                     Stepping::kByUnit));
  auto* program =
      GcNew<Program>(source, flags, translation.final_flags, translation.needs_code_points);
  for (const std::string& name : translation.group_names) {
    program->group_names.push_back(name.empty() ? kNil : NewString(name));
  }
  program->code = GcNew<Code>();
  ReleaseWhenCollected(program->code, FreeCode);
  __atomic_store_n(&recent_programs[slot], program, __ATOMIC_RELEASE);
  return program;
}

Subject PrepareSubject(Value string) {
  if (ExpectString(string)->length < kLongSubject) return ScanSubject(string);
  const Subject* recent = __atomic_load_n(&recent_long_subject, __ATOMIC_ACQUIRE);
  if (recent == nullptr || recent->string != string) {
    recent = GcNew<Subject>(ScanSubject(string));
    __atomic_store_n(&recent_long_subject, recent, __ATOMIC_RELEASE);
  }
  return *recent;
}

bool Search(Program& program, Anchoring anchoring, const Subject& subject, Window window,
            int32_t* bounds) {
  return StepThrough(program, anchoring, false, subject, window, bounds) == Outcome::kMatch;
}

bool SearchRegion(const Program& program, Anchoring anchoring, const Subject& subject,
                  const Region& region, int32_t from, int32_t* bounds) {
  const int flags = program.flags | kChecksAnchors | (region.is_transparent ? kSeesPastRegion : 0);
  Program& checking = *CompileProgram(program.source, flags);
  // Only the patterns compiled here have callouts, so no other search sees the stale pointer.
  pcre2_set_callout(
      ThreadScratch().context(),
      [](pcre2_callout_block* block, void* data) {
        const auto& asked = *static_cast<const Region*>(data);
        const int32_t index = block->current_position + (asked.is_transparent ? 0 : asked.start);
        return asked.Passes(static_cast<Checkpoint>(block->callout_number), index) ? 0 : 1;
      },
      const_cast<Region*>(&region));
  const Window window = region.is_transparent
                            ? Window{0, from, static_cast<int32_t>(region.text.size())}
                            : Window{region.start, from, region.end};
  return Search(checking, anchoring, subject, window, bounds) && bounds[0] <= region.end;
}

Outcome SearchPrefix(Program& program, Anchoring anchoring, const Subject& subject, Window window,
                     int32_t* bounds) {
  return StepThrough(program, anchoring, true, subject, window, bounds);
}

}  // namespace kiln::regex

namespace kiln {

Value CompilePatternWithFlags(Value source, int64_t flags) {
  if ((flags & ~regex::kAllFlags) != 0) {
    ThrowNew(kIllegalArgumentExceptionType, "Unknown flag 0x%x", static_cast<unsigned>(flags));
  }
  if ((flags & regex::kCanonicalEquivalence) != 0) {
    ThrowNew(kUnsupportedOperationExceptionType, "Kiln does not support Pattern/CANON_EQ");
  }
  if ((flags & regex::kUnicodeClasses) != 0) flags |= regex::kUnicodeCase;
  regex::Program* program = regex::CompileProgram(ExpectString(source), flags);
  auto* pattern = New<Pattern>(kPatternType);
  pattern->program = program;
  return pattern;
}

Value CompilePattern(Value source) { return CompilePatternWithFlags(source, 0); }
Value BuildPattern(Values items) { return CompilePattern(items[0]); }

}  // namespace kiln
