#include "runtime/core/time/calendar.h"

#include "runtime/core/host/hierarchy.h"

namespace kiln {

constinit const Type kCalendarType = JvmClass({.name = "java.util.Calendar"});

}  // namespace kiln
