#include "transpiler/binder/describe.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>

namespace kiln::cpp {
namespace {

using clang::dyn_cast;
using clang::isa;
using clang::QualType;

bool IsPlainChar(QualType type) {
  return type->isSpecificBuiltinType(clang::BuiltinType::Char_S) ||
         type->isSpecificBuiltinType(clang::BuiltinType::Char_U);
}

bool IsClassNamed(QualType type, std::string_view name) {
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  return record != nullptr && record->getQualifiedNameAsString() == name;
}

bool IsText(QualType type) {
  if (type->isPointerType()) return IsPlainChar(type->getPointeeType());
  if (const auto* array = type->getAsArrayTypeUnsafe()) return IsPlainChar(array->getElementType());
  const auto* instance =
      llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
  return instance != nullptr && instance->isInStdNamespace() &&
         (instance->getName() == "basic_string" || instance->getName() == "basic_string_view") &&
         IsPlainChar(instance->getTemplateArgs()[0].getAsType());
}

// Clang infers the attribute for the standard library's views and iterators.
bool IsView(QualType type) {
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  if (record == nullptr) return false;
  const auto* instance = dyn_cast<clang::ClassTemplateSpecializationDecl>(record);
  return record->hasAttr<clang::PointerAttr>() ||
         (instance != nullptr &&
          (instance->getSpecializedTemplate()->getTemplatedDecl()->hasAttr<clang::PointerAttr>() ||
           (instance->isInStdNamespace() && instance->getName() == "span")));
}

Sort SortOf(const clang::ASTContext& context, QualType type) {
  constexpr uint64_t kWordBits = 64;
  if (type->isVoidType()) return Sort::kVoid;
  if (type->isBooleanType()) return Sort::kBoolean;
  if (IsPlainChar(type) || type->isChar16Type()) return Sort::kCharacter;
  if (type->isEnumeralType()) return Sort::kEnum;
  if (type->isIntegerType() && context.getTypeSize(type) <= kWordBits) return Sort::kInteger;
  if (type->isRealFloatingType()) return Sort::kFloating;
  if (type->isPointerType()) return Sort::kPointer;
  if (type->isNullPtrType()) return Sort::kNull;
  if (type->isFunctionType()) return Sort::kFunction;
  return IsClassNamed(type, "kiln::Value") ? Sort::kClojure : Sort::kObject;
}

CppType DescribeType(clang::ASTContext& context, QualType qualified) {
  clang::Qualifiers qualifiers;
  const QualType type = context.getUnqualifiedArrayType(qualified.getCanonicalType(), qualifiers);
  clang::PrintingPolicy policy(context.getLangOpts());
  policy.SuppressUnwrittenScope = true;
  CppType described{.sort = SortOf(context, type),
                    .display = type.getAsString(policy),
                    .is_unsigned = type->isUnsignedIntegerOrEnumerationType(),
                    .is_text = IsText(type),
                    .is_handle = IsClassNamed(type, "kiln::Handle") ||
                                 IsClassNamed(type, "kiln::interop::AnyResult"),
                    .is_view = IsView(type)};
  policy.SuppressTagKeyword = false;  // In C, a function may have the name of a struct.
  described.spelling = type.getAsString(policy);
  if (!type->isIncompleteType() && !type->isFunctionType()) {
    described.size = context.getTypeSizeInChars(type).getQuantity();
    described.alignment = context.getTypeAlignInChars(type).getQuantity();
  }
  return described;
}

bool ConvertsNumber(const clang::ImplicitCastExpr& cast) {
  switch (cast.getCastKind()) {
    case clang::CK_IntegralCast:
    case clang::CK_IntegralToFloating:
    case clang::CK_FloatingToIntegral:
    case clang::CK_FloatingCast: return !cast.isPartOfExplicitCast();
    default: return false;
  }
}

bool LeavesValueAlone(const clang::Stmt& node) {
  if (const auto* cast = dyn_cast<clang::ImplicitCastExpr>(&node)) {
    return cast->getCastKind() == clang::CK_NoOp || cast->getCastKind() == clang::CK_LValueToRValue;
  }
  return isa<clang::ParenExpr, clang::MaterializeTemporaryExpr, clang::CXXBindTemporaryExpr>(node);
}

// Finds the operands of an expression, and its temporaries.
class Survey {
 public:
  Survey(const clang::FunctionDecl& probe, const clang::Expr& whole, Examination& findings)
      : probe_(probe), context_(probe.getASTContext()), whole_(whole), findings_(findings) {}

  void Visit(const clang::Stmt& node) {
    if (const auto* use = dyn_cast<clang::DeclRefExpr>(&node)) {
      const auto* parameter = dyn_cast<clang::ParmVarDecl>(use->getDecl());
      if (parameter != nullptr && parameter->getDeclContext() == &probe_) {
        NoteConversion(parameter->getFunctionScopeIndex());
      }
    }
    // As in std::max(1, 2), the result may be one of the arguments.
    if (const auto* temporary = dyn_cast<clang::MaterializeTemporaryExpr>(&node)) {
      const bool may_bind = whole_.isXValue() || whole_.getType().isConstQualified();
      findings_.is_fleeting |=
          may_bind && context_.hasSameUnqualifiedType(temporary->getType(), whole_.getType());
    }
    path_.push_back(&node);
    for (const clang::Stmt* child : node.children()) {
      if (child != nullptr) Visit(*child);
    }
    path_.pop_back();
  }

 private:
  void NoteConversion(size_t parameter) {
    auto user = std::find_if(path_.rbegin(), path_.rend(),
                             [](const clang::Stmt* node) { return isa<clang::ParenExpr>(node); });
    while (user != path_.rend() && LeavesValueAlone(**user)) ++user;
    if (user == path_.rend()) return;
    const QualType target = TargetOf(**user, user + 1 == path_.rend() ? nullptr : user[1]);
    if (target.isNull()) return;
    const QualType object = target.getNonReferenceType();
    const char* reference = object.isConstQualified() ? " const&" : "&";
    findings_.conversions.push_back(
        {parameter, DescribeType(context_, object), target->isReferenceType() ? reference : ""});
  }

  // The type to which `user` converts its operand, or null.
  static QualType TargetOf(const clang::Stmt& user, const clang::Stmt* outer) {
    if (const auto* member = dyn_cast<clang::MemberExpr>(&user)) {
      const auto* conversion = dyn_cast<clang::CXXConversionDecl>(member->getMemberDecl());
      return conversion != nullptr ? conversion->getConversionType() : QualType();
    }
    if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(&user)) {
      const bool is_implicit = !construction->getParenOrBraceRange().isValid();
      return is_implicit && IsText(construction->getType()) ? construction->getType() : QualType();
    }
    // A built-in operator brings its operands to a common type, and that is its meaning.
    const auto* operation = llvm::dyn_cast_or_null<clang::BinaryOperator>(outer);
    if (operation != nullptr && operation->getOpcode() != clang::BO_Assign) return {};
    const auto* cast = dyn_cast<clang::ImplicitCastExpr>(&user);
    return cast != nullptr && ConvertsNumber(*cast) ? cast->getType() : QualType();
  }

  const clang::FunctionDecl& probe_;
  clang::ASTContext& context_;
  const clang::Expr& whole_;
  Examination& findings_;
  std::vector<const clang::Stmt*> path_;  // from the whole expression down to the node's parent
};

// A constant such as a static member need have no definition, and so no address.
bool NamesConstant(const clang::Expr& expression) {
  if (!expression.getType().isConstQualified() || !expression.getType()->isScalarType()) {
    return false;
  }
  const auto* member = dyn_cast<clang::MemberExpr>(&expression);
  return isa<clang::DeclRefExpr>(expression) ||
         (member != nullptr && isa<clang::VarDecl>(member->getMemberDecl()));
}

}  // namespace

Examination DescribeProbe(const clang::FunctionDecl& probe) {
  const auto* body = clang::cast<clang::CompoundStmt>(probe.getBody());
  const auto* statement = body->size() == 1 ? dyn_cast<clang::Expr>(body->body_front()) : nullptr;
  if (statement == nullptr) return {.complaint = {"this is not one C++ expression"}};
  const clang::Expr& expression = *statement->IgnoreImplicit()->IgnoreParens();

  const QualType type = expression.getType();
  Examination findings{.type = DescribeType(probe.getASTContext(), type),
                       .category = expression.isLValue()   ? Category::kLvalue
                                   : expression.isXValue() ? Category::kXvalue
                                                           : Category::kPrvalue,
                       .is_const = type.isConstQualified(),
                       .is_volatile = type.isVolatileQualified(),
                       .is_fleeting = expression.refersToBitField() || NamesConstant(expression)};
  Survey(probe, expression, findings).Visit(expression);
  return findings;
}

}  // namespace kiln::cpp
