// A class file, decoded. Class names have dots, in descriptors too: "([Ljava.lang.String;I)V".
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::bytecode {

// Thrown for a class file that Kiln cannot accept. The reason completes "the class file ...".
struct BadClassFile {
  std::string reason;
};
[[noreturn]] inline void Damaged(const std::string& how) {
  throw BadClassFile{"is damaged: " + how};
}

enum Access : uint16_t {
  kPublic = 0x1,
  kPrivate = 0x2,
  kProtected = 0x4,
  kStatic = 0x8,
  kFinal = 0x10,
  kSynchronized = 0x20,
  kSuper = 0x20,     // of a class, where it is no modifier
  kVolatile = 0x40,  // of a field
  kBridge = 0x40,    // of a method
  kNative = 0x100,
  kInterface = 0x200,
  kAbstract = 0x400,
  kSynthetic = 0x1000,
  kEnum = 0x4000,
};

// An entry of the constant pool, with all that it refers to.
struct Constant {
  enum class Tag : uint8_t {
    kNull = 0,  // which no pool holds
    kText = 1,
    kInt = 3,
    kFloat,
    kLong,
    kDouble,
    kClass,
    kString,
    kField,
    kMethod,
    kInterfaceMethod,
    kNameAndType,
    kMethodHandle = 15,
    kMethodType,
    kDynamic,
    kCallSite,
    kModule,
    kPackage,
  };
  Tag tag;
  int64_t integer = 0;  // also the kind of a handle, and the index of a bootstrap
  double real = 0;
  std::u16string text = {};
  std::string owner = {};  // a class, or that of a member
  std::string name = {};
  std::string descriptor = {};
};
using ConstantPointer = std::shared_ptr<const Constant>;

// The JVM's instructions, less their variants by type and by width.
enum class Op : uint8_t {
  kNothing,
  kConstant,    // constant
  kLoad,        // type, local
  kStore,       // type, local
  kIncrement,   // local, number
  kArrayLoad,   // type
  kArrayStore,  // type
  kPop,         // number: of words
  kDuplicate,   // number: of words; local: how many words further down the copy goes
  kSwap,
  kArithmetic,  // type; number: an Arithmetic
  kConvert,     // type; number: the letter of the result's type
  kCompare,     // type; number: the result for a NaN
  kIf,          // type, targets; number: a Condition
  kIfZero,      // the same, against zero or null
  kGoto,        // targets
  kSwitch,      // keys; targets, with the default last
  kReturn,      // type, which may be 'V'
  kGetStatic,   // constant, as for all down to kInstanceOf
  kPutStatic,
  kGetField,
  kPutField,
  kInvokeVirtual,  // of an interface too
  kInvokeSpecial,
  kInvokeStatic,
  kInvokeDynamic,
  kNew,
  kNewArray,  // of the class that the constant names; number: how many lengths it takes
  kCheckCast,
  kInstanceOf,
  kArrayLength,
  kThrow,
  kMonitorEnter,
  kMonitorExit,
  kCallSubroutine,        // targets
  kReturnFromSubroutine,  // local
  // Only Kiln writes these two.
  kInitialize,  // constant: a class
  kFail,        // constant: see Failure
};
// These two are in the order of their opcodes.
enum class Arithmetic : uint8_t {
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kRemainder,
  kNegate,
  kShiftLeft,
  kShiftRight,
  kUnsignedShiftRight,
  kAnd,
  kOr,
  kXor,
};
enum class Condition : uint8_t { kEqual, kUnequal, kLess, kAtLeast, kGreater, kAtMost };

struct Instruction {
  Op op;
  char type = 0;  // the letter of a descriptor, with 'L' for any reference
  int number = 0;
  size_t local = 0;
  ConstantPointer constant = {};
  std::vector<size_t> targets = {};  // indices of instructions
  std::vector<int32_t> keys = {};
  int line = 0;
};

struct Handler {
  size_t start;
  size_t end;  // the first instruction that it does not cover
  size_t target;
  std::string caught;

  bool Covers(size_t index) const { return start <= index && index < end; }
};

struct Declaration {
  uint16_t access = 0;
  std::string name;
  std::string details = {};  // for reflection: see details.h

  bool Has(int flags) const { return (access & flags) != 0; }
};

struct Field : Declaration {
  std::string descriptor;
  ConstantPointer value;  // that a static field starts with, or null
};

struct Method : Declaration {
  std::string descriptor;
  std::vector<Instruction> code;  // empty if it is abstract or native
  std::vector<Handler> handlers;
  bool is_generated = false;  // by Kiln, so stack traces leave it out
};

struct Bootstrap {
  ConstantPointer method;
  std::vector<ConstantPointer> arguments;
};

struct ClassFile : Declaration {
  std::string superclass;
  std::vector<std::string> interfaces;
  std::vector<Field> fields;
  std::vector<Method> methods;
  std::vector<Bootstrap> bootstraps;
  // Only of a nested class: its name in Java, if it has one, and the modifiers that it has there.
  std::optional<Declaration> as_nested;
  std::string source_file;                 // empty if it does not say
  std::set<std::string> detailed_classes;  // those that its details or its members' name
};

inline constexpr int kLatestJava = 25;
inline constexpr std::string_view kConstructorName = "<init>";
inline constexpr std::string_view kClassInitializerName = "<clinit>";
inline constexpr char kObjectClass[] = "java.lang.Object";

// Checks the format, and throws BadClassFile. The types of operands are checked in translation.
ClassFile ParseClassFile(std::string_view bytes);

}  // namespace kiln::bytecode
