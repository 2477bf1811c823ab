// Parsing and carrying out libspecs, refer filters and import lists.
#include "runtime/dynamic/directives.h"

#include "runtime/core/collections/operations.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/state/core_vars.h"
#include "runtime/core/state/var_observer.h"
#include "runtime/core/text/utf8.h"
#include "runtime/dynamic/mappings.h"

namespace kiln {
namespace {

bool IsSequential(Value form) { return Implements(form, Interface::kSequential); }
bool IsSimpleSymbol(Value form) { return IsSymbol(form) && form.As<Symbol>()->ns.IsNil(); }

[[noreturn]] void Malformed(Value form, const std::string& message) {
  throw DirectiveError{form, &kIllegalArgumentExceptionType, message};
}

void ExpectName(Value form, const char* role) {
  if (IsSimpleSymbol(form)) return;
  Malformed(form, std::string(role) + " must be an unqualified symbol, not " + PrText(form));
}

// Keywords and values in turn, as a map.
Value ParseOptions(Value owner, Value items) {
  Value options;
  for (Value rest = Seq(items); !rest.IsNil(); rest = Next(Next(rest))) {
    if (!IsKeyword(First(rest)) || Next(rest).IsNil()) {
      Malformed(owner, "Expected an option and its value, such as :as name, but found " +
                           PrText(First(rest)));
    }
    options = Assoc(options, First(rest), First(Next(rest)));
  }
  return options;
}

Value NameList(Value options, Value key) {
  const Value names = Get(options, key);
  if (!names.IsNil() && !IsSequential(names) && !IsSet(names)) {
    Malformed(names, PrText(key) + " takes a list of symbols, not " + PrText(names));
  }
  for (const Value name : Each(names)) ExpectName(name, "A name to refer");
  return names;
}

Value ExistingNamespace(Value name) {
  if (name.Is(kNamespaceType)) return name;
  ExpectName(name, "A namespace's name");
  const Value ns = FindNamespace(name);
  if (ns.IsNil()) throw DirectiveError{name, &kExceptionType, "No namespace: " + StrText(name)};
  return ns;
}

Var* PublicVar(Value home, Value name) {
  Var* var = FindInternedVar(home, name);
  if (var != nullptr && (var->flags & kVarPrivate) == 0) return var;
  throw DirectiveError{name, &kIllegalAccessErrorType,
                       StrText(home) + "/" + StrText(name) +
                           (var == nullptr ? " does not exist" : " is private, not public"),
                       home};
}

void ReferWith(Value home, Value options) {
  FillNamespaces();
  const Value ns = CurrentNamespace();
  const Value renames = Get(options, KILN_KEYWORD("rename"));
  if (!renames.IsNil() && !IsMap(renames)) Malformed(renames, ":rename takes a map of symbols");
  Value excluded = NewHashSet({});
  for (const Value name : Each(NameList(options, KILN_KEYWORD("exclude")))) {
    excluded = Conj(excluded, name);
  }
  const auto refer = [&](Value name) {
    if (Contains(excluded, name)) return;
    const Value local_name = GetOr(renames, name, name);
    ExpectName(local_name, "A new name");
    AddMapping(ns, local_name, PublicVar(home, name));
  };

  if (Get(options, KILN_KEYWORD("refer")) != KILN_KEYWORD("all")) {
    for (const Value key : {KILN_KEYWORD("refer"), KILN_KEYWORD("only")}) {
      if (Get(options, key).IsNil()) continue;
      for (const Value name : Each(NameList(options, key))) refer(name);
      return;
    }
  }
  if (home != CoreNamespace()) {
    ObserveListing(home);
    for (const Value entry : Each(home.As<Namespace>()->mappings)) {
      const Var* var = FindInternedVar(home, Key(entry));
      if (var != nullptr && (var->flags & kVarPrivate) == 0) refer(Key(entry));
    }
    return;
  }
  // The names of core are implied, so only the exceptions are recorded.
  const auto hide = [&](Value name) {
    if (FindMapping(ns, name).IsNil()) RemoveMapping(ns, name);
  };
  for (const Value name : Each(excluded)) hide(name);
  for (const Value entry : Each(renames)) hide(Key(entry));
  for (const Value entry : Each(renames)) refer(Key(entry));
  ns.As<Namespace>()->refers_core = true;
}

// A vector such as [a.b :as c], as opposed to a prefix list such as [a b c].
bool IsLibspec(Value form) {
  if (!IsSequential(form)) return true;
  const Value second = First(Next(form));
  return second.IsNil() || IsKeyword(second);
}

Value Quoted(Value form) { return NewList({{KILN_SYMBOL("quote"), form}}); }

Value QuotedCall(Value function, Value arguments) {
  GcVector<Value> call{function};
  for (const Value argument : Each(arguments)) call.push_back(Quoted(argument));
  return NewList(call);
}

[[noreturn]] void BadMacroForm(const char* expectation, Value form) {
  ThrowNew(kIllegalArgumentExceptionType, "%s, not %s", expectation, PrText(form).c_str());
}

}  // namespace

Reload ReloadAmong(Value arguments) {
  Reload reload = Reload::kNo;
  for (const Value argument : Each(arguments)) {
    if (argument == KILN_KEYWORD("reload-all")) return Reload::kAll;
    if (argument == KILN_KEYWORD("reload")) reload = Reload::kOne;
  }
  return reload;
}

std::string MissingNamespaceMessage(Value name) {
  const std::string path = NamespacePath(StrText(name));
  return "Could not locate the namespace " + StrText(name) + " (" + path + ".clj or " + path +
         ".cljc)";
}

std::string NamespacePath(std::string_view ns_name) {
  std::string path(ns_name);
  for (char& letter : path) {
    if (letter == '.') letter = '/';
    if (letter == '-') letter = '_';
  }
  return path;
}

void Directives::InNs(Value name) {
  ExpectName(name, "A namespace's name");
  const Value ns = CreateNamespace(name);
  if (const Value meta = Meta(name); !meta.IsNil()) {
    ns.As<Namespace>()->declared_meta = meta;
    ResetMeta(ns, meta);
  }
  AssignVar(var_ns, ns);
}

void Directives::Refer(Value name, Value filters) {
  ReferWith(ExistingNamespace(name), ParseOptions(name, filters));
}

void Directives::Alias(Value alias, Value name) {
  ExpectName(alias, "An alias");
  const Value target = ExistingNamespace(name);
  try {
    AddAlias(CurrentNamespace(), alias, target);
  } catch (const Thrown& thrown) {
    throw DirectiveError{alias, TypeOf(thrown.value()), StrText(ThrowableMessage(thrown.value()))};
  }
}

void Directives::Load(Value paths) {
  for (const Value given : Each(paths)) {
    if (!IsString(given)) Malformed(given, "load takes strings, not " + PrText(given));
    std::string path = ToUtf8(given);
    if (path.starts_with('/')) {
      path.erase(0, 1);
    } else {
      const std::string own = NamespacePath(StrText(CurrentNamespace()));
      path.insert(0, own.substr(0, own.rfind('/') + 1));
    }
    if (!LoadPath(path)) {
      throw DirectiveError{given, &kFileNotFoundExceptionType,
                           "Could not locate " + path + ".clj or " + path + ".cljc"};
    }
  }
}

void Directives::LoadAll(Value arguments, bool refers) {
  const Reload reload = ReloadAmong(arguments);
  Value library;  // the latest, which has a position where a keyword has none
  for (const Value argument : Each(arguments)) {
    if (IsKeyword(argument)) {
      if (argument == KILN_KEYWORD("verbose")) Malformed(library, "Kiln does not support :verbose");
      if (argument != KILN_KEYWORD("reload") && argument != KILN_KEYWORD("reload-all")) {
        Malformed(library, "Unsupported option " + PrText(argument) +
                               "; options of a library go inside its vector");
      }
    } else if (IsLibspec(argument)) {
      LoadOne(kNil, library = argument, refers, reload);
    } else {
      ExpectName(First(argument), "A prefix");
      if (StrText(First(argument)) == "quote") {
        Malformed(argument, "Remove this quote: the ns form quotes its libraries itself");
      }
      for (const Value libspec : Each(Next(argument)))
        LoadOne(First(argument), libspec, refers, reload);
    }
  }
}

void Directives::LoadOne(Value prefix, Value libspec, bool refers, Reload reload) {
  const Value written = IsSequential(libspec) ? First(libspec) : libspec;
  ExpectName(written, "A namespace's name");
  const Value options = IsSequential(libspec) ? ParseOptions(libspec, Next(libspec)) : kNil;
  const Value name =
      prefix.IsNil() ? written : MakeSymbol(StrText(prefix) + "." + StrText(written));
  const Value alias = Get(options, KILN_KEYWORD("as"));
  const Value idle_alias = Get(options, KILN_KEYWORD("as-alias"));
  refers = refers || Contains(options, KILN_KEYWORD("refer"));

  if (idle_alias.IsNil() || refers || !alias.IsNil()) {
    const Requirement requirement(name, reload);
    if (!LoadLibrary(name) && FindNamespace(name).IsNil()) {
      const std::string hint =
          prefix.IsNil() ? "" : "; an alias is written :as " + StrText(written);
      throw DirectiveError{written, &kFileNotFoundExceptionType,
                           MissingNamespaceMessage(name) + hint};
    }
  }
  if (!alias.IsNil()) Alias(alias, name);
  if (!idle_alias.IsNil()) Alias(idle_alias, NamespaceNamed(name));
  if (refers) ReferWith(ExistingNamespace(name), options);
}

Value ExpandNsForm(Value form) {
  Value name = First(Next(form));
  if (!IsSimpleSymbol(name)) BadMacroForm("ns takes an unqualified symbol as its name", name);
  Value clauses = Next(Next(form));
  if (IsString(First(clauses))) {
    name = WithMeta(name, Assoc(Meta(name), KILN_KEYWORD("doc"), First(clauses)));
    clauses = Next(clauses);
  }
  if (IsMap(First(clauses))) {
    name = WithMeta(name, Meta(name).IsNil() ? First(clauses) : Conj(Meta(name), First(clauses)));
    clauses = Next(clauses);
  }

  GcVector<Value> steps{KILN_SYMBOL("do"),
                        NewList({{KILN_SYMBOL("clojure.core/in-ns"), Quoted(name)}})};
  const auto refer_core = [](Value filters) {
    return QuotedCall(KILN_SYMBOL("clojure.core/refer"),
                      Cons(KILN_SYMBOL("clojure.core"), filters));
  };
  bool refers_core = StrText(name) == "clojure.core";
  for (const Value clause : Each(clauses)) {
    const Value head = IsSequential(clause) ? First(clause) : kNil;
    const std::string kind = IsKeyword(head) ? ToUtf8(head.As<Keyword>()->name) : "";
    if (kind == "refer-clojure") {
      steps.push_back(refer_core(Next(clause)));
      refers_core = true;
    } else if (kind == "require" || kind == "use" || kind == "import" || kind == "load" ||
               kind == "refer") {
      steps.push_back(QuotedCall(MakeSymbol("clojure.core/" + kind), Next(clause)));
    } else if (kind == "include" || kind == "refer-global") {
      steps.push_back(WithMeta(Cons(MakeSymbol("cpp/" + kind), Next(clause)),
                               NewArrayMap({{KILN_KEYWORD("clause"), clause}})));
    } else if (kind != "gen-class") {
      BadMacroForm(
          "A clause of ns begins with :require, :use, :import, :refer-clojure, :load, :include or "
          ":refer-global",
          IsSequential(clause) ? head : clause);
    }
  }
  if (!refers_core) steps.insert(steps.begin() + 2, refer_core(kNil));
  steps.push_back(
      StrText(name) == "clojure.core"
          ? kNil
          : NewList({{KILN_SYMBOL("clojure.core/note-loaded-lib"), Quoted(WithMeta(name, kNil))}}));
  return NewList(steps);
}

Value ExpandImportForm(Value form) {
  GcVector<Value> steps{KILN_SYMBOL("do")};
  const auto add = [&](const std::string& package, Value name) {
    if (!IsSimpleSymbol(name)) BadMacroForm("import takes the names of classes", name);
    const Value class_name = NewString(package + StrText(name));
    steps.push_back(NewList({{KILN_SYMBOL("clojure.core/import*"), class_name}}));
  };
  for (Value spec : Each(Next(form))) {
    if (IsSeq(spec) && IsSymbol(First(spec)) && StrText(First(spec)) == "quote") {
      spec = First(Next(spec));
    }
    if (IsSequential(spec)) {
      for (const Value name : Each(Next(spec))) add(StrText(First(spec)) + ".", name);
    } else {
      add("", spec);
    }
  }
  return NewList(steps);
}

Value ImportClass(Value class_name) {
  const std::string name = ToUtf8(class_name);
  const Value type = ClassValue(*ClassNamed(name));
  AddMapping(CurrentNamespace(), MakeSymbol(name.substr(name.rfind('.') + 1)), type);
  return type;
}

}  // namespace kiln
