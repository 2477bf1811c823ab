// Lowering of functions and calls.
#include "runtime/core/text/utf8.h"
#include "transpiler/ir/builder.h"
#include "transpiler/ir/lower/function_builder.h"
#include "transpiler/ir/lower/quoted_calls.h"

namespace kiln::ir {
namespace {

bool IsKeywordConstant(const Instruction* value) {
  return value->op == Op::kConstant && IsKeyword(value->constant);
}

}  // namespace

Instruction* FunctionBuilder::CallRuntime(Intrinsic intrinsic, Instructions arguments) {
  const HostMember* member = &MemberOf(intrinsic);
  return Add({.op = Op::kHostCall,
              .type = ValueTypeOf(member->result),
              .operands = std::move(arguments),
              .member = member});
}

Instructions FunctionBuilder::CapturesOf(const ast::Fn& fn) {
  Instructions values;
  for (const ast::Local* local : fn.captures) values.push_back(locals_.at(local));
  return values;
}

// Even a closure without captures is allocated: each evaluation of a `fn` has its own identity.
Instruction* FunctionBuilder::LowerFn(const ast::Fn& fn) {
  Family* family = definitions_.FamilyOf(fn, unit_);
  if (family->is_static) {
    return function_.NewInstruction({.op = Op::kFunctionObject, .family = family});
  }
  return Add({.op = Op::kClosure, .operands = CapturesOf(fn), .family = family});
}

void FunctionBuilder::BindFunctions(const ast::Let& letfn) {
  for (const auto& [local, value] : letfn.bindings) {
    Family* family = definitions_.FamilyOf(value->As<ast::Fn>(), unit_);
    local_functions_[local] = family;
    Bind(local, Add({.op = Op::kClosure, .family = family}));
  }
  for (const auto& [local, value] : letfn.bindings) {
    Instructions operands = CapturesOf(value->As<ast::Fn>());
    if (operands.empty()) continue;
    operands.insert(operands.begin(), locals_.at(local));
    Add({.op = Op::kFillClosure, .operands = operands, .family = local_functions_.at(local)});
  }
}

Instruction* FunctionBuilder::LowerInvoke(const ast::Invoke& invoke) {
  // A name gets no stop of its own, which in `->` would come before the steps above it.
  const ast::Kind kind = invoke.function->kind;
  const bool is_name = kind == ast::Kind::kVarRef || kind == ast::Kind::kLocalRef;
  Instruction* function =
      is_name && unit_.is_for_debugger ? LowerSimple(*invoke.function) : Lower(*invoke.function);
  Instructions arguments = LowerArguments(invoke, invoke.arguments);
  if (IsKeywordConstant(function) && (arguments.size() == 1 || arguments.size() == 2)) {
    return LookUp(function->constant, arguments);
  }
  if (function->op == Op::kFunctionObject) {
    Var* quoted = ChooseQuotedFunction(*function->family, arguments, unit_.lookups);
    if (quoted != nullptr) function = LowerVarRef(quoted);
  }

  const Family* family = nullptr;
  if (function->op == Op::kFunctionObject || function->op == Op::kClosure) {
    family = function->family;
  } else if (invoke.function->kind == ast::Kind::kLocalRef) {
    const auto known = local_functions_.find(invoke.function->As<ast::LocalRef>().local);
    if (known != local_functions_.end()) family = known->second;
  }
  if (Function* callee = family != nullptr ? family->ArityFor(arguments.size()) : nullptr) {
    StopAt(line_);
    return Unboxed(Builder{function_, block_, line_}.Call(*callee, function, std::move(arguments)),
                   invoke.type);
  }
  arguments.insert(arguments.begin(), function);
  return Unboxed(Add({.op = Op::kInvoke, .operands = std::move(arguments)}), invoke.type);
}

Instruction* FunctionBuilder::LowerHostCall(const ast::HostCall& call) {
  Instructions arguments = LowerArguments(call, call.arguments);
  const Intrinsic called = IntrinsicOf(*call.member);
  if ((called == Intrinsic::kGet || called == Intrinsic::kGetOr) &&
      IsKeywordConstant(arguments[1])) {
    const Value keyword = arguments[1]->constant;
    arguments.erase(arguments.begin() + 1);
    return LookUp(keyword, arguments);
  }
  if ((called == Intrinsic::kClassForName || called == Intrinsic::kClassForNameIn) &&
      arguments[0]->op == Op::kConstant && IsString(arguments[0]->constant)) {
    const std::string name = ToUtf8(arguments[0]->constant);
    if (const Type* built_in = FindHostClass(name)) return Constant(ClassValue(*built_in));
    if (!name.starts_with('[')) {
      unit_.lookups.classes.insert(name);
      return CallRuntime(Intrinsic::kClassForQuotedName, {arguments[0]});
    }
  }
  Instruction* result = Add({.op = Op::kHostCall,
                             .type = ValueTypeOf(call.member->result),
                             .operands = std::move(arguments),
                             .member = call.member});
  if (call.member->result == &kPrimitiveVoid) return Constant(kNil);
  // The analyzer may give a conversion a narrower type than its member has.
  const ValueType declared = ValueTypeOf(call.type);
  if (SameRepresentation(declared, result->type)) result->type = declared;
  return result;
}

Instruction* FunctionBuilder::LowerCppCall(const ast::CppCall& call) {
  Instruction* result = Add({.op = Op::kCppCall,
                             .type = ValueTypeOf(call.glue->result),
                             .operands = LowerAll(call.arguments),
                             .glue = call.glue});
  return call.glue->result == &kPrimitiveVoid ? Constant(kNil) : result;
}

// Without a fallback, a user's ILookup must get the call with one argument, not a nil fallback.
Instruction* FunctionBuilder::LookUp(Value keyword, const Instructions& collection_and_fallback) {
  return Add({.op = Op::kLookUp,
              .operands = collection_and_fallback,
              .constant = keyword,
              .name = ToUtf8(keyword.As<Name>()->name)});
}

}  // namespace kiln::ir
