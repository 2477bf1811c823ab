// Compiles patterns with PCRE2 and owns their code, which the collector does not manage.
#include "runtime/java/util/regex/engine.h"

#include <pthread.h>

#include <memory>
#include <utility>

#include "runtime/core/collector.h"
#include "runtime/core/sync.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/thread_context.h"
#include "runtime/java/util/regex/checkpoints.h"
#include "runtime/java/util/regex/pattern.h"
#include "runtime/java/util/regex/runner.h"
#include "runtime/java/util/regex/translate.h"

namespace kiln::regex {

struct Code {
  Compiled variants[3][2][2];  // by Anchoring, Stepping, and whether it searches a prefix
  Program* checking[16];       // the same with checkpoints, by Kiln's own flags
  // What was compiled to check the pattern, until a search takes it for the plainest variant.
  pcre2_code* unused;
};

namespace {

constexpr int kAllFlags = 2 * kUnicodeClasses - 1;
constexpr size_t kCompilerStackBytes = size_t{1} << 20;
constexpr size_t kStackPerCodeByte = 64;
// A short pattern of nested counts could otherwise compile to 2 GB.
constexpr size_t kMostCodeBytes = size_t{8} << 20;

// Calls such as String.split compile the same source again and again.
constinit Program* recent_programs[64] = {};
constinit Mutex compile_mutex;

// PCRE2's compilers recurse without a check, and as deeply as a pattern is long. So where this
// thread has too little stack left, another does the work, which must not touch a Value.
template <typename Work>
void WithStackOf(size_t bytes, Work work) {
  if (StackPointer() > bytes && StackPointer() - bytes > thread_context.stack_limit) return work();
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, bytes);
  const auto start = [](void* given) -> void* {
    (*static_cast<Work*>(given))();
    return nullptr;
  };
  pthread_t helper;
  const int error = pthread_create(&helper, &attributes, start, &work);
  pthread_attr_destroy(&attributes);
  if (error != 0) ThrowNew(kOutOfMemoryErrorType, "No memory to compile a pattern");
  pthread_join(helper, nullptr);
}

bool MakeNative(pcre2_code* code, bool is_prefix) {
  size_t bytes = 0;
  pcre2_pattern_info(code, PCRE2_INFO_SIZE, &bytes);
  int result = 0;
  WithStackOf(kCompilerStackBytes + kStackPerCodeByte * bytes, [&] {
    result = pcre2_jit_compile(code, is_prefix ? PCRE2_JIT_PARTIAL_HARD : PCRE2_JIT_COMPLETE);
  });
  return result == 0;
}

// `units` ends in a zero. Gives null on an error.
pcre2_code* CompileWithinLimits(const GcVector<PCRE2_UCHAR>& units, uint32_t options, int& error) {
  const std::unique_ptr<pcre2_compile_context, decltype(&pcre2_compile_context_free)> context(
      pcre2_compile_context_create(nullptr), pcre2_compile_context_free);
  error = PCRE2_ERROR_HEAP_FAILED;
  if (context == nullptr) return nullptr;
  pcre2_set_max_pattern_compiled_length(context.get(), kMostCodeBytes);
  pcre2_set_max_varlookbehind(context.get(), 0);  // translate.cc says why.
  PCRE2_SIZE offset;
  pcre2_code* code =
      pcre2_compile(units.data(), units.size() - 1, options, &error, &offset, context.get());
  // The words for the first blame "the application".
  if (error == PCRE2_ERROR_PATTERN_COMPILED_SIZE_TOO_BIG) error = PCRE2_ERROR_PATTERN_TOO_LARGE;
  return code;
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
  int error = 0;
  pcre2_code* code = nullptr;
  WithStackOf(kCompilerStackBytes, [&] { code = CompileWithinLimits(units, options, error); });
  if (error == PCRE2_ERROR_HEAP_FAILED) ThrowEngineError(kOutOfMemoryErrorType, error, source);
  if (code == nullptr) ThrowEngineError(kPatternSyntaxExceptionType, error, source);
  return code;
}

void FreeCode(void* cell) {
  const Code& code = *static_cast<Code*>(cell);
  pcre2_code_free(code.unused);
  for (const auto& table : code.variants) {
    for (const auto& row : table) {
      for (const Compiled& variant : row) pcre2_code_free(variant.code);
    }
  }
}

KILN_INLINE Compiled& VariantIn(Code& code, Anchoring anchoring, Stepping stepping,
                                bool is_prefix) {
  return code.variants[static_cast<int>(anchoring)][static_cast<int>(stepping)][is_prefix];
}

[[gnu::noinline]] const Compiled& MakeVariant(Program& program, Anchoring anchoring,
                                              Stepping stepping, bool is_prefix) {
  Code& code = *program.code;
  Compiled& variant = VariantIn(code, anchoring, stepping, is_prefix);
  const Locked locked(compile_mutex);
  if (variant.code != nullptr) return variant;
  const bool is_plainest = anchoring == Anchoring::kAnywhere && stepping == Stepping::kByUnit;
  pcre2_code* compiled = is_plainest ? std::exchange(code.unused, nullptr) : nullptr;
  if (compiled == nullptr) {
    compiled = CompileTranslation(program.source, program.flags,
                                  Translate(program.source, program.flags, stepping).pattern,
                                  anchoring, stepping);
  }
  variant.is_native = MakeNative(compiled, is_prefix);
  __atomic_store_n(&variant.code, compiled, __ATOMIC_RELEASE);
  return variant;
}

KILN_INLINE const Compiled& VariantOf(Program& program, Anchoring anchoring, Stepping stepping,
                                      bool is_prefix) {
  const Compiled& variant = VariantIn(*program.code, anchoring, stepping, is_prefix);
  if (KILN_LIKELY(__atomic_load_n(&variant.code, __ATOMIC_ACQUIRE) != nullptr)) return variant;
  return MakeVariant(program, anchoring, stepping, is_prefix);
}

KILN_INLINE Runner& ThreadRunner() {
  thread_local Runner runner;
  return runner;
}

KILN_INLINE Outcome RunInline(Program& program, Anchoring anchoring, Stepping stepping,
                              bool is_prefix, Subject& subject, Window window, int32_t* bounds) {
  Runner& runner = ThreadRunner();
  const char16_t* units = stepping == Stepping::kByUnit ? subject.units : subject.valid_units;
  const size_t pairs = program.group_count() + 1;
  const int result = runner.Run({.compiled = VariantOf(program, anchoring, stepping, is_prefix),
                                 .source = program.source,
                                 .pairs = pairs,
                                 .text = {units + window.start, units + window.end},
                                 .from = static_cast<size_t>(window.from - window.start),
                                 .is_prefix = is_prefix},
                                subject.steps_owed);
  if (result == PCRE2_ERROR_NOMATCH) return Outcome::kNoMatch;
  if (result == PCRE2_ERROR_PARTIAL) return Outcome::kHitEnd;
  const PCRE2_SIZE* offsets = runner.offsets();
#pragma GCC unroll 1
  for (size_t i = 0; i < 2 * pairs; ++i) {
    const bool is_set = i < 2 * static_cast<size_t>(result) && offsets[i] != PCRE2_UNSET;
    bounds[i] = is_set ? window.start + offsets[i] : -1;
  }
  return Outcome::kMatch;
}

[[gnu::noinline]] Outcome Run(Program& program, Anchoring anchoring, Stepping stepping,
                              bool is_prefix, Subject& subject, Window window, int32_t* bounds) {
  return RunInline(program, anchoring, stepping, is_prefix, subject, window, bounds);
}

bool SplitsPair(const Subject& subject, int32_t index) {
  return index > 0 && ViewOf(subject.string).CodePointAt(index - 1) >= kFirstSupplementary;
}

Outcome StepThrough(Program& program, Anchoring anchoring, bool is_prefix, Subject& subject,
                    Window window, int32_t* bounds) {
  const bool by_code_point = (subject.has_pairs || program.traits.needs_code_points) &&
                             !SplitsPair(subject, window.start) && !SplitsPair(subject, window.end);
  if (!by_code_point) {
    return Run(program, anchoring, Stepping::kByUnit, is_prefix, subject, window, bounds);
  }
  // After an empty match the JVM moves on by one unit, even into the middle of a pair.
  if (SplitsPair(subject, window.from)) {
    const Outcome outcome =
        Run(program, Anchoring::kAtStart, Stepping::kByUnit, is_prefix, subject, window, bounds);
    if (outcome != Outcome::kNoMatch) return outcome;
    ++window.from;
  }
  return Run(program, anchoring, Stepping::kByCodePoint, is_prefix, subject, window, bounds);
}

Program& WithCheckpoints(Program& program, int own_flags) {
  Program*& kept = program.code->checking[own_flags / kSeesPastRegion];
  if (Program* found = __atomic_load_n(&kept, __ATOMIC_ACQUIRE)) return *found;
  Program* made = CompileProgram(program.source, program.flags | kChecksAnchors | own_flags);
  __atomic_store_n(&kept, made, __ATOMIC_RELEASE);
  return *made;
}

int32_t EndOfGrapheme(Subject subject, int32_t start, int32_t limit) {
  static constinit StaticString cluster("\\X");
  int32_t bounds[2];
  const Region rest{.start = start, .end = limit, .is_anchoring = true};
  return start < limit && SearchRegion(*CompileProgram(&cluster, 0), Anchoring::kAtStart, subject,
                                       rest, start, bounds)
             ? bounds[1]
             : limit;
}

bool IsSyntax(char16_t unit) {
  constexpr TextView kSyntax(std::string_view("^$.|?*+()[]{}"));
  return !ascii::IsLetterOrDigit(unit) && kSyntax.FindUnit(unit) >= 0;
}

// The text of a pattern that has only ordinary characters and escaped punctuation, or else nil.
Value LiteralOf(Value source) {
  const TextView units = ViewOf(source);
  bool has_escapes = false;
  for (size_t i = 0; i < units.size(); ++i) {
    if (units[i] == '\\') {
      has_escapes = true;
      ++i;
      if (i == units.size() || units[i] > kMaxAscii || ascii::IsLetterOrDigit(units[i])) {
        return kNil;
      }
    } else if (IsSyntax(units[i]) || IsSurrogate(units[i])) {
      return kNil;
    }
  }
  if (!has_escapes) return units.empty() ? kNil : source;
  TextBuilder literal;
  for (size_t i = 0; i < units.size(); ++i) literal.Append(units[units[i] == '\\' ? ++i : i]);
  return literal.Finish();
}

Program* TranslateProgram(Value source, int flags) {
  const Translation translation = Translate(source, flags, Stepping::kByUnit);
  auto* program = GcNew<Program>(source, flags, translation.final_flags, translation.traits);
  for (const std::string& name : translation.group_names) {
    program->group_names.push_back(name.empty() ? kNil : NewString(name));
  }
  program->code = GcNew<Code>();
  ReleaseWhenCollected(program->code, FreeCode);
  // What PCRE2 rejects must be reported now.
  program->code->unused = CompileTranslation(source, flags, translation.pattern,
                                             Anchoring::kAnywhere, Stepping::kByUnit);
  return program;
}

int Judge(pcre2_callout_block* block, void* checker) {
  const std::u16string_view callout(reinterpret_cast<const char16_t*>(block->callout_string),
                                    block->callout_string_length);
  return static_cast<Checker*>(checker)->Passes(callout, block->current_position,
                                                block->offset_vector, block->capture_top)
             ? 0
             : 1;
}

}  // namespace

Program* CompileProgram(Value source, int flags) {
  const size_t slot = (StringHashCode(source) + flags) % std::size(recent_programs);
  Program* recent = __atomic_load_n(&recent_programs[slot], __ATOMIC_ACQUIRE);
  if (recent != nullptr && recent->flags == flags && StringsEqual(recent->source, source))
    return recent;

  Program* program = TranslateProgram(source, flags);
  program->literal = flags == 0 ? LiteralOf(source) : kNil;
  __atomic_store_n(&recent_programs[slot], program, __ATOMIC_RELEASE);
  return program;
}

bool SearchPlainly(Program& program, Anchoring anchoring, Subject& subject, Window window,
                   int32_t* bounds) {
  if (KILN_UNLIKELY(subject.has_pairs || program.traits.needs_code_points)) {
    return StepThrough(program, anchoring, false, subject, window, bounds) == Outcome::kMatch;
  }
  return RunInline(program, anchoring, Stepping::kByUnit, false, subject, window, bounds) ==
         Outcome::kMatch;
}

bool SearchRegion(Program& program, Anchoring anchoring, Subject& subject, const Region& region,
                  int32_t from, int32_t* bounds, bool* hit_end) {
  Program& checking =
      WithCheckpoints(program, (region.is_transparent ? kSeesPastRegion : 0) |
                                   (hit_end != nullptr ? kNotesEnd : 0) |
                                   (subject.may_have_marks ? kMeetsMarks : 0) |
                                   (subject.has_lone_surrogates() ? kMeetsLoneSurrogates : 0));
  const TextView text = ViewOf(subject.string);
  const Window window = region.is_transparent ? Window{0, from, static_cast<int32_t>(text.size())}
                                              : Window{region.start, from, region.end};
  Checker checker(text, region,
                  program.traits.has_grapheme_boundary
                      ? EndOfGrapheme(subject, region.last_end, window.end)
                      : 0);
  // Only the patterns searched here have callouts, so no other search sees the stale pointer.
  pcre2_set_callout(ThreadRunner().context(), Judge, &checker);
  const bool is_match =
      SearchPlainly(checking, anchoring, subject, window, bounds) && bounds[0] <= region.end;
  if (hit_end != nullptr) *hit_end = checker.has_hit_end();
  return is_match;
}

Outcome SearchPrefix(Program& program, Anchoring anchoring, Subject subject, Window window,
                     int32_t* bounds) {
  subject.steps_owed = 0;
  return StepThrough(program, anchoring, true, subject, window, bounds);
}

}  // namespace kiln::regex

namespace kiln {

Value CompilePatternWithFlags(Value source, int64_t flags) {
  if ((flags & ~regex::kAllFlags) != 0) {
    ThrowNew(kIllegalArgumentExceptionType, "Unknown flag 0x%x", static_cast<unsigned>(flags));
  }
  if ((flags & regex::kCanonicalEquivalence) != 0) {
    ThrowNew(kLinkageErrorType, "Kiln does not support Pattern/CANON_EQ");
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
