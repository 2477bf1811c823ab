// minizip reads the archive. This checks what it leaves to its caller.
#include "transpiler/driver/jar.h"

#include <minizip/unzip.h>
#include <sys/stat.h>

#include <algorithm>
#include <fstream>
#include <memory>
#include <vector>

#include "transpiler/diagnostics/diagnostic.h"

namespace kiln::driver {
namespace {

constexpr int kUnixHost = 3;  // in the high byte of "version made by"

struct Entry {
  std::string name;
  unz_file_info64 info;
  unz64_file_pos position;

  bool is_link() const { return info.version >> 8 == kUnixHost && S_ISLNK(info.external_fa >> 16); }
};

// Whether a relative path leaves the folder that it starts in, which is `depth` below the root.
bool LeavesRoot(std::string path, int64_t depth) {
  std::replace(path.begin(), path.end(), '\\', '/');
  if (path.starts_with('/') || path.find(":/") == 1) return true;
  for (size_t start = 0, end = 0; end != std::string::npos; start = end + 1) {
    end = path.find('/', start);
    const std::string part = path.substr(start, end - start);
    if (part == ".." && --depth < 0) return true;
    if (part != ".." && part != "." && !part.empty()) ++depth;
  }
  return false;
}

// Whether a class loader could find an entry of this name, and it can be a line of a list.
bool IsPlainFileName(const std::string& name) {
  const std::string parts = "/" + name + "/";
  for (const char* odd : {"//", "/./", "/../"}) {
    if (parts.find(odd) != std::string::npos) return false;
  }
  return std::none_of(name.begin(), name.end(), [](unsigned char c) { return c < ' '; });
}

// Such an archive begins with its closing record, which minizip does not accept.
bool IsEmptyArchive(const std::string& path) {
  constexpr std::string_view kClosingRecord{"PK\5\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0", 20};
  std::string start(kClosingRecord.size() + 2, '\0');  // and the length of a comment
  return std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start)) &&
         start.starts_with(kClosingRecord);
}

class Jar {
 public:
  explicit Jar(const std::string& path) : path_(path), zip_(unzOpen64(path.c_str()), unzClose) {
    if (zip_ == nullptr) Damaged("it is not a zip archive, or its end is missing");
  }

  // Checks the names and sizes before anything is expanded.
  std::vector<Entry> List() {
    unz_global_info64 totals;
    unzGetGlobalInfo64(zip_.get(), &totals);
    if (totals.number_entry == 0) Damaged("it lists no entries");
    if (totals.number_entry > kMostEntriesInJar) {
      Fail("the jar has more than " + std::to_string(kMostEntriesInJar) + " entries");
    }
    std::vector<Entry> entries;
    uint64_t room = kMostBytesInJar;
    for (uint64_t i = 0; i < totals.number_entry; ++i) {
      const int status = i == 0 ? unzGoToFirstFile(zip_.get()) : unzGoToNextFile(zip_.get());
      if (status != UNZ_OK) Damaged("its list of entries cannot be read");
      const Entry& entry = entries.emplace_back(Current());
      if (LeavesRoot(entry.name, 0)) Fail("the entry " + entry.name + " points outside the jar");
      if (entry.info.uncompressed_size > room) {
        Fail("with the entry " + entry.name + ", the jar expands to more than " +
             std::to_string(kMostBytesInJar >> 20) + " MB");
      }
      room -= entry.info.uncompressed_size;
    }
    return entries;
  }

  std::string Read(const Entry& entry) {
    const std::string subject = "the entry " + entry.name;
    if ((entry.info.flag & 1) != 0) Fail(subject + " is encrypted");
    if (unzGoToFilePos64(zip_.get(), &entry.position) != UNZ_OK ||
        unzOpenCurrentFile(zip_.get()) != UNZ_OK) {
      Damaged(subject + " has a bad header, or an unknown kind of compression");
    }
    std::string content(entry.info.uncompressed_size, '\0');
    const int size = static_cast<int>(content.size());
    if (unzReadCurrentFile(zip_.get(), content.data(), size) != size) {
      Damaged(subject + " cannot be expanded");
    }
    if (unzCloseCurrentFile(zip_.get()) != UNZ_OK) Damaged(subject + " fails its CRC check");
    if (entry.is_link() && LeavesRoot(content, std::ranges::count(entry.name, '/'))) {
      Fail(subject + " is a link that points outside the jar");
    }
    return content;
  }

 private:
  Entry Current() {
    Entry entry{};
    int status =
        unzGetCurrentFileInfo64(zip_.get(), &entry.info, nullptr, 0, nullptr, 0, nullptr, 0);
    entry.name.resize(entry.info.size_filename);
    status |= unzGetCurrentFileInfo64(zip_.get(), nullptr, entry.name.data(), entry.name.size(),
                                      nullptr, 0, nullptr, 0);
    status |= unzGetFilePos64(zip_.get(), &entry.position);
    if (status != UNZ_OK) Damaged("its list of entries cannot be read");
    return entry;
  }

  [[noreturn]] void Fail(const std::string& message, const char* hint = "") const {
    throw CompileError{path_, {}, message, hint};
  }

  [[noreturn]] void Damaged(const std::string& how) const {
    Fail("the jar is damaged: " + how, "Fetch it again, and check its address and checksum.");
  }

  const std::string& path_;
  std::unique_ptr<void, decltype(&unzClose)> zip_;
};

}  // namespace

void ReadJar(
    const std::string& path,
    const std::function<void(const std::string& name, const std::string& content)>& visit) {
  if (IsEmptyArchive(path)) return;
  Jar jar(path);
  for (const Entry& entry : jar.List()) {
    if (IsPlainFileName(entry.name)) visit(entry.name, jar.Read(entry));
  }
}

}  // namespace kiln::driver
