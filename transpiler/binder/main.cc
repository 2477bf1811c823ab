// The binder's process: `binder serve` answers the questions of interop/binder.h on its standard
// streams, with one Clang translation unit that it parses piece by piece. It finds most headers in
// the archive that `binder pack` writes.
//
// Clang remembers a failed instantiation and is silent about it the next time. So each expression
// is examined in a fork of the process, which takes its failures, and even a crash, away with it.
#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Parse/Parser.h>
#include <clang/Sema/Sema.h>
#include <clang/Tooling/Tooling.h>
#include <sys/wait.h>
#include <unistd.h>

#include "transpiler/binder/describe.h"
#include "transpiler/binder/header_archive.h"
#include "transpiler/interop/binder_wire.h"

namespace kiln::cpp {
namespace {

using llvm::StringRef;

constexpr char kUsage[] = R"(usage: binder pack ARCHIVE LIST_OF_PATHS
       binder serve ARCHIVE [COMPILER_FLAG]...
)";
constexpr int kUsageStatus = 2;
constexpr int kMostNotes = 16;
constexpr size_t kLongestExcerpt = 160;

// "file:line: text", with the declaration or the statement that begins on that line.
std::string Excerpt(const clang::Diagnostic& diagnostic) {
  if (!diagnostic.hasSourceManager() || diagnostic.getLocation().isInvalid()) return "";
  const clang::SourceManager& sources = diagnostic.getSourceManager();
  const clang::SourceLocation place = sources.getExpansionLoc(diagnostic.getLocation());
  const auto [file, offset] = sources.getDecomposedLoc(place);
  const StringRef code = sources.getBufferData(file);
  const size_t start = code.take_front(offset).find_last_of("\n{};") + 1;
  const StringRef written =
      code.slice(start, std::min(code.find_first_of("{;", offset), code.find("\n#", offset)));
  // Kiln's own glue would mean nothing to the user.
  const StringRef name = sources.getFilename(place);
  if ((name.empty() && code.contains('$')) || name.contains("runtime/interop/")) return "";

  llvm::SmallVector<StringRef> words;
  llvm::SplitString(written.take_front(kLongestExcerpt), words);
  std::string text = llvm::join(words, " ");
  if (name.empty() || text.empty()) return text;
  const StringRef shown = sources.isInSystemHeader(place) ? name.substr(name.rfind('/') + 1)
                                                          : name.substr(name.starts_with("./") * 2);
  return shown.str() + ":" + std::to_string(sources.getSpellingLineNumber(place)) + ": " + text;
}

// Keeps the first error and its notes.
class Complaints : public clang::DiagnosticConsumer {
 public:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& diagnostic) override {
    const bool is_note = level == clang::DiagnosticsEngine::Note;
    if (!is_note) {
      takes_notes_ = level >= clang::DiagnosticsEngine::Error && first_.message.empty();
    }
    if (!takes_notes_) return;
    llvm::SmallString<256> buffer;
    diagnostic.FormatDiagnostic(buffer);
    const StringRef text = buffer;
    const std::string excerpt = Excerpt(diagnostic);
    if (!is_note) {
      first_.message = text.str();
      if (!excerpt.empty()) first_.notes = "  at " + excerpt + "\n";
    } else if (!excerpt.empty() && ++note_count_ <= kMostNotes) {
      const StringRef reason = text.split(": ").second;
      first_.notes += !text.starts_with("candidate")
                          ? "  " + text.str() + ": " + excerpt + "\n"
                          : "  candidate: " + excerpt + "\n" +
                                (reason.empty() ? "" : "    " + reason.str() + "\n");
    } else if (!excerpt.empty() && note_count_ == kMostNotes + 1) {
      first_.notes += "  and more\n";
    }
  }

  Complaint Take() {
    takes_notes_ = false;
    note_count_ = 0;
    return std::exchange(first_, {});
  }

 private:
  Complaint first_;
  bool takes_notes_ = false;
  int note_count_ = 0;
};

// Clang suggests declarations for a misspelt name, but not macros.
void SuggestMacro(const clang::Preprocessor& preprocessor, std::string& message) {
  StringRef name = message;
  if (!name.consume_front("use of undeclared identifier '") || name.contains(';')) return;
  name = name.drop_back();
  StringRef best;
  unsigned best_distance = name.size() / 3;
  for (const auto& entry : preprocessor.macros()) {
    const StringRef macro = entry.first->getName();
    const unsigned distance = name.edit_distance(macro, true, best_distance + 1);
    if (distance == 0 || distance > best_distance) continue;
    if (best.empty() || distance < best_distance || macro < best) best = macro;
    best_distance = distance;
  }
  if (!best.empty()) message += "; did you mean '" + best.str() + "'?";
}

class Server : public clang::ASTFrontendAction {
 public:
  explicit Server(Complaints& complaints) : complaints_(complaints) {}

 private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& /*compiler*/,
                                                        StringRef /*file*/) override {
    return std::make_unique<clang::ASTConsumer>();
  }

  void ExecuteAction() override {
    clang::CompilerInstance& compiler = getCompilerInstance();
    compiler.createSema(clang::TU_Complete, nullptr);
    compiler.getPreprocessor().enableIncrementalProcessing();
    compiler.getPreprocessor().EnterMainSourceFile();
    clang::Parser parser(compiler.getPreprocessor(), compiler.getSema(), false);
    parser.Initialize();
    parser_ = &parser;
    // Another compiler's flags may be unknown to Clang, which does no harm.
    complaints_.Take();
    ParseToEnd();

    for (Question question; Wire(stdin, Wire::Direction::kReceive).Transfer(question);) {
      if (question.is_declaration) {
        Parse(question.code);
        Answer({.complaint = complaints_.Take()});
      } else {
        ExamineInFork(question);
      }
    }
    _exit(EXIT_SUCCESS);  // Taking the tree apart would only cost time.
  }

  static void Answer(Examination answer) { Wire(stdout, Wire::Direction::kSend).Transfer(answer); }

  void ExamineInFork(const Question& question) {
    const pid_t child = fork();
    if (child == 0) {
      Answer(Examine(question));
      _exit(EXIT_SUCCESS);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0) {
      Answer({.complaint = {"Clang stopped while it examined this form"}});
    }
  }

  Examination Examine(const Question& question) {
    const clang::Decl* last =
        Parse("void probe$(" + question.parameters + ") { (" + question.code + "); }");
    Complaint complaint = complaints_.Take();
    const auto* probe = llvm::dyn_cast_or_null<clang::FunctionDecl>(last);
    if (complaint.message.empty() && probe != nullptr) return DescribeProbe(*probe);
    SuggestMacro(getCompilerInstance().getPreprocessor(), complaint.message);
    return {.complaint = complaint};
  }

  // Returns the last declaration.
  const clang::Decl* Parse(const std::string& code) {
    clang::SourceManager& sources = getCompilerInstance().getSourceManager();
    const clang::SourceLocation includer = sources.getLocForStartOfFile(sources.getMainFileID());
    const clang::FileID file = sources.createFileID(
        llvm::MemoryBuffer::getMemBufferCopy(code + "\n"), clang::SrcMgr::C_User, 0, 0, includer);
    getCompilerInstance().getPreprocessor().EnterSourceFile(file, nullptr, includer);
    parser_->ConsumeToken();  // the end of the previous piece
    return ParseToEnd();
  }

  const clang::Decl* ParseToEnd() {
    const clang::Decl* last = nullptr;
    auto imports = clang::Sema::ModuleImportState::NotACXX20Module;
    while (parser_->getCurToken().isNot(clang::tok::eof)) {
      clang::Parser::DeclGroupPtrTy group;
      parser_->ParseTopLevelDecl(group, imports);
      if (group) last = *group.get().begin();
    }
    clang::Sema& sema = getCompilerInstance().getSema();
    do {
      sema.PerformPendingInstantiations();
    } while (sema.DefineUsedVTables());
    return last;
  }

  Complaints& complaints_;
  clang::Parser* parser_ = nullptr;
};

// Returns only if it cannot start.
llvm::Error Serve(StringRef archive, llvm::ArrayRef<char*> flags) {
  const auto file_system =
      llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::getRealFileSystem());
  if (llvm::Error error = MountHeaders(archive, *file_system)) return error;
  std::vector<std::string> command{"clang++", "-fsyntax-only", "-fno-caret-diagnostics"};
  command.insert(command.end(), flags.begin(), flags.end());
  command.insert(command.end(), {"-xc++", "/dev/null"});
  Complaints complaints;
  const auto files =
      llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), file_system);
  clang::tooling::ToolInvocation invocation(command, std::make_unique<Server>(complaints),
                                            files.get());
  invocation.setDiagnosticConsumer(&complaints);
  invocation.run();
  return llvm::createStringError("Clang did not start: " + complaints.Take().message);
}

int Main(int argc, char** argv) {
  const StringRef command = argc > 2 ? argv[1] : "";
  const bool packs = command == "pack" && argc == 4;
  if (!packs && command != "serve") {
    std::fputs(kUsage, stderr);
    return kUsageStatus;
  }
  const llvm::ExitOnError exit_on_error;
  exit_on_error(packs ? PackHeaders(argv[2], argv[3]) : Serve(argv[2], {argv + 3, argv + argc}));
  return EXIT_SUCCESS;
}

}  // namespace
}  // namespace kiln::cpp

int main(int argc, char** argv) { return kiln::cpp::Main(argc, argv); }
