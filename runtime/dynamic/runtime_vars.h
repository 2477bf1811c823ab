// The vars of runtime_vars.def.
#pragma once

#include "runtime/core/state/core_vars.h"
#include "runtime/java/io/stream_vars.h"
