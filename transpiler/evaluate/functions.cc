// Interpreted functions: making closures, the ways into them, and the instruction that calls.
#include <algorithm>

#include "runtime/core/collector.h"
#include "runtime/core/function.h"
#include "runtime/core/outside_world.h"
#include "transpiler/evaluate/closure_types.h"
#include "transpiler/evaluate/compiler.h"
#include "transpiler/evaluate/evaluator.h"
#include "transpiler/evaluate/handlers.h"

namespace kiln::evaluate {
namespace {

// A closure is an Instance whose fields are what it captures.
KILN_INLINE ClosureType& TypeOfClosure(Value closure) {
  return *const_cast<ClosureType*>(static_cast<const ClosureType*>(closure.object->type));
}

KILN_INLINE const Code* CodeForCount(Value closure, size_t count) {
  if (count >= ClosureType::kDirectCounts) return nullptr;
  return __atomic_load_n(&TypeOfClosure(closure).code_for_count[count], __ATOMIC_ACQUIRE);
}

// Threads that race here each compile the body, and any of their results will do.
[[gnu::noinline]] const Code* Prepare(ClosureType& type, size_t index) {
  CheckStack();
  ast::Arity& arity = *type.function->arities[index];
  if (__atomic_load_n(&arity.body, __ATOMIC_ACQUIRE) == nullptr) {
    if (arity.deferred->translate != nullptr) {
      arity.deferred->translate(arity);
    } else {
      on_demand->need_body(*type.function, arity);
    }
  }
  const Code* code = CompileArity(*type.function, arity, type.name, type.file);
  __atomic_store_n(&type.code_of_arity[index], code, __ATOMIC_RELEASE);
  if (!arity.is_variadic && arity.parameters.size() < ClosureType::kDirectCounts) {
    __atomic_store_n(&type.code_for_count[arity.parameters.size()], code, __ATOMIC_RELEASE);
  }
  SweepStack();
  return code;
}

// The code of the first arity that `fits`, or null.
KILN_INLINE const Code* FindCode(ClosureType& type, auto fits) {
  const auto& arities = type.function->arities;
  const size_t index = std::ranges::find_if(arities, fits) - arities.begin();
  if (index == arities.size()) return nullptr;
  const Code* code = __atomic_load_n(&type.code_of_arity[index], __ATOMIC_ACQUIRE);
  return code != nullptr ? code : Prepare(type, index);
}

// The entries of a closure's Calls. Each moves its arguments into a new frame.

Value Enter(Value self, Values arguments) {
  Hold(self);
  const Code* code = FindCode(TypeOfClosure(self), [&](const ast::Arity* arity) {
    return !arity->is_variadic && arity->parameters.size() == arguments.size;
  });
  if (code == nullptr) return InvokeVariadic(Release(self), arguments);
  Frame* frame = KILN_NEW_FRAME(*code, Release(self), innermost_frame);
  for (size_t i = 0; i < arguments.size; ++i) {
    frame->registers()[1 + i] = Release(Scratch(arguments)[i]);
  }
  return RunFromOutside(frame);
}

template <typename... Arguments>
[[gnu::noinline]] Value EnterSlowly(Value self, Arguments... arguments) {
  Value array[] = {arguments..., kNil};
  return Enter(self, {array, sizeof...(arguments)});
}

template <typename... Arguments>
Value EnterWith(Value self, Arguments... arguments) {
  const Code* code = CodeForCount(self, sizeof...(arguments));
  if (KILN_UNLIKELY(code == nullptr)) return EnterSlowly(self, arguments...);
  Frame* frame = KILN_NEW_FRAME(*code, self, innermost_frame);
  [[maybe_unused]] Value* parameter = frame->registers();
  ((*++parameter = arguments), ...);
  return RunFromOutside(frame);
}

bool IsVariadic(const ast::Arity* arity) { return arity->is_variadic; }

Value EnterVariadic(Value self, Value* required, Value rest) {
  Hold(self);
  Hold(rest);
  ClosureType& type = TypeOfClosure(self);
  const Code* code = FindCode(type, IsVariadic);
  Frame* frame = KILN_NEW_FRAME(*code, Release(self), innermost_frame);
  const size_t count = type.calls.required;
  for (size_t i = 0; i < count; ++i) frame->registers()[1 + i] = Release(required[i]);
  frame->registers()[1 + count] = Release(rest);
  return RunFromOutside(frame);
}

[[gnu::noinline]] const Type& MakeType(const ast::Fn& function, const char* file) {
  Calls calls{EnterWith, EnterWith, EnterWith, EnterWith, EnterWith, Enter};
  const auto variadic = std::ranges::find_if(function.arities, IsVariadic);
  if (variadic != function.arities.end()) {
    calls.variadic = EnterVariadic;
    calls.required = (*variadic)->parameters.size() - 1;
  }
  const Type* made = NewClosureType(function, calls, file);
  const Type* winner = nullptr;
  return __atomic_compare_exchange_n(&function.closure_type, &winner, made, false, __ATOMIC_ACQ_REL,
                                     __ATOMIC_ACQUIRE)
             ? *made
             : *winner;
}

// A function is in the file of the instruction that makes it.
template <CellKind kKind>
KILN_INLINE Instance* NewClosure(const ast::Fn& function, const Instruction& at, size_t captures) {
  const Type* known = __atomic_load_n(&function.closure_type, __ATOMIC_ACQUIRE);
  return New<Instance, kKind>(known != nullptr ? *known : MakeType(function, at.site->file),
                              captures * sizeof(Value));
}

constexpr size_t kAnyCount = SIZE_MAX;

template <size_t... kIndex>
KILN_INLINE Value InvokeOnEach(Value function, [[maybe_unused]] const auto& arguments,
                               std::index_sequence<kIndex...> /*indices*/) {
  return Invoke(function, arguments[kIndex]...);
}

// Calls a function that has no code here, on the operands from `first` on.
template <size_t kCount>
KILN_INLINE Value CallOut(Value function, const Instruction* at, Frame* frame, size_t first) {
  if constexpr (kCount == kAnyCount) {
    const size_t count = at->operand_count - first;
    Value* arguments = KILN_STACK_VALUES(count);
    at->TakeAll(frame, arguments, count, first);
    return InvokeTaking(function, arguments, count);
  } else {
    return InvokeOnEach(function, at->Take<kCount>(frame, first),
                        std::make_index_sequence<kCount>());
  }
}

template <size_t kCount, bool kIsOfVar>
Value Call(const Instruction* at, Frame* frame) {
  constexpr size_t kFirst = kIsOfVar ? 0 : 1;
  const size_t count = kCount == kAnyCount ? at->operand_count - kFirst : kCount;
  frame->at = at;
  const Value function = kIsOfVar ? DerefVar(at->Subject<Var>()) : at->operands()[0].Take(frame);
  const Code* code =
      CallsOf(function).invoke_many == Enter ? CodeForCount(function, count) : nullptr;
  if (code == nullptr) {
    const Value result = CallOut<kCount>(function, at, frame, kFirst);
    if (at->flag) return result;
    KILN_YIELD(result, kFirst + count);
  }

  Frame* callee = KILN_NEW_FRAME(*code, function, frame);
  at->TakeAll(frame, callee->registers() + 1, count, kFirst);
  // If a C++ exception passes, whoever catches it or called from outside puts this right.
  innermost_frame = callee;
  const Value result = Run(code->entry(), callee);
  innermost_frame = frame;
  if (KILN_UNLIKELY(result == kThrowing)) {
    frame->thrown = Release(callee->thrown);
    return kThrowing;
  }
  if (at->flag) return result;
  KILN_YIELD(result, kFirst + count);
}

template <bool kIsOfVar>
Handler CallHandlerFor(size_t count) {
  constexpr Handler kFew[] = {Call<0, kIsOfVar>, Call<1, kIsOfVar>, Call<2, kIsOfVar>,
                              Call<3, kIsOfVar>, Call<4, kIsOfVar>};
  return count < std::size(kFew) ? kFew[count] : Call<kAnyCount, kIsOfVar>;
}

}  // namespace

Handler CallHandler(size_t argument_count, bool is_of_var) {
  return is_of_var ? CallHandlerFor<true>(argument_count) : CallHandlerFor<false>(argument_count);
}

Value MakeClosure(const Instruction* at, Frame* frame) {
  const size_t count = at->operand_count;
  Instance* closure = NewClosure<CellKind::kTracked>(at->Subject<ast::Fn>(), *at, count);
  at->TakeAll(frame, closure->fields(), count);
  KILN_YIELD(closure, count);
}

Value MakeEmptyClosure(const Instruction& at, Value* /*operands*/) {
  const auto& function = at.Subject<ast::Fn>();
  return NewClosure<CellKind::kScanned>(function, at, function.captures.size());
}

Value FillClosure(const Instruction& at, Value* operands) {
  std::copy_n(operands + 1, at.operand_count - 1, operands[0].As<Instance>()->fields());
  return kNil;
}

Value LoadCapture(const Instruction* at, Frame* frame) {
  Value& capture = FieldOf(at->operands()[0].Take(frame), at->operands()[1].constant.AsFixnum());
  const Value value = capture;
  // A thunk that sealed code abandons may run again for a macro, and must then fail the same way.
  if (at->flag && outside_world_guard == nullptr) capture = kNil;
  KILN_YIELD(value, 2);
}

// A type has its methods once their array is not null.
Value DefineType(const Instruction& at, Value* /*operands*/) {
  const auto& node = at.Subject<ast::DefType>();
  UserType& type = *node.defined;
  if (node.is_anonymous && __atomic_load_n(&type.methods.data, __ATOMIC_ACQUIRE) != nullptr) {
    return ClassValue(type);
  }
  auto* methods = static_cast<UserMethod*>(Allocate(node.methods.size() * sizeof(UserMethod) + 1));
  for (size_t i = 0; i < node.methods.size(); ++i) {
    const auto& [name, function] = node.methods[i];
    methods[i] = {name, function->arities[0]->parameters.size(),
                  NewClosure<CellKind::kTracked>(*function, at, 0)};
  }
  type.methods.size = node.methods.size();
  type.slot_methods = nullptr;
  __atomic_store_n(&type.methods.data, methods, __ATOMIC_RELEASE);
  return ClassValue(type);
}

}  // namespace kiln::evaluate
