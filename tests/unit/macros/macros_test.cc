// The expansions of the native macros, and their complaints.
#include "runtime/macros/macros.h"

#include <gtest/gtest.h>

#include "runtime/core/collections/operations.h"
#include "runtime/core/text/utf8.h"
#include "runtime/dynamic/reader/reader.h"

namespace kiln {
namespace {

using Macro = Value (*)(Value);

Value Expand(Macro macro, std::string_view call) {
  const Value form = ReadString(call);
  ResetGensymIds(1);
  return macro(form);
}

std::string Expansion(Macro macro, std::string_view call) { return PrText(Expand(macro, call)); }

std::string Complaint(Macro macro, std::string_view call) {
  try {
    return "expanded to " + Expansion(macro, call);
  } catch (const Thrown& thrown) {
    EXPECT_TRUE(thrown.value().Is(kIllegalArgumentExceptionType));
    return ToUtf8(ThrowableMessage(thrown.value()));
  }
}

TEST(Let, LeavesSymbolsAlone) {
  EXPECT_EQ(Expansion(ExpandLet, "(let [a 1 b a] a b)"), "(let* [a 1 b a] a b)");
}

TEST(Let, IndexesAVectorPatternWithoutARest) {
  EXPECT_EQ(Expansion(ExpandLet, "(let [[a :as all] v])"),
            "(let* [items__1 v a (clojure.core/nth items__1 0 nil) all items__1])");
}

TEST(Let, WalksAVectorPatternWithARest) {
  EXPECT_EQ(Expansion(ExpandLet, "(let [[a & r] v])"),
            "(let* [items__1 v cursor__2 (clojure.core/seq items__1) a (clojure.core/first "
            "cursor__2) cursor__2 (clojure.core/next cursor__2) r cursor__2])");
}

TEST(Let, LooksUpKeysWithDefaultsAndKeepsTheirHints) {
  const Value bindings = Nth(Expand(ExpandLet, "(let [{:keys [^String n/a] :or {a 1}} m])"), 1);
  EXPECT_EQ(PrText(Nth(bindings, 2)), "a");
  EXPECT_EQ(PrText(Meta(Nth(bindings, 2))), "{:tag String}");
  EXPECT_EQ(PrText(Nth(bindings, 3)), "(clojure.core/get map__1 :n/a 1)");
}

TEST(Let, NamesWhatIsWrong) {
  EXPECT_EQ(Complaint(ExpandLet, "(let a)"), "let requires a vector of bindings, not: a");
  EXPECT_EQ(Complaint(ExpandLet, "(let [a])"),
            "let requires an even number of forms in its binding vector: [a]");
  EXPECT_EQ(Complaint(ExpandLet, "(let [1 2])"), "Unsupported binding form: 1");
  EXPECT_EQ(Complaint(ExpandLet, "(let [{:key [a]} m])"), "Unknown key in a binding map: :key");
}

TEST(Loop, RecursWithTheWholeValue) {
  EXPECT_EQ(Expansion(ExpandLoop, "(loop [[:as a] v] a)"),
            "(let* [state__1 v items__2 state__1 a items__2] (loop* [state__1 state__1] (let* "
            "[items__3 state__1 a items__3] a)))");
}

TEST(Fn, ChecksConditionsAroundTheBody) {
  EXPECT_EQ(Expansion(ExpandFn, "(fn f [x] {:pre [x] :post [%]} x)"),
            "(fn* f ([x] (clojure.core/assert x) (let* [% (do x)] (clojure.core/assert %) %)))");
  EXPECT_EQ(Expansion(ExpandFn, "(fn [x] {:pre [x]})"), "(fn* ([x] {:pre [x]}))");
}

TEST(Fn, KeepsTheResultHintWhenItDestructures) {
  const Value parameters = First(Nth(Expand(ExpandFn, "(fn ^long [[a]] a)"), 1));
  EXPECT_EQ(PrText(parameters), "[argument__1]");
  EXPECT_EQ(PrText(Meta(parameters)), "{:tag long}");
}

TEST(Defn, GathersMetadataOnTheName) {
  const Value def = Expand(ExpandPrivateDefn, "(defn- f \"Doc.\" {:a 1} ([x] x) {:b 2})");
  EXPECT_EQ(PrText(def), "(def f (clojure.core/fn ([x] x)))");
  EXPECT_EQ(PrText(Meta(Nth(def, 1))),
            "{:arglists (quote ([x])), :doc \"Doc.\", :a 1, :b 2, :private true}");
}

TEST(Defn, NamesWhatIsWrong) {
  EXPECT_EQ(Complaint(ExpandDefn, "(defn [x] x)"), "defn requires a symbol as its name, not: [x]");
  EXPECT_EQ(Complaint(ExpandDefn, "(defn f (inc x))"),
            "defn requires a parameter vector, not: inc");
}

TEST(Defmacro, HidesItsExtraParametersFromArglists) {
  const Value def = Expand(ExpandDefmacro, "(defmacro m [x] x)");
  EXPECT_EQ(PrText(def), "(def m (clojure.core/fn ([&form &env x] x)))");
  EXPECT_EQ(PrText(Meta(Nth(def, 1))), "{:arglists (quote ([x])), :macro true}");
}

}  // namespace
}  // namespace kiln
