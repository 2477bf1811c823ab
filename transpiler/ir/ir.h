// The IR: SSA over basic blocks, at Clojure's level. Blocks take parameters in place of phi nodes.
//
// Until the last pass, boxing is implicit: an operand may have any type, and is converted to the
// one that its user wants (WantedType). So a pass unboxes a value just by giving it a better type.
//
// The IR is malloc memory, which the collector does not see. A Value in it must be reachable from
// the analyzer's tree, or pinned.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "transpiler/ir/fusion.h"
#include "transpiler/ir/intrinsics.h"
#include "transpiler/tree/ast.h"

namespace kiln::ir {

// A primitive type also says how the value is boxed: a kInt is an int64_t that boxes as an Integer.
enum class ValueType : uint8_t {
  kNever,  // no value arrives: the least type
  kLong,
  kInt,
  kShort,
  kByte,
  kDouble,
  kFloat,
  kChar,
  kBoolean,
  kAddress,  // of anything in C++; it has no box
  kObject,
};

bool IsIntegerType(ValueType type);
bool IsFloatingType(ValueType type);
bool IsPrimitiveType(ValueType type);
// Whether the two are the same type in C++.
bool SameRepresentation(ValueType a, ValueType b);
ValueType Join(ValueType a, ValueType b);
// kObject for null, void and every class.
ValueType ValueTypeOf(const Type* type);
std::string_view NameOf(ValueType type);
ValueType ValueTypeNamed(std::string_view name);

enum class Op : uint8_t {
#define KILN_OP(name, ...) k##name,
#include "transpiler/ir/ops.def"
};
enum class Effect : uint8_t {
  kPure,   // it can neither throw nor be observed, so it may be removed
  kCheck,  // it may throw, and its operands alone decide whether it does, and what it yields
  kEffect,
  kTerminator,
};
// What the C++ for an instruction may call. The runtime may go on to a user's method, as a lookup
// does, but then checks the stack itself.
enum class Calling : uint8_t { kNothing, kRuntime, kClojure };
// Which field of an Instruction is printed and read with it.
enum class Attribute : uint8_t {
  kNone,
  kCallee,
  kCapture,  // the family and the index
  kConstant,
  kDynamicCall,
  kFamily,
  kGlue,
  kIndex,
  kLine,
  kMember,
  kName,
  kTested,
  kVar,
};
Effect EffectOf(Op op);
Calling CallingOf(Op op);
Attribute AttributeOf(Op op);
std::string_view NameOf(Op op);

struct Block;
struct Family;
struct Function;
struct Inlining;
struct Instruction;
struct Unit;
using Instructions = std::vector<Instruction*>;

struct Edge {
  Block* target;
  Instructions arguments = {};
};

// A line of the unit's source, or 0 if unknown. It acts as its number.
struct Line {
  int number;
  std::shared_ptr<const Inlining> inlining;  // null in the function's own code

  Line(int line = 0) : number(line) {}
  operator int() const { return number; }
};

// A call that was replaced by the callee's body. Stack traces still show it.
struct Inlining {
  const Family* family;
  Line call;
};

// What is known of a function value: its `fn` form, or null, and the same of each of its captures.
struct Callable {
  Family* family = nullptr;
  std::vector<Callable> captures = {};

  bool operator==(const Callable& other) const = default;
};

// An instruction is also the value that it yields. ops.def says which attributes each one uses.
struct Instruction {
  Op op;
  ValueType type = ValueType::kObject;
  Instructions operands = {};
  std::vector<Edge> edges = {};

  Value constant = {};
  Var* var = nullptr;
  Family* family = nullptr;
  Function* callee = nullptr;
  const HostMember* member = nullptr;
  const ast::DynamicHostCall* dynamic_call = nullptr;
  const cpp::Glue* glue = nullptr;
  const Type* tested = nullptr;
  std::shared_ptr<const Callable> known = nullptr;
  // Of a closure: a clone of one arity that knows the functions it captures. The closure gets a
  // class with that code, which programs cannot tell from its family's own.
  Function* variant = nullptr;
  const Instruction* shown = nullptr;  // no operand, since showing a local must not keep it alive
  size_t index = 0;
  bool is_volatile = false;
  bool is_guard = false;  // a branch whose condition is expected to hold
  bool is_held = false;   // the value lives in a stack slot, which a kRelease clears

  std::string name = {};  // the local that it was bound to, for people
  Line line = {};
  size_t id = 0;  // dense within a function
};

// The body of a `try`, or the scope of C++ objects. C++ cannot jump into one, so it is entered only
// by its kTry or kScope, and its values leave only as arguments of edges. A handler's one parameter
// is the exception.
struct Region {
  const Region* parent;
};

struct Block {
  Instructions parameters;
  Instructions code;               // ends in a terminator
  const Region* region = nullptr;  // null outside every region
  size_t id = 0;                   // dense within a function

  Instruction* terminator() const { return code.back(); }
};

// One arity of a function, a version of an arity for certain argument types, or a top-level form.
struct Function {
  Family* family = nullptr;                // null for a top-level form
  std::vector<ValueType> parameter_types;  // the closure comes first, if it has one
  ValueType result = ValueType::kObject;
  bool has_declared_result = false;
  bool is_variadic = false;
  bool is_fallback = false;  // it runs only when a speculation has failed
  int line = 0;
  Fusion fusion;

  // The entry block comes first. A function of another target has none, unless it may be inlined.
  std::vector<Block*> blocks;

  Function* general = nullptr;  // of a version: the arity that it specialises
  std::vector<std::unique_ptr<Function>> versions;
  Function* guarded_version = nullptr;  // the version that this one tries first; it is exported
  Function* source = nullptr;           // of a clone: the arity that it was copied from
  std::unique_ptr<Function> before_inlining;  // a copy, unless the function is large
  std::unique_ptr<Function> exported_copy;    // the body that other units may inline or clone

  Block* entry() const { return blocks.front(); }
  Block* NewBlock(const Region* region);
  const Region* NewRegion(const Region* parent);
  // The instruction belongs to no block yet.
  Instruction* NewInstruction(Instruction instruction);
  Instruction* NewParameter(Block* block, ValueType type, std::string name = {});
  Instruction* NewConstant(Value value);
  // Ids are below these.
  size_t instruction_limit() const { return instructions_.size(); }
  size_t block_limit() const { return block_storage_.size(); }
  size_t CodeSize() const;

 private:
  std::deque<Instruction> instructions_;
  std::deque<Block> block_storage_;
  std::deque<Region> regions_;
};

// One `fn` form.
struct Family {
  struct Capture {
    std::string name;
    ValueType type;
  };

  std::string ns_name;
  // By which other units know it: the var whose one value it is, or a made-up name for a closure.
  std::string var_name;
  std::string class_name;
  Unit* unit = nullptr;              // null if it belongs to another target
  bool is_static = false;            // its one object is static data, so arities take no closure
  bool is_linked = false;            // other units may call it directly
  bool is_clone = false;             // a private copy of one arity, which has no object
  bool is_variant = false;           // a clone that some closure has for its variant
  bool is_pruned = false;            // nothing makes or calls it, so it is not emitted
  const Family* original = nullptr;  // of a clone
  std::vector<Capture> captures;
  std::vector<std::unique_ptr<Function>> arities;

  // The arity that a call with this many arguments reaches, or null.
  Function* ArityFor(size_t argument_count) const;
};

// The arity that a clone was made from; any other function itself.
inline Function& SourceOf(Function& function) {
  return function.source != nullptr ? SourceOf(*function.source) : function;
}

// How many parameters a function has in Clojure, the rest parameter included.
size_t ArityOf(const Function& function);

// The type to which `user` converts this operand.
ValueType WantedType(const Function& function, const Instruction& user, size_t operand_index);

// The function that an instruction calls, if it is one that the back end knows; else kNone.
Intrinsic IntrinsicOf(const Instruction& instruction);
inline bool CallsMember(const Instruction& instruction, Intrinsic intrinsic) {
  return IntrinsicOf(instruction) == intrinsic;
}
bool CallsAny(const Instruction& instruction, std::initializer_list<Intrinsic> intrinsics);

// What a member's MemberEffect implies.
inline bool IsInert(const HostMember& member) {
  return member.native->effect != MemberEffect::kAny;
}
inline bool IsPure(const HostMember& member) {
  return member.native->effect >= MemberEffect::kPure;
}
inline bool IsArithmetic(const HostMember& member) {
  return member.native->effect == MemberEffect::kArithmetic;
}

// Whether an instruction may run any Clojure code, and so recurse, or walk a sequence.
bool MayRunClojure(const Instruction& instruction);
// A local that a debugger can see stays in memory until it is released, whatever its uses.
inline bool IsShownObject(const Instruction& value) {
  return value.op == Op::kBind && value.type == ValueType::kObject;
}

// Keeps a Value that the back end has made alive for good, and returns it.
Value Pin(Value value);

}  // namespace kiln::ir
