// The analyzer's tree: macros expanded, names resolved, and the meaning of every operation fixed by
// the JVM's rules. The evaluator runs it, and the back end lowers it to IR.
//
// Nodes live in collected memory (GcNew), since they hold Values and `eval` makes them at run time.
//
// A node whose `type` is primitive yields that primitive, and is boxed as that type wherever an
// object is wanted. Where a primitive is wanted, the analyzer supplies a node with the same C++
// representation, by inserting a conversion such as ToLong. Any other `type` is only a hint: the
// analyzer inserts a Cast wherever it relies on one.
#pragma once

#include "runtime/core/gc_containers.h"
#include "runtime/core/state/var.h"
#include "runtime/core/user_type.h"
#include "runtime/dynamic/host_table.h"
#include "runtime/dynamic/reader/reader.h"
#include "transpiler/tree/cpp_code.h"
#include "transpiler/tree/source_form.h"

namespace kiln::ast {

enum class Kind : uint8_t {
  kConstant,
  kLocalRef,
  kVarRef,
  kDef,
  kSetVar,
  kIf,
  kCase,
  kDo,
  kLet,
  kLoop,
  kRecur,
  kGraph,
  kJump,
  kLetFn,
  kFn,
  kInvoke,
  kCollection,
  kHostCall,
  kDynamicHostCall,
  kCast,
  kInstanceOf,
  kTry,
  kThrow,
  kDefType,
  kNewInstance,
  kGetField,
  kSetField,
  kLoadNamespace,
  kLoadPart,
  kCppCall,
  kCppScope,
};

// For coverage: where the user wrote a form that a node stands for. A macro's call and its
// expansion make one node, so there may be several, the outermost first.
struct Origin {
  Position position;
  const Origin* next;
};

// What an extension of the analyzer knows of a value that is not Clojure's. It derives from this.
struct Native {};

struct Node {
  Kind kind;
  Position position;           // in the file being analyzed; for expanded code, the macro call's
  const Type* type = nullptr;  // null if unknown
  // A hint such as ^long on an object. It chooses overloads, but the node still yields an object.
  const Type* primitive_hint = nullptr;
  const Native* native = nullptr;  // if it yields a C++ value, which `type` then carries
  const Origin* origins = nullptr;

  template <typename T>
  const T& As() const {
    return static_cast<const T&>(*this);
  }
};
using Nodes = GcVector<Node*>;

// One binding of a name. References to it, from inner functions too, share this object.
struct Local {
  Value name;  // a symbol
  const Type* type = nullptr;
  const Type* primitive_hint = nullptr;
  int slot = 0;  // its number in its function, where 0 is the running function
  const Native* native = nullptr;
};
using Locals = GcVector<Local*>;

struct Binding {
  Local* local;
  Node* value;
};

// Any value, such as a quoted form, a class, a var (`#'x`), or a literal of constants.
struct Constant : Node {
  Value value;
};

struct LocalRef : Node {
  Local* local;
  int capture = -1;  // its index in the innermost Fn's captures, if it is one
};

// The value of a var.
struct VarRef : Node {
  Var* var;
};

// Yields the var.
struct Def : Node {
  Var* var;
  Node* value;  // null in `(def x)`
  Node* meta;   // a map with :line, :column and :file, without :name and :ns; usually a Constant
};

// `set!` of a var.
struct SetVar : Node {
  Var* var;
  Node* value;
};

struct If : Node {
  Node* test;
  Node* then;
  Node* otherwise;
};

// Takes the branch that has a constant `=` to the subject.
struct Case : Node {
  struct Branch {
    GcVector<Value> constants;
    Node* body;
  };
  Node* subject;
  GcVector<Branch> branches;
  Node* otherwise;
};

struct Do : Node {
  Nodes statements;
  Node* result;
};

// Kinds kLet and kLoop; and kLetFn, where every value is a Fn that sees all the bindings.
struct Let : Node {
  GcVector<Binding> bindings;
  Node* body;
};

// Goes back to the innermost loop or arity. `targets` are the locals that it binds again.
struct Recur : Node {
  Locals targets;
  Nodes arguments;
};

// Control flow of any reducible shape, as a class file has it. It starts with `entry`, and yields
// what the first body yields that does not end in a Jump. Such a body sees only its own parameters.
// It may be a Try without `finally`, whose body and handlers may then end in a Jump too.
struct Graph : Node {
  struct Label {
    Locals parameters;
    Node* body = nullptr;
    size_t index;  // in `labels`
  };
  Node* entry;
  GcVector<Label*> labels;
};

// Goes on at a label of the innermost Graph. It is in tail position.
struct Jump : Node {
  const Graph* graph;
  const Graph::Label* target;
  Nodes arguments;
};

struct Arity;

struct DeferredBody {
  Value forms;
  SourceForm* source;
  bool is_being_analyzed = false;
  void (*translate)(Arity& arity) = nullptr;  // gives the arity its body, if that is not `forms`
};

struct Arity {
  Locals parameters;  // the rest parameter is last
  bool is_variadic = false;
  bool has_recur = false;
  const Type* result = nullptr;  // if primitive, `body` yields it
  Node* body = nullptr;
  Position position;
  int frame_size = 0;
  // In a class file, and in the evaluator's own copy of clojure.core, `body` is null until it is
  // needed.
  DeferredBody* deferred = nullptr;
};

// Callers pass objects; an arity coerces its primitive parameters as `long` and `double` do.
struct Fn : Node {
  Value class_name;       // a String such as "my_ns$my_fn", the same in every build
  Local* self = nullptr;  // the name in `(fn name ...)`
  GcVector<Arity*> arities;
  Locals captures;         // the outer locals that it or its inner functions use, by first use
  bool runs_once = false;  // it may drop its captures when it is called

  // For the evaluator: each capture as the enclosing code reads it, and the type of the closures.
  Nodes captured_values;
  mutable const Type* closure_type = nullptr;
};

// If `type` is primitive, the callee declares that result.
struct Invoke : Node {
  Node* function;
  Nodes arguments;
};

// A literal with a part that is not constant, made by NewVector, NewMapLiteral or NewSetLiteral.
struct Collection : Node {
  enum class Shape : uint8_t { kVector, kMap, kSet };
  Shape shape;
  Nodes items;
};

// A call of one known member. Arithmetic, `get`, `nth` and `with-meta` on a literal are such calls.
struct HostCall : Node {
  const HostMember* member;
  Nodes arguments;  // the receiver first
};

// A call that CallOverloaded resolves at run time.
struct DynamicHostCall : Node {
  Value name;  // a keyword, as runtime/core/host/selector.h describes
  bool has_receiver;
  GcVector<const HostMember*> candidates;  // the most specific first; may be empty
  const char* lacking = "";                // as runtime/core/host/lacking.h describes
  Nodes arguments;
};

// CheckCast to `type`, or CheckReceiver if nil is not allowed.
struct Cast : Node {
  Node* value;
  bool allows_nil;
};

struct InstanceOf : Node {
  const Type* tested;
  Node* value;
  bool is_exact = false;  // an instance of a subclass does not count
};

struct Try : Node {
  struct Catch {
    const Type* caught;
    Local* local;
    Node* body;
    Node* test = nullptr;  // of `local`, for a C++ type; `caught` is then void
  };
  Node* body;
  GcVector<Catch> catches;
  Node* finally;  // may be null
};

struct Throw : Node {
  Node* exception;
};

// Gives a type its methods, and yields the class. The analyzer has made the rest of `defined`.
// A `reify` is one of these, with a name of its own, followed by a NewInstance.
struct DefType : Node {
  struct Method {
    Value name;    // a keyword; that of an overload is qualified by its parameter types
    Fn* function;  // one arity, no captures; the instance is the first parameter
  };
  UserType* defined;
  GcVector<Method> methods;
  bool is_anonymous = false;
};

// Fields beyond the arguments are nil.
struct NewInstance : Node {
  const UserType* instantiated;
  Nodes arguments;
};

// Kinds kGetField and kSetField. `instance` is certain to be of the type that has this field.
struct Field : Node {
  Node* instance;
  size_t index;
  Value name;  // a keyword
  bool is_volatile = false;
  Node* value = nullptr;  // what kSetField stores and yields
};

// Kind kLoadNamespace runs the top-level forms of a namespace, unless they have run. Kind kLoadPart
// runs those of a file that this namespace loads. Both yield nil.
struct Load : Node {
  Value name;  // a String: the namespace's name, or the part's AnalyzedUnit::name
};

// A use of C++, which only compiled code can run. The arguments have the glue's parameter types.
struct CppCall : Node {
  const cpp::Glue* glue;  // null if the code is analyzed only for its macros
  Nodes arguments;
};

// Room for a C++ object, which some CppCall in its scope may make. The local is the room's address.
struct CppObject : Local {
  size_t size;
  size_t alignment;
  size_t number;  // counts up in a top-level form
  bool is_named;  // a let that the user wrote binds it
};

// However `body` ends, the objects that it has made are then destroyed, the last first.
struct CppScope : Node {
  GcVector<CppObject*> objects;
  Node* body;
};

// One top-level form, after each `do` is split.
struct TopLevel {
  Node* node = nullptr;
  int frame_size = 0;
  GcVector<Var*> defined;  // the vars that running it gives a value
  GcVector<Var*> named;    // the vars that it names outside its functions
  GcVector<Var*> named_in_functions;
  bool changes_namespaces = false;
};

}  // namespace kiln::ast
