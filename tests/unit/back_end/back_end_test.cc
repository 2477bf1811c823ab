// The parts of the back end that golden files do not reach.
#include <gmock/gmock.h>
#include <unistd.h>

#include <cmath>
#include <set>

#include "transpiler/driver/files.h"
#include "transpiler/driver/interface.h"
#include "transpiler/emit/spelling.h"
#include "transpiler/ir/edn.h"
#include "transpiler/ir/graph.h"
#include "transpiler/ir/verify.h"
#include "transpiler/passes/passes.h"

namespace kiln::ir {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Intrinsics, EachIsTheFunctionOfAMember) {
#define KILN_INTRINSIC(name)                              \
  ASSERT_NE(FindMemberBySymbol(#name), nullptr) << #name; \
  EXPECT_EQ(IntrinsicOf(MemberOf(Intrinsic::k##name)), Intrinsic::k##name) << #name;
#include "transpiler/ir/intrinsics.def"
#undef KILN_INTRINSIC
}

TEST(MemberEffects, AreDeclaredAndNotGuessed) {
  const auto first_member = [](const char* class_name, const char* name) {
    return *FindMembers(FindHostClass(class_name), name)[0];
  };
  EXPECT_TRUE(IsPure(first_member("java.lang.Math", "sqrt")));
  EXPECT_FALSE(IsPure(first_member("java.lang.Math", "random")));
  // It takes no object, yet finds what a caller has not let go of.
  EXPECT_FALSE(IsInert(first_member("java.lang.System", "gc")));
  // It takes anything, so its argument may be the head of a sequence.
  EXPECT_FALSE(IsArithmetic(first_member("kiln.lang.Numbers", "isFixedInteger")));
}

TEST(Spelling, ManglesDistinctNamesDistinctly) {
  constexpr std::string_view kAlphabet = "aqx2-_.$?/\xc3";
  std::vector<std::string> names = {""};
  for (size_t i = 0; names[i].size() < 4; ++i) {
    for (const char c : kAlphabet) names.push_back(names[i] + c);
  }
  std::set<std::string> mangled;
  for (const std::string& name : names) mangled.insert(emit::Mangle(name));
  EXPECT_EQ(mangled.size(), names.size());
  EXPECT_EQ(emit::Mangle("my.app/odd-one?"), "my$$app$dodd_one$q");
  EXPECT_EQ(emit::Mangle("é"), "$xc3$xa9");
}

TEST(Spelling, MakesAnIdentifierOfAnyStem) {
  EXPECT_EQ(emit::Stem("*out--file*"), "out_file");
  EXPECT_EQ(emit::Stem("%1"), "v1");
  EXPECT_EQ(emit::Stem("+"), "v");
}

TEST(Spelling, FingerprintsTheWholeText) {
  const std::string start(100, 'a');
  EXPECT_NE(emit::Fingerprint(start + "1"), emit::Fingerprint(start + "2"));
  EXPECT_THAT(emit::Fingerprint("Hello, world"), testing::StartsWith("Hello_world$"));
}

TEST(Spelling, QuotesSoThatNoEscapeRunsOn) {
  EXPECT_EQ(emit::Quote("a\"\\\n"), R"("a\"\\\n")");
  EXPECT_EQ(emit::Quote("?\?/"), R"("?\?/")");
  EXPECT_EQ(emit::QuoteUnits(std::u16string{0, '1', 0xFF}), R"("\0001\377")");
  EXPECT_EQ(emit::QuoteUnits(std::u16string{0xD800, 'a'}), R"(u"\xd800" u"a")");
}

TEST(Spelling, WritesNumbersExactly) {
  EXPECT_EQ(emit::LongLiteral(INT64_MIN), "INT64_MIN");
  EXPECT_EQ(emit::DoubleLiteral(-0.0), "-0.0");
  EXPECT_EQ(emit::DoubleLiteral(0.1 + 0.2), "0.30000000000000004");
  EXPECT_EQ(emit::DoubleLiteral(1e22), "1e+22");
  EXPECT_EQ(emit::DoubleLiteral(-INFINITY), "-__builtin_inf()");
}

// A function of objects, from the EDN of its blocks.
Function FunctionOf(std::string_view blocks) {
  Function function;
  ReadBody(blocks, function, [](const std::string& /*name*/) { return nullptr; });
  function.parameter_types.assign(function.entry()->parameters.size(), ValueType::kObject);
  return function;
}

// A conditional inside a loop.
constexpr std::string_view kLoop =
    "[[b0 [%0 :object] [:jump (b1 %0)]] [b1 [%1 :object] [:branch %1 (b2) (b3)]] "
    "[b2 [] [:branch %0 (b4) (b5)]] [b3 [] [:jump (b4)]] [b4 [] [:jump (b1 nil)]] "
    "[b5 [] [:return %1]]]";

TEST(Graph, FindsDominators) {
  const Function function = FunctionOf(kLoop);
  const std::vector<Block*>& b = function.blocks;
  const Dominators dominators(function);
  std::vector<const Block*> immediate(b.size());
  for (const Block* block : b) immediate[block->id] = dominators.Of(block);
  EXPECT_THAT(immediate, ElementsAre(nullptr, b[0], b[1], b[1], b[1], b[2]));
  EXPECT_TRUE(dominators.Dominates(b[0], b[5]));
  EXPECT_FALSE(dominators.Dominates(b[2], b[4]));
  EXPECT_TRUE(HasLoop(function));
}

TEST(Graph, OrdersBlocksAndDropsTheUnreachable) {
  Function function = FunctionOf(
      "[[b0 [] [:jump (b3)]] [b1 [] [:return 1]] [b2 [] [:return 2]] [b3 [] [:jump (b2)]]]");
  OrderBlocks(function);
  EXPECT_EQ(PrintBody(function), "[[b0 [] [:jump (b1)]] [b1 [] [:jump (b2)]] [b2 [] [:return 2]]]");
  EXPECT_FALSE(HasLoop(function));
}

TEST(Edn, ReadsWhatItPrints) {
  constexpr std::string_view kBody =
      R"([[b0 [%0 :object] [%1 :object :cast "[J" %0] [%2 :object :look-up :a-b %1 nil] )"
      R"([%3 :long :host "AddLong" [:int 1] -9223372036854775808] )"
      R"([%4 :object :shaped-map [:x :y] %2 %3] [%5 :object :vector \] "a\"" ##NaN -0.0 %4] )"
      R"([:return %5]]])";
  for (const std::string_view body : {kLoop, kBody}) {
    EXPECT_EQ(PrintBody(FunctionOf(body)), body);
  }
}

TEST(Verifier, AcceptsSoundCode) { EXPECT_EQ(FindFault(FunctionOf(kLoop), true), ""); }

TEST(Verifier, NamesEachFault) {
  const std::pair<const char*, const char*> faults[] = {
      {"[[b0 [] [%0 :object :vector]]]", "no terminator"},
      {"[[b0 [] [:return 1] [:return 2]]]", "a terminator is not last"},
      {"[[b0 [] [:jump (b0)]]]", "leads to the entry block"},
      {"[[b0 [] [:jump (b1 nil)]] [b1 [] [:return nil]]]", "too few or too many"},
      {"[[b0 [] [:branch nil (b1 nil) (b1 nil)]] [b1 [%0 :object] [:return %0]]]", "only a jump"},
      {"[[b0 [] [:branch nil (b1) (b2)]] [b1 [] [%0 :object :vector] [:jump (b2)]] "
       "[b2 [] [:return %0]]]",
       "does not dominate"},
      {"[[b0 [] [:try (b1) (b2)]] [b1 [] [:return nil]] [b2 [%0 :object] [:throw %0]]]",
       "malformed"},
  };
  for (const auto& [blocks, fault] : faults) {
    EXPECT_THAT(FindFault(FunctionOf(blocks), false), HasSubstr(fault)) << blocks;
  }
}

TEST(Verifier, AsksForBoxingOnlyAtTheEnd) {
  Function function = FunctionOf(R"([[b0 [] [%0 :long :host "AddLong" 1 2] [:return %0]]])");
  EXPECT_EQ(FindFault(function, false), "");
  EXPECT_THAT(FindFault(function, true), HasSubstr("wrong representation"));
  InsertConversions(function);
  EXPECT_EQ(FindFault(function, true), "");
}

// b1 is the body of a `try`, b2 its handler, and b3 what follows.
Function FunctionWithTry(const std::string& body, const std::string& handler,
                         const std::string& rest) {
  Function function =
      FunctionOf("[[b0 [x :object y :object] [:try (b1) (b2)]] [b1 [] " + body +
                 "] [b2 [e :object] " + handler + "] [b3 [r :object] " + rest + "]]");
  function.blocks[1]->region = function.NewRegion(nullptr);
  return function;
}

TEST(Verifier, KeepsAValueInItsRegion) {
  const Function function =
      FunctionWithTry("[v :object :vector] [:jump (b3 v)]", "[:throw e]", "[:return v]");
  EXPECT_THAT(FindFault(function, false), HasSubstr("leaves its region"));
}

TEST(Verifier, FindsAReleaseThatComesTooEarly) {
  EXPECT_TRUE(UsesReleasedValue(
      FunctionOf("[[b0 [x :object] [:jump (b1)]] "
                 "[b1 [] [a :object :release x] [b :object :invoke a] [:jump (b1)]]]")));
  EXPECT_TRUE(UsesReleasedValue(
      FunctionWithTry("[a :object :release x] [b :object :invoke a] [:jump (b3 b)]", "[:return x]",
                      "[:return r]")));
}

TEST(ReleaseReferences, KeepsTheValueThatLeavesARegion) {
  Function function = FunctionWithTry("[a :object :invoke nil x] [:jump (b3 x)]",
                                      "[b :object :invoke nil y] [:jump (b3 b)]",
                                      "[c :object :invoke nil r] [:return c]");
  ReleaseReferences(function);
  EXPECT_THAT(PrintBody(function), HasSubstr(":release"));
  EXPECT_EQ(FindFault(function, true), "");
  EXPECT_FALSE(UsesReleasedValue(function));
}

driver::Interface InterfaceFrom(const std::string& json) {
  const std::string path = testing::TempDir() + "/interface_" + std::to_string(getpid());
  driver::WriteFile(path, json);
  return driver::ReadInterface(path);
}

TEST(Interface, SurvivesItsJson) {
  driver::Interface written{.label = "//my:lib", .is_bundled = true};
  written.declarations.name = "my.lib";
  written.linkage.units = {"my.lib", "my/part"};
  written.linkage.opened = {"my.lib/é\"", "other/f"};
  written.linkage.direct_vars = {
      {.name = "f",
       .arities = {{.signature = {{ValueType::kObject}, ValueType::kNever},
                    .is_variadic = true,
                    .version = Signature{{ValueType::kInt}, ValueType::kDouble},
                    .body = std::string(kLoop)},
                   {.signature = {}}}},
      {.name = "none", .constant = "nil"}};

  const std::string json = InterfaceToJson(written);
  const driver::Interface read = InterfaceFrom(json);
  EXPECT_EQ(InterfaceToJson(read), json);
  EXPECT_EQ(read.linkage.opened, written.linkage.opened);
  const std::vector<ArityLinkage>& arities = read.linkage.direct_vars.at(0).arities;
  EXPECT_EQ(arities.at(0).signature.result, ValueType::kNever);
  EXPECT_THAT(arities.at(0).version.value_or(Signature{}).parameters, ElementsAre(ValueType::kInt));
  EXPECT_EQ(arities.at(0).body, kLoop);
  EXPECT_FALSE(arities.at(1).version.has_value());
}

TEST(Interface, RefusesOtherFiles) {
  for (const char* text :
       {"", "[]", "{\"namespace\": ", R"({"namespace": 1})", R"({"vars": {}})"}) {
    EXPECT_THROW(InterfaceFrom(text), CompileError) << text;
  }
}

}  // namespace
}  // namespace kiln::ir
