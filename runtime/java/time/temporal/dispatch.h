// How the functions of protocol.h hand a call to a class of the program's.
#pragma once

#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/user_call.h"
#include "runtime/core/own_method.h"

namespace kiln {

inline bool IsTrue(Value result) { return result.IsTruthy(); }

}  // namespace kiln

// For a method that the interface leaves abstract.
#define KILN_CALL_OWN(name, ...) CallMethodOf(self, KILN_KEYWORD(name) __VA_OPT__(, ) __VA_ARGS__)
