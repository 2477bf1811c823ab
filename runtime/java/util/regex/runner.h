// Runs a compiled pattern once, under the limits on time and memory.
#pragma once

#include <pcre2.h>

#include <memory>
#include <string_view>

#include "runtime/java/util/regex/engine.h"

namespace kiln::regex {

struct Compiled {
  pcre2_code* code;
  bool is_native;  // false where the system forbids making machine code, or the pattern is huge
};

struct Attempt {
  const Compiled& compiled;
  Value source;  // for messages
  size_t pairs;  // one more than the pattern has groups
  std::u16string_view text;
  size_t from;
  bool is_prefix;
};

template <auto kFree>
struct Freeing {
  void operator()(auto* object) const { kFree(object); }
};

// What one thread needs for a match. A match runs no Clojure, so one of these is enough.
class Runner {
 public:
  Runner();

  // Gives PCRE2's count of pairs, PCRE2_ERROR_NOMATCH or PCRE2_ERROR_PARTIAL, and throws at a
  // limit. It starts `steps_owed` short of a full budget, and on a match sets that to what is then
  // missing.
  KILN_INLINE int Run(const Attempt& attempt, int64_t& steps_owed) {
    if (KILN_UNLIKELY(attempt.pairs > pairs_)) MakeRoom(attempt.pairs);
    budget_.most = base_steps_ + kStepsPerUnit * std::ssize(attempt.text);
    const bool is_rationed = StepAllowance::current() < budget_.most - steps_owed;
    if (KILN_UNLIKELY(is_rationed)) budget_.most = steps_owed + StepAllowance::current();
    budget_.left = budget_.most - steps_owed;
    int result = attempt.compiled.is_native ? RunNatively(attempt) : Interpret(attempt);
    if (KILN_UNLIKELY(IsFailure(result)))
      result = RetryOrThrow(result, attempt, is_rationed, steps_owed);
    steps_owed = result >= 0 ? budget_.most - budget_.left : 0;
    return result;
  }

  pcre2_match_context* context() const { return context_.get(); }
  const PCRE2_SIZE* offsets() const { return offsets_; }

 private:
  using MatchData = std::unique_ptr<pcre2_match_data, Freeing<pcre2_match_data_free>>;
  using Stack = std::unique_ptr<pcre2_jit_stack, Freeing<pcre2_jit_stack_free>>;

  // A step is about a character scanned or a choice made. A patch in third_party/pcre2 counts them.
  static constexpr int64_t kStepsPerUnit = 32;

  static bool IsFailure(int result) {
    return result < 0 && result != PCRE2_ERROR_NOMATCH && result != PCRE2_ERROR_PARTIAL;
  }
  KILN_INLINE int Call(decltype(pcre2_match) match, const Attempt& attempt,
                       pcre2_match_data* data) const {
    return match(attempt.compiled.code, reinterpret_cast<PCRE2_SPTR>(attempt.text.data()),
                 attempt.text.size(), attempt.from,
                 PCRE2_NO_UTF_CHECK | (attempt.is_prefix ? PCRE2_PARTIAL_HARD : 0), data,
                 context());
  }
  KILN_INLINE int RunNatively(const Attempt& attempt) {
    return Call(pcre2_jit_match, attempt, data_.get());
  }
  void MakeRoom(size_t pairs);
  int RetryOrThrow(int failure, const Attempt& attempt, bool is_rationed, int64_t& steps_owed);
  int RunOnLargeStack(const Attempt& attempt);
  int Interpret(const Attempt& attempt);

  std::unique_ptr<pcre2_match_context, Freeing<pcre2_match_context_free>> context_;
  Stack stack_;
  MatchData data_;
  PCRE2_SIZE* offsets_ = nullptr;  // in data_
  size_t pairs_ = 0;
  int64_t base_steps_;
  pcre2_step_budget budget_{};
};

[[noreturn]] void ThrowEngineError(const Type& type, int error, Value source);

}  // namespace kiln::regex
