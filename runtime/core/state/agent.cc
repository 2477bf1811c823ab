// The type of an Agent, whose failure the printer shows.
#include "runtime/core/state/agent.h"

namespace kiln {
namespace {

constexpr Slots kAgentSlots{.meta = ReferenceMeta,
                            .deref = [](Value self) { return LoadShared(AsAgent(self)->value); }};

}  // namespace

constinit const Type kAgentType{.name = "clojure.lang.Agent",
                                .superclass = &kARefType,
                                .interfaces = kARefInterfaces,
                                .slots = &kAgentSlots};

Value AgentError(Value self) { return LoadShared(AsAgent(self)->error); }

bool IsFailedAgent(Value reference) {
  return reference.Is(kAgentType) && !AgentError(reference).IsNil();
}

}  // namespace kiln
