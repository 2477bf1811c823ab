// kiln.lang.FileCalls: the system calls that take a path, and the hot parts of its syntax. See
// raw_path.h for their conventions.
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/sysmacros.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <memory>

#include "runtime/core/collections/array.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/member.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/io/file_streams.h"
#include "runtime/java/nio/file/raw_path.h"
#include "runtime/java/util/entropy.h"

namespace kiln {
namespace {

std::string_view BytesOf(Value raw) {
  const TextView view = ViewOf(raw);
  if (view.is_wide()) ThrowNew(kIllegalArgumentExceptionType, "A raw path holds only bytes");
  return view.latin1();
}

// Makes the call until no signal interrupts it, and gives its errno.
template <typename Call, typename... Arguments>
int64_t ErrorOf(Call call, Arguments... arguments) {
  return TEMP_FAILURE_RETRY(call(arguments...)) < 0 ? errno : 0;
}

int LinkFlags(bool follows) { return follows ? 0 : AT_SYMLINK_NOFOLLOW; }

Value NewLongs(std::initializer_list<int64_t> numbers) {
  Array* array = NewArray(kLongArrayType, static_cast<int64_t>(numbers.size()));
  std::ranges::copy(numbers, array->elements<int64_t>());
  return array;
}

// What `fill(buffer, capacity)` stores, as a raw String. It gives the size, or -1 and errno.
template <typename Fill>
Value FetchBytes(size_t capacity, Fill fill) {
  const std::unique_ptr<char[]> buffer(new char[capacity]);
  const ssize_t size = TEMP_FAILURE_RETRY(fill(buffer.get(), capacity));
  return size < 0 ? BoxLong(errno) : CopyToString(std::string_view(buffer.get(), size));
}

Value TakeMallocText(char* text) {
  const std::unique_ptr<char, decltype(&free)> owner(text, free);
  return text == nullptr ? BoxLong(errno) : CopyToString(std::string_view(text));
}

// The kernel's limit on an extended attribute, and on the list of their names.
constexpr size_t kLongestAttribute = 65536;

}  // namespace

std::string SystemName(Value raw_path) {
  TouchOutsideWorld("using a file");
  const std::string_view bytes = BytesOf(raw_path);
  return std::string(bytes.empty() ? "." : bytes);
}

// Whether a text is its own raw path: it is ASCII, and has no NUL and no spare slash.
bool IsPlainPath(Value text) {
  const TextView view = ViewOf(text);
  if (view.is_wide()) return false;
  const std::string_view bytes = view.latin1();
  return IsAscii(bytes) && bytes.find('\0') == bytes.npos && bytes.find("//") == bytes.npos &&
         (bytes.size() < 2 || bytes.back() != '/');
}
// Without the names `.` and `..`, as far as its spelling allows.
Value NormalizeRawPath(Value raw) {
  const std::string_view path = BytesOf(raw);
  const auto is_dot_name = [&](size_t dot) { return dot == 0 || path[dot - 1] == '/'; };
  size_t dot = path.find('.');
  while (dot != path.npos && !is_dot_name(dot)) dot = path.find('.', dot + 1);
  if (dot == path.npos) return raw;

  // The result is never longer than the path. Up to that first name it is the same.
  char usual_room[256];
  const std::unique_ptr<char[]> more_room(path.size() > sizeof usual_room ? new char[path.size()]
                                                                          : nullptr);
  char* out = more_room ? more_room.get() : usual_room;
  path.copy(out, dot);
  const size_t root = path.starts_with('/') ? 1 : 0;
  size_t size = std::max(root, dot > 0 ? dot - 1 : 0);
  size_t fixed = root;  // what no `..` can remove: the root, or other `..`s
  for (size_t start = dot, end = 0; start < path.size(); start = end + 1) {
    for (end = start; end < path.size() && path[end] != '/';) ++end;
    const std::string_view name = path.substr(start, end - start);
    if (name == ".." && (root > 0 || size > fixed)) {
      while (size > fixed && out[size - 1] != '/') --size;
      if (size > fixed) --size;
    } else if (name != ".") {
      if (size > root) out[size++] = '/';
      size += name.copy(&out[size], name.size());
      if (name == "..") fixed = size;
    }
  }
  return CopyToString(std::string_view(out, size));
}

Value RawPathText(Value raw) { return IsAscii(BytesOf(raw)) ? raw : NewString(BytesOf(raw)); }
Value FileErrorText(int64_t error) { return NewString(ErrorText(static_cast<int>(error))); }

int64_t UnguessableFileNumber() { return static_cast<int64_t>(Entropy("making a temporary file")); }

// The mode, or the errno negated.
int64_t PathMode(Value path, bool follows) {
  struct stat status{};
  const int64_t error =
      ErrorOf(fstatat, AT_FDCWD, SystemName(path).c_str(), &status, LinkFlags(follows));
  return error != 0 ? -error : status.st_mode;
}

// In the order that java/nio/file/linux/status.clj names.
Value PathStatus(Value path, bool follows) {
  struct statx status{};
  if (const int64_t error = ErrorOf(statx, AT_FDCWD, SystemName(path).c_str(), LinkFlags(follows),
                                    STATX_BASIC_STATS | STATX_BTIME, &status)) {
    return BoxLong(error);
  }
  const auto birth = (status.stx_mask & STATX_BTIME) != 0 ? status.stx_btime : status.stx_mtime;
  return NewLongs({status.stx_mode, static_cast<int64_t>(status.stx_size),
                   static_cast<int64_t>(makedev(status.stx_dev_major, status.stx_dev_minor)),
                   static_cast<int64_t>(status.stx_ino),
                   static_cast<int64_t>(makedev(status.stx_rdev_major, status.stx_rdev_minor)),
                   status.stx_nlink, static_cast<int32_t>(status.stx_uid),
                   static_cast<int32_t>(status.stx_gid), status.stx_mtime.tv_sec,
                   status.stx_mtime.tv_nsec, status.stx_atime.tv_sec, status.stx_atime.tv_nsec,
                   status.stx_ctime.tv_sec, status.stx_ctime.tv_nsec, birth.tv_sec, birth.tv_nsec});
}

// The size of a block, and the numbers of all blocks, of the usable ones and of the free ones.
Value PathSpace(Value path) {
  struct statvfs status{};
  if (const int64_t error = ErrorOf(statvfs, SystemName(path).c_str(), &status)) {
    return BoxLong(error);
  }
  return NewLongs({static_cast<int64_t>(status.f_frsize), static_cast<int64_t>(status.f_blocks),
                   static_cast<int64_t>(status.f_bavail), static_cast<int64_t>(status.f_bfree)});
}

// An Object[] of the raw names in a directory.
Value PathList(Value path) {
  const auto close_listing = [](DIR* listing) { closedir(listing); };
  const std::unique_ptr<DIR, decltype(close_listing)> listing(opendir(SystemName(path).c_str()));
  if (!listing) return BoxLong(errno);
  GcVector<Value> names;
  while (true) {
    errno = 0;
    const dirent* entry = readdir(listing.get());
    if (entry == nullptr) break;
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") names.push_back(CopyToString(name));
  }
  if (errno != 0) return BoxLong(errno);
  Array* array = NewArray(kObjectArrayType, static_cast<int64_t>(names.size()));
  std::ranges::copy(names, array->elements<Value>());
  return array;
}

Value PathWorkingDirectory() {
  TouchOutsideWorld("the working directory");
  return TakeMallocText(getcwd(nullptr, 0));
}
Value PathReal(Value path) { return TakeMallocText(realpath(SystemName(path).c_str(), nullptr)); }
Value PathReadLink(Value path) {
  const std::string name = SystemName(path);
  return FetchBytes(PATH_MAX,
                    [&](char* to, size_t room) { return readlink(name.c_str(), to, room); });
}

int64_t PathAccess(Value path, int64_t modes) {
  return ErrorOf(access, SystemName(path).c_str(), modes);
}
int64_t PathMakeDirectory(Value path, int64_t mode) {
  return ErrorOf(mkdir, SystemName(path).c_str(), mode);
}
int64_t PathMakeNode(Value path, int64_t mode, int64_t device) {
  return ErrorOf(mknod, SystemName(path).c_str(), mode, device);
}
int64_t PathRemove(Value path) { return ErrorOf(remove, SystemName(path).c_str()); }
int64_t PathRename(Value source, Value target) {
  return ErrorOf(rename, SystemName(source).c_str(), SystemName(target).c_str());
}
int64_t PathLink(Value existing, Value path) {
  return ErrorOf(link, SystemName(existing).c_str(), SystemName(path).c_str());
}
int64_t PathSymbolicLink(Value target, Value path) {
  return ErrorOf(symlink, std::string(BytesOf(target)).c_str(), SystemName(path).c_str());
}
int64_t PathSetMode(Value path, int64_t mode) {
  return ErrorOf(chmod, SystemName(path).c_str(), mode);
}
// An id of -1 stays as it is.
int64_t PathSetOwners(Value path, int64_t user, int64_t group, bool follows) {
  return ErrorOf(fchownat, AT_FDCWD, SystemName(path).c_str(), user, group, LinkFlags(follows));
}
// A time with negative nanoseconds stays as it is.
int64_t PathSetTimes(Value path, int64_t access_seconds, int64_t access_nanoseconds,
                     int64_t change_seconds, int64_t change_nanoseconds, bool follows) {
  const timespec times[] = {
      {access_seconds, access_nanoseconds < 0 ? UTIME_OMIT : access_nanoseconds},
      {change_seconds, change_nanoseconds < 0 ? UTIME_OMIT : change_nanoseconds}};
  return ErrorOf(utimensat, AT_FDCWD, SystemName(path).c_str(), times, LinkFlags(follows));
}

// The names and values of extended attributes are raw too. Each name in the list ends with a NUL.
Value PathListAttributes(Value path) {
  const std::string file = SystemName(path);
  return FetchBytes(kLongestAttribute,
                    [&](char* to, size_t room) { return listxattr(file.c_str(), to, room); });
}
Value PathGetAttribute(Value path, Value name) {
  const std::string file = SystemName(path);
  const std::string key(BytesOf(name));
  return FetchBytes(kLongestAttribute, [&](char* to, size_t room) {
    return getxattr(file.c_str(), key.c_str(), to, room);
  });
}
int64_t PathSetAttribute(Value path, Value name, Value value) {
  return ErrorOf(setxattr, SystemName(path).c_str(), std::string(BytesOf(name)).c_str(),
                 BytesOf(value).data(), BytesOf(value).size(), 0);
}
int64_t PathRemoveAttribute(Value path, Value name) {
  return ErrorOf(removexattr, SystemName(path).c_str(), std::string(BytesOf(name)).c_str());
}

extern const Type kFileCallsType;
constinit const Type kFileCallsType{.name = "kiln.lang.FileCalls"};

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static boolean isPlain(String)", IsPlainPath, kInert),
    KILN_MEMBER("static String normalize(String)", NormalizeRawPath, kInert),
    KILN_MEMBER("static String text(String)", RawPathText, kInert),
    KILN_MEMBER("static String errorText(long)", FileErrorText),
    KILN_MEMBER("static long unguessableNumber()", UnguessableFileNumber),
    KILN_MEMBER("static long mode(String, boolean)", PathMode),
    KILN_MEMBER("static Object status(String, boolean)", PathStatus),
    KILN_MEMBER("static Object space(String)", PathSpace),
    KILN_MEMBER("static Object list(String)", PathList),
    KILN_MEMBER("static Object workingDirectory()", PathWorkingDirectory),
    KILN_MEMBER("static Object realPath(String)", PathReal),
    KILN_MEMBER("static Object readLink(String)", PathReadLink),
    KILN_MEMBER("static long access(String, long)", PathAccess),
    KILN_MEMBER("static long makeDirectory(String, long)", PathMakeDirectory),
    KILN_MEMBER("static long makeNode(String, long, long)", PathMakeNode),
    KILN_MEMBER("static long remove(String)", PathRemove),
    KILN_MEMBER("static long rename(String, String)", PathRename),
    KILN_MEMBER("static long link(String, String)", PathLink),
    KILN_MEMBER("static long symbolicLink(String, String)", PathSymbolicLink),
    KILN_MEMBER("static long setMode(String, long)", PathSetMode),
    KILN_MEMBER("static long setOwners(String, long, long, boolean)", PathSetOwners),
    KILN_MEMBER("static long setTimes(String, long, long, long, long, boolean)", PathSetTimes),
    KILN_MEMBER("static Object listAttributes(String)", PathListAttributes),
    KILN_MEMBER("static Object getAttribute(String, String)", PathGetAttribute),
    KILN_MEMBER("static long setAttribute(String, String, String)", PathSetAttribute),
    KILN_MEMBER("static long removeAttribute(String, String)", PathRemoveAttribute),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kFileCallsType, kMembers)};

}  // namespace

KILN_MODULE(FileCalls, kClasses);

}  // namespace kiln
