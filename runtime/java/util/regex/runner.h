// Runs a compiled pattern once, under the limits on time and memory.
#pragma once

#include <pcre2.h>

#include <memory>
#include <string_view>

#include "runtime/core/value.h"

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
  int Run(const Attempt& attempt, int64_t& steps_owed);

  pcre2_match_context* context() const { return context_.get(); }
  const PCRE2_SIZE* offsets() const { return pcre2_get_ovector_pointer(data_.get()); }

 private:
  using MatchData = std::unique_ptr<pcre2_match_data, Freeing<pcre2_match_data_free>>;
  using Stack = std::unique_ptr<pcre2_jit_stack, Freeing<pcre2_jit_stack_free>>;

  int RunNatively(const Attempt& attempt);
  int RunOnLargeStack(const Attempt& attempt);
  int Interpret(const Attempt& attempt);

  std::unique_ptr<pcre2_match_context, Freeing<pcre2_match_context_free>> context_;
  Stack stack_;
  MatchData data_;
  size_t pairs_ = 0;
  pcre2_step_budget budget_{};
};

[[noreturn]] void ThrowEngineError(const Type& type, int error, Value source);

}  // namespace kiln::regex
