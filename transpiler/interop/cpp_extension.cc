#include "transpiler/interop/cpp_extension.h"

#include <utility>

#include "transpiler/interop/cpp_analyzer.h"

namespace kiln::cpp {
namespace {

class CppExtension final : public Extension {
 public:
  CppExtension(std::unique_ptr<Binder> binder, CppCode& code) : unit_(std::move(binder), code) {}

  FormExtension* Extend(Analyzer& analyzer) override { return GcNew<CppAnalyzer>(analyzer, unit_); }

 private:
  CppUnit unit_;
};

}  // namespace

std::unique_ptr<Extension> NewExtension(std::unique_ptr<Binder> binder, CppCode& code) {
  return std::make_unique<CppExtension>(std::move(binder), code);
}

}  // namespace kiln::cpp
