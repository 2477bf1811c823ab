// From forms to the tree of ast.h. One class holds the state; each family of forms has its own
// file.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "runtime/dynamic/jvm_overloads.h"
#include "transpiler/analyze/environment.h"
#include "transpiler/analyze/extension.h"
#include "transpiler/analyze/pending_objects.h"
#include "transpiler/tree/forms.h"
#include "transpiler/tree/nodes.h"
#include "transpiler/tree/signatures.h"

namespace kiln {
namespace bytecode {
class HostCalls;
}

// Analyzes one form that the reader gave. Keep it on the stack. It throws CompileError.
class Analyzer {
 public:
  using Node = ast::Node;

  Analyzer(Environment& environment, SourceForm& source);

  // Hands the form to the environment: piece by piece if it is a `do`, or expands to one.
  void AnalyzeTopLevel() { AnalyzeTopLevel(source_.form); }
  void AnalyzeDeferredBody(ast::Fn& function, ast::Arity& arity);

 private:
  friend class bytecode::HostCalls;  // A class file calls members as Clojure code does.
  struct Function;

  // One name that is in scope, and through `outer` all the others.
  struct Scope {
    Value name;
    ast::Local* local;  // for a field, the instance
    Function* owner;
    Scope* outer;
    const FieldFacts* field = nullptr;
    size_t field_index = 0;
    Value env;  // &env, once a macro has needed it
    // Of one entry in many, once a search has come this far: the address of each name's entry.
    Value index;
    size_t length = outer != nullptr ? outer->length + 1 : 1;
  };

  // A `reify` whose methods are being analyzed. What they use from outside becomes a field.
  struct Reification {
    size_t first_field;
    GcVector<Scope*> captured;
  };

  // The arity or the top-level form that is being analyzed.
  struct Function {
    Function* outer = nullptr;
    ast::Fn* node = nullptr;  // null at top level
    int frame_size = 1;
    ast::Local* instance = nullptr;         // in a method
    const HostMember* signature = nullptr;  // of a method, unless it has only Objects
    Reification* reification = nullptr;
    bool is_constructor = false;
    Scope* self_cell = nullptr;  // a volatile that holds the function, once that has its metadata
    bool is_scoped = false;      // ^:scoped: nothing calls it once the form around it has ended
    // A closure sees a mutable field as it was when the closure was made. These bindings go around
    // the `fn`; they are null where there is no room for them.
    GcVector<ast::Binding>* snapshots = nullptr;
  };

  struct RecurTarget {
    ast::Locals locals;
    bool is_loop = false;
    bool is_used = false;
    ast::Locals mismatched;    // primitive loop locals that some `recur` gives another type
    size_t outer_objects = 0;  // how many C++ objects come before the body
  };

  // A member that `defclass` or `extend-class` defines.
  struct ClassMember {
    enum class Role : uint8_t { kWritten, kInitializer, kAllocator, kBridge };
    HostMember declared;
    Role role;
    Value name;  // a symbol
    Value parameters;
    Value body;
    const HostMember* bridged = nullptr;
    const HostMember* entered = nullptr;  // the host table's copy of `declared`
    ast::Fn* function = nullptr;
  };
  using ClassMembers = GcVector<ClassMember>;
  struct ClassDefinition {
    TypeFacts* facts;
    Forms operands;  // of its deftype*
    ClassMembers members = {};
  };
  using BodyAnalysis = std::function<Node*()>;

  // Everything that depends on where in the form the analysis is.
  struct Place {
    Position position;
    Scope* scope = nullptr;
    Function* function = nullptr;
    RecurTarget* recur_target = nullptr;
    TypeFacts* defined_class = nullptr;  // in a `defclass`
    const Var* macro = nullptr;          // the user's macro, if any, whose call is at `position`
    Use use = Use::kValue;               // of the result of the form at hand
    int depth = 0;                       // in forms and in expansions of macros
    bool is_in_try = false;
    bool is_recur_across_try = false;
    bool is_in_loop = false;
    bool opens_vars = true;  // whether naming a var as data counts as a possible redefinition
  };

 public:
  // What an extension builds its forms with.

  // Restores the place when it goes out of scope.
  class Nested {
   public:
    explicit Nested(Analyzer& analyzer) : analyzer_(analyzer), saved_(analyzer.place_) {}
    Nested(Analyzer& analyzer, Value form) : Nested(analyzer) {
      if (const Position found = analyzer.FindPosition(form); found.line > 0) {
        analyzer.place_.position = found;
        analyzer.place_.macro = nullptr;
      }
    }
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;
    ~Nested() { analyzer_.place_ = saved_; }

   private:
    Analyzer& analyzer_;
    Place saved_;
  };

  // A special form as it was written, and its items after the first.
  struct Special {
    Value form;
    Values operands;
    bool is_tail;
  };

  Node* Analyze(Value form) { return AnalyzeFor(Use::kValue, form); }
  Node* AnalyzeFor(Use use, Value form, bool is_tail = false);
  Node* AnalyzeBody(Values forms, bool is_tail);
  ast::Binding AnalyzeBinding(Value name, Node* value, bool is_loop);
  // The name in `cpp/name`, or of a global that *ns* refers to; else nothing.
  std::optional<std::string> NameOfCpp(Value form) const;

  ast::Local* NewLocal(Value name);
  void Bind(ast::Local* local);
  int NewSlot() { return place_.function->frame_size++; }
  // A local that is not in scope is taken to belong to the function at hand.
  Node* ReferToLocal(ast::Local* local);

  Node* Constant(Value value) const { return NewConstant(value, place_.position); }
  template <typename T>
  T* Make(ast::Kind kind, const Type* type = nullptr) const {
    return NewNode<T>(kind, place_.position, type);
  }
  Node* WithHint(Node* node, const Type* hint);

  PendingObjects& objects() { return objects_; }
  Node* Enclose(Node* body, size_t mark, size_t end) {
    return objects_.Enclose(body, mark, end, place_.position);
  }
  // Fits a result to its use, and ends the objects after the mark unless it may depend on them.
  Node* Finish(Node* node, Use use, size_t mark);

  Position FindPosition(Value form) const;
  Position Locate(Value form) const;
  [[noreturn]] void Fail(Value form, std::string message, std::string hint = {}) const;
  void ExpectOperands(const Special& special, size_t least, size_t most, const char* usage) const;

 private:
  using SpecialForm = Node* (Analyzer::*)(const Special&);

  // analyzer.cc: dispatch, macros, literals and errors.
  void AnalyzeTopLevel(Value form);
  void Accept();
  static SpecialForm FindSpecialForm(Value head);
  // For a form whose result is also that of the form at hand.
  Node* AnalyzeResult(Value form, bool is_tail = false) {
    return AnalyzeFor(place_.use, form, is_tail);
  }
  Node* AnalyzeForm(Value form, bool is_tail);
  ast::Nodes AnalyzeAll(Values forms);
  Node* AnalyzeList(Value form, bool is_tail);
  Node* AnalyzeCollection(Value form);
  Node* AnalyzeQuote(const Special& special);
  Node* WithMetadata(Node* node, Value meta);
  static Value OwnMetadata(Value form);
  void Descend();
  [[noreturn]] void FailTooLarge(const std::string& problem);
  Value ExpandOnce(Value form);
  Value CallExpander(Var* var, Value form, Value arguments, bool is_inline);
  void NoteFailureOf(Value macro_call, CompilerFailure failure);
  Value LocalsMap(Scope* scope);
  Value LoopLocals() const;
  void NoteQuoted(Value form);
  CompileError ErrorAt(Value form, std::string message, std::string hint = {}) const;
  // `cause` is the class of the exception that the JVM's compiler gives as the cause.
  [[noreturn]] void FailWith(const Type& cause, Value form, std::string message,
                             std::string hint = {}) const;
  [[noreturn]] void FailBecauseOf(Value form, Value throwable) const;
  void Warn(Value form, std::string message, std::string hint);
  void WarnOfFailure(Value form, std::string message, std::string hint);
  void NoteUnsupported(Value form, const std::string& subject, const std::string& reason,
                       const std::string& unless_member = {});
  bool IsForgiving() const { return place_.is_in_try || environment_.is_lenient; }
  bool IsAtTopLevel() const { return place_.function->node == nullptr; }

  // names.cc: locals, vars, classes and type hints.
  Scope* FindInScope(Value symbol) const;
  static Value IndexOf(Scope& scope);
  Node* ReferTo(Scope& entry);
  Node* ReferToLocal(ast::Local* local, const Function* owner, Function& from);
  Node* ReferToField(const Scope& entry);
  Node* SnapshotOfCpp(const Scope& entry);
  Node* Snapshot(Function& closure, const Scope& entry, Node* value);
  Node* AnalyzeSymbol(Value symbol);
  Var* FindVar(Value symbol);
  void NoteUse(Var* var);
  Var* ExpectVar(Value symbol);
  void CheckAccess(Var* var, Value symbol);
  const Type* FindClassOf(Value form);
  const Type* FindClassPastLocals(Value form);
  const Type* FindQualifierClass(Value symbol);
  const Type* ResolveTag(Value tag);
  const Type* HintOf(Value form) { return ResolveTag(MetaAt(form, KILN_KEYWORD("tag"))); }
  [[noreturn]] void FailUnresolved(Value symbol);
  static std::string SuggestVar(Value home, Value symbol);

  // control.cc
  Node* AnalyzeDo(const Special& special);
  Node* AnalyzeIf(const Special& special);
  Node* AnalyzeCase(const Special& special);
  bool JoinNative(Node& whole, const std::vector<Node**>& branches);
  Forms BindingForms(const Special& special);
  Node* CloseLet(ast::Let& let, size_t mark, size_t body_mark);
  bool PrepareToRepeat(const NeedsAddress& need, const ast::Let& let, size_t mark);
  Node* AnalyzeLet(const Special& special);
  Node* AnalyzeLoop(const Special& special);
  Node* AnalyzeLoopOnce(const Special& special, ast::Let& loop, std::vector<bool>& is_boxed);
  Node* AnalyzeRecur(const Special& special);
  Node* AnalyzeLetFn(const Special& special);
  Node* AnalyzeTry(const Special& special);
  void AnalyzeCatch(Value clause, ast::Try& attempt);
  Node* AnalyzeThrow(const Special& special);
  Node* AnalyzeMonitor(const Special& special);

  // functions.cc
  std::string NewClassName(const std::string& stem, bool must_be_unique);
  Node* AnalyzeFn(const Special& special) {
    return WithHint(AnalyzeFnOf(special.form, nullptr), HintOf(special.form));
  }
  Node* AnalyzeFnOf(Value form, VarFacts* defined);
  ast::Fn* AnalyzeFunction(Value form, VarFacts* defined, GcVector<ast::Binding>* snapshots,
                           Scope* self_cell = nullptr);
  ast::Arity* ParseParameters(Value parameters);
  void CheckOverloads(const ast::Fn& function, Value form);
  void AnalyzeArity(Function& function, ast::Arity& arity, Value body, const TypeFacts* type);
  void AnalyzeArity(Function& function, ast::Arity& arity, const BodyAnalysis& analyze_body,
                    const TypeFacts* type);
  GcVector<ast::Binding> BindPrologue(Function& function, ast::Arity& arity);
  Node* AnalyzeInvoke(Value form);
  Node* InvokeVar(Var* var, Value form, Node* function, ast::Nodes& arguments);

  // vars.cc
  Node* AnalyzeDef(const Special& special);
  Var* VarToDefine(Value name);
  Node* DefinePrivately(Var* var, ast::Fn* function);
  Node* AnalyzeDefinedValue(Value form, VarFacts& facts);
  Node* AnalyzeVar(const Special& special);
  Node* AnalyzeVarValue(Var* var, Value symbol);
  Node* AnalyzeAssignment(const Special& special);
  static Node* AssignToField(Node* read, Node* value);
  Node* AssignToVar(Value symbol, Value value_form);
  Node* AnalyzeImport(const Special& special);
  Node* AnalyzeDirective(const std::string& name, const ast::Nodes& arguments);
  void NoteCoreCall(const std::string& name, const ast::Nodes& arguments);
  void NoteRequiredLater(Value libspec);
  void NoteWithRedefs(Value form);
  void NoteHarmless(const Node* node);
  void NoteRedefined(Value var);

  // host_calls.cc
  Node* AnalyzeHostSugar(Value form);
  Node* AnalyzeMemberCall(const Type* type, Value member, const std::string& name, Value receiver,
                          Values arguments, bool may_be_field = true);
  Node* AnalyzeDot(const Special& special);
  Node* AnalyzeNew(const Special& special);
  Node* AnalyzeQualifiedValue(const Type& type, Value symbol);
  Node* Construct(const Type& type, Value name, const ast::Nodes& arguments);
  Node* CallConstructor(const Type& type, Value name, const ast::Nodes& arguments);
  Node* CallStatic(const Type& type, Value symbol, const std::string& name,
                   const ast::Nodes& arguments);
  Node* CallMethod(const Type* type, Value symbol, std::string name, const ast::Nodes& arguments,
                   bool may_be_field = true);
  Node* CallUserMethod(const TypeFacts& facts, Value symbol, const std::string& name,
                       const ast::Nodes& arguments);
  Node* CallJvmMethod(const Type& interface, Value symbol, const std::string& name,
                      const ast::Nodes& arguments);
  void WarnOfReflection(Value symbol, const std::string& name, const char* hint);
  Node* AssignToStaticField(const Node* read, Node* value);

  // member_calls.cc
  // Loads the bundled file that may supply members of this class.
  static void SeekMembersOf(const std::string& class_name);
  // Loads what the bundled files supply under this name: to built-in classes, or to any.
  static void SeekMembers(const std::string& name, bool of_any_class);
  // As FindMembers, but only those that this code may call.
  Signatures MembersNamed(const Type* type, const std::string& name);
  ast::Locals BindAll(const ast::Nodes& nodes, ast::Let& let);
  ast::Nodes ReferToAll(const ast::Locals& locals);
  Node* InvokeAs(const HostMember& member, Node* function, const ast::Nodes& arguments);
  Node* CallDirectly(const HostMember& member, const ast::Nodes& arguments);
  Node* CallChosen(const HostMember& member, Value symbol, ast::Nodes arguments);
  Node* WithResultType(Node* call, const Type& result);

  // overloads.cc
  // Null if the static types do not single one out.
  static const HostMember* Choose(const Signatures& candidates, const ast::Nodes& arguments);
  void KeepTagged(Signatures& candidates, Value symbol);
  Node* CallOneOf(GcVector<const HostMember*> candidates, Value symbol, const std::string& name,
                  const ast::Nodes& arguments);
  const Type& ClassOfCall(const HostMember& member, Value symbol, const ast::Nodes& arguments);
  Node* CallOverload(const Type& type, const JvmOverload& overload, Value symbol,
                     const ast::Nodes& arguments);
  Node* CallAtRunTime(const GcVector<const HostMember*>& candidates, Value selector,
                      bool has_receiver, const ast::Nodes& arguments);

  // cpp_forms.cc. The first four give null or false if the form is none of C++'s.
  Node* AnalyzeCppSymbol(Value symbol);
  Node* AnalyzeCppList(Value form);
  bool AnalyzeCppCatch(Values clause, ast::Try& attempt);
  Node* AssignToCpp(Node* target, Value value);
  void ReferGlobals(Value form, Values options);
  Node* LeaveToRunTime() const;
  FormExtension& extension();

  // origins.cc: for coverage. These do nothing unless the environment notes origins.
  Node* NoteOrigin(Value form, Node* node) const;
  // The call of a special form or a macro of core, with a position for each literal that it runs.
  Value PlaceLiterals(Value call) const;

  // gaps.cc
  Node* NoSuchStaticMember(const Type& type, Value symbol, const std::string& name,
                           const ast::Nodes& arguments);
  Node* NoSuchInstanceMember(const Type& type, Value symbol, const std::string& name,
                             const ast::Nodes& arguments);
  Node* NoSuchOverload(const Type& type, const HostMember& signature, Value symbol,
                       const ast::Nodes& arguments);
  void WarnOfUnknownMember(Value symbol, const std::string& name, size_t argument_count);
  void AdmitGap(const Type& error, Value form, const std::string& subject,
                const std::string& message, std::string hint);
  Node* Unsupported(const Type& error, Value form, const std::string& subject,
                    const std::string& message, const ast::Nodes& arguments, std::string hint = {});

  // user_types.cc
  Node* AnalyzeDefType(const Special& special);
  Node* AnalyzeReify(const Special& special);
  GcVector<FieldFacts> ParseFields(Value fields);
  const Type* ResolveInterface(Value symbol);
  ast::DefType* AnalyzeMethods(TypeFacts& facts, Value interfaces, Values methods,
                               Reification* reification);
  ast::DefType::Method AnalyzeMethod(TypeFacts& facts, Value method, bool is_overload,
                                     Reification* reification);
  const HostMember* HintedSignature(const Type& owner, Value name, Value parameters);
  static Value WithoutNamespaces(Value parameters);
  static Value SpellingOfMethod(const TypeFacts& facts, Value name);
  Value DeclaredMethodName(const TypeFacts& facts, Value name);
  void CheckMethodArity(const TypeFacts& facts, Value name, size_t parameter_count) const;
  void BindFields(const TypeFacts& facts);
  void AddMetadataMethods(TypeFacts& facts, ast::DefType& definition);
  Node* ConstructUserType(const TypeFacts& facts, Value name, ast::Nodes arguments);
  Node* FindUserField(const TypeFacts& facts, const std::string& name, Node* instance);
  Node* NewFieldRead(Node* instance, size_t index, const FieldFacts& field);

  // classes.cc
  Node* AnalyzeClass(const Special& special);
  Node* AnalyzeClasses(const Special& special, Values forms);
  void CompleteClass(const ClassDefinition& definition);
  void EnterMembersOf(ClassDefinition& definition);
  Node* AnalyzeExtension(const Special& special);
  TypeFacts& DeclareClass(Value name, const Type& superclass);
  void ParseMember(const Type& owner, Value form, ClassMembers& members);
  static void AddBridges(const TypeFacts& facts, ClassMembers& members);
  void EnterMembers(ClassMembers& members);
  ast::Nodes DefineMembers(ClassMembers& members);
  Var* VarOfMember(const ClassMember& member);
  ast::Fn* AnalyzeMemberFunction(const HostMember& signature, const std::string& name,
                                 Value parameters, const BodyAnalysis& analyze_body);
  Node* AnalyzeInitializer(const ClassMember& member);
  void AddToTable(const ClassMember& member, const ClassMembers& members, ast::DefType& definition);

  // subclasses.cc
  // What a subclass of the named class descends from, or null if Kiln cannot extend it.
  const Type* ResolveSuperclass(Value symbol);
  Node* RefuseSuperclass(Value symbol);
  void CheckOverride(const Type& type, Value name, size_t parameter_count) const;
  ast::NewInstance* NewBlank(const TypeFacts& facts, size_t count);
  Node* Initialize(const Type& type, Value symbol, Node* blank, ast::Nodes arguments);
  Node* AnalyzeSuperCall(Value form);
  Node* CallInherited(const Type& superclass, const HostMember* chosen, Value method,
                      ast::Nodes arguments);
  Node* AnalyzeProxy(const Special& special, Value construction);

  Environment& environment_;
  SourceForm& source_;
  ast::TopLevel* top_level_ = nullptr;
  Value top_form_;                // the piece of the source form that is being analyzed
  bool calls_functions_ = false;  // whether running that piece may call the program's functions
  Place place_;
  FormExtension* extension_ = nullptr;  // null until the form uses C++
  PendingObjects objects_;
  int64_t form_count_ = 0;
  // The user's macro that was expanded last, which is the suspect when a form has no end.
  const Var* latest_macro_ = nullptr;
  Position latest_macro_call_;
};

// The primitives that a call of this function of clojure.core stands for, or null if it stays a
// call (inline_functions.cc).
ast::Node* InlineCoreCall(const std::string& name, const ast::Nodes& arguments, Position position);
// Whether such a call is arithmetic on an operand that is not known to be a primitive.
bool IsBoxedMath(const std::string& name, const ast::Nodes& arguments);
// What the JVM's compiler knows of the result of such a call that stays, or null.
const Type* CoreResultHint(const std::string& name, const ast::Nodes& arguments);

}  // namespace kiln
