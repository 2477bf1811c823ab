// Analyzes small targets against the real clojure.core. Namespaces last as long as the process, so
// each test has names of its own.
#include "transpiler/load/target.h"

#include <gmock/gmock.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <map>

#include "runtime/core/text/utf8.h"
#include "runtime/dynamic/directives.h"
#include "transpiler/diagnostics/diagnostic.h"
#include "transpiler/diagnostics/mistakes.h"
#include "transpiler/load/watchdog.h"

namespace kiln {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

std::string WriteSource(const std::string& name, const std::string& text) {
  const std::string folder = testing::TempDir() + "/front_end_" + std::to_string(getpid());
  mkdir(folder.c_str(), S_IRWXU);
  std::string path = folder + "/" + NamespacePath(name) + ".clj";
  FILE* file = std::fopen(path.c_str(), "w");
  std::fputs(text.c_str(), file);
  std::fclose(file);
  return path;
}

class FakeDependencies final : public Dependencies {
 public:
  void Add(NamespaceDeclarations declarations, const std::string& text, bool is_direct = true,
           LoadNotes notes = {}) {
    const std::string name = declarations.name;
    declarations_[name] = std::move(declarations);
    entries_[name] = {WriteSource(name, text), is_direct, &declarations_[name], std::move(notes)};
  }

  const Entry* Find(std::string_view ns_name) override {
    const auto found = entries_.find(std::string(ns_name));
    return found == entries_.end() ? nullptr : &found->second;
  }

  std::string FindSource(std::string_view path_suffix) override {
    const std::string path = "stdlib/" + std::string(path_suffix);
    return access(path.c_str(), R_OK) == 0 ? path : "";
  }

 private:
  std::map<std::string, NamespaceDeclarations> declarations_;
  std::map<std::string, Entry> entries_;
};

class TargetTest : public testing::Test {
 protected:
  // Adds a namespace to the target. `clauses` go inside its `ns` form.
  void Source(const std::string& name, const std::string& clauses, const std::string& body) {
    options_.sources.push_back(WriteSource(name, "(ns " + name + " " + clauses + ")\n" + body));
  }

  LoadedTarget Analyze() { return AnalyzeTarget(options_, dependencies_); }

  std::string Error() {
    try {
      Analyze();
    } catch (const CompileError& error) {
      return RenderError(error);
    }
    return "no error";
  }

  TargetOptions options_{.label = "//app"};
  FakeDependencies dependencies_;
};

// The value in the last form of the last unit, which is a `def`.
const ast::Node& LastValue(const AnalyzedTarget& target) {
  return *target.units.back()->forms.back()->As<ast::Def>().value;
}

std::string LastConstant(const AnalyzedTarget& target) {
  const ast::Node& value = LastValue(target);
  return value.kind == ast::Kind::kConstant ? PrText(value.As<ast::Constant>().value) : "computed";
}

const ast::Node& LastBody(const AnalyzedTarget& target) {
  return *LastValue(target).As<ast::Fn>().arities[0]->body;
}

TEST_F(TargetTest, PutsANamespaceAfterThoseThatItRequires) {
  Source("order-a", "(:require [order-b :as b])", "(def x b/y)");
  Source("order-b", "", "(def y 1)");
  const AnalyzedTarget target = Analyze();
  EXPECT_EQ(StrText(target.units[0]->name), "order-b");
  EXPECT_THAT(target.declarations[1].required, ElementsAre("order-b"));
  EXPECT_EQ(target.units[1]->forms[0]->kind, ast::Kind::kLoadNamespace);
}

using TargetDeathTest = TargetTest;

// This loop takes no step of the evaluator, and no memory.
TEST_F(TargetDeathTest, StopsAMacroThatLoopsInsideTheRuntime) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  Source("spinning", "", "(defmacro m [] (count (repeat 1)))\n(m)");
  EXPECT_EXIT((Watchdog::Enable(std::chrono::seconds(1)), Analyze()), testing::ExitedWithCode(1),
              "spinning.clj:.*: error: a macro in this form runs for too long");
}

TEST_F(TargetTest, ChoosesArithmeticByStaticTypes) {
  Source("arithmetic", "", "(defn f [^long n x] [(+ n 1) (+ n x) (/ 1.0 x) (/ n 2) (max n 1.0)])");
  const AnalyzedTarget target = Analyze();
  std::vector<std::string> symbols;
  for (const ast::Node* item : LastBody(target).As<ast::Collection>().items) {
    symbols.emplace_back(item->As<ast::HostCall>().member->native->symbol);
  }
  EXPECT_THAT(symbols, ElementsAre("AddLong", "Add", "DivideDouble", "Divide", "Max"));
}

TEST_F(TargetTest, BoxesOnlyTheLoopLocalsThatChangeType) {
  Source("loops", "", "(defn f [] (loop [a 0 b 0 c 0] (recur (inc a) c 0.5)))");
  const AnalyzedTarget target = Analyze();
  std::vector<const Type*> types;
  for (const ast::Binding& binding : LastBody(target).As<ast::Let>().bindings) {
    types.push_back(binding.local->type);
  }
  EXPECT_THAT(types, ElementsAre(&kPrimitiveLong, nullptr, nullptr));
}

TEST_F(TargetTest, OpensTheVarsThatMayChange) {
  Source("opening", "", R"(
    (def twice 1) (def twice 2)
    (def altered 1) (alter-var-root #'altered inc)
    (defn mocked []) (with-redefs [mocked list] (mocked 1 2))
    (def passed 1) (list #'passed)
    (def quoted 1) (list 'opening/quoted)
    (def ^:dynamic *bound*)
    (defonce once 1)
    (declare later) (defn later [])
    (#'later) @#'later (meta #'later)
    (defmacro expands [] `(later)))");
  const AnalyzedTarget target = Analyze();
  EXPECT_THAT(target.redefined_vars,
              UnorderedElementsAre("opening/twice", "opening/altered", "opening/mocked"));
  EXPECT_THAT(target.open_vars,
              UnorderedElementsAre("opening/twice", "opening/altered", "opening/mocked",
                                   "opening/passed", "opening/quoted", "opening/*bound*"));
}

TEST_F(TargetTest, MacrosSeeEarlierEffectsInOrder) {
  Source("effects", "", R"(
    (def seen (atom []))
    (swap! seen conj 1)
    (def now (System/currentTimeMillis))
    (def endless (loop [] (recur)))
    (defmacro snapshot [] (eval '@seen))
    (swap! seen conj 2)
    (def x (snapshot)))");
  EXPECT_EQ(LastConstant(Analyze()), "[1 2]");
}

TEST_F(TargetTest, StateThatAFormLeftToRunTimeNamesIsUnknown) {
  Source("tainted", "", R"(
    (def settings (atom {}))
    (swap! settings assoc :home (slurp "home.txt"))
    (defmacro setting [key] (get @settings key))
    (def x (setting :home)))");
  EXPECT_THAT(Error(), HasSubstr("tainted/settings is unknown"));
}

TEST_F(TargetTest, MacrosSeeOnlyTheDeclaredEnvironment) {
  options_.settings.environment = {"LEVEL=warn", "SOURCE_DATE_EPOCH=86400"};
  Source("declared", "", R"(
    (defmacro look []
      [(System/getenv "LEVEL") (System/getenv "PATH") (System/currentTimeMillis)
       (System/getProperty "user.dir")])
    (def x (look)))");
  EXPECT_EQ(LastConstant(Analyze()), R"(["warn" nil 86400000 "/"])");
}

TEST_F(TargetTest, RandomValuesRepeatInOneTargetAndDifferInAnother) {
  Source("drawn", "", R"(
    (defmacro draw [] (str [(random-uuid) (rand) (gensym) (hash (Object.)) (System/nanoTime)]))
    (def x (draw)))");
  const std::string first = LastConstant(Analyze());
  EXPECT_EQ(LastConstant(Analyze()), first);
  options_.label = "//other";
  EXPECT_NE(LastConstant(Analyze()), first);
}

TEST_F(TargetTest, GeneratedNamesDoNotDependOnOtherDefinitions) {
  const std::string definition = "(defmacro fresh [] `'[a# ~(gensym)]) (def x (fresh))";
  Source("stable", "", definition);
  const std::string alone = LastConstant(Analyze());
  options_.sources.clear();
  Source("stable", "", "(defn other [[a] {:keys [b]}] (for [c a] #(or % b c)))" + definition);
  EXPECT_EQ(LastConstant(Analyze()), alone);
}

TEST_F(TargetTest, ReadsNoSourceOfADependencyForItsFunctions) {
  dependencies_.Add({.name = "unread", .vars = {{.name = "f", .arities = {{}}}}}, "(((");
  Source("reads-nothing", "(:require unread)",
         "(defmacro m [] 1) (defn g [] (unread/f)) (def y (m))");
  EXPECT_THAT(Analyze().open_vars, IsEmpty());
}

TEST_F(TargetTest, LoadsTheDependenciesThatAMacroMayConsult) {
  dependencies_.Add(
      {.name = "table",
       .vars = {{.name = "rows"}, {.name = "map"}, {.name = "rows-now", .is_macro = true}}},
      "(ns table) (def rows (atom (vec (map inc [0])))) (def map nil) (defmacro rows-now [] "
      "@rows)");
  dependencies_.Add({.name = "plugin", .required = {"table"}},
                    "(ns plugin (:require table)) (swap! table/rows conj 2)");
  Source("consults", "(:require table plugin)", "(def x (table/rows-now))");
  EXPECT_EQ(LastConstant(Analyze()), "[1 2]");
}

TEST_F(TargetTest, AnalyzesAFunctionOfADependencyAtItsFirstCallAmongItsOwnNames) {
  dependencies_.Add(
      {.name = "late",
       .vars = {{.name = "unused"},
                {.name = "used"},
                {.name = "inc"},
                {.name = "m", .is_macro = true}}},
      "(ns late) (defn unused [] (unresolved)) (defn used [] (inc 1)) (defn inc [x] :own)"
      "(defmacro m [] (used))");
  Source("calls-late", "(:require late)", "(def x (late/m))");
  EXPECT_EQ(LastConstant(Analyze()), "2");
}

TEST_F(TargetTest, NotesThatExpandingAFunctionHasEffects) {
  Source("collects", "", R"(
    (def texts (atom []))
    (defmacro text [s] (swap! texts conj s) s)
    (defn greet [] (text "hello")))");
  Source("only-reads", "(:require collects)",
         "(defmacro how-many [] (count @collects/texts)) (defn f [] (how-many))");
  const LoadedTarget target = Analyze();
  EXPECT_TRUE(target.notes.at("collects").expands_in_order);
  EXPECT_FALSE(target.notes.at("only-reads").expands_in_order);
}

TEST_F(TargetTest, UsesTheGuestsOfADependency) {
  dependencies_.Add({.name = "host"}, "(ns host) (ns lodger) (defmacro m [] 7)", true,
                    {.guests = {{"lodger", {{.name = "m", .is_macro = true}}}}});
  Source("visits", "(:require host [lodger :as l])", "(def x (l/m))");
  EXPECT_EQ(LastConstant(Analyze()), "7");
}

TEST_F(TargetTest, NamesWhyADependencyCannotBeLoaded) {
  dependencies_.Add({.name = "doomed"}, "(ns doomed (:require gone))", true,
                    {.failure = "gone cannot be loaded"});
  Source("needs-doomed", "(:require doomed)", "");
  EXPECT_THAT(Error(), HasSubstr("the namespace doomed cannot be loaded: gone cannot be loaded"));
  options_.sources.clear();
  Source("tries-doomed", "", "(try (require 'doomed) (catch Exception _)) (doomed/f)");
  EXPECT_THAT(Error(), HasSubstr("the namespace doomed cannot be loaded: gone cannot be loaded"));
}

TEST_F(TargetTest, MacrosSeeWhatADependencyDerives) {
  dependencies_.Add({.name = "animals"}, "(ns animals) (derive ::dog ::animal)");
  Source("asks", "(:require animals)",
         "(defmacro animal? [tag] (isa? tag :animals/animal)) (def x (animal? :animals/dog))");
  EXPECT_EQ(LastConstant(Analyze()), "true");
}

TEST_F(TargetTest, InlinesTheConstantsOfADependency) {
  dependencies_.Add({.name = "limits", .vars = {{.name = "most", .needs_source = true}}},
                    "(ns limits) (def ^:const most (* 6 7))");
  Source("uses-limits", "(:require limits)", "(def x limits/most)");
  EXPECT_EQ(LastConstant(Analyze()), "42");
}

TEST_F(TargetTest, CountsAndCapsTheMistakes) {
  std::string body;
  for (int i = 0; i < 60; ++i) body += "(inc missing-" + std::to_string(i) + ")\n";
  Source("sixty", "", body);
  try {
    Analyze();
    FAIL();
  } catch (const CompileErrors& errors) {
    EXPECT_THAT(errors.report, HasSubstr("missing-49"));
    EXPECT_THAT(errors.report, testing::Not(HasSubstr("missing-50")));
    EXPECT_THAT(errors.report, testing::EndsWith("60 errors, of which the first 50 are shown.\n"));
  }
}

TEST_F(TargetTest, RunsTheMacrosOfADependencyThatUsesCppWithoutAnExtension) {
  dependencies_.Add({.name = "native", .vars = {{.name = "answer", .is_macro = true}}}, R"(
    (ns native (:refer-global :only [errno strlen]))
    (defn size [s] (try (set! errno 0) (strlen s) (catch cpp/std.exception _ cpp/EOF)))
    (defmacro answer [] 42))");
  Source("uses-native", "(:require native)", "(def x (native/answer))");
  EXPECT_EQ(LastConstant(Analyze()), "42");
}

TEST_F(TargetTest, RefusesACppNameWithoutAnExtension) {
  Source("unextended", "(:refer-global :only [strlen])", "(defn f [s] (strlen s))");
  EXPECT_THAT(Error(), HasSubstr("unextended.clj:2:13: error: C++ cannot be used"));
}

TEST_F(TargetTest, RefusesAnIndirectDependency) {
  dependencies_.Add({.name = "distant"}, "(ns distant)", false);
  Source("reaches", "(:require distant)", "");
  EXPECT_THAT(Error(), HasSubstr("to the `deps` of //app"));
}

TEST_F(TargetTest, RefusesACycle) {
  Source("cycle-a", "(:require cycle-b)", "");
  Source("cycle-b", "(:require cycle-a)", "");
  EXPECT_THAT(Error(), HasSubstr("cycle-a -> cycle-b -> cycle-a"));
}

TEST_F(TargetTest, AllowsALateRequireFromWhicheverEndTheAnalysisBegins) {
  Source("a-extension", "(:require z-base)", "(def one z-base/zero)");
  Source("z-base", "", "(def zero 0) (require 'a-extension) (def two a-extension/one)");
  EXPECT_EQ(Analyze().units.size(), 2U);
}

TEST_F(TargetTest, ForgivesInsideTryWhatThrowsOnTheJvmToo) {
  Source("forgiven", "", R"(
    (defn f [])
    (try (require 'absent) (f 1) (.noSuchMethod "") (catch Exception _)))");
  EXPECT_EQ(Error(), "no error");
}

TEST_F(TargetTest, ALenientNamespaceEndsWhereARequireIsCertainToThrow) {
  options_.is_lenient = true;
  Source("broken", "(:require [absent :as a])", "(defn f [] (a/g))");
  Source("broken-too", "(:require [broken :refer [f]])", "(f)");
  const AnalyzedTarget target = Analyze();
  for (const AnalyzedUnit* unit : target.units) {
    EXPECT_EQ(unit->forms.back()->kind, ast::Kind::kThrow);
  }
}

TEST_F(TargetTest, StopsAMacroThatNeverEnds) {
  Source("bottomless", "", "(defmacro again [] (list 'again))\n(again)");
  EXPECT_THAT(Error(), HasSubstr("expands without end"));
}

}  // namespace
}  // namespace kiln
