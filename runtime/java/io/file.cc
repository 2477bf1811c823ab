// Paths, and what the file system says of them.
#include "runtime/java/io/file.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdlib>
#include <memory>
#include <optional>

#include "runtime/core/collections/array.h"
#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/equality.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/own_method.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/io/file_streams.h"
#include "runtime/java/util/entropy.h"

namespace kiln {
namespace {

struct File : Extensible {
  Value path;  // a String without doubled or final slashes
};

using MallocText = std::unique_ptr<char, decltype(&free)>;

Value AsPath(Value result) { return CheckReceiver(result, kStringType); }
std::string PathOf(Value file) { return ToUtf8(CheckReceiver(file, kFileType).As<File>()->path); }

Value FileAt(std::string_view path) {
  std::string normal;
  for (const char character : path) {
    if (character != '/' || !normal.ends_with('/')) normal += character;
  }
  if (normal.size() > 1 && normal.ends_with('/')) normal.pop_back();
  File* file = New<File>(kFileType);
  file->path = NewString(normal);
  return file;
}

// The empty path stands for the working directory when it is asked about, but cannot be opened.
std::string QueryPath(Value file) {
  const std::string path = IsAbsentFromBuild(file) ? "" : SystemPath(file);
  return PathOf(file).empty() ? "." : path;
}

std::optional<struct stat> StatusOf(Value file) {
  struct stat status{};
  return stat(QueryPath(file).c_str(), &status) == 0 ? std::optional(status) : std::nullopt;
}

// Resolves links as far as the path exists, and the dots of the rest by their spelling.
std::string Canonical(const std::string& absolute) {
  std::string done;
  for (size_t start = 1, end = 0; start < absolute.size(); start = end + 1) {
    end = std::min(absolute.find('/', start), absolute.size());
    const std::string part = absolute.substr(start, end - start);
    if (part == "..") {
      if (!done.empty()) done.resize(done.rfind('/'));
    } else if (part != ".") {
      done += "/" + part;
      if (const MallocText real(realpath(done.c_str(), nullptr), free); real) done = real.get();
      if (done == "/") done.clear();
    }
  }
  return done.empty() ? "/" : done;
}

// `bits` are those of the owner.
bool ChangeMode(Value file, mode_t bits, bool is_allowed, bool is_owner_only) {
  const auto status = StatusOf(file);
  if (!status) return false;
  if (!is_owner_only) bits |= bits >> 3 | bits >> 6;
  const mode_t mode = is_allowed ? status->st_mode | bits : status->st_mode & ~bits;
  return chmod(QueryPath(file).c_str(), mode & ALLPERMS) == 0;
}

// The bytes of the file system's blocks of one kind, or 0 if there is no such file.
int64_t SpaceAround(Value file, fsblkcnt_t statvfs::* blocks) {
  struct statvfs status{};
  return statvfs(QueryPath(file).c_str(), &status) == 0 ? status.*blocks * status.f_frsize : 0;
}

// An array of what `describe` makes of each name in a directory, or nil if it cannot be read. A
// name that it makes nil of is left out.
template <typename Describer>
Value ListDirectory(Value directory, const Type& component, Describer describe) {
  const auto close_listing = [](DIR* listing) { closedir(listing); };
  const std::unique_ptr<DIR, decltype(close_listing)> listing(
      opendir(QueryPath(directory).c_str()));
  if (!listing) return kNil;
  GcVector<Value> items;
  while (const dirent* entry = readdir(listing.get())) {
    const std::string_view name = entry->d_name;
    if (name == "." || name == "..") continue;
    if (const Value item = describe(NewString(name)); !item.IsNil()) items.push_back(item);
  }
  Array* array = NewArray(*ArrayTypeOf(component), items.size());
  std::copy(items.begin(), items.end(), array->elements<Value>());
  return array;
}

}  // namespace

// Libraries take a path or the text itself, and tell them apart by looking for the file. They also
// read a user's settings from hidden files, which are as foreign to a build as that user's
// environment is.
bool IsAbsentFromBuild(Value file) {
  if (outside_world_guard == nullptr) return false;
  const std::string path = PathOf(file);
  const std::string name = path.substr(path.rfind('/') + 1);
  return path.size() >= PATH_MAX || path.find_first_of("\n\t\"'<>|*?:=;") != std::string::npos ||
         (name.starts_with('.') && name != "." && name != "..");
}

std::string SystemPath(Value file) {
  TouchOutsideWorld("using a file");
  const std::string path = PathOf(file);
  return path.find('\0') == std::string::npos ? path : "";
}

Value NewFile(Value path) { return FileAt(ToUtf8(path)); }
// `parent` is a File, a String or nil.
Value NewChildFile(Value parent, Value child) {
  if (parent.IsNil()) return NewFile(child);
  return FileAt((IsString(parent) ? ToUtf8(parent) : PathOf(parent)) + "/" + ToUtf8(child));
}

Value FilePath(Value self) {
  KILN_PREFER_OWN(AsPath, "getPath");
  return self.As<File>()->path;
}
Value FileName(Value self) {
  const std::string path = PathOf(self);
  return NewString(path.substr(path.rfind('/') + 1));
}
Value FileParentFile(Value self) {
  const std::string path = PathOf(self);
  const size_t slash = path.rfind('/');
  return slash == std::string::npos || path == "/" ? kNil : FileAt(path.substr(0, slash + 1));
}
Value FileParent(Value self) {
  const Value parent = FileParentFile(self);
  return parent.IsNil() ? kNil : FilePath(parent);
}
bool FileIsAbsolute(Value self) { return PathOf(self).starts_with('/'); }
bool FileIsHidden(Value self) { return ToUtf8(FileName(self)).starts_with('.'); }
Value FileAbsoluteFile(Value self) {
  if (FileIsAbsolute(self)) return self;
  TouchOutsideWorld("the working directory");
  const MallocText directory(getcwd(nullptr, 0), free);
  if (!directory) ThrowIoError(errno);
  return FileAt(directory.get() + ("/" + PathOf(self)));
}
Value FileAbsolutePath(Value self) { return FilePath(FileAbsoluteFile(self)); }
Value FileCanonicalFile(Value self) {
  const std::string path = SystemPath(FileAbsoluteFile(self));
  if (path.empty()) ThrowNew(kIOExceptionType, "Invalid file path");
  return FileAt(Canonical(path));
}
Value FileCanonicalPath(Value self) { return FilePath(FileCanonicalFile(self)); }

bool FileExists(Value self) { return StatusOf(self).has_value(); }
bool FileIsRegular(Value self) {
  const auto status = StatusOf(self);
  return status && S_ISREG(status->st_mode);
}
bool FileIsDirectory(Value self) {
  const auto status = StatusOf(self);
  return status && S_ISDIR(status->st_mode);
}
int64_t FileLength(Value self) {
  const auto status = StatusOf(self);
  return status ? status->st_size : 0;
}
int64_t FileLastModified(Value self) {
  const auto status = StatusOf(self);
  return status ? status->st_mtim.tv_sec * 1000 + status->st_mtim.tv_nsec / 1'000'000 : 0;
}
bool FileSetLastModified(Value self, int64_t milliseconds) {
  if (milliseconds < 0) ThrowNew(kIllegalArgumentExceptionType, "Negative time");
  const timespec times[] = {{0, UTIME_OMIT},
                            {milliseconds / 1000, milliseconds % 1000 * 1'000'000}};
  return utimensat(AT_FDCWD, QueryPath(self).c_str(), times, 0) == 0;
}
bool FileCanRead(Value self) { return access(QueryPath(self).c_str(), R_OK) == 0; }
bool FileCanWrite(Value self) { return access(QueryPath(self).c_str(), W_OK) == 0; }
bool FileCanExecute(Value self) { return access(QueryPath(self).c_str(), X_OK) == 0; }

Value FileList(Value self) {
  return ListDirectory(self, kStringType, [](Value name) { return name; });
}
Value FileListFiles(Value self) {
  const Value parent = PathOf(self).empty() ? kNil : self;
  return ListDirectory(self, kFileType, [&](Value name) { return NewChildFile(parent, name); });
}
Value FileListAccepted(Value self, Value filter) {
  return ListDirectory(self, kStringType, [&](Value name) {
    return filter.IsNil() || CallFunctional(filter, "accept", {{self, name}}).IsTruthy() ? name
                                                                                         : kNil;
  });
}
static Value ListFilesAccepted(Value self, Value filter, bool takes_names) {
  if (filter.IsNil()) return FileListFiles(self);
  const Value parent = PathOf(self).empty() ? kNil : self;
  return ListDirectory(self, kFileType, [&](Value name) {
    const Value file = NewChildFile(parent, name);
    const Value verdict = takes_names ? CallFunctional(filter, "accept", {{self, name}})
                                      : CallFunctional(filter, "accept", {{file}});
    return verdict.IsTruthy() ? file : kNil;
  });
}
Value FileListAcceptedFiles(Value self, Value filter) {
  return ListFilesAccepted(self, filter, false);
}
Value FileListFilesByName(Value self, Value filter) {
  return ListFilesAccepted(self, filter, true);
}
Value FileListRoots() {
  Array* roots = NewArray(*ArrayTypeOf(kFileType), 1);
  roots->elements<Value>()[0] = FileAt("/");
  return roots;
}

#define KILN_PERMISSION(Name, bits)                                          \
  bool FileSet##Name##For(Value self, bool is_allowed, bool is_owner_only) { \
    return ChangeMode(self, bits, is_allowed, is_owner_only);                \
  }                                                                          \
  bool FileSet##Name(Value self, bool is_allowed) {                          \
    return ChangeMode(self, bits, is_allowed, true);                         \
  }
KILN_PERMISSION(Readable, S_IRUSR)
KILN_PERMISSION(Writable, S_IWUSR)
KILN_PERMISSION(Executable, S_IXUSR)
#undef KILN_PERMISSION
bool FileSetReadOnly(Value self) { return FileSetWritableFor(self, false, false); }

int64_t FileTotalSpace(Value self) { return SpaceAround(self, &statvfs::f_blocks); }
int64_t FileFreeSpace(Value self) { return SpaceAround(self, &statvfs::f_bfree); }
int64_t FileUsableSpace(Value self) { return SpaceAround(self, &statvfs::f_bavail); }

bool FileDelete(Value self) { return remove(SystemPath(self).c_str()) == 0; }
bool FileRename(Value self, Value target) {
  return rename(SystemPath(self).c_str(), SystemPath(target).c_str()) == 0;
}
bool FileMakeDirectory(Value self) { return mkdir(SystemPath(self).c_str(), 0777) == 0; }
bool FileMakeDirectories(Value self) {
  if (FileExists(self)) return false;
  const std::string path = PathOf(FileCanonicalFile(self));
  for (size_t slash = 0; (slash = path.find('/', slash + 1)) != std::string::npos;) {
    mkdir(path.substr(0, slash).c_str(), 0777);
  }
  return mkdir(path.c_str(), 0777) == 0;
}
bool FileCreate(Value self) {
  if (PathOf(self).find('\0') != std::string::npos) ThrowNew(kIOExceptionType, "Invalid file path");
  const int descriptor =
      open(SystemPath(self).c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0 && errno != EEXIST) ThrowIoError(errno);
  return descriptor >= 0 && close(descriptor) == 0;
}

Value FileCreateTemporaryIn(Value prefix, Value suffix, Value directory) {
  if (ViewOf(prefix).size() < 3) {
    ThrowNew(kIllegalArgumentExceptionType,
             "Prefix string \"%s\" too short: length must be at least 3", ToUtf8(prefix).c_str());
  }
  const std::string ending = suffix.IsNil() ? ".tmp" : ToUtf8(suffix);
  while (true) {
    const std::string tail = std::to_string(Entropy("making a temporary file")) + ending;
    std::string name = ToUtf8(FileName(NewFile(prefix)));
    name.resize(std::min(name.size(),
                         std::max<size_t>(3, NAME_MAX - std::min<size_t>(NAME_MAX, tail.size()))));
    name += tail;
    if (name.find_first_of(std::string_view("/\0", 2)) != std::string::npos) {
      ThrowNew(kIOExceptionType, "Unable to create temporary file, %s", name.c_str());
    }
    const Value file = FileAt((directory.IsNil() ? P_tmpdir : PathOf(directory)) + "/" + name);
    if (FileCreate(file)) return file;
  }
}
Value FileCreateTemporary(Value prefix, Value suffix) {
  return FileCreateTemporaryIn(prefix, suffix, kNil);
}

void FileDeleteOnExit(Value self) {
  struct Doomed {
    std::string path;
    Doomed* next;
  };
  static Doomed* latest = nullptr;
  static Mutex mutex;
  const std::string path = SystemPath(self);
  const Locked lock(mutex);
  __atomic_store_n(&latest, new Doomed{path, latest}, __ATOMIC_RELEASE);
  delete_doomed_files = [] {
    for (Doomed* file = __atomic_load_n(&latest, __ATOMIC_ACQUIRE); file != nullptr;
         file = file->next) {
      remove(file->path.c_str());
    }
  };
}

Value FileSeparator() { return NewString("/"); }
char16_t FileSeparatorChar() { return '/'; }
Value FilePathSeparator() { return NewString(":"); }
char16_t FilePathSeparatorChar() { return ':'; }

namespace {

constexpr int32_t kFileHashMask = 1234321;

constexpr Slots kFileSlots{
    .to_string = FilePath,
    .equals =
        [](Value self, Value other) {
          return IsInstance(other, kFileType) && Equals(FilePath(self), FilePath(other));
        },
    .hash_code = [](Value self) { return HashCode(FilePath(self)) ^ kFileHashMask; },
    .compare_to =
        [](Value self, Value other) {
          return Compare(FilePath(self), FilePath(CheckReceiver(other, kFileType)));
        },
};

constexpr Member kFileMembers[] = {
    KILN_MEMBER("new(String)", NewFile),
    KILN_MEMBER("new(File, String)", NewChildFile),
    KILN_MEMBER("new(String, String)", NewChildFile),
    KILN_MEMBER("String getPath()", FilePath),
    KILN_MEMBER("String getName()", FileName),
    KILN_MEMBER("String getParent()", FileParent),
    KILN_MEMBER("File getParentFile()", FileParentFile),
    KILN_MEMBER("boolean isAbsolute()", FileIsAbsolute),
    KILN_MEMBER("boolean isHidden()", FileIsHidden),
    KILN_MEMBER("File getAbsoluteFile()", FileAbsoluteFile),
    KILN_MEMBER("String getAbsolutePath()", FileAbsolutePath),
    KILN_MEMBER("File getCanonicalFile()", FileCanonicalFile),
    KILN_MEMBER("String getCanonicalPath()", FileCanonicalPath),
    KILN_MEMBER("boolean exists()", FileExists),
    KILN_MEMBER("boolean isFile()", FileIsRegular),
    KILN_MEMBER("boolean isDirectory()", FileIsDirectory),
    KILN_MEMBER("long length()", FileLength),
    KILN_MEMBER("long lastModified()", FileLastModified),
    KILN_MEMBER("boolean setLastModified(long)", FileSetLastModified),
    KILN_MEMBER("boolean canRead()", FileCanRead),
    KILN_MEMBER("boolean canWrite()", FileCanWrite),
    KILN_MEMBER("boolean canExecute()", FileCanExecute),
    KILN_MEMBER("String[] list()", FileList),
    KILN_MEMBER("File[] listFiles()", FileListFiles),
    KILN_MEMBER("String[] list(FilenameFilter)", FileListAccepted),
    KILN_MEMBER("File[] listFiles(FileFilter)", FileListAcceptedFiles),
    KILN_MEMBER("File[] listFiles(FilenameFilter)", FileListFilesByName),
    KILN_MEMBER("static File[] listRoots()", FileListRoots),
    KILN_MEMBER("boolean setReadable(boolean)", FileSetReadable),
    KILN_MEMBER("boolean setReadable(boolean, boolean)", FileSetReadableFor),
    KILN_MEMBER("boolean setWritable(boolean)", FileSetWritable),
    KILN_MEMBER("boolean setWritable(boolean, boolean)", FileSetWritableFor),
    KILN_MEMBER("boolean setExecutable(boolean)", FileSetExecutable),
    KILN_MEMBER("boolean setExecutable(boolean, boolean)", FileSetExecutableFor),
    KILN_MEMBER("boolean setReadOnly()", FileSetReadOnly),
    KILN_MEMBER("long getTotalSpace()", FileTotalSpace),
    KILN_MEMBER("long getFreeSpace()", FileFreeSpace),
    KILN_MEMBER("long getUsableSpace()", FileUsableSpace),
    KILN_MEMBER("boolean delete()", FileDelete),
    KILN_MEMBER("void deleteOnExit()", FileDeleteOnExit),
    KILN_MEMBER("boolean renameTo(File)", FileRename),
    KILN_MEMBER("boolean mkdir()", FileMakeDirectory),
    KILN_MEMBER("boolean mkdirs()", FileMakeDirectories),
    KILN_MEMBER("boolean createNewFile()", FileCreate),
    KILN_MEMBER("static File createTempFile(String, String)", FileCreateTemporary),
    KILN_MEMBER("static File createTempFile(String, String, File)", FileCreateTemporaryIn),
    KILN_MEMBER("static String separator", FileSeparator),
    KILN_MEMBER("static char separatorChar", FileSeparatorChar),
    KILN_MEMBER("static String pathSeparator", FilePathSeparator),
    KILN_MEMBER("static char pathSeparatorChar", FilePathSeparatorChar),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kFileType, kFileMembers)};

}  // namespace

constinit const Type kFileType =
    JvmClass({.name = "java.io.File", .is_extensible = true, .slots = &kFileSlots});

void (*delete_doomed_files)() = nullptr;

KILN_MODULE(File, kClasses);

}  // namespace kiln
