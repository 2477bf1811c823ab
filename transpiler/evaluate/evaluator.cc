// A tree walker. Locals live in a frame on the C++ stack, each boxed as its static type, and a
// closure is a real function that copies what it captures.
//
// It lets go of the head of a lazy seq as compiled code does. A local is cleared at its last use
// (last_uses.h), and a value that must wait for a call waits in a slot that is cleared when it
// moves on, never in a C++ variable. The C++ frames also have words that nothing writes, so the
// stack is swept before they are made.
#include "transpiler/evaluate/evaluator.h"

#include <algorithm>

#include "runtime/core/collections/operations.h"
#include "runtime/core/collector.h"
#include "runtime/core/equality.h"
#include "runtime/core/function.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/state/var_changes.h"
#include "runtime/core/sync.h"
#include "runtime/core/text/utf8.h"
#include "runtime/dynamic/mappings.h"
#include "transpiler/diagnostics/diagnostic.h"
#include "transpiler/evaluate/closure_types.h"
#include "transpiler/evaluate/last_uses.h"
#include "transpiler/tree/facts.h"

// Room for `count` Values until the calling function returns. It holds nothing from earlier calls.
#define KILN_STACK_VALUES(count) \
  Cleared(static_cast<Value*>(__builtin_alloca((count) * sizeof(Value) + 1)), count)

namespace kiln {
namespace {

using ast::Kind;
using ast::Node;

// What a `recur` or a Jump yields once it has stored its arguments. It is in tail position, so the
// next to see this is its loop or its Graph.
constexpr Value kRecurring = Value::FromBits(4);
// Enough for the `finally` clauses that run when the steps are used up.
constexpr int64_t kStepsToUnwind = 10'000;
// A sweep covers the frames that the walker makes before the next, with this many stack values.
#ifdef __aarch64__
constexpr size_t kSweptBytes = 512;  // Its frames save twice as many registers.
#else
constexpr size_t kSweptBytes = 192;
#endif
constexpr size_t kSweptValues = 6;

constinit thread_local int64_t steps_left = EvaluationLimits::kEndless;

struct Closure : Object {
  const ast::Fn* function;

  Value* captures() { return reinterpret_cast<Value*>(this + 1); }
};

Value EvalCompound(const Node* node, Value* frame);

KILN_INLINE void Sweep() { SweepNextFrames<kSweptBytes>(); }

KILN_INLINE void SweepFor(const Node& node) {
  if (!node.is_brief) Sweep();
}

KILN_INLINE Value* Cleared(Value* values, size_t count) {
  if (count > kSweptValues) std::fill_n(values, count, kNil);
  return values;
}

KILN_INLINE Value Read(const ast::LocalRef& reference, Value* frame) {
  Value& slot = frame[reference.capture < 0 ? reference.local->slot : 0];
  const Value value = slot;
  if (reference.clears_slot) slot = kNil;
  if (reference.capture < 0) return value;
  Value& capture = value.As<Closure>()->captures()[reference.capture];
  // A thunk that sealed code abandons may run again for a macro, and must then fail the same way.
  const bool clears = reference.clears_capture && outside_world_guard == nullptr;
  return clears ? std::exchange(capture, kNil) : capture;
}

KILN_INLINE Value Eval(const Node* node, Value* frame) {
  if (node->kind == Kind::kLocalRef) return Read(node->As<ast::LocalRef>(), frame);
  if (node->kind == Kind::kConstant) return node->As<ast::Constant>().value;
  if (node->kind == Kind::kVarRef) return DerefVar(*node->As<ast::VarRef>().var);
  SweepFor(*node);
  return EvalCompound(node, frame);
}

// For each node that last_uses.cc gives dead slots: a branch, a handler, and what follows a
// binding.
KILN_INLINE const Node* Enter(const Node* node, Value* frame) {
  if (node->dead_slots != nullptr) {
    for (const int slot : *node->dead_slots) frame[slot] = kNil;
  }
  return node;
}

[[noreturn, gnu::cold]] void RunOutOfSteps() {
  steps_left = kStepsToUnwind;
  throw NotAtBuildTime{"it runs for too long"};
}

[[noreturn]] void RefuseOutsideWorld(const char* operation) {
  throw NotAtBuildTime{std::string("it needs the outside world (") + operation + ")"};
}

KILN_INLINE Value EvalRepeatedly(const Node* body, Value* frame) {
  for (;;) {
    if (KILN_UNLIKELY(--steps_left < 0)) RunOutOfSteps();
    const Value result = Eval(Enter(body, frame), frame);
    if (result != kRecurring) return result;
  }
}

KILN_INLINE void EvalAll(const ast::Nodes& nodes, Value* frame, Value* results) {
  for (const Node* node : nodes) *results++ = Eval(node, frame);
}

// Only the methods of a class file declare these.
[[gnu::noinline]] Value AsNarrowPrimitive(Value value, const Type* type) {
  if (type == &kPrimitiveInt) return BoxInt(ToInt(value));
  if (type == &kPrimitiveShort) return BoxShort(ToShort(value));
  if (type == &kPrimitiveByte) return BoxByte(ToByte(value));
  if (type == &kPrimitiveChar) return BoxChar(ToChar(value));
  if (type == &kPrimitiveFloat) return BoxFloat(UncheckedToFloat(value));
  return type == &kPrimitiveBoolean ? BoxBoolean(value.IsTruthy()) : value;
}

Value AsDeclared(Value value, const Type* type) {
  if (!IsPrimitive(type)) return value;
  if (type == &kPrimitiveLong) return BoxLong(ToLong(value));
  return type == &kPrimitiveDouble ? BoxDouble(ToDouble(value)) : AsNarrowPrimitive(value, type);
}

// Functions

[[gnu::noinline]] void PrepareArity(const ast::Fn& function, ast::Arity& arity) {
  if (__atomic_load_n(&arity.body, __ATOMIC_ACQUIRE) == nullptr) {
    if (arity.deferred->translate != nullptr) {
      arity.deferred->translate(arity);
    } else {
      on_demand->need_body(function, arity);
    }
  }
  MarkLastUses(function, arity);
  SweepStack();
}

// Moves the function and its arguments into a new frame.
Value RunArity(Value& self, ast::Arity& arity, Value* required, Value* rest) {
  CheckStack();
  if (KILN_UNLIKELY(!__atomic_load_n(&arity.has_last_uses, __ATOMIC_ACQUIRE))) {
    PrepareArity(*self.As<Closure>()->function, arity);
  }
  Value* frame = KILN_STACK_VALUES(arity.frame_size);
  frame[0] = Release(self);
  const size_t count = arity.parameters.size() - (arity.is_variadic ? 1 : 0);
  for (size_t i = 0; i < count; ++i) {
    frame[i + 1] = AsDeclared(Release(required[i]), arity.parameters[i]->type);
  }
  if (arity.is_variadic) frame[count + 1] = Release(*rest);
  return EvalRepeatedly(arity.body, frame);
}

ast::Arity* VariadicArity(const ast::Fn& function) {
  for (ast::Arity* arity : function.arities) {
    if (arity->is_variadic) return arity;
  }
  return nullptr;
}

KILN_INLINE ast::Arity* FixedArity(Value closure, size_t count) {
  for (ast::Arity* arity : closure.As<Closure>()->function->arities) {
    if (!arity->is_variadic && arity->parameters.size() == count) return arity;
  }
  return nullptr;
}

KILN_INLINE Value CallClosure(Value self, Values arguments) {
  Hold(self);
  Sweep();
  ast::Arity* arity = FixedArity(self, arguments.size);
  return arity != nullptr ? RunArity(self, *arity, Scratch(arguments), nullptr)
                          : InvokeVariadic(Release(self), arguments);
}

template <typename... Arguments>
Value CallClosureWith(Value self, Arguments... arguments) {
  Value array[] = {arguments..., kNil};
  return CallClosure(self, {array, sizeof...(arguments)});
}

Value CallVariadic(Value self, Value* required, Value rest) {
  Hold(self);
  Hold(rest);
  Sweep();
  return RunArity(self, *VariadicArity(*self.As<Closure>()->function), required, &rest);
}

const Type& ClosureType(const ast::Fn& function) {
  if (const Type* known = __atomic_load_n(&function.closure_type, __ATOMIC_ACQUIRE)) return *known;
  Calls calls{CallClosureWith, CallClosureWith, CallClosureWith,
              CallClosureWith, CallClosureWith, CallClosure};
  if (const ast::Arity* variadic = VariadicArity(function)) {
    calls.variadic = CallVariadic;
    calls.required = variadic->parameters.size() - 1;
  }
  const Type* made = NewClosureType(function, calls);
  const Type* winner = nullptr;
  return __atomic_compare_exchange_n(&function.closure_type, &winner, made, false, __ATOMIC_ACQ_REL,
                                     __ATOMIC_ACQUIRE)
             ? *made
             : *winner;
}

Closure* NewClosure(const ast::Fn& function) {
  auto* closure = New<Closure>(ClosureType(function), function.captures.size() * sizeof(Value));
  closure->function = &function;
  return closure;
}

Value FillCaptures(Closure* closure, Value* frame) {
  EvalAll(closure->function->captured_values, frame, closure->captures());
  return closure;
}

// Each of these has its own function so that EvalCompound's frame stays small.

[[gnu::noinline]] Value EvalInvoke(const ast::Invoke& node, Value* frame) {
  const size_t count = node.arguments.size();
  Value* operands = KILN_STACK_VALUES(1 + count);
  operands[0] = Eval(node.function, frame);
  EvalAll(node.arguments, frame, operands + 1);
  Sweep();
  const bool is_interpreted = CallsOf(operands[0]).invoke_many == CallClosure;
  ast::Arity* arity = is_interpreted ? FixedArity(operands[0], count) : nullptr;
  return AsDeclared(arity != nullptr ? RunArity(operands[0], *arity, operands + 1, nullptr)
                                     : InvokeTaking(Release(operands[0]), operands + 1, count),
                    node.type);
}

[[gnu::noinline]] Value EvalHostCall(const ast::HostCall& node, Value* frame) {
  Value* arguments = KILN_STACK_VALUES(node.arguments.size());
  EvalAll(node.arguments, frame, arguments);
  SweepFor(node);
  return CallMember(*node.member, arguments);
}

[[gnu::noinline]] Value EvalDynamicHostCall(const ast::DynamicHostCall& node, Value* frame) {
  Value* arguments = KILN_STACK_VALUES(node.arguments.size());
  EvalAll(node.arguments, frame, arguments);
  return CallBestMember(node.candidates, node.name, node.has_receiver,
                        {arguments, node.arguments.size()}, node.lacking);
}

[[gnu::noinline]] Value EvalRecur(const ast::Recur& node, Value* frame) {
  Value* arguments = KILN_STACK_VALUES(node.arguments.size());
  EvalAll(node.arguments, frame, arguments);
  for (const ast::Local* target : node.targets) frame[target->slot] = Release(*arguments++);
  return kRecurring;
}

[[gnu::noinline]] Value EvalJump(const ast::Jump& node, Value* frame) {
  Value* arguments = KILN_STACK_VALUES(node.arguments.size());
  EvalAll(node.arguments, frame, arguments);
  for (const ast::Local* local : node.target->parameters) {
    frame[local->slot] = Release(*arguments++);
  }
  frame[node.graph->slot] = Fixnum(node.target->index);
  return kRecurring;
}

[[gnu::noinline]] Value EvalGraph(const ast::Graph& node, Value* frame) {
  for (const Node* body = node.entry;; body = node.labels[frame[node.slot].AsFixnum()]->body) {
    if (KILN_UNLIKELY(--steps_left < 0)) RunOutOfSteps();
    const Value result = Eval(Enter(body, frame), frame);
    if (result != kRecurring) return result;
  }
}

[[gnu::noinline]] Value EvalCollection(const ast::Collection& node, Value* frame) {
  using Shape = ast::Collection::Shape;
  GcVector<Value> items(node.items.size());
  EvalAll(node.items, frame, items.data());
  const Value collection = node.shape == Shape::kVector ? NewVector(items)
                           : node.shape == Shape::kMap  ? NewMapLiteral(items)
                                                        : NewSetLiteral(items);
  std::ranges::fill(items, kNil);
  return collection;
}

[[gnu::noinline]] const Node* ChooseBranch(const ast::Case& node, Value* frame) {
  const Value subject = Eval(node.subject, frame);
  for (const ast::Case::Branch& branch : node.branches) {
    for (const Value constant : branch.constants) {
      if (Equiv(constant, subject)) return branch.body;
    }
  }
  return node.otherwise;
}

[[gnu::noinline]] void BindFunctions(const ast::Let& node, Value* frame) {
  for (const auto& [local, value] : node.bindings) {
    frame[local->slot] = NewClosure(value->As<ast::Fn>());
  }
  for (const ast::Binding& binding : node.bindings) {
    FillCaptures(frame[binding.local->slot].As<Closure>(), frame);
  }
}

Value EvalCatching(const ast::Try& node, Value* frame) {
  const Node* handler = nullptr;
  try {
    return Eval(node.body, frame);
  } catch (const Thrown& thrown) {
    const auto clause =
        std::find_if(node.catches.begin(), node.catches.end(),
                     [&](const auto& one) { return IsInstance(thrown.value(), *one.caught); });
    if (clause == node.catches.end()) throw;
    frame[clause->local->slot] = thrown.value();
    handler = clause->body;
  }
  return Eval(Enter(handler, frame), frame);
}

// `locking` enters a monitor just before its `try`, and leaves it by a host call in `finally`. A
// failed stack check, which may be a REPL's interrupt, must not come between those.
[[gnu::noinline]] Value EvalTry(const ast::Try& node, Value* frame) {
  if (node.finally == nullptr) {
    CheckStack();
    return EvalCatching(node, frame);
  }
  const auto finish = [&] {
    if (node.finally->kind == Kind::kHostCall) {
      EvalHostCall(node.finally->As<ast::HostCall>(), frame);
    } else {
      Eval(node.finally, frame);
    }
  };
  Value result;
  try {
    CheckStack();
    result = EvalCatching(node, frame);
  } catch (...) {
    finish();
    throw;
  }
  finish();
  return result;
}

[[gnu::noinline]] Value EvalDef(const ast::Def& node, Value* frame) {
  if (node.value != nullptr) {
    CheckNotLinked(*node.var);
    DefineRoot(*node.var, Eval(node.value, frame));
  }
  DefineMeta(*node.var, Eval(node.meta, frame));
  return node.var;
}

// A type has its methods once their array is not null.
[[gnu::noinline]] Value EvalDefType(const ast::DefType& node) {
  UserType& type = *node.defined;
  if (node.is_anonymous && __atomic_load_n(&type.methods.data, __ATOMIC_ACQUIRE) != nullptr) {
    return ClassValue(type);
  }
  auto* methods = static_cast<UserMethod*>(Allocate(node.methods.size() * sizeof(UserMethod) + 1));
  for (size_t i = 0; i < node.methods.size(); ++i) {
    const auto& [name, function] = node.methods[i];
    methods[i] = {name, function->arities[0]->parameters.size(), NewClosure(*function)};
  }
  type.methods.size = node.methods.size();
  type.slot_methods = nullptr;
  __atomic_store_n(&type.methods.data, methods, __ATOMIC_RELEASE);
  return ClassValue(type);
}

void NeedMethods(const UserType& type) {
  if (type.methods.data == nullptr) on_demand->need_methods(type);
  if (HasUserMethods(type.superclass)) NeedMethods(*static_cast<const UserType*>(type.superclass));
  for (const Type* listed : type.listed_interfaces()) {
    const auto* interface = static_cast<const UserType*>(listed);
    if (listed->IsUserInterface() && interface->IsMadeByDefclass()) NeedMethods(*interface);
  }
}

[[gnu::noinline]] Value EvalNewInstance(const ast::NewInstance& node, Value* frame) {
  const UserType& type = *node.instantiated;
  if (type.slot_methods == nullptr && on_demand != nullptr) NeedMethods(type);
  const size_t hidden = type.kind == TypeKind::kRecord ? kHiddenRecordFields : 0;
  const Value instance = NewInstance(type, type.field_names.size + hidden);
  EvalAll(node.arguments, frame, instance.As<Instance>()->fields());
  return instance;
}

[[gnu::noinline]] Value EvalField(const ast::Field& node, Value* frame) {
  const Value instance = Eval(node.instance, frame);
  if (node.kind == Kind::kGetField)
    return LoadShared(instance.As<Instance>()->fields()[node.index]);
  const Value value = Eval(node.value, frame);
  StoreShared(instance.As<Instance>()->fields()[node.index], value);
  return value;
}

Value EvalCompound(const Node* node, Value* frame) {
  for (;; SweepFor(*node)) {
    if (node->kind == Kind::kLocalRef) return Read(node->As<ast::LocalRef>(), frame);
    if (node->kind != Kind::kTry) CheckStack();
    switch (node->kind) {
      case Kind::kConstant: return node->As<ast::Constant>().value;
      case Kind::kVarRef: return DerefVar(*node->As<ast::VarRef>().var);
      case Kind::kDef: return EvalDef(node->As<ast::Def>(), frame);
      case Kind::kSetVar:
        return AssignVar(*node->As<ast::SetVar>().var, Eval(node->As<ast::SetVar>().value, frame));
      case Kind::kIf: {
        const auto& choice = node->As<ast::If>();
        node = Enter(Eval(choice.test, frame).IsTruthy() ? choice.then : choice.otherwise, frame);
        break;
      }
      case Kind::kCase: node = Enter(ChooseBranch(node->As<ast::Case>(), frame), frame); break;
      case Kind::kDo:
        for (const Node* statement : node->As<ast::Do>().statements) Eval(statement, frame);
        node = node->As<ast::Do>().result;
        break;
      case Kind::kLet:
      case Kind::kLoop:
        for (const auto& [local, value] : node->As<ast::Let>().bindings) {
          frame[local->slot] = Eval(Enter(value, frame), frame);
        }
        if (node->kind == Kind::kLoop) return EvalRepeatedly(node->As<ast::Let>().body, frame);
        node = Enter(node->As<ast::Let>().body, frame);
        break;
      case Kind::kLetFn:
        BindFunctions(node->As<ast::Let>(), frame);
        node = Enter(node->As<ast::Let>().body, frame);
        break;
      case Kind::kRecur: return EvalRecur(node->As<ast::Recur>(), frame);
      case Kind::kGraph: return EvalGraph(node->As<ast::Graph>(), frame);
      case Kind::kJump: return EvalJump(node->As<ast::Jump>(), frame);
      case Kind::kFn: return FillCaptures(NewClosure(node->As<ast::Fn>()), frame);
      case Kind::kInvoke: return EvalInvoke(node->As<ast::Invoke>(), frame);
      case Kind::kCollection: return EvalCollection(node->As<ast::Collection>(), frame);
      case Kind::kHostCall: return EvalHostCall(node->As<ast::HostCall>(), frame);
      case Kind::kDynamicHostCall:
        return EvalDynamicHostCall(node->As<ast::DynamicHostCall>(), frame);
      case Kind::kCast: {
        const auto& cast = node->As<ast::Cast>();
        const Value value = Eval(cast.value, frame);
        return cast.allows_nil ? CheckCast(value, *cast.type) : CheckReceiver(value, *cast.type);
      }
      case Kind::kInstanceOf: {
        const auto& test = node->As<ast::InstanceOf>();
        const Value value = Eval(test.value, frame);
        return BoxBoolean(test.is_exact ? value.Is(*test.tested) : IsInstance(value, *test.tested));
      }
      case Kind::kTry: return EvalTry(node->As<ast::Try>(), frame);
      case Kind::kThrow: Throw(Eval(node->As<ast::Throw>().exception, frame));
      case Kind::kDefType: return EvalDefType(node->As<ast::DefType>());
      case Kind::kNewInstance: return EvalNewInstance(node->As<ast::NewInstance>(), frame);
      case Kind::kGetField:
      case Kind::kSetField: return EvalField(node->As<ast::Field>(), frame);
      case Kind::kLoadNamespace:
        LoadNamespace(NewSymbol(kNil, node->As<ast::Load>().name));
        return kNil;
      case Kind::kCppCall:
      case Kind::kCppScope: throw NotAtBuildTime{"it uses C++"};
      case Kind::kLoadPart:  // the part's forms already wait their turn with all the others
      case Kind::kLocalRef: return kNil;
    }
  }
}

}  // namespace

constinit const OnDemand* on_demand = nullptr;

Value Evaluate(const ast::TopLevel& form) {
  MarkLastUses(form);
  GcVector<Value> frame(form.frame_size);
  SweepStack();
  return Eval(form.node, frame.data());
}

EvaluationLimits::EvaluationLimits(int64_t steps, bool is_sealed)
    : outer_steps_(steps_left), outer_guard_(outside_world_guard) {
  steps_left = steps;
  outside_world_guard = is_sealed ? RefuseOutsideWorld : nullptr;
}

EvaluationLimits::~EvaluationLimits() {
  steps_left = outer_steps_;
  outside_world_guard = outer_guard_;
}

}  // namespace kiln
