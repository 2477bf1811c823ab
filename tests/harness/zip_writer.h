// Writes the jars that tests import. It checks nothing, so that tests can make bad ones.
#pragma once

#include <minizip/zip.h>
#include <sys/stat.h>

#include <string>
#include <vector>

namespace kiln {

struct ZipEntry {
  std::string name;
  std::string content = "text";
  bool is_link = false;
};

// Tells whether it could.
inline bool WriteZip(const std::string& path, const std::vector<ZipEntry>& entries) {
  constexpr int kMadeOnUnix = 3 << 8;
  zipFile zip = zipOpen64(path.c_str(), APPEND_STATUS_CREATE);
  for (const ZipEntry& entry : entries) {
    zip_fileinfo info{};
    info.external_fa = static_cast<uLong>(entry.is_link ? S_IFLNK : S_IFREG) << 16;
    zipOpenNewFileInZip4(zip, entry.name.c_str(), &info, nullptr, 0, nullptr, 0, nullptr,
                         Z_DEFLATED, Z_BEST_SPEED, 0, -MAX_WBITS, DEF_MEM_LEVEL, Z_DEFAULT_STRATEGY,
                         nullptr, 0, kMadeOnUnix, 0);
    zipWriteInFileInZip(zip, entry.content.data(), entry.content.size());
    zipCloseFileInZip(zip);
  }
  return zipClose(zip, nullptr) == ZIP_OK;
}

}  // namespace kiln
