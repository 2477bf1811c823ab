// The instruction set. A comment gives the operands in brackets, then the other fields in use.
// A test goes to its target if its answer equals its flag, and otherwise to the next instruction.
#pragma once

#include "transpiler/evaluate/code.h"
#include "transpiler/tree/ast.h"

namespace kiln::evaluate {

// control.cc

Value Move(const Instruction* at, Frame* frame);       // [value]
Value Clear(const Instruction* at, Frame* frame);      // [dead registers...]
Value Return(const Instruction* at, Frame* frame);     // [value]
Value Jump(const Instruction* at, Frame* frame);       // forwards
Value TestTruth(const Instruction* at, Frame* frame);  // [value]
// [values..., as many registers...] Assigns them all at once, takes a step, and jumps.
Handler RebindHandler(size_t count);
// [value] The subject is from NewCaseTable. It has a target for each branch, then the default's.
Value Switch(const Instruction* at, Frame* frame);
const void* NewCaseTable(const ast::Case& node);

// These run what follows, up to its Leave. If that throws, the first goes on at its target, where
// Caught yields the exception. The target of the second runs in any case, up to a Leave of its own.
Value Try(const Instruction* at, Frame* frame);
Value TryFinally(const Instruction* at, Frame* frame);
Value Leave(const Instruction* at, Frame* frame);
Value Caught(const Instruction* at, Frame* frame);
Value Raise(const Instruction* at, Frame* frame);  // [exception]

// functions.cc

// [function, arguments...], or else [arguments...] with a Var as the subject. With the flag, it
// is also a Return of the result.
Handler CallHandler(size_t argument_count, bool is_of_var);
// [captures...] The subject is an ast::Fn.
Value MakeClosure(const Instruction* at, Frame* frame);
// For functions that capture each other. [], then [closure, captures...]
Value MakeEmptyClosure(const Instruction& at, Value* operands);
Value FillClosure(const Instruction& at, Value* operands);
// [closure, index] With the flag, it also clears the capture.
Value LoadCapture(const Instruction* at, Frame* frame);
// [] The subject is an ast::DefType.
Value DefineType(const Instruction& at, Value* operands);

// primitives.cc

// How to call a member. [arguments...] The subject is the HostMember. With the flag, `call` boxes
// an integer as an Integer and not as a Long.
struct MemberHandlers {
  Handler call;
  Handler test = nullptr;  // of a predicate, if it has one
};
MemberHandlers HandlersOfMember(const HostMember& member);
// [value] Converts it as a parameter or a result of this primitive type does.
Handler CoercionHandler(const Type& type);

// objects.cc

Value Perform(const Instruction* at, Frame* frame);  // [operands...] Calls its action.
Value LoadVar(const Instruction* at, Frame* frame);  // [] The subject is the Var.
// [collection, keyword, fallback or kAbsent] The subject is from NewLookUpSite.
Value LookUpKeyword(const Instruction* at, Frame* frame);
const void* NewLookUpSite();
Value MakeFlatVector(const Instruction* at, Frame* frame);  // [1 to kMostFlatItems items...]
inline constexpr size_t kMostFlatItems = 32;
Value MakeShapedMap(const Instruction* at, Frame* frame);  // [values...] The subject is the Shape.

// The subject of each of these is its node.
Value Cast(const Instruction* at, Frame* frame);               // [value]
Value IsInstanceOf(const Instruction* at, Frame* frame);       // [value]
Value TestInstance(const Instruction* at, Frame* frame);       // [value]
Value MakeInstance(const Instruction* at, Frame* frame);       // [fields...]
Value GetField(const Instruction* at, Frame* frame);           // [instance]
Value SetField(const Instruction* at, Frame* frame);           // [instance, value]
Value MakeCollection(const Instruction& at, Value* operands);  // [items...]
Value CheckDefinable(const Instruction& at, Value* operands);  // []
Value SetRoot(const Instruction& at, Value* operands);         // [value]
Value SetVarMeta(const Instruction& at, Value* operands);      // [meta]
Value Assign(const Instruction& at, Value* operands);          // [value]
Value Require(const Instruction& at, Value* operands);         // []
Value RefuseCpp(const Instruction& at, Value* operands);       // []

// [arguments...] The subject is from NewMemberSite.
Value CallByName(const Instruction& at, Value* operands);
const void* NewMemberSite(const ast::DynamicHostCall& node);

}  // namespace kiln::evaluate
