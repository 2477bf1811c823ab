#include "transpiler/whole_program/frames.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include <algorithm>
#include <deque>

#include "runtime/core/site.h"
#include "transpiler/whole_program/assembly.h"
#include "transpiler/whole_program/tables.h"

namespace kiln::whole_program {
namespace {

using namespace llvm;

// The fields of a Site.
enum Field : unsigned { kFunction, kFile, kLine, kOuter, kCallee };

// The Site that a constant pointer points at, or null.
Constant* SiteAt(Constant* pointer, const DataLayout& layout) {
  int64_t offset = 0;
  auto* table = dyn_cast<GlobalVariable>(GetPointerBaseWithConstantOffset(pointer, offset, layout));
  return table != nullptr ? table->getInitializer()->getAggregateElement(offset / sizeof(Site))
                          : nullptr;
}

StringRef TextOf(Constant* site, Field field) {
  StringRef text;
  getConstantStringInfo(site->getAggregateElement(field), text);
  return text;
}

int LineOf(Constant* site) {
  return static_cast<int>(cast<ConstantInt>(site->getAggregateElement(kLine))->getSExtValue());
}

// Reads one function's marks as runtime/core/backtrace.cc does, but along the flow of control.
class MarkReader {
 public:
  explicit MarkReader(Function& function)
      : layout_(function.getDataLayout()), dominators_(function) {
    // Every generated function has a mark of its own before that of any callee.
    for (const auto* node : depth_first(dominators_.getRootNode())) {
      const auto* parent = node->getIDom();
      const Mark* latest = parent != nullptr ? at_end_[parent->getBlock()] : nullptr;
      for (Instruction& instruction : *node->getBlock()) {
        if (Constant* site = MarkedSite(instruction)) {
          latest = &marks_.emplace_back(SiteAt(site, layout_), latest);
        } else if (isa<CallBase>(instruction)) {
          before_[&instruction] = latest;
        }
      }
      at_end_[node->getBlock()] = latest;
    }
    if (!marks_.empty()) whole_ = WholeFunction(marks_.front().site);
  }

  bool has_marks() const { return whole_ != nullptr; }

  std::vector<Constant*> SitesOf(const Instruction& call) const {
    if (!has_marks()) return {};
    const Mark* mark = before_.lookup(&call);
    if (mark == nullptr || Outer(mark->site) == nullptr) return {whole_};
    std::vector<Constant*> sites;
    while (mark != nullptr) {
      Constant* site = mark->site;
      for (; Outer(site) != nullptr; site = Outer(site)) sites.push_back(site);
      if (site == whole_) return sites;
      // The C++ compiler has inlined that function, at the nearest call of it.
      do {
        mark = mark->earlier;
      } while (mark != nullptr && TextOf(mark->site, kCallee) != TextOf(site, kFunction));
    }
    sites.push_back(whole_);
    return sites;
  }

 private:
  struct Mark {
    Constant* site;
    const Mark* earlier;  // the nearest that every path to this one passes
  };

  Constant* Outer(Constant* site) const {
    return SiteAt(site->getAggregateElement(kOuter), layout_);
  }

  Constant* WholeFunction(Constant* site) const {
    return Outer(site) != nullptr ? WholeFunction(Outer(site)) : site;
  }

  const DataLayout& layout_;
  DominatorTree dominators_;
  std::deque<Mark> marks_;
  DenseMap<const BasicBlock*, const Mark*> at_end_;
  DenseMap<const Instruction*, const Mark*> before_;
  Constant* whole_ = nullptr;
};

bool MakesFrame(const Instruction& instruction) {
  const auto* call = dyn_cast<CallBase>(&instruction);
  return call != nullptr && !call->isInlineAsm() && !isa<IntrinsicInst>(call);
}

}  // namespace

Frames::Frames(Module& module) : module_(module) {
  StripDebugInfo(module);
  DIBuilder builder(module);
  DIFile* file = builder.createFile("frames", "");
  builder.createCompileUnit(dwarf::DW_LANG_C, file, "", true, "", 0, "", DICompileUnit::NoDebug);
  DISubroutineType* type = builder.createSubroutineType(builder.getOrCreateTypeArray({}));
  for (Function& function : module) {
    if (function.isDeclaration()) continue;
    function.setSubprogram(builder.createFunction(file, "", "", file, 0, type, 0, DINode::FlagZero,
                                                  DISubprogram::SPFlagDefinition));
    LocateCalls(function, function.getSubprogram());
  }
  builder.finalize();
}

void Frames::LocateCalls(Function& function, DISubprogram* scope) {
  const MarkReader reader(function);
  if (reader.has_marks()) generated_.insert(&function);
  for (Instruction& instruction : instructions(function)) {
    if (MakesFrame(instruction)) {
      std::vector<Frame> frames;
      for (Constant* site : reader.SitesOf(instruction)) {
        frames.push_back({TextOf(site, kFunction).str(), TextOf(site, kFile).str(), LineOf(site)});
      }
      if (!frames.empty() && frames != by_line_.back()) by_line_.push_back(frames);
      const unsigned line = frames.empty() ? 0 : by_line_.size() - 1;
      instruction.setDebugLoc(DILocation::get(function.getContext(), line, 0, scope));
      // One call could not stand for the frames of two.
      cast<CallBase>(instruction).setCannotMerge();
    }
  }
}

std::string Frames::PlaceOf(const Instruction& instruction) {
  Constant* marked = MarkedSite(instruction);
  if (marked == nullptr) return "";
  Constant* site = SiteAt(marked, instruction.getDataLayout());
  const StringRef file = TextOf(site, kFile);
  const int line = LineOf(site);
  if (site->getAggregateElement(kOuter)->isNullValue() || file.empty() || line <= 0) return "";
  if (TextOf(site, kFunction).ends_with("__init")) return "";  // top-level code runs once
  // A Site has only the file's name. The folders are in the class's name, before the file's stem.
  const std::string package = TextOf(site, kFunction).split('$').first.str() + ".";
  const size_t stem = package.rfind("." + file.rsplit('.').first.str() + ".");
  std::string folders = package.substr(0, stem == std::string::npos ? 0 : stem + 1);
  std::ranges::replace(folders, '.', '/');
  return folders + file.str() + ":" + std::to_string(line);
}

bool Frames::IsFromInlinedRuntime(const CallBase& call) {
  if (!MakesFrame(call)) return false;
  for (const DILocation* place = call.getDebugLoc(); place != nullptr;
       place = place->getInlinedAt()) {
    if (place->getLine() == 0 && place->getInlinedAt() != nullptr) return true;
  }
  return false;
}

void Frames::RemoveMarks() {
  for (Function& function : module_) {
    for (Instruction& instruction : make_early_inc_range(instructions(function))) {
      if (MarkedSite(instruction) == nullptr) continue;
      const auto& mark = cast<CallInst>(instruction);
      mark_ = {mark.getFunctionType(), mark.getCalledOperand()};
      instruction.eraseFromParent();
    }
  }
}

void Frames::RestoreMarks() {
  for (Function& function : module_) RestoreMarks(function);
  StripDebugInfo(module_);
}

void Frames::RestoreMarks(Function& function) {
  const auto frames_of = [&](const Instruction& call) {
    SmallVector<const Frame*> frames;
    for (const DILocation* place = call.getDebugLoc(); place != nullptr;
         place = place->getInlinedAt()) {
      append_range(frames, make_pointer_range(by_line_[place->getLine()]));
    }
    return frames;
  };
  const auto calls =
      to_vector(make_pointer_range(make_filter_range(instructions(function), MakesFrame)));
  if (all_of(calls, [&](Instruction* call) { return frames_of(*call).empty(); })) return;

  // Where a generated function has a Site for itself as a whole, all now share one that is hidden.
  Constant* whole = NewSite({"", "", Site::kHidden}, nullptr);
  const BasicBlock* block = nullptr;
  const Constant* current = nullptr;
  for (Instruction* call : calls) {
    Constant* site = whole;
    const auto frames = frames_of(*call);
    for (const Frame* frame : reverse(frames)) site = NewSite(*frame, site);
    if (call->getParent() != block || site != current) {
      IRBuilder<> code(call);
      code.CreateCall(mark_, {code.getInt32(SiteMark::kSignature), site})->setDoesNotThrow();
    }
    block = call->getParent();
    current = site;
  }
}

Constant* Frames::NewSite(const Frame& frame, Constant* outer) {
  Constant*& site = sites_[{outer, frame}];
  if (site != nullptr) return site;
  Constant* line = ConstantInt::getSigned(Type::getInt32Ty(module_.getContext()), frame.line);
  Constant* null = Text("");
  return site = NewTable(module_,
                         ConstantStruct::getAnon({Text(frame.function), Text(frame.file), line,
                                                  outer != nullptr ? outer : null, null}));
}

// Null for an empty text.
Constant* Frames::Text(const std::string& text) {
  if (text.empty()) return ConstantPointerNull::get(PointerType::getUnqual(module_.getContext()));
  Constant*& constant = texts_[text];
  return constant = constant != nullptr ? constant : NewText(module_, text);
}

}  // namespace kiln::whole_program
