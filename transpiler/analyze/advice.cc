// Working out why a name means nothing: the likeliest explanation comes first.
#include "transpiler/analyze/advice.h"

#include <algorithm>
#include <utility>

#include "runtime/dynamic/mappings.h"
#include "transpiler/diagnostics/excerpt.h"
#include "transpiler/tree/facts.h"
#include "transpiler/tree/forms.h"

namespace kiln {
namespace {

using Table = std::initializer_list<std::pair<std::string_view, const char*>>;

constexpr const char* kOnlyOnJvm = "It needs a JVM, so Kiln lacks it. See docs/missing-vars.md.";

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

std::string AdviseOnImport(const std::string& name) {
  for (const Type* type : AllHostClasses()) {
    const std::string full_name = type->name;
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
      return "It is not defined until line " + std::to_string(number) + ". Move that form up" +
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
  candidates.insert(candidates.end(), {"true", "false", "nil"});
  for (const Value entry : Each(AllMappings(CurrentNamespace()))) {
    candidates.push_back(StrText(Key(entry)));
  }
  for (const std::string& advice : {AdviseOnOrder(name, path, position.line), AdviseOnAliased(name),
                                    AdviseOnImport(name), AdviseOnSpelling(name)}) {
    if (!advice.empty()) return advice;
  }
  return SuggestName(name, candidates);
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
  const std::string reference =
      "docs/host-members.md lists the classes that Kiln has, and docs/classes.md shows how to "
      "supply another.";
  const std::string package = name.substr(0, name.rfind('.') + 1);
  std::vector<std::string> neighbours;
  for (const Type* type : AllHostClasses()) {
    const std::string other = type->name;
    if (other.starts_with(package)) neighbours.push_back(other.substr(package.size()));
  }
  const std::string suggestion = SuggestName(name.substr(package.size()), neighbours);
  return (suggestion.empty() ? "" : suggestion + " ") + reference;
}

}  // namespace kiln
