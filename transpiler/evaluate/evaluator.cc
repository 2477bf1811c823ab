// Running a top-level form, the limits on that, and the evaluator's part of a stack trace.
// code.h describes the machine.
#include "transpiler/evaluate/evaluator.h"

#include "runtime/core/backtrace.h"
#include "runtime/core/collector.h"
#include "runtime/core/state/core_vars.h"
#include "runtime/core/state/namespace.h"
#include "runtime/core/text/munge.h"
#include "runtime/core/text/utf8.h"
#include "transpiler/diagnostics/diagnostic.h"
#include "transpiler/evaluate/closure_types.h"
#include "transpiler/evaluate/compiler.h"

namespace kiln {
namespace evaluate {

constinit thread_local Frame* innermost_frame = nullptr;
constinit thread_local int64_t steps_left = EvaluationLimits::kEndless;

void RunOutOfSteps() {
  constexpr int64_t kStepsForFinallyClauses = 10'000;
  steps_left = kStepsForFinallyClauses;
  throw NotAtBuildTime{"it runs for too long"};
}

}  // namespace evaluate

namespace {

using evaluate::Frame;

[[noreturn]] void RefuseOutsideWorld(const char* operation) {
  throw NotAtBuildTime{std::string("it needs the outside world (") + operation + ")"};
}

// Frames of both kinds are on one stack, so their addresses tell their order.
Backtrace AddInterpretedFrames(Backtrace addresses, const uintptr_t* stack_pointers) {
  const auto is_within = [&](const Frame* frame, size_t index) {
    return frame != nullptr && reinterpret_cast<uintptr_t>(frame) < stack_pointers[index];
  };
  const Frame* frame = evaluate::innermost_frame;
  if (addresses.empty() || !is_within(frame, addresses.size - 1)) return {};
  // Each has a machine frame of its own, and takes two entries.
  auto* entries = static_cast<uintptr_t*>(AllocateTracked(3 * addresses.size * sizeof(uintptr_t)));
  size_t count = 0;
  for (size_t i = 0; i < addresses.size; ++i) {
    if (is_within(frame, i)) {
      entries[count++] = kSiteFollows;
      entries[count++] = reinterpret_cast<uintptr_t>(frame->at->site);
      frame = frame->caller;
    }
    entries[count++] = addresses[i];
  }
  return {entries, count};
}

// As the JVM names the class of a top-level form.
const char* NewNameOfForm() {
  static constinit int64_t count = 0;
  const int64_t number = __atomic_add_fetch(&count, 1, __ATOMIC_RELAXED);
  return LastingCString(Munge(StrText(CurrentNamespace())) + "$eval" + std::to_string(number));
}

const char* NameOfCurrentFile() {
  const Value file = DerefVar(var_file);
  const std::string path = IsString(file) ? ToUtf8(file) : "";
  if (path.empty() || path == "NO_SOURCE_PATH") return "NO_SOURCE_FILE";
  return LastingCString(path.substr(path.rfind('/') + 1));
}

[[gnu::noinline]] const evaluate::Code& Prepare(const ast::TopLevel& form) {
  __atomic_store_n(&add_interpreted_frames, &AddInterpretedFrames, __ATOMIC_RELAXED);
  return *evaluate::CompileTopLevel(form, NewNameOfForm(), NameOfCurrentFile());
}

}  // namespace

constinit const OnDemand* on_demand = nullptr;

Value Evaluate(const ast::TopLevel& form) {
  using namespace evaluate;
  if (form.node->kind == ast::Kind::kConstant) return form.node->As<ast::Constant>().value;
  const Code& code = Prepare(form);
  SweepStack();
  return RunFromOutside(KILN_NEW_FRAME(code, kNil, innermost_frame));
}

EvaluationLimits::EvaluationLimits(int64_t steps, bool is_sealed)
    : outer_steps_(evaluate::steps_left), outer_guard_(outside_world_guard) {
  evaluate::steps_left = steps;
  outside_world_guard = is_sealed ? RefuseOutsideWorld : nullptr;
}

EvaluationLimits::~EvaluationLimits() {
  evaluate::steps_left = outer_steps_;
  outside_world_guard = outer_guard_;
}

}  // namespace kiln
