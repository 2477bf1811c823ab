// The control flow of a method: its entry, its labels, its branches and its handlers.
#include <algorithm>

#include "transpiler/bytecode/simplify.h"
#include "transpiler/bytecode/translator.h"

namespace kiln::bytecode {
namespace {

using ast::Kind;
using ast::Node;

// A branch beyond this many inside one another starts a label, so that the tree stays shallow.
constexpr int kMostNestedBranches = 24;

Node* Close(ast::Let* let, Node* body) {
  if (let->bindings.empty()) return body;
  let->body = body;
  return let;
}

bool MayThrow(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::kConstant:
      return instruction.constant->tag == Constant::Tag::kClass ||
             instruction.constant->tag >= Constant::Tag::kMethodHandle;
    case Op::kArithmetic:
      return instruction.number == static_cast<int>(Arithmetic::kDivide) ||
             instruction.number == static_cast<int>(Arithmetic::kRemainder);
    case Op::kArrayLoad:
    case Op::kArrayStore: return true;
    default: return instruction.op > Op::kReturn;
  }
}

const Type* TypeAtLabel(char kind) {
  if (kind == 'L') return nullptr;
  return kind == 'I' ? &kPrimitiveInt : kind == 'J' ? &kPrimitiveLong : &kPrimitiveDouble;
}

}  // namespace

void Translate(JavaMethod& method) {
  const AnalysisLock lock;
  if (method.function->arities[0]->body != nullptr) return;
  const InClassFiles in_class_files;
  try {
    for (LabelProofs proofs; proofs.StartRound();) Translator(method, proofs).Run();
  } catch (const BadClassFile& bad) {
    throw CompileError{method.owner->unit->path,
                       {},
                       "the class file " + bad.reason + ", in the method " + method.name};
  }
}

Translator::Translator(JavaMethod& method, LabelProofs& proofs)
    : method_(method),
      owner_(*method.owner),
      arity_(*method.function->arities[0]),
      host_(*owner_.unit, method.function),
      proofs_(proofs) {}

void Translator::Run() {
  auto* prologue = let_ = Make<ast::Let>(Kind::kLet);
  Node* body = Close(prologue, TranslateWhole());
  arity_.frame_size = std::max(arity_.frame_size, host_.next_slot());
  if (proofs_.is_stale()) return;
  // Another thread may be about to call it.
  __atomic_store_n(&arity_.body, body, __ATOMIC_RELEASE);
}

Node* Translator::TranslateWhole() {
  switch (method_.role) {
    case JavaMethod::Role::kCode: return TranslateCode();
    case JavaMethod::Role::kMakesBlank: Initialize(owner_); return host_.NewBlank(*owner_.facts);
    case JavaMethod::Role::kStartsClass: {
      auto* prepare = Make<ast::VarRef>(Kind::kVarRef);
      prepare->var = owner_.prepare->member.function;
      return Primitive("StartClass", {Literal(owner_.statics), Literal(owner_.unfinished_statics),
                                      Literal(NewString(owner_.file.name)),
                                      Literal(Fixnum(owner_.static_count)), prepare});
    }
    case JavaMethod::Role::kChoosesOverload: break;
  }
  ast::Nodes arguments;
  for (ast::Local* parameter : arity_.parameters) arguments.push_back(Read({'L', parameter}));
  return host_.ChooseAtRunTime(*method_.overloads, arguments);
}

Node* Translator::TranslateCode() {
  flow_.emplace(GiveLoopsOneEntry(method_));
  keeps_this_ = !method_.Has(kStatic) && std::ranges::none_of(method_.code, [](const auto& one) {
    return one.op == Op::kStore && one.local == 0;
  });
  BindParameters();
  if (method_.Has(kStatic) && !method_.is_generated && method_.name != kClassInitializerName) {
    Initialize(owner_);
  }
  const Operand lock =
      method_.Has(kStatic) ? Operand{'L', nullptr, ClassValue(owner_.type())} : frame_.locals[0];
  const bool locks = method_.Has(kSynchronized) && !method_.is_constructor();
  if (locks) Bind(Primitive("MonitorEnter", {Read(lock)}), 'V');

  graph_ = Make<ast::Graph>(Kind::kGraph, arity_.result);
  first_label_slot_ = host_.next_slot();
  graph_->entry = flow_->IsLabel(0) ? JumpTo(0) : TranslateFrom(0);
  // In this order, most jumps to a label come before its code.
  while (!waiting_labels_.empty()) {
    TranslateLabel(*labels_by_index_[waiting_labels_.extract(waiting_labels_.begin()).value()]);
  }
  Node* body = labels_.empty() ? graph_->entry : graph_;
  return locks ? Synchronized(body, lock) : body;
}

// A call that Clojure resolves at run time may bring anything, so a public method casts its
// arguments. Any method tests its arrays here, and so outside its loops.
void Translator::BindParameters() {
  frame_.locals.resize(flow_->local_count() + 2 * arity_.parameters.size());
  if (method_.code[0].op == Op::kFail && !method_.Has(kSynchronized)) return;
  const size_t first = method_.Has(kStatic) ? 0 : 1;
  for (size_t i = 0, local = 0; i < arity_.parameters.size(); ++i) {
    const Type& type = *method_.parameters[i];
    Operand value{i < first ? 'L' : KindOf(method_.type.parameters[i - first]),
                  arity_.parameters[i]};
    if (i < first) {
      value.proof = {&type, true};  // by the caller, or by the table that it was found in
      if (method_.is_constructor()) value.unbuilt = Operand::kUnbuiltThis;
    } else if (TrustsParameters(method_)) {
      value.proof.type = TrustedClassOf(method_.type.parameters[i - first]);
    } else if (value.kind == 'L' && method_.is_virtual() && method_.Has(kPublic) &&
               NeedsConversion(method_.member, type)) {
      value = Bind(ConvertDeclared(Read(value), type, false), 'L');
    } else if (type.kind == TypeKind::kArray && !method_.is_generated) {
      Prove(value, TrustedClassOf(method_.type.parameters[i - first]));
    }
    frame_.locals[local] = value;
    local += WidthOf(value.kind);
  }
}

Node* Translator::Synchronized(Node* body, const Operand& lock) {
  auto* attempt = Make<ast::Try>(Kind::kTry, arity_.result);
  attempt->body = body;
  attempt->finally = Primitive("MonitorExit", {Read(lock)});
  return attempt;
}

// The handlers get the locals as they are at the label, since any that changes starts another.
void Translator::TranslateLabel(Label& label) {
  label.is_translated = true;
  size_t parameter = 0;
  for (GcVector<Operand>* operands : {&label.frame.locals, &label.frame.stack}) {
    for (Operand& operand : *operands) {
      if (operand.kind != 0) operand.proof = proofs_.At(label.index, parameter++);
    }
  }
  const int first_slot = first_label_slot_ + static_cast<int>(label.node->parameters.size());
  frame_ = label.frame;
  host_.next_slot() = first_slot + 1;
  may_throw_ = false;
  label.node->body = TranslateFrom(label.index);
  if (!may_throw_ || flow_->HandlersAt(label.index).empty()) return;

  auto* attempt = Make<ast::Try>(Kind::kTry, arity_.result);
  attempt->body = std::exchange(label.node->body, attempt);
  for (const Handler* handler : flow_->HandlersAt(label.index)) {
    host_.next_slot() = first_slot;
    ast::Local* exception = NewLocal(nullptr);
    frame_ = label.frame;
    frame_.stack = {{'L', exception}};
    attempt->catches.push_back({&TypeNamed(handler->caught), exception, JumpTo(handler->target)});
  }
}

Node* Translator::TranslateFrom(size_t index) {
  auto* let = Make<ast::Let>(Kind::kLet, arity_.result);
  for (;; ++index) {
    let_ = let;
    Node* end = Step(index);
    if (end == nullptr && flow_->IsLabel(index + 1)) end = JumpTo(index + 1);
    arity_.frame_size = std::max(arity_.frame_size, host_.next_slot());
    if (end != nullptr) return Close(let, end);
  }
}

// Null if control goes on to the next instruction.
Node* Translator::Step(size_t index) {
  const Instruction& instruction = method_.code[index];
  const Constant* constant = instruction.constant.get();
  const char kind = instruction.type;
  if (instruction.line > 0) host_.position().line = instruction.line;
  may_throw_ |= MayThrow(instruction);
  switch (instruction.op) {
    case Op::kNothing: break;
    case Op::kConstant: return PushConstant(*constant);
    case Op::kLoad: frame_.stack.push_back(LocalAt(instruction.local, kind)); break;
    case Op::kStore: Store(instruction.local, PopMaybeUnbuilt(kind)); break;
    case Op::kIncrement: {
      Operand& local = LocalAt(instruction.local, 'I');
      local =
          Bind(Primitive("AddInt", {ReadWidened(local), Literal(Fixnum(instruction.number))}), 'I');
      break;
    }
    case Op::kArrayLoad:
    case Op::kArrayStore: AccessElement(kind, instruction.op == Op::kArrayStore); break;
    case Op::kPop:
    case Op::kDuplicate:
    case Op::kSwap: Rearrange(instruction); break;
    case Op::kArithmetic: Calculate(kind, static_cast<Arithmetic>(instruction.number)); break;
    case Op::kConvert: Convert(kind, static_cast<char>(instruction.number)); break;
    case Op::kCompare: Compare(kind, instruction.number); break;
    case Op::kIf:
    case Op::kIfZero: return TranslateIf(instruction, index + 1);
    case Op::kGoto: return Branch(instruction.targets[0]);
    case Op::kSwitch: return TranslateSwitch(instruction);
    case Op::kReturn: return TranslateReturn(kind);
    case Op::kGetStatic:
    case Op::kPutStatic: return AccessStatic(*constant, instruction.op == Op::kPutStatic);
    case Op::kGetField:
    case Op::kPutField: return AccessField(*constant, instruction.op == Op::kPutField);
    case Op::kInvokeVirtual:
    case Op::kInvokeSpecial:
    case Op::kInvokeStatic: return Invoke(instruction);
    case Op::kNew: return NewObject(index);
    case Op::kNewArray: NewArray(instruction); break;
    case Op::kCheckCast:
    case Op::kInstanceOf: TestClass(instruction); break;
    case Op::kArrayLength: PushLength(); break;
    case Op::kThrow: {
      auto* node = Make<ast::Throw>(Kind::kThrow);
      node->exception = Read(Pop('L'));
      return node;
    }
    case Op::kMonitorEnter: Bind(Primitive("MonitorEnter", {Read(Pop('L'))}), 'V'); break;
    case Op::kMonitorExit: Bind(Primitive("MonitorExit", {Read(Pop('L'))}), 'V'); break;
    case Op::kInitialize: Initialize(*FindJavaClass(TypeNamed(constant->owner))); break;
    case Op::kFail:
      return host_.Fail(TypeNamed(constant->owner), constant->name, constant->descriptor);
    case Op::kInvokeDynamic:  // These three are gone by now: see simplify.h.
    case Op::kCallSubroutine:
    case Op::kReturnFromSubroutine: Damaged("its code has a misplaced instruction");
  }
  return nullptr;
}

// Leaves the frame as it was, for the next branch.
Node* Translator::Branch(size_t index) {
  if (flow_->IsLabel(index) || depth_ == kMostNestedBranches) return JumpTo(index);
  const Frame frame = frame_;
  const int next_slot = host_.next_slot();
  const Position position = host_.position();
  ++depth_;
  Node* body = TranslateFrom(index);
  --depth_;
  frame_ = frame;
  host_.next_slot() = next_slot;
  host_.position() = position;
  return body;
}

Translator::Label& Translator::NewLabel(size_t index) {
  auto* label = GcNew<Label>(index, Frame{frame_.locals, frame_.stack}, GcNew<ast::Graph::Label>());
  ast::Locals& parameters = label->node->parameters;
  const auto make_parameter = [&](Operand& operand) {
    if (operand.kind == 0) Damaged("its code reads a local that holds nothing");
    const int slot = first_label_slot_ + static_cast<int>(parameters.size());
    operand.local =
        GcNew<ast::Local>(KILN_SYMBOL("local"), TypeAtLabel(operand.kind), nullptr, slot);
    parameters.push_back(operand.local);
  };
  for (size_t i = 0; i < frame_.locals.size(); ++i) {
    Operand& local = label->frame.locals[i];
    if (i < flow_->local_count() && flow_->IsLive(index, i)) {
      make_parameter(local);
    } else {
      local = {};
    }
  }
  std::ranges::for_each(label->frame.stack, make_parameter);
  label->node->index = labels_.size();
  labels_.push_back(label);
  waiting_labels_.insert(index);
  graph_->labels.push_back(label->node);
  return *(labels_by_index_[index] = label);
}

Node* Translator::JumpTo(size_t index) {
  const auto known = labels_by_index_.find(index);
  const Label& label = known != labels_by_index_.end() ? *known->second : NewLabel(index);
  auto* jump = Make<ast::Jump>(Kind::kJump);
  jump->graph = graph_;
  jump->target = label.node;
  const auto pass = [&](const GcVector<Operand>& given, const GcVector<Operand>& wanted) {
    if (given.size() != wanted.size()) Damaged("two paths meet with stacks of different depths");
    for (size_t i = 0; i < wanted.size(); ++i) {
      if (wanted[i].kind == 0) continue;
      if (given[i].kind != wanted[i].kind || given[i].unbuilt != wanted[i].unbuilt) {
        Damaged("two paths meet with values of different types");
      }
      proofs_.Meet(index, jump->arguments.size(), given[i].proof, label.is_translated);
      jump->arguments.push_back(given[i].kind == 'I' ? ReadAs(given[i], kPrimitiveInt)
                                                     : Read(given[i]));
    }
  };
  pass(frame_.locals, label.frame.locals);
  pass(frame_.stack, label.frame.stack);
  return jump;
}

// Each odd condition is the opposite of the one before it.
Node* Translator::TranslateIf(const Instruction& instruction, size_t next) {
  constexpr const char* kTests[] = {"NumberEquivLong", "LessLong", "GreaterLong"};
  const bool has_zero = instruction.op == Op::kIfZero;
  const Operand second = has_zero ? Operand{'I', nullptr, Fixnum(0)} : Pop(instruction.type);
  const Operand first = Pop(instruction.type);
  bool is_opposite = instruction.number % 2 == 1;
  auto* node = Make<ast::If>(Kind::kIf, arity_.result);
  if (first.kind == 'L') {
    node->test = has_zero ? Primitive("IsNil", {Read(first)}) : AreSame(first, second);
  } else if (has_zero && instruction.number < 2 && Read(first)->type == &kPrimitiveBoolean) {
    node->test = Read(first);
    is_opposite = !is_opposite;
  } else {
    node->test =
        Primitive(kTests[instruction.number / 2], {ReadWidened(first), ReadWidened(second)});
  }
  node->otherwise = Branch(next);
  node->then = Branch(instruction.targets[0]);
  if (is_opposite) std::swap(node->then, node->otherwise);
  return node;
}

// Only a wide Long is the same as another word.
Node* Translator::AreSame(const Operand& first, const Operand& second) {
  const auto may_be_long = [](const Operand& operand) {
    return operand.proof.type == nullptr || IsSubtype(&kLongType, operand.proof.type);
  };
  return Primitive(may_be_long(first) && may_be_long(second) ? "Identical" : "AreSameWord",
                   {Read(first), Read(second)});
}

Node* Translator::TranslateSwitch(const Instruction& instruction) {
  auto* node = Make<ast::Case>(Kind::kCase, arity_.result);
  node->subject = ConvertTo(ReadWidened(Pop('I')), kPrimitiveLong);
  std::map<size_t, size_t> branches;  // by target
  for (size_t i = 0; i < instruction.keys.size(); ++i) {
    const size_t target = instruction.targets[i];
    if (target == instruction.targets.back()) continue;
    const auto [entry, is_new] = branches.emplace(target, node->branches.size());
    if (is_new) node->branches.push_back({{}, Branch(target)});
    node->branches[entry->second].constants.push_back(Fixnum(instruction.keys[i]));
  }
  node->otherwise = Branch(instruction.targets.back());
  return node;
}

Node* Translator::TranslateReturn(char kind) {
  if (kind != KindOf(method_.type.result)) Damaged("its code returns the wrong type");
  if (method_.is_constructor()) {
    if (!keeps_this_) Damaged("a constructor replaces its object");
    frame_.stack.push_back(LocalAt(0, 'L'));
    return Read(Pop('L'));
  }
  if (kind == 'V') return Literal(kNil);
  Operand result = Pop(kind);
  if (HasTrustedResult(method_)) Prove(result, TrustedClassOf(method_.type.result));
  return ReadAs(result, *method_.member.result);
}

}  // namespace kiln::bytecode
