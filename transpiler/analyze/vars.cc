// Defining, reading and assigning vars, the directives among top-level calls, and the record of
// which vars a target may redefine.
#include <algorithm>

#include "runtime/core/host/missing.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/dynamic/directives.h"
#include "runtime/dynamic/mappings.h"
#include "runtime/dynamic/runtime_vars.h"
#include "transpiler/analyze/advice.h"
#include "transpiler/analyze/analyzer.h"
#include "transpiler/analyze/load_failures.h"
#include "transpiler/analyze/recovery.h"

namespace kiln {
namespace {

using ast::Kind;
using ast::Node;

bool IsAmong(const std::string& name, std::initializer_list<std::string_view> names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

// Whether generated code can hold this as a constant.
bool IsPlainData(Value value) {
  if (!value.IsObject() || IsNumber(value) || IsString(value) || IsKeyword(value) ||
      IsSymbol(value)) {
    return true;
  }
  const Type* type = ClassOf(value);
  const bool is_literal = type == &kPersistentVectorType || type == &kPersistentHashSetType ||
                          type == &kPersistentHashMapType || type == &kPersistentListType ||
                          type == &kPersistentArrayMapType;
  if (!is_literal) return false;
  CheckStack();
  for (const Value item : Each(value)) {
    if (IsMap(value) ? !IsPlainData(Key(item)) || !IsPlainData(Val(item)) : !IsPlainData(item)) {
      return false;
    }
  }
  return true;
}

// The value that stands for each use of a ^:const var, or kAbsent if its root must.
Value InlinedValue(const VarFacts& facts) {
  if (facts.value != nullptr && IsConstant(facts.value)) return ConstantValue(facts.value);
  try {
    const Value value = DerefVar(*facts.var);
    // Running the definition may have shown that the value depends on the world.
    return facts.is_const && IsPlainData(value) ? value : kAbsent;
  } catch (const NotAtBuildTime&) {
    return kAbsent;
  }
}

// From the quoted parameter vectors of a protocol's method.
GcVector<Signature> SignaturesOf(Value arglists) {
  GcVector<Signature> signatures;
  if (!IsCallOf(arglists, KILN_SYMBOL("quote"))) return signatures;
  for (const Value parameters : Each(Second(arglists))) {
    signatures.push_back({static_cast<size_t>(Count(parameters)), false, nullptr});
  }
  return signatures;
}

Value VarIn(const Node* node) {
  return IsConstant(node) && ConstantValue(node).Is(kVarType) ? ConstantValue(node) : kNil;
}

// The var that `(intern ns name)` means, if the arguments say.
Value InternedVar(const Node* ns_node, const Node* name) {
  Value ns;
  if (ns_node->kind == Kind::kVarRef && ns_node->As<ast::VarRef>().var == &var_ns) {
    ns = CurrentNamespace();
  } else if (IsConstant(ns_node) && IsSymbol(ConstantValue(ns_node))) {
    ns = FindNamespace(ConstantValue(ns_node));
  }
  return ns.IsNil() || !IsConstant(name) ? kNil : FindInternedVar(ns, ConstantValue(name));
}

// A computed value in a bundled namespace would cost every program that loads it. So the function
// NAME$init may stand beside a var NAME without a root, which gets one when code first names it.
// This is the form that sees to that and gives the value, or nil.
Value InitializationOf(Var* var) {
  if (!FactsOf(var).signatures.empty() || !StrText(var->ns_name).starts_with("clojure."))
    return kNil;
  const Value home = FindNamespace(NewSymbol(kNil, var->ns_name));
  if (home.IsNil()) return kNil;
  Var* initializer = FindInternedVar(home, MakeSymbol(StrText(var->name) + "$init"));
  if (initializer == nullptr) return kNil;
  const Value function =
      NewList({{KILN_SYMBOL("clojure.core/deref"),
                NewList({{KILN_SYMBOL("var"), MakeSymbol(VarName(initializer))}})}});
  return NewList({{KILN_SYMBOL("kiln.lang.Classes/staticValue"), var, function}});
}

bool FailsToLoad(Value library) {
  return IsSymbol(library) && !DescribeLoadFailure(NamespaceNamed(library)).empty();
}

}  // namespace

Var* Analyzer::VarToDefine(Value name) {
  if (!IsSymbol(name)) Fail(name, "the name in a def must be a symbol, not " + PrText(name));
  const Value ns = CurrentNamespace();
  if (IsQualified(name) && StrText(name.As<Symbol>()->ns) != StrText(ns)) {
    Fail(name, "cannot define " + StrText(name) + " from the namespace " + StrText(ns));
  }
  const Value bare = NewSymbol(kNil, name.As<Symbol>()->name);
  environment_.WillDefine(bare, Locate(name));
  return InternVar(ns, bare);
}

Node* Analyzer::AnalyzeDef(const Special& special) {
  const bool has_doc = special.operands.size == 3 && IsString(special.operands[1]);
  if (special.operands.size > 2 && IsVector(special.operands[1])) {
    Fail(special.form, "too many arguments to def", "A function is defined with defn.");
  }
  ExpectOperands(special, 1, has_doc ? 3 : 2, "(def name docstring? value?)");
  auto* node = Make<ast::Def>(Kind::kDef, &kVarType);
  Var* var = node->var = VarToDefine(special.operands[0]);
  Value meta = Meta(special.operands[0]);
  const auto has = [&](Value key) { return Get(meta, key).IsTruthy(); };

  VarFacts& facts = FactsOf(var);
  // On the JVM, only a `def` that is a top-level form by itself takes the flag away.
  const bool ends_dynamic = HasFlag(var, kVarDynamic) && !has(KILN_KEYWORD("dynamic")) &&
                            special.form == top_form_ && !IsCoreVar(var);
  if (has(KILN_KEYWORD("dynamic"))) SetFlag(var, kVarDynamic, true);
  facts.is_open = facts.is_open || has(KILN_KEYWORD("redef"));
  facts.tag = ResolveTag(Get(meta, KILN_KEYWORD("tag")));
  const Nested nested(*this);
  if (special.operands.size > 1) {
    if (has(KILN_KEYWORD("macro"))) place_.opens_vars = false;
    const Value form = special.operands[special.operands.size - 1];
    if (!Attempt(environment_, [&] { node->value = AnalyzeDefinedValue(form, facts); })) {
      node->value = NewPlaceholder(place_.position);
      facts.signatures.clear();
    }
    if (IsAtTopLevel()) top_level_->defined.push_back(var);
  }
  // The value still sees the var as its last definition left it.
  if (node->value != nullptr) facts.value = node->value;
  facts.is_protocol_method = IsCallOf(Get(meta, KILN_KEYWORD("protocol")), KILN_SYMBOL("var"));
  if (facts.is_protocol_method)
    facts.signatures = SignaturesOf(Get(meta, KILN_KEYWORD("arglists")));
  facts.is_const = has(KILN_KEYWORD("const"));
  facts.has_inline = has(KILN_KEYWORD("inline"));
  SetFlag(var, kVarMacro, has(KILN_KEYWORD("macro")));
  facts.is_private = has(KILN_KEYWORD("private"));
  SetFlag(var, kVarPrivate, facts.is_private);

  if (Findings* findings = environment_.findings) {
    const std::string name = VarName(var);
    int& count = findings->definitions[name];
    if (node->value != nullptr && (++count > 1 || !IsAtTopLevel() || place_.is_in_loop)) {
      findings->redefined.insert(name);
    }
    if (facts.is_open || HasFlag(var, kVarDynamic)) findings->open.insert(name);
    if (facts.value == nullptr && !IsCoreVar(var)) findings->load_order.Declare(var);
  }

  meta = Assoc(meta, KILN_KEYWORD("line"), Fixnum(place_.position.line));
  meta = Assoc(meta, KILN_KEYWORD("column"), Fixnum(place_.position.column));
  meta = Assoc(meta, KILN_KEYWORD("file"), source_.file->name);
  if (has_doc) meta = Assoc(meta, KILN_KEYWORD("doc"), special.operands[1]);
  // A hint that names no class is no error, and `^long` does not mean the function.
  if (const Value tag = Get(meta, KILN_KEYWORD("tag")); IsSymbol(tag) && !FindClassOf(tag)) {
    meta = Assoc(meta, KILN_KEYWORD("tag"), NewList({{KILN_SYMBOL("quote"), tag}}));
  }
  place_.opens_vars = false;
  node->meta = Analyze(meta);
  if (!ends_dynamic) return node;
  return NewPrimitiveCall("VarSetDynamicTo", {node, Constant(kFalse)}, place_.position);
}

// For a function that only the compiler names.
Node* Analyzer::DefinePrivately(Var* var, ast::Fn* function) {
  auto* node = Make<ast::Def>(Kind::kDef, &kVarType);
  node->var = var;
  FactsOf(var).value = node->value = function;
  FactsOf(var).is_private = true;
  SetFlag(var, kVarPrivate, true);
  // One object, so that a unit holds it once for all its members.
  static const Value meta = NewArrayMap({{KILN_KEYWORD("private"), kTrue}});
  node->meta = Constant(meta);
  top_level_->defined.push_back(var);
  Findings* findings = environment_.findings;
  if (findings != nullptr && ++findings->definitions[VarName(var)] > 1) {
    findings->redefined.insert(VarName(var));
  }
  return node;
}

Node* Analyzer::AnalyzeDefinedValue(Value form, VarFacts& facts) {
  const Nested nested(*this, form);
  for (Value previous = kAbsent; form != previous;) {
    CheckStack();
    if (IsCallOf(form, KILN_SYMBOL("fn*"))) return AnalyzeFnOf(form, &facts);
    const bool may_be_fn =
        IsCallOf(form, KILN_SYMBOL("fn")) || IsCallOf(form, KILN_SYMBOL("clojure.core/fn"));
    previous = form;
    if (may_be_fn) form = ExpandOnce(form);
  }
  Node* value = Analyze(form);
  facts.signatures.clear();
  return value;
}

Node* Analyzer::AnalyzeVar(const Special& special) {
  ExpectOperands(special, 1, 1, "(var name)");
  const Value symbol = special.operands[0];
  if (!IsSymbol(symbol)) Fail(symbol, "var takes a symbol, not " + PrText(symbol));
  const Nested nested(*this);
  place_.scope = nullptr;
  // A protocol lists the vars of its methods before they are defined, and leaves them closed.
  if (MetaAt(symbol, KILN_KEYWORD("kiln/listed")).IsTruthy()) return Constant(VarToDefine(symbol));
  Var* var = ExpectVar(symbol);
  if (const Value initialization = InitializationOf(var); !initialization.IsNil()) {
    return NewDo({Analyze(initialization)}, Constant(var), place_.position);
  }
  if (environment_.findings != nullptr && place_.opens_vars) {
    ++environment_.findings->passed[VarName(var)];
  }
  return Constant(var);
}

Node* Analyzer::AnalyzeVarValue(Var* var, Value symbol) {
  CheckAccess(var, symbol);
  if (HasFlag(var, kVarMacro)) {
    Fail(symbol, "cannot take the value of the macro " + VarName(var),
         "Wrap a call of it in a function.");
  }
  if (const Value value = InitializationOf(var); !value.IsNil()) return Analyze(value);
  const VarFacts& facts = FactsOf(var);
  if (facts.is_const) {
    if (const Value value = InlinedValue(facts); value != kAbsent) return Constant(value);
  }
  if (environment_.findings != nullptr && (facts.is_open || HasFlag(var, kVarDynamic))) {
    environment_.findings->open.insert(VarName(var));
  }
  auto* node = Make<ast::VarRef>(Kind::kVarRef);
  node->var = var;
  return facts.signatures.empty() ? WithHint(node, facts.tag) : node;
}

Node* Analyzer::AnalyzeAssignment(const Special& special) {
  ExpectOperands(special, 2, 2, "(set! target value)");
  const Value target = special.operands[0];
  if (IsSymbol(target) && !NameOfCpp(target) && FindVar(target) != nullptr) {
    return AssignToVar(target, special.operands[1]);
  }
  Node* read = AnalyzeFor(Use::kNative, target);
  if (Node* assignment = AssignToCpp(read, special.operands[1])) return assignment;
  Node* value = Analyze(special.operands[1]);
  if (IsPlaceholder(read) && RecoveryOf(environment_) != nullptr) return read;
  if (Node* assignment = AssignToStaticField(read, value)) return assignment;
  if (read->kind == Kind::kGetField) {
    const auto& field = read->As<ast::Field>();
    const TypeFacts& facts = *FactsOfType(field.instance->type);
    const bool is_initialization =
        place_.function->is_constructor && &facts == place_.defined_class;
    if (field.index < facts.fields.size() &&
        (facts.fields[field.index].is_mutable || is_initialization)) {
      return AssignToField(read, value);
    }
  }
  if (read->kind == Kind::kGetField || read->kind == Kind::kLocalRef) {
    FailWith(
        kIllegalArgumentExceptionType, target,
        "cannot assign to " + PrText(target) + ", which is not mutable here",
        "set! takes a dynamic var, or a mutable field directly inside a method of its deftype.");
  }
  return Unsupported(kNoSuchFieldErrorType, target, PrText(target),
                     "Kiln cannot assign to " + PrText(target), {value},
                     "A field of a deftype needs a type hint on its instance.");
}

Node* Analyzer::AssignToField(Node* read, Node* value) {
  auto* field = static_cast<ast::Field*>(read);
  field->kind = Kind::kSetField;
  field->value = IsPrimitive(field->type) ? ConvertTo(value, *field->type) : value;
  return field;
}

Node* Analyzer::AssignToVar(Value symbol, Value value_form) {
  auto* node = Make<ast::SetVar>(Kind::kSetVar);
  node->var = ExpectVar(symbol);
  CheckAccess(node->var, symbol);
  if (!HasFlag(node->var, kVarDynamic) && !IsCoreVar(node->var)) {
    WarnOfFailure(symbol, VarName(node->var) + " is not dynamic, so this set! will throw",
                  "Keep the value in an atom, or use alter-var-root.");
  }
  node->value = Analyze(value_form);
  // These steer the analysis of the forms that follow.
  const bool steers_compiler =
      node->var == &var_unchecked_math || node->var == &var_warn_on_reflection;
  if ((steers_compiler || node->var == &var_assert) && environment_.findings != nullptr &&
      IsAtTopLevel() && IsConstant(node->value)) {
    AssignVar(*node->var, ConstantValue(node->value));
    if (steers_compiler) return node->value;
  }
  return node;
}

Node* Analyzer::AnalyzeImport(const Special& special) {
  ExpectOperands(special, 1, 1, "(import* \"package.Class\")");
  if (!IsString(special.operands[0])) Fail(special.form, "import* takes a string");
  // A `try` around an import asks whether the class exists.
  const Value type = ImportClass(special.operands[0]);
  const bool exists =
      AsClass(type)->kind != TypeKind::kUnsupported || JvmMayHaveClass(AsClass(type)->name);
  if (exists || !place_.is_in_try) return Constant(type);
  return NewThrow(kClassNotFoundExceptionType, AsClass(type)->name, place_.position);
}

// Null unless this call is a directive that the environment has carried out.
Node* Analyzer::AnalyzeDirective(const std::string& name, const ast::Nodes& arguments) {
  if (!IsAtTopLevel() || !std::all_of(arguments.begin(), arguments.end(), IsConstant)) {
    return nullptr;
  }
  Forms values;
  for (const Node* argument : arguments) values.push_back(ConstantValue(argument));
  ast::Nodes loads;
  Recovery* recovery = RecoveryOf(environment_);
  const auto run = [&](Value given) {
    return environment_.RunDirective(name, given, place_.position, IsForgiving(), loads);
  };
  const auto describe = [&](const DirectiveError& error) -> std::optional<CompileError> {
    if (!error.home.IsNil()) {
      return ErrorAt(error.form, error.message, SuggestVar(error.home, error.form));
    }
    if (error.exception != &kFileNotFoundExceptionType) return ErrorAt(error.form, error.message);
    if (IsForgiving()) return std::nullopt;
    if (FailsToLoad(error.form)) return ErrorAt(error.form, error.message);
    if (const std::string word = StrText(error.form); word == "as" || word == "refer") {
      return ErrorAt(error.form, "the option :" + word + " needs its colon");
    }
    if (recovery != nullptr) recovery->BlameNextOn(error.message);
    return ErrorAt(error.form, error.message,
                   AdviseOnNamespace(error.form, [&](const std::string& other) {
                     return recovery != nullptr && recovery->HasNamespace(other);
                   }));
  };
  try {
    if (!run(NewList(values))) return nullptr;
    if (recovery != nullptr && (name == "require" || name == "use")) {
      for (const Value libspec : values) {
        recovery->damage().excuses.AddReferredBy(libspec, name == "use");
      }
    }
  } catch (const DirectiveError& error) {
    if (error.exception == &kFileNotFoundExceptionType && IsForgiving()) {
      NoteUnsupported(error.form, PrText(error.form),
                      FailsToLoad(error.form) ? "this namespace cannot be loaded"
                                              : "no dependency has this namespace or file");
      // Another target, such as a test, may bring the library into the program.
      if (place_.is_in_try && name == "require" && !FailsToLoad(error.form) &&
          std::ranges::all_of(values, IsPlainSymbol)) {
        auto* call = Make<ast::Invoke>(Kind::kInvoke);
        call->function = Analyze(KILN_SYMBOL("clojure.core/require"));
        call->arguments = arguments;
        return NewDo(loads, call, place_.position);
      }
      return NewDo(loads, NewThrow(*error.exception, error.message, place_.position),
                   place_.position);
    }
    if (recovery == nullptr) throw *describe(error);
    recovery->RetryDirective(name, values, run, describe);
  }
  return NewDo(loads, Constant(kNil), place_.position);
}

void Analyzer::NoteCoreCall(const std::string& name, const ast::Nodes& arguments) {
  if (environment_.findings == nullptr || arguments.empty()) return;
  if (IsAtTopLevel() && IsAmong(name, {"intern", "ns-unmap", "ns-unalias", "create-ns", "refer",
                                       "require", "use", "alias", "eval", "alter-meta!"})) {
    top_level_->changes_namespaces = true;
  }
  if (name == "requiring-resolve" || (!IsAtTopLevel() && IsAmong(name, {"require", "use"}))) {
    for (const Node* argument : arguments) {
      if (IsConstant(argument)) NoteRequiredLater(ConstantValue(argument));
    }
  } else if (IsAmong(name, {"deref", "meta", "var-get", "var?", "bound?", "thread-bound?", "symbol",
                            "str", "alter-meta!", "reset-meta!", "add-watch", "remove-watch"})) {
    NoteHarmless(arguments[0]);
  } else if (name == "alter-var-root") {
    NoteRedefined(VarIn(arguments[0]));
  } else if (name == "intern" && arguments.size() == 3) {
    NoteRedefined(InternedVar(arguments[0], arguments[1]));
  } else if (name == "with-redefs-fn" && arguments[0]->kind == Kind::kCollection) {
    const ast::Nodes& items = arguments[0]->As<ast::Collection>().items;
    for (size_t i = 0; i < items.size(); i += 2) NoteRedefined(VarIn(items[i]));
  }
}

// `libspec` may also be the qualified name of a var.
void Analyzer::NoteRequiredLater(Value libspec) {
  const Value name = IsVector(libspec) ? First(libspec) : libspec;
  if (!IsSymbol(name)) return;
  environment_.findings->required_later.insert(
      StrText(IsQualified(name) ? name.As<Symbol>()->ns : name));
}

void Analyzer::NoteWithRedefs(Value form) {
  if (environment_.findings == nullptr) return;
  for (Value rest = Seq(Second(form)); !rest.IsNil(); rest = Next(Next(rest))) {
    if (IsSymbol(First(rest))) NoteRedefined(ResolveSymbol(CurrentNamespace(), First(rest)));
  }
}

// `node` is used in a way that cannot change a root, should it be `#'v`.
void Analyzer::NoteHarmless(const Node* node) {
  if (environment_.findings == nullptr || !place_.opens_vars || VarIn(node).IsNil()) return;
  int& count = environment_.findings->passed[VarName(VarIn(node).As<Var>())];
  count = std::max(count - 1, 0);
}

void Analyzer::NoteRedefined(Value var) {
  if (var.Is(kVarType)) environment_.findings->redefined.insert(VarName(var.As<Var>()));
}

}  // namespace kiln
