// The one header that generated code includes. Every namespace pays for it on every build, so
// nothing here may include a standard header heavier than <cstdint>.
#pragma once

#include "runtime/collections/array.h"
#include "runtime/collections/bounded_array.h"
#include "runtime/collections/destructuring.h"
#include "runtime/collections/layout_site.h"
#include "runtime/collections/operations.h"
#include "runtime/collections/shape.h"
#include "runtime/core/call.h"
#include "runtime/core/compiled_code.h"
#include "runtime/core/equality.h"
#include "runtime/core/literal.h"
#include "runtime/core/memory.h"
#include "runtime/core/program.h"
#include "runtime/host/overload.h"
#include "runtime/numbers/arithmetic.h"
#include "runtime/numbers/casts.h"
#include "runtime/numbers/math.h"
#include "runtime/state/registry.h"
#include "runtime/text/names.h"
#include "runtime/text/regex.h"
#include "runtime/types/user_type.h"
