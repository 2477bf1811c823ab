// What a generated unit needs, beside runtime/kiln.h, if it uses C++. Only such units include this.
#pragma once

#include "runtime/interop/box.h"
#include "runtime/interop/callback.h"
#include "runtime/interop/convert.h"
#include "runtime/interop/exceptions.h"
