// Working out why a name means nothing: the likeliest explanation comes first.
#include "transpiler/analyze/advice.h"

#include <algorithm>
#include <set>
#include <sstream>
#include <utility>

#include "runtime/core/host/missing.h"
#include "runtime/dynamic/jvm_overloads.h"
#include "runtime/dynamic/mappings.h"
#include "transpiler/diagnostics/excerpt.h"
#include "transpiler/tree/facts.h"
#include "transpiler/tree/forms.h"

namespace kiln {
namespace {

using Table = std::initializer_list<std::pair<std::string_view, const char*>>;

constexpr const char* kOnlyOnJvm = "It needs a JVM, so Kiln lacks it.";

const Table kForeignWords = {{"null", "Did you mean nil?"},
                             {"None", "Did you mean nil?"},
                             {"else", "The last test of a cond is written :else."},
                             {"return", "A function returns the value of its last form."},
                             {"this", "A method names its instance as its first parameter."},
                             {"add-classpath", kOnlyOnJvm},
                             {"compile", kOnlyOnJvm},
                             {"gen-interface", kOnlyOnJvm}};

const Table kCustomaryAliases = {{"edn", "clojure.edn"},       {"io", "clojure.java.io"},
                                 {"math", "clojure.math"},     {"pp", "clojure.pprint"},
                                 {"pprint", "clojure.pprint"}, {"set", "clojure.set"},
                                 {"str", "clojure.string"},    {"string", "clojure.string"},
                                 {"walk", "clojure.walk"},     {"zip", "clojure.zip"}};

std::string LookUp(const Table& table, std::string_view key) {
  for (const auto& [candidate, text] : table) {
    if (candidate == key) return text;
  }
  return "";
}

// The full names of the program's types, of the classes in C++, and of the JDK's, in that order.
std::vector<std::string> KnownClasses() {
  std::set<std::string> own;
  for (const Value ns : Each(AllNamespaces())) {
    for (const Value entry : Each(ns.As<Namespace>()->mappings)) {
      const Type* type = Val(entry).Is(kClassType) ? AsClass(Val(entry)) : nullptr;
      if (type != nullptr && IsUserType(type)) own.insert(type->name);
    }
  }
  std::vector<std::string> names(own.begin(), own.end());
  for (const Type* type : AllHostClasses()) names.emplace_back(type->name);
  static constexpr std::pair<const char*, const char*> kJvmPackages[] = {
#define KILN_JVM_PACKAGE(package, classes) {package ".", classes},
#include "runtime/core/host/jvm_classes.def"
#undef KILN_JVM_PACKAGE
  };
  for (const auto& [package, classes] : kJvmPackages) {
    std::istringstream words(classes);
    for (std::string word; words >> word;) names.push_back(package + word);
  }
  return names;
}

// Those that one slip of the hand gives, and the one with - for _.
std::vector<std::string> NearNames(const std::string& name) {
  std::vector<std::string> names{name};
  std::ranges::replace(names[0], '_', '-');
  for (size_t i = 0; i <= name.size(); ++i) {
    const std::string before = name.substr(0, i);
    const std::string after = name.substr(std::min(i + 1, name.size()));
    names.push_back(before + after);
    if (!after.empty()) names.push_back(before + after[0] + name[i] + after.substr(1));
    for (const char letter : std::string_view("abcdefghijklmnopqrstuvwxyz-.")) {
      names.push_back(before + letter + after);
      names.push_back(before + letter + name.substr(i));
    }
  }
  std::erase(names, name);
  return names;
}

std::string AdviseOnImport(const std::string& name) {
  if (name[0] < 'A' || name[0] > 'Z') return "";
  for (const std::string& full_name : KnownClasses()) {
    if (full_name.ends_with("." + name) && !full_name.starts_with("kiln.")) {
      return "Write " + full_name + ", or add (:import " + full_name + ") to the ns form.";
    }
  }
  return "";
}

std::string AdviseOnAliased(const std::string& name) {
  for (const Value entry : Each(CurrentNamespace().As<Namespace>()->aliases)) {
    const Var* var = FindInternedVar(Val(entry), MakeSymbol(name));
    if (var != nullptr && !HasFlag(var, kVarPrivate)) {
      return "Did you mean " + StrText(Key(entry)) + "/" + name + "?";
    }
  }
  return "";
}

// Of the namespaces that the target has met so far, the first in the alphabet that has this var.
std::string AdviseOnUnreferred(const std::string& name) {
  std::set<std::string> homes;
  for (const Value ns : Each(AllNamespaces())) {
    const Var* var = FindInternedVar(ns, MakeSymbol(name));
    if (var != nullptr && !HasFlag(var, kVarPrivate) && !IsHomeOfClass(StrText(ns))) {
      homes.insert(StrText(ns));
    }
  }
  if (homes.empty()) return "";
  return "If you mean the one in " + *homes.begin() + ", add [" + *homes.begin() + " :refer [" +
         name + "]] to the :require of the ns form.";
}

// Whether a line such as "(defn ^:private name [x]" defines `name`.
bool DefinesName(std::string_view line, std::string_view name) {
  if (!line.starts_with("(def") || line.starts_with("(defmethod")) return false;
  do {
    const size_t start = line.find_first_not_of(' ', line.find(' '));
    if (start == std::string_view::npos) return false;
    line.remove_prefix(start);
  } while (line[0] == '^');
  return line.substr(0, line.find_first_of(" \r[)")) == name;
}

// The rest of the file cannot be read as forms yet, since that depends on the forms before.
std::string AdviseOnOrder(const std::string& name, const std::string& path, int used_at) {
  const std::vector<std::string> lines = ReadSourceLines(path);
  for (size_t number = used_at + 1; number <= lines.size(); ++number) {
    if (const std::string& line = lines[number - 1]; DefinesName(line, name)) {
      const bool can_declare = line.starts_with("(defn") || line.starts_with("(def ");
      return kDefinedLater + std::to_string(number) + ". Move that form up" +
             (can_declare ? ", or write (declare " + name + ") first." : ".");
    }
  }
  return "";
}

std::string AdviseOnSpelling(const std::string& name) {
  if (name[0] == '%') return "Only a function written #(...) has the parameter " + name + ".";
  if (name.find("\u201C") != std::string::npos || name.find("\u201D") != std::string::npos) {
    return "A string needs straight double quotes.";
  }
  if (name.find("\u00A0") != std::string::npos) return "It contains a no-break space (U+00A0).";
  if (name.find('.') != std::string::npos) {
    return "To load a namespace, put (:require [" + name + "]) inside the ns form. A method is" +
           " called as (.method object).";
  }
  return LookUp(kForeignWords, name);
}

}  // namespace

std::string AdviseOnSymbol(const std::string& name, std::vector<std::string> locals,
                           const std::string& path, Position position) {
  std::vector<std::string> candidates = std::move(locals);
  candidates.insert(candidates.end(), {"true", "false", "nil", "catch", "def", "finally", "quote",
                                       "recur", "throw", "try"});
  for (const Value entry : Each(AllMappings(CurrentNamespace()))) {
    candidates.push_back(StrText(Key(entry)));
  }
  for (const std::string& advice : {AdviseOnOrder(name, path, position.line), AdviseOnAliased(name),
                                    AdviseOnImport(name), AdviseOnSpelling(name)}) {
    if (!advice.empty()) return advice;
  }
  std::string suggestion = SuggestName(name, candidates);
  if (!suggestion.empty()) return suggestion;
  if (name[0] < 'A' || name[0] > 'Z') return AdviseOnUnreferred(name);
  return "If it is a class, name it with its package in the :import of the ns form.";
}

std::string AdviseOnQualifier(const std::string& name) {
  const Value ns = CurrentNamespace();
  const std::string customary = LookUp(kCustomaryAliases, name);
  std::vector<std::string> candidates;
  for (const Value entry : Each(ns.As<Namespace>()->aliases)) {
    const std::string alias = StrText(Key(entry));
    if (StrText(Val(entry)) == customary) return "Did you mean " + alias + "?";
    candidates.push_back(alias);
  }
  for (const Value entry : Each(AllMappings(ns))) {
    if (Val(entry).Is(kClassType)) candidates.push_back(StrText(Key(entry)));
  }
  const auto require = [](const std::string& libspec) {
    return "Add [" + libspec + "] to the :require of the ns form.";
  };
  if (!customary.empty()) return require(customary + " :as " + name);
  if (name == "js") return "Only ClojureScript has js/. Kiln has Java's classes.";
  for (const std::string& advice : {AdviseOnImport(name), SuggestName(name, candidates)}) {
    if (!advice.empty()) return advice;
  }
  return name.find('.') != std::string::npos ? require(name)
                                             : "Name it in the :require or :import of the ns form.";
}

std::string AdviseOnClass(const std::string& name) {
  const size_t dot = name.rfind('.');
  const std::string simple_name = name.substr(dot + 1);
  if (JvmMayHaveClass(name)) {
    return "It is a part of the JDK that Kiln lacks. You can write what you need of it in Clojure, "
           "with\n(kiln.class/defclass " +
           name + " [fields] methods...), in a library in `deps`.";
  }
  std::vector<std::string> neighbours;
  std::string namesake;
  for (const std::string& other : KnownClasses()) {
    if (other.rfind('.') == dot && other.starts_with(name.substr(0, dot))) {
      neighbours.push_back(other.substr(dot + 1));
    }
    if (namesake.empty() && other.ends_with("." + simple_name)) namesake = other;
  }
  std::string suggestion = SuggestName(simple_name, neighbours);
  if (!suggestion.empty()) return suggestion;
  if (name.starts_with("java.") || name.starts_with("clojure.lang.")) {
    return namesake.empty() ? "The JVM has no such class either."
                            : "Did you mean " + namesake + "?";
  }
  std::string home = name.substr(0, dot);
  if (!FindNamespace(MakeSymbol(home)).IsNil()) {
    const std::string munged = UserClassName(home, simple_name);
    return munged != name ? "A package has _ for each - of its namespace: " + munged + "."
                          : home + " has defined no such record or type by this point.";
  }
  return "If it is a library's, add the library to deps.edn and run the generator of BUILD files, "
         "or\nput its jar in a clj_import in `deps`. If it is a record or a type, require its "
         "namespace.";
}

std::string AdviseOnMember(const std::string& class_name, const std::string& name,
                           bool has_receiver) {
  const std::string member =
      has_receiver ? name + " [this ...]" : (name == "new" ? "" : "^:static ") + name + " [...]";
  return "You can write it in Clojure, with\n(kiln.class/extend-class " + class_name + " (" +
         member + " ...)).";
}

std::string AdviseOnCall(const Type& type, const std::string& name) {
  if (!HasJvmMembers(type)) return "";
  std::set<std::string> shapes;
  for (const JvmMember* member : FindJvmMembers(type, name)) {
    if (!member->Has(modifier::kPublic)) continue;
    const bool has_receiver = HasReceiver(*member);
    std::string shape = has_receiver    ? "(." + name + " object"
                        : name == "new" ? "(" + std::string(type.name) + "."
                                        : "(" + std::string(type.name) + "/" + name;
    for (size_t i = has_receiver ? 1 : 0; i < member->parameters.size; ++i) shape += " _";
    shapes.insert(shape + ")");
  }
  std::string listed;
  for (const std::string& shape : shapes) listed += (listed.empty() ? " It has " : ", ") + shape;
  return "Nor has the JVM." + listed + (listed.empty() ? "" : ".");
}

std::string AdviseOnNamespace(Value name, const std::function<bool(const std::string&)>& exists) {
  if (!IsSymbol(name)) return "Add that file to `srcs`.";
  for (const std::string& variant : NearNames(StrText(name))) {
    if (exists(variant)) return "Did you mean " + variant + "?";
  }
  return "Add its source to `srcs`, or the target that has it to `deps`. If it is a library's, "
         "add\nthe library to deps.edn and run the generator of BUILD files.";
}

bool MayCallMacro(Value call, const std::string& path, const std::function<bool(Value)>& is_local) {
  const Value ns = CurrentNamespace();
  const Value head = First(call);
  const std::string name = NameOf(head);
  if (name.starts_with("def") || name.starts_with("with-") || name.ends_with("->") ||
      name.ends_with("->>") || name == "catch" || name == "finally" ||
      !SuggestName(name, {"catch", "finally", "try"}).empty()) {
    return true;
  }
  // A vector with a name that means nothing yet probably binds it.
  const std::function<bool(Value)> binds = [&](Value form) {
    CheckStack();
    if (IsPlainSymbol(form)) return !is_local(form) && ResolveSymbol(ns, form).IsNil();
    return (IsVector(form) || IsMap(form)) && std::ranges::any_of(ItemsOf(form), binds);
  };
  for (const Value argument : Each(Next(call))) {
    if (IsVector(argument) && binds(argument)) return true;
  }
  for (const std::string& line : ReadSourceLines(path)) {
    if (DefinesName(line, name)) return line.starts_with("(defmacro");
  }
  const auto is_macro = [](Value meaning) {
    return meaning.Is(kVarType) && HasFlag(meaning.As<Var>(), kVarMacro);
  };
  for (const Value other : Each(AllNamespaces())) {
    if (is_macro(Get(other.As<Namespace>()->mappings, MakeSymbol(name)))) return true;
  }
  const Value home = IsQualified(head) ? FindAlias(ns, NewSymbol(kNil, head.As<Symbol>()->ns)) : ns;
  if (home.IsNil()) return false;
  std::vector<std::string> macros;
  std::vector<std::string> all;
  for (const Value entry : Each(AllMappings(home))) {
    all.push_back(StrText(Key(entry)));
    if (is_macro(Val(entry))) macros.push_back(all.back());
  }
  const std::string nearest = SuggestName(name, macros);
  return !nearest.empty() && nearest == SuggestName(name, all);
}

}  // namespace kiln
