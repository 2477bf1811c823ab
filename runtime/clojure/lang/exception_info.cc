// The members of ExceptionInfo and IExceptionInfo.
#include "runtime/core/errors.h"
#include "runtime/core/host/member.h"
#include "runtime/core/throwable.h"

namespace kiln {

Value ExceptionInfoWithoutCause(Value message, Value data) {
  return NewExceptionInfo(message, data, kNil);
}

namespace {

constexpr Member kExceptionInfoMembers[] = {
    KILN_MEMBER("new(String, IPersistentMap)", ExceptionInfoWithoutCause),
    KILN_MEMBER("new(String, IPersistentMap, Throwable)", NewExceptionInfo),
};

constexpr Member kIExceptionInfoMembers[] = {
    KILN_MEMBER("IPersistentMap getData()", ExceptionInfoData)};

constexpr HostClass kClasses[] = {KILN_CLASS(kExceptionInfoType, kExceptionInfoMembers),
                                  KILN_CLASS(kIExceptionInfoType, kIExceptionInfoMembers)};

}  // namespace

KILN_MODULE(ExceptionInfo, kClasses);

}  // namespace kiln
