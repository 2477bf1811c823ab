// A member's name is the file's path. Its content ends in an added NUL, which Clang's lexer needs.
#include "transpiler/binder/header_archive.h"

#include <llvm/BinaryFormat/ELF.h>
#include <llvm/Object/ArchiveWriter.h>
#include <llvm/Support/BuryPointer.h>
#include <llvm/Support/LineIterator.h>

#include <map>
#include <set>

namespace kiln::cpp {
namespace {

namespace fs = llvm::sys::fs;
using llvm::Error;
using llvm::MemoryBuffer;
using llvm::StringRef;

// Without a terminator, a large file is mapped and not read.
auto Open(StringRef path) {
  return MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
}

class Packer {
 public:
  Error Add(const std::string& path) {
    fs::file_status status;
    if (const std::error_code error = fs::status(path, status)) {
      return llvm::createFileError(path, error);
    }
    return fs::is_directory(status) ? AddFolder(path, status.getUniqueID()) : AddFile(path);
  }

  Error Write(StringRef archive) const {
    std::vector<llvm::NewArchiveMember> members;
    members.reserve(contents_.size());
    for (const auto& [path, content] : contents_) {
      members.emplace_back(llvm::MemoryBufferRef(content, path));
    }
    Error error = llvm::writeArchive(archive, members, llvm::SymtabWritingMode::NoSymtab,
                                     llvm::object::Archive::K_GNU, /*Deterministic=*/true,
                                     /*Thin=*/false);
    return error ? llvm::createFileError(archive, std::move(error)) : Error::success();
  }

 private:
  // Of programs and libraries only the names stay: Clang finds GCC's headers by its crtbegin.o.
  Error AddFile(const std::string& path) {
    const auto file = Open(path);
    if (!file) return llvm::createFileError(path, file.getError());
    const StringRef content = (*file)->getBuffer();
    const bool is_compiled =
        content.starts_with(llvm::ELF::ElfMagic) || content.starts_with(llvm::object::ArchiveMagic);
    contents_[path] = (is_compiled ? "" : content.str()) + '\0';
    return Error::success();
  }

  // Some toolchains give a sysroot as one folder, whose links may dangle or lead back up.
  Error AddFolder(const std::string& path, fs::UniqueID folder) {
    if (!open_folders_.insert(folder).second) return Error::success();
    std::error_code error;
    for (fs::directory_iterator entry(path, error), end; !error && entry != end;
         entry.increment(error)) {
      if (!fs::exists(entry->path())) continue;
      if (Error failure = Add(entry->path())) return failure;
    }
    open_folders_.erase(folder);
    return error ? llvm::createFileError(path, error) : Error::success();
  }

  std::map<std::string, std::string> contents_;
  std::set<fs::UniqueID> open_folders_;
};

Error AddMember(const llvm::object::Archive::Child& member, llvm::vfs::InMemoryFileSystem& files) {
  llvm::MemoryBufferRef packed;
  if (Error error = member.getMemoryBufferRef().moveInto(packed)) return error;
  const StringRef path = packed.getBufferIdentifier();
  files.addFileNoOwn(path, /*ModificationTime=*/0, {packed.getBuffer().drop_back(), path});
  return Error::success();
}

Error AddMembers(llvm::MemoryBufferRef bytes, llvm::vfs::InMemoryFileSystem& files) {
  std::unique_ptr<llvm::object::Archive> archive;
  if (Error error = llvm::object::Archive::create(bytes).moveInto(archive)) return error;
  Error error = Error::success();
  // LLVM sees that a member is cut short only as it steps past it.
  std::vector<llvm::object::Archive::Child> members;
  for (const auto& member : archive->children(error)) members.push_back(member);
  if (error) return error;
  for (const auto& member : members) {
    if (Error failure = AddMember(member, files)) return failure;
  }
  return Error::success();
}

}  // namespace

Error PackHeaders(StringRef archive, StringRef list) {
  const auto paths = MemoryBuffer::getFile(list);
  if (!paths) return llvm::createFileError(list, paths.getError());
  Packer packer;
  for (llvm::line_iterator path(**paths); !path.is_at_end(); ++path) {
    if (Error error = packer.Add(path->str())) return error;
  }
  return packer.Write(archive);
}

Error MountHeaders(StringRef archive, llvm::vfs::OverlayFileSystem& files) {
  auto bytes = Open(archive);
  if (!bytes) return llvm::createFileError(archive, bytes.getError());
  const auto packed = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  files.pushOverlay(packed);  // First, since this sets the folder that paths are relative to.
  Error error = AddMembers(**bytes, *packed);
  llvm::BuryPointer(std::move(*bytes));
  return error ? llvm::createFileError(archive, std::move(error)) : Error::success();
}

}  // namespace kiln::cpp
