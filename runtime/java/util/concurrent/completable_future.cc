// java.util.concurrent.CompletableFuture.
#include <cstdio>

#include "runtime/core/collections/array.h"
#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/equality.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/host/missing.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/own_method.h"
#include "runtime/core/text/string.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/throwable.h"
#include "runtime/java/lang/thread.h"
#include "runtime/java/util/concurrent/executors.h"
#include "runtime/java/util/concurrent/pending.h"

namespace kiln {

extern const Type kCompletableFutureType;

namespace {

struct Stage;

struct Completable : Pending {
  GcVector<Stage*> dependents;
};

enum class Step : uint8_t {
  kSupply,
  kApply,
  kAccept,
  kRun,
  kCompose,
  kHandle,
  kWhenComplete,
  kExceptionally,
  kRelay,    // passes the outcome on
  kRecover,  // as kCompose, for a failure
  // These wait for `other` too.
  kCombine,
  kAcceptBoth,
  kRunAfterBoth,
};

// What to do once `source` has settled, to settle `target`. It is a Runnable, for an executor.
struct Stage : Object {
  Step step;
  Completable* source;
  Completable* target;
  Value function;
  Value executor;  // nil once the stage may run on the thread at hand
  Completable* other;
};

// The stages that are due. A long chain of them is a loop over this, and not a recursion.
using Agenda = GcVector<Stage*>;

Completable* FutureOf(Value future) {
  return CheckReceiver(future, kCompletableFutureType).As<Completable>();
}

// Any CompletionStage.
Completable* StageOf(Value stage) {
  const Value own =
      CallOwnMethod(CheckReceiver(stage, kObjectType), KILN_KEYWORD("toCompletableFuture"));
  return FutureOf(own == kAbsent ? stage : own);
}

Value Wrapped(Value failure) {
  if (IsInstance(failure, kCompletionExceptionType) || IsGapError(failure)) return failure;
  return NewThrowable(kCompletionExceptionType, ToString(failure), failure);
}

bool Conclude(Completable* future, Outcome outcome, Value result, Agenda& agenda) {
  const Locked locked(future->mutex);
  if (!Settle(future, outcome, result)) return false;
  agenda.insert(agenda.end(), future->dependents.begin(), future->dependents.end());
  future->dependents = Agenda();
  return true;
}

void Attach(Stage* stage, Completable* awaited, Agenda& agenda) {
  const Locked locked(awaited->mutex);
  (awaited->outcome == Outcome::kPending ? awaited->dependents : agenda).push_back(stage);
}

// Sets the stage to pass on the outcome of the future that its function gives.
Value Follow(Stage* stage, Value argument, Agenda& agenda) {
  stage->source = StageOf(CallFunctional(stage->function, "apply", {{argument}}));
  stage->step = Step::kRelay;
  Attach(stage, stage->source, agenda);
  return kAbsent;
}

// The target's value, or kAbsent if the stage has been set to wait again. A failure is thrown.
Value Compute(Stage* stage, Agenda& agenda) {
  const bool has_failed = OutcomeOf(stage->source) != Outcome::kValue;
  const Value value = has_failed ? kNil : stage->source->result;
  const Value failure = has_failed ? stage->source->failure : kNil;
  switch (stage->step) {
    case Step::kHandle: return CallFunctional(stage->function, "apply", {{value, failure}});
    case Step::kExceptionally:
      return has_failed ? CallFunctional(stage->function, "apply", {{failure}}) : value;
    case Step::kWhenComplete: try { CallFunctional(stage->function, "accept", {{value, failure}});
      } catch (const Thrown&) {
        if (!has_failed) throw;
      }
      break;
    case Step::kRecover: return has_failed ? Follow(stage, failure, agenda) : value;
    default: break;
  }
  if (has_failed) Throw(failure);
  const Completable* other = stage->other;
  if (other != nullptr && other->outcome != Outcome::kValue) Throw(other->failure);
  switch (stage->step) {
    case Step::kSupply: return CallFunctional(stage->function, "get", {});
    case Step::kApply: return CallFunctional(stage->function, "apply", {{value}});
    case Step::kAccept: CallFunctional(stage->function, "accept", {{value}}); return kNil;
    case Step::kRunAfterBoth:
    case Step::kRun:
      if (!stage->function.IsNil()) RunnableRun(stage->function);
      return kNil;
    case Step::kCompose: return Follow(stage, value, agenda);
    case Step::kCombine: return CallFunctional(stage->function, "apply", {{value, other->result}});
    case Step::kAcceptBoth:
      CallFunctional(stage->function, "accept", {{value, other->result}});
      return kNil;
    default: return value;
  }
}

void Work(Agenda& agenda) {
  while (!agenda.empty()) {
    Stage* stage = agenda.back();
    agenda.pop_back();
    if (OutcomeOf(stage->target) != Outcome::kPending) continue;
    try {
      if (stage->other != nullptr && OutcomeOf(stage->other) == Outcome::kPending) {
        Attach(stage, stage->other, agenda);
      } else if (!stage->executor.IsNil()) {
        PoolExecute(std::exchange(stage->executor, kNil), stage);
      } else if (const Value value = Compute(stage, agenda); value != kAbsent) {
        Conclude(stage->target, Outcome::kValue, value, agenda);
      }
    } catch (const Thrown& thrown) {
      Conclude(stage->target, Outcome::kFailure, Wrapped(thrown.value()), agenda);
    }
  }
}

Value RunStage(Value self) {
  Agenda agenda{self.As<Stage>()};
  Work(agenda);
  return kNil;
}

constinit const Type kStageType{
    .name = "kiln.lang.Stage", .interfaces = kRunnable, .calls = {.invoke0 = RunStage}};

bool Finish(Value self, Outcome outcome, Value result) {
  Agenda agenda;
  const bool is_first = Conclude(FutureOf(self), outcome, result, agenda);
  Work(agenda);
  return is_first;
}

bool Cancel(Value self, bool /*interrupt*/) {
  Finish(self, Outcome::kCancelled, NewThrowable(kCancellationExceptionType, kNil));
  return OutcomeOf(self) == Outcome::kCancelled;
}

}  // namespace

Value NewCompletableFuture() {
  auto* future = GcNew<Completable>();
  future->type = &kCompletableFutureType;
  future->cancel = Cancel;
  return future;
}

// Makes each future that depends on this one.
Value CompletableNewIncomplete(Value self) {
  KILN_PREFER_OWN(FutureOf, "newIncompleteFuture");
  return NewCompletableFuture();
}

[[gnu::noinline]] static Value Then(Value self, Step step, Value function, Value executor = kNil,
                                    Completable* other = nullptr, Value target = kNil) {
  if (target.IsNil()) target = CompletableNewIncomplete(FutureOf(self));
  Agenda agenda;
  Attach(GcNew<Stage>(Object{&kStageType}, step, FutureOf(self), FutureOf(target), function,
                      executor, other),
         FutureOf(self), agenda);
  Work(agenda);
  return target;
}

static Value Given(Value argument) { return CheckReceiver(argument, kObjectType); }

static Value DefaultExecutorOf(Value self) {
  KILN_PREFER_OWN(Given, "defaultExecutor");
  return CommonPool();
}

// A future that takes the outcome of whichever settles first.
static Value Either(Value one, Value other) {
  const Value first = NewCompletableFuture();
  Then(one, Step::kRelay, kNil, kNil, nullptr, first);
  return Then(other, Step::kRelay, kNil, kNil, nullptr, first);
}

static Value ThenEither(Value self, Step step, Value other, Value function, Value executor) {
  return Then(Either(self, StageOf(other)), step, Given(function), executor, nullptr,
              CompletableNewIncomplete(self));
}

static Value ThenBoth(Value self, Step step, Value other, Value function, Value executor) {
  return Then(self, step, Given(function), executor, StageOf(other));
}

bool CompletableComplete(Value self, Value value) { return Finish(self, Outcome::kValue, value); }
static Outcome OutcomeFor(Value failure) {
  const bool cancels =
      IsInstance(CheckReceiver(failure, kThrowableType), kCancellationExceptionType);
  return cancels ? Outcome::kCancelled : Outcome::kFailure;
}
bool CompletableFail(Value self, Value failure) {
  return Finish(self, OutcomeFor(failure), failure);
}

static void Obtrude(Value self, Outcome outcome, Value result) {
  if (Finish(self, outcome, result)) return;
  const Locked locked(FutureOf(self)->mutex);
  StoreOutcome(FutureOf(self), outcome, result);
}
void CompletableObtrudeValue(Value self, Value value) { Obtrude(self, Outcome::kValue, value); }
void CompletableObtrudeFailure(Value self, Value failure) {
  Obtrude(self, OutcomeFor(failure), failure);
}

Value CompletedFuture(Value value) {
  const Value future = NewCompletableFuture();
  CompletableComplete(future, value);
  return future;
}
Value FailedFuture(Value failure) {
  const Value future = NewCompletableFuture();
  CompletableFail(future, failure);
  return future;
}

Value CompletableJoin(Value self) {
  if (OutcomeOf(self) == Outcome::kPending) TouchOutsideWorld("waiting for another thread");
  Completable* future = FutureOf(self);
  {
    const Locked locked(future->mutex);
    while (future->outcome == Outcome::kPending) future->settled.Wait(future->mutex);
  }
  if (future->outcome == Outcome::kValue) return future->result;
  Throw(future->outcome == Outcome::kCancelled ? future->failure : Wrapped(future->failure));
}
Value CompletableGetNow(Value self, Value fallback) {
  return OutcomeOf(self) == Outcome::kPending ? fallback : CompletableJoin(self);
}
bool CompletableHasFailed(Value self) { return OutcomeOf(self) > Outcome::kValue; }
Value CompletableItself(Value self) { return self; }
Value CompletableCopy(Value self) { return Then(self, Step::kRelay, kNil); }
Value CompletableCompleteOn(Value self, Value supplier, Value executor) {
  return Then(CompletedFuture(kNil), Step::kSupply, Given(supplier), Given(executor), nullptr,
              self);
}
Value CompletableCompleteAsync(Value self, Value supplier) {
  return CompletableCompleteOn(self, supplier, DefaultExecutorOf(self));
}

int64_t CompletableDependents(Value self) {
  const Locked locked(FutureOf(self)->mutex);
  return std::ssize(FutureOf(self)->dependents);
}

Value CompletableAllOf(Value futures) {
  Value all = CompletedFuture(kNil);
  for (int64_t i = 0; i < ArrayLength(futures); ++i) {
    all = Then(all, Step::kRunAfterBoth, kNil, kNil, FutureOf(ObjectArrayGet(futures, i)));
  }
  return all;
}
Value CompletableAnyOf(Value futures) {
  const Value first = NewCompletableFuture();
  for (int64_t i = 0; i < ArrayLength(futures); ++i) {
    Then(ObjectArrayGet(futures, i), Step::kRelay, kNil, kNil, nullptr, first);
  }
  return first;
}

#define KILN_STEPS(X)                           \
  X(Apply, "thenApply", "Function")             \
  X(Accept, "thenAccept", "Consumer")           \
  X(Run, "thenRun", "Runnable")                 \
  X(Compose, "thenCompose", "Function")         \
  X(Handle, "handle", "BiFunction")             \
  X(WhenComplete, "whenComplete", "BiConsumer") \
  X(Exceptionally, "exceptionally", "Function") X(Recover, "exceptionallyCompose", "Function")
#define KILN_DEFINE_STEP(Name, ...)                                             \
  Value Completable##Name(Value self, Value function) {                         \
    return Then(self, Step::k##Name, Given(function));                          \
  }                                                                             \
  Value Completable##Name##On(Value self, Value function, Value executor) {     \
    return Then(self, Step::k##Name, Given(function), Given(executor));         \
  }                                                                             \
  Value Completable##Name##Async(Value self, Value function) {                  \
    return Then(self, Step::k##Name, Given(function), DefaultExecutorOf(self)); \
  }
KILN_STEPS(KILN_DEFINE_STEP)
#undef KILN_DEFINE_STEP

#define KILN_PAIR_STEPS(X)                            \
  X(Combine, "thenCombine", "BiFunction", Both)       \
  X(AcceptBoth, "thenAcceptBoth", "BiConsumer", Both) \
  X(RunAfterBoth, "runAfterBoth", "Runnable", Both)   \
  X(Apply, "applyToEither", "Function", Either)       \
  X(Accept, "acceptEither", "Consumer", Either) X(Run, "runAfterEither", "Runnable", Either)
#define KILN_DEFINE_STEP(Name, method, interface, Pair)                           \
  Value Pair##Name(Value self, Value other, Value function) {                     \
    return Then##Pair(self, Step::k##Name, other, function, kNil);                \
  }                                                                               \
  Value Pair##Name##On(Value self, Value other, Value function, Value executor) { \
    return Then##Pair(self, Step::k##Name, other, function, Given(executor));     \
  }                                                                               \
  Value Pair##Name##Async(Value self, Value other, Value function) {              \
    return Pair##Name##On(self, other, function, DefaultExecutorOf(self));        \
  }
KILN_PAIR_STEPS(KILN_DEFINE_STEP)
#undef KILN_DEFINE_STEP

Value SupplyOn(Value supplier, Value executor) {
  return Then(CompletedFuture(kNil), Step::kSupply, Given(supplier), Given(executor));
}
Value SupplyAsync(Value supplier) { return SupplyOn(supplier, CommonPool()); }
Value RunOn(Value body, Value executor) {
  return CompletableRunOn(CompletedFuture(kNil), body, executor);
}
Value RunAsync(Value body) { return RunOn(body, CommonPool()); }
Value NewCompletionExceptionSaying(Value message, Value cause) {
  return NewThrowable(kCompletionExceptionType, message, cause);
}
Value NewCompletionException(Value cause) {
  return NewThrowable(kCompletionExceptionType, cause.IsNil() ? kNil : ToString(cause), cause);
}

namespace {

Value Describe(Value self) {
  std::string state = "Completed normally";
  if (const Outcome outcome = OutcomeOf(self); outcome == Outcome::kPending) {
    const int64_t dependents = CompletableDependents(self);
    state = "Not completed" +
            (dependents == 0 ? "" : ", " + std::to_string(dependents) + " dependents");
  } else if (outcome != Outcome::kValue) {
    state = "Completed exceptionally: " + StrText(FutureOf(self)->failure);
  }
  char hash[16];
  std::snprintf(hash, sizeof hash, "@%x[", static_cast<uint32_t>(HashCode(self)));
  return NewString(TypeOf(self)->name + (hash + state) + "]");
}

constexpr Slots kFutureSlots{.to_string = Describe, .deref = FutureGet};

#define KILN_THREE_MEMBERS(Function, method, parameters)                               \
  KILN_MEMBER("CompletionStage " method "(" parameters ")", Function),                 \
      KILN_MEMBER("CompletionStage " method "Async(" parameters ")", Function##Async), \
      KILN_MEMBER("CompletionStage " method "Async(" parameters ", Executor)", Function##On),
#define KILN_STEP_MEMBERS(Name, method, function) \
  KILN_THREE_MEMBERS(Completable##Name, method, function)
#define KILN_PAIR_MEMBERS(Name, method, function, Pair) \
  KILN_THREE_MEMBERS(Pair##Name, method, "CompletionStage, " function)
constexpr Member kStageMembers[] = {
    KILN_MEMBER("CompletableFuture toCompletableFuture()", CompletableItself),
    KILN_STEPS(KILN_STEP_MEMBERS) KILN_PAIR_STEPS(KILN_PAIR_MEMBERS)};

constexpr Member kFutureMembers[] = {
    KILN_MEMBER("new()", NewCompletableFuture),
    KILN_MEMBER("static CompletableFuture completedFuture(Object)", CompletedFuture),
    KILN_MEMBER("static CompletableFuture failedFuture(Throwable)", FailedFuture),
    KILN_MEMBER("static CompletableFuture supplyAsync(Supplier)", SupplyAsync),
    KILN_MEMBER("static CompletableFuture supplyAsync(Supplier, Executor)", SupplyOn),
    KILN_MEMBER("static CompletableFuture runAsync(Runnable)", RunAsync),
    KILN_MEMBER("static CompletableFuture runAsync(Runnable, Executor)", RunOn),
    KILN_MEMBER("static CompletableFuture allOf(CompletableFuture[])", CompletableAllOf),
    KILN_MEMBER("static CompletableFuture anyOf(CompletableFuture[])", CompletableAnyOf),
    KILN_MEMBER("boolean complete(Object)", CompletableComplete),
    KILN_MEMBER("boolean completeExceptionally(Throwable)", CompletableFail),
    KILN_MEMBER("boolean isCompletedExceptionally()", CompletableHasFailed),
    KILN_MEMBER("CompletableFuture completeAsync(Supplier)", CompletableCompleteAsync),
    KILN_MEMBER("CompletableFuture completeAsync(Supplier, Executor)", CompletableCompleteOn),
    KILN_MEMBER("int getNumberOfDependents()", CompletableDependents),
    KILN_MEMBER("void obtrudeValue(Object)", CompletableObtrudeValue),
    KILN_MEMBER("void obtrudeException(Throwable)", CompletableObtrudeFailure),
    KILN_MEMBER("Object join()", CompletableJoin),
    KILN_MEMBER("Object getNow(Object)", CompletableGetNow),
    KILN_MEMBER("CompletableFuture newIncompleteFuture()", CompletableNewIncomplete),
    KILN_MEMBER("CompletableFuture copy()", CompletableCopy),
};

constexpr Member kExceptionMembers[] = {
    KILN_MEMBER("new(Throwable)", NewCompletionException),
    KILN_MEMBER("new(String, Throwable)", NewCompletionExceptionSaying)};

constexpr HostClass kClasses[] = {KILN_CLASS(kCompletionStageType, kStageMembers),
                                  KILN_CLASS(kCompletableFutureType, kFutureMembers),
                                  KILN_CLASS(kCompletionExceptionType, kExceptionMembers)};

}  // namespace

constinit const Type kCompletableFutureType =
    JvmClass({.name = "java.util.concurrent.CompletableFuture",
              .is_extensible = true,
              .slots = &kFutureSlots});
constinit const Type kCompletionExceptionType =
    PlainThrowableType("java.util.concurrent.CompletionException", kRuntimeExceptionType);

KILN_MODULE(CompletableFutures, kClasses);

}  // namespace kiln
