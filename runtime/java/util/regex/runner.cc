// The limits grow with the text, so that no input is too large for a pattern whose cost is in
// proportion to it. They count steps and bytes, so a search ends alike on every machine.
#include "runtime/java/util/regex/runner.h"

#include <algorithm>

#include "runtime/core/settings.h"
#include "runtime/core/text/string.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/throwable.h"

namespace kiln::regex {
namespace {

constexpr size_t kDefaultSteps = 1'000'000'000;
// Read at the start, as the other settings are.
const int64_t base_steps = ReadSetting("KILN_REGEX_STEPS", 1000, INT64_MAX / 2, kDefaultSteps);

// PCRE2 never gives back the pages of a stack, so a thread keeps only a small one.
constexpr size_t kThreadStackBytes = size_t{16} << 20;

size_t BacktrackBytesFor(const Attempt& attempt) {
  constexpr size_t kBase = size_t{256} << 20;
  constexpr size_t kPerUnit = 64;
  constexpr size_t kMost = size_t{2} << 30;
  return std::min(kBase + kPerUnit * attempt.text.size(), kMost);
}

template <typename T>
T* Allocated(T* object) {
  if (object == nullptr) ThrowNew(kOutOfMemoryErrorType, "No memory to match a pattern");
  return object;
}

// The pages are only reserved until they are needed.
pcre2_jit_stack* NewStack(size_t bytes) {
  return Allocated(pcre2_jit_stack_create(bytes, bytes, nullptr));
}

[[noreturn]] void ThrowFailure(int error, const Attempt& attempt) {
  const std::string pattern = ToUtf8(attempt.source);
  switch (error) {
    case PCRE2_ERROR_MATCHLIMIT:
      ThrowNew(kRuntimeExceptionType,
               "The regex %s backtracks too much on a text of %zu characters. Simplify it, or "
               "raise KILN_REGEX_STEPS",
               pattern.c_str(), attempt.text.size());
    // On the JVM, such a search overflows the thread's stack.
    case PCRE2_ERROR_JIT_STACKLIMIT:
    case PCRE2_ERROR_HEAPLIMIT:
      ThrowNew(kStackOverflowErrorType,
               "The regex %s needs more than %zu MB to backtrack on a text of %zu characters",
               pattern.c_str(), BacktrackBytesFor(attempt) >> 20, attempt.text.size());
    case PCRE2_ERROR_NOMEMORY: ThrowEngineError(kOutOfMemoryErrorType, error, attempt.source);
    default: ThrowEngineError(kIllegalStateExceptionType, error, attempt.source);
  }
}

}  // namespace

void ThrowEngineError(const Type& type, int error, Value source) {
  char16_t message[128];
  const int size =
      pcre2_get_error_message(error, reinterpret_cast<PCRE2_UCHAR*>(message), std::size(message));
  const Value text = NewString(std::u16string_view(message, std::max(size, 0)));
  ThrowNew(type, "%s in the pattern %s", ToUtf8(text).c_str(), ToUtf8(source).c_str());
}

Runner::Runner()
    : context_(Allocated(pcre2_match_context_create(nullptr))),
      stack_(NewStack(kThreadStackBytes)),
      base_steps_(base_steps) {
  pcre2_jit_stack_assign(context(), nullptr, stack_.get());
  pcre2_set_step_budget(context(), &budget_);
  pcre2_set_depth_limit(context(), UINT32_MAX);  // The heap limit does its work.
}

void Runner::MakeRoom(size_t pairs) {
  data_.reset(Allocated(pcre2_match_data_create(pairs, nullptr)));
  offsets_ = pcre2_get_ovector_pointer(data_.get());
  pairs_ = pairs;
}

int Runner::RetryOrThrow(int failure, const Attempt& attempt, bool is_rationed,
                         int64_t& steps_owed) {
  const int result = failure == PCRE2_ERROR_JIT_STACKLIMIT ? RunOnLargeStack(attempt) : failure;
  if (!IsFailure(result)) return result;
  if (is_rationed && result == PCRE2_ERROR_MATCHLIMIT) throw StepAllowance::Exhausted{};
  steps_owed = 0;
  ThrowFailure(result, attempt);
}

int Runner::RunOnLargeStack(const Attempt& attempt) {
  const Stack large(NewStack(BacktrackBytesFor(attempt)));
  pcre2_jit_stack_assign(context(), nullptr, large.get());
  const int result = RunNatively(attempt);
  pcre2_jit_stack_assign(context(), nullptr, stack_.get());
  return result;
}

// The interpreter leaves its frames in the match data, so this has one of its own.
int Runner::Interpret(const Attempt& attempt) {
  const MatchData data(Allocated(pcre2_match_data_create(attempt.pairs, nullptr)));
  pcre2_set_heap_limit(context(), BacktrackBytesFor(attempt) >> 10);
  const int result = Call(pcre2_match, attempt, data.get());
  std::copy_n(pcre2_get_ovector_pointer(data.get()), 2 * std::max(result, 0), offsets_);
  return result;
}

}  // namespace kiln::regex
