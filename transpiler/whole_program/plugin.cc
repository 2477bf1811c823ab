// The linker's plugin, which gets the runtime, the libraries and the program as one LLVM module.
// `kiln-train<PROFILE;PLAIN>` makes it count and write a profile, and
// `kiln-optimize<PROFILE;PLAIN>` optimises it by one. PLAIN is the program after an ordinary link.
#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ProfileSummaryInfo.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/PassPlugin.h>
#include <llvm/Transforms/IPO/GlobalDCE.h>

#include "transpiler/whole_program/apply_profile.h"
#include "transpiler/whole_program/assembly.h"
#include "transpiler/whole_program/dead_code.h"
#include "transpiler/whole_program/inlining_budget.h"
#include "transpiler/whole_program/instrument.h"
#include "transpiler/whole_program/saved_values.h"

namespace kiln::whole_program {
namespace {

using namespace llvm;

// Both builds start with this.
struct Program {
  Program(Module& whole, ModuleAnalysisManager& known, const std::string& plain)
      : module(WithoutDeadCode(whole, known, plain)),
        analyses(known),
        frames(module),
        functions(NameFunctions(module)) {
    for (Function& function : module) {
      FreeMemoryFromAssembly(function);
      if (!frames.IsGenerated(function)) KeepClearingFrame(function);
    }
    ForgetAnalyses();
  }

  static Module& WithoutDeadCode(Module& module, ModuleAnalysisManager& analyses,
                                 const std::string& plain) {
    ReleaseDeadCode(module, plain);
    GlobalDCEPass().run(module, analyses);
    return module;
  }

  FunctionAnalysisManager& FunctionAnalyses() {
    return analyses.getResult<FunctionAnalysisManagerModuleProxy>(module).getManager();
  }

  void Probe(ProbedFunction& probed) { FindProbes(probed, frames, FunctionAnalyses()); }

  void Run(ModulePassManager passes) {
    ForgetAnalyses();
    passes.run(module, analyses);
  }

  // Both builds end with this.
  void Finish() {
    for (Function& function : module) {
      SaveValuesAround(function, [](const CallBase& call) {
        return Frames::IsFromInlinedRuntime(call) || IsCounting(call);
      });
      if (!function.getEntryCount()) continue;
      MoveArgumentsIntoCalls(function);
      DropSpentAssembly(function);
    }
    frames.RestoreMarks();
  }

  void ForgetAnalyses() { analyses.invalidate(module, PreservedAnalyses::none()); }

  Module& module;
  ModuleAnalysisManager& analyses;
  Frames frames;
  std::vector<ProbedFunction> functions;
};

struct Train : PassInfoMixin<Train> {
  std::string destination;
  std::string plain;

  PreservedAnalyses run(Module& module, ModuleAnalysisManager& analyses) const {
    Program program(module, analyses, plain);
    for (ProbedFunction& probed : program.functions) program.Probe(probed);
    Instrument(module, program.functions, destination);
    program.frames.RemoveMarks();
    program.Finish();
    return PreservedAnalyses::none();
  }
};

constexpr StringLiteral kSetAside = "kiln-set-aside";

// What did not run in training stays as a build without a profile has it, which saves most of the
// time.
void SetAsideIfUnused(Function& function) {
  if (function.isDeclaration() || function.getEntryCount() || function.hasOptNone()) return;
  function.addFnAttr(kSetAside);
  function.addFnAttr(Attribute::OptimizeNone);
}

void TakeBack(Function& function) {
  if (!function.hasFnAttribute(kSetAside)) return;
  function.removeFnAttr(kSetAside);
  function.removeFnAttr(Attribute::OptimizeNone);
}

struct Optimize : PassInfoMixin<Optimize> {
  std::string path;
  std::string plain;
  PassBuilder* builder;

  PreservedAnalyses run(Module& module, ModuleAnalysisManager& analyses) const {
    try {
      OptimizeBy(profile::ReadProfile(path), Program(module, analyses, plain));
    } catch (const profile::Unreadable& error) {
      errs() << error.what() << "\n";
      std::_Exit(EXIT_FAILURE);  // or the linker would go on to compile the whole program
    }
    return PreservedAnalyses::none();
  }

  void OptimizeBy(const profile::Profile& profile, Program&& program) const {
    for (ProbedFunction& probed : program.functions) {
      if (profile.functions.contains(probed.name)) program.Probe(probed);
    }
    program.frames.RemoveMarks();
    ApplyProfile(program.module, program.functions, profile);
    program.ForgetAnalyses();
    program.analyses.getResult<ProfileSummaryAnalysis>(program.module).refresh();
    for (Function& function : program.module) {
      SetAsideIfUnused(function);
      if (!function.hasOptNone()) LimitInlinedCalls(function, program.FunctionAnalyses());
    }
    program.Run(builder->buildModuleSimplificationPipeline(OptimizationLevel::O2,
                                                           ThinOrFullLTOPhase::None));
    for (Function& function : program.module) {
      TakeBack(function);
      TidyMergedFrames(function);
    }
    program.Run(
        builder->buildModuleOptimizationPipeline(OptimizationLevel::O2, ThinOrFullLTOPhase::None));
    program.Finish();
  }
};

// A pipeline's own punctuation is written as `%XX`.
std::string Unescaped(StringRef text) {
  std::string path;
  while (!text.empty()) {
    const bool is_escape = text.consume_front("%");
    const StringRef piece = text.take_front(is_escape ? 2 : 1);
    path += is_escape ? fromHex(piece) : piece.str();
    text = text.drop_front(piece.size());
  }
  return path;
}

void Register(PassBuilder& builder) {
  builder.registerPipelineParsingCallback(
      [&builder](StringRef text, ModulePassManager& passes,
                 ArrayRef<PassBuilder::PipelineElement> /*inner*/) {
        const auto [name, parameters] = text.split('<');
        const auto [profile, plain] = parameters.drop_back(parameters.empty() ? 0 : 1).split(';');
        if (name == "kiln-train") passes.addPass(Train{{}, Unescaped(profile), Unescaped(plain)});
        if (name == "kiln-optimize") {
          passes.addPass(Optimize{{}, Unescaped(profile), Unescaped(plain), &builder});
        }
        return name == "kiln-train" || name == "kiln-optimize";
      });
}

}  // namespace
}  // namespace kiln::whole_program

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "kiln", "1", kiln::whole_program::Register};
}
