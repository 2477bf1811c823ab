#include "transpiler/ir/fusion.h"

#include "runtime/clojure/core/pipeline.h"
#include "runtime/core/collections/cursor.h"
#include "runtime/core/text/names.h"
#include "runtime/core/text/utf8.h"

namespace kiln::ir {

Fusion DeclaredFusion(Value parameters) {
  Fusion fusion{.stage = StrText(Get(Meta(parameters), KILN_KEYWORD("kiln/stage")))};
  size_t position = 0;
  for (const Value parameter : Each(parameters)) {
    const Value meta = Meta(parameter);
    if (Get(meta, KILN_KEYWORD("kiln/walked-once")).IsTruthy()) {
      fusion.walked = position;
      fusion.except_stage = StrText(Get(meta, KILN_KEYWORD("kiln/except-stage")));
    }
    if (Get(meta, KILN_KEYWORD("kiln/results-walked-once")).IsTruthy()) {
      fusion.results_walked = position;
    }
    ++position;
  }
  return fusion;
}

const HostMember* FindStage(const std::string& name, size_t argument_count) {
  for (const HostMember* stage : FindMembers(&kPipelinesType, name)) {
    if (stage->parameters.size == argument_count) return stage;
  }
  return nullptr;
}

}  // namespace kiln::ir
