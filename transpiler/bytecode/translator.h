// From the code of one method to the analyzer's tree. translate.cc follows the control flow,
// operands.cc has the stack and the numbers, and objects.cc the fields, arrays and calls.
//
// It runs the code on Operands in place of values. Each result is bound to a local of the tree, so
// the JVM's stack and locals only name those. At a label, each that is live becomes a parameter.
//
// It checks what the safety of the program rests on: the kind of each operand, and that no object
// is used before its constructor has run. The class of a reference is tested where it is used,
// unless it is proven: see proofs.cc.
#pragma once

#include "transpiler/bytecode/class_path.h"
#include "transpiler/bytecode/flow.h"
#include "transpiler/bytecode/host_calls.h"

namespace kiln::bytecode {

struct Proof {
  const Type* type = nullptr;  // what a reference is an instance of, unless it is nil
  bool is_present = false;     // it is not nil

  bool Shows(const Type& wanted) const;
  bool operator==(const Proof& other) const = default;
};

// What holds on every jump to each label. A jump back may show that less holds than the label's
// code has relied on, and then the method is translated again.
class LabelProofs {
 public:
  // False if the last round stands.
  bool StartRound();
  Proof& At(size_t label, size_t parameter, Proof first = {});
  void Meet(size_t label, size_t parameter, Proof arriving, bool is_relied_on);
  bool is_stale() const { return is_stale_; }

 private:
  std::map<std::pair<size_t, size_t>, Proof> proofs_;
  int round_ = 0;
  bool is_stale_ = true;
};

bool TrustsParameters(const JavaMethod& method);
bool HasTrustedResult(const JavaMethod& method);
bool IsTrusted(const Field& field);

struct Operand {
  static constexpr int64_t kBuilt = -1;
  static constexpr int64_t kUnbuiltThis = -2;

  char kind = 0;  // as KindOf gives it, or 0 if a local holds nothing
  // An 'I' may have any type up to long, and an 'F' may be a double. The value is in range.
  ast::Local* local = nullptr;
  Value constant = {};       // if there is no local
  int64_t unbuilt = kBuilt;  // until its constructor has run, the index of its `new`
  Proof proof = {};
};

struct Frame {
  GcVector<Operand> locals;
  GcVector<Operand> stack;
  GcVector<std::pair<const JavaClass*, ast::Local*>> statics;  // of the classes that are ready
};

// Keep it on the stack. It throws BadClassFile.
class Translator {
 public:
  using Node = ast::Node;

  Translator(JavaMethod& method, LabelProofs& proofs);
  void Run();

 private:
  struct Label {
    size_t index;  // of its instruction
    Frame frame;
    ast::Graph::Label* node;
    bool is_translated = false;
  };

  struct Place {
    const Type* owner = nullptr;
    size_t index = 0;
    bool is_volatile = false;
    bool is_trusted = false;
  };

  // translate.cc
  Node* TranslateWhole();
  Node* TranslateCode();
  void BindParameters();
  Node* Synchronized(Node* body, const Operand& lock);
  void TranslateLabel(Label& label);
  Node* TranslateFrom(size_t index);
  Node* Step(size_t index);
  Node* Branch(size_t index);
  Node* JumpTo(size_t index);
  Label& NewLabel(size_t index);
  Node* TranslateIf(const Instruction& instruction, size_t next);
  Node* AreSame(const Operand& first, const Operand& second);
  Node* TranslateSwitch(const Instruction& instruction);
  Node* TranslateReturn(char kind);

  // operands.cc
  template <typename T>
  T* Make(ast::Kind kind, const Type* type = nullptr) {
    return NewNode<T>(kind, host_.position(), type);
  }
  Node* Literal(Value value) { return NewConstant(value, host_.position()); }
  Node* Primitive(const std::string& symbol, const ast::Nodes& arguments);
  ast::Local* NewLocal(const Type* type);
  // Runs the node now. `kind` is 'V' if nothing needs its value.
  Operand Bind(Node* node, char kind);
  // The same for a result of this type, which goes on the stack.
  void PushResult(Node* node, const std::string& descriptor, bool is_trusted = false);
  Node* Read(const Operand& operand);
  // As an integer or a double, for arithmetic and for labels.
  Node* ReadWidened(const Operand& operand);
  Node* ReadAs(const Operand& operand, const Type& type);
  Operand PopAny();
  Operand PopMaybeUnbuilt(char kind);
  Operand Pop(char kind);
  GcVector<Operand> PopWords(size_t count);
  Operand& LocalAt(size_t index, char kind);
  void Store(size_t index, const Operand& value);
  void Rearrange(const Instruction& instruction);
  Node* PushConstant(const Constant& constant);
  void Calculate(char kind, Arithmetic operation);
  void Convert(char from, char to);
  void Compare(char kind, int if_nan);

  // proofs.cc. Each function that takes an operand tells its copies in the frame too.
  // What a trusted place of this type holds, or null if nothing is known.
  const Type* TrustedClassOf(const std::string& descriptor) const;
  void Learn(Operand& operand, Proof proof);
  // These cast now, if they must. A null type asks for nothing.
  void Prove(Operand& operand, const Type* type);
  void ProvePresent(Operand& operand, const Type& type);

  // objects.cc. Those that return a node give one that throws, or else null.
  const Type& TypeNamed(const std::string& name) {
    return TypeOfDescriptor(DescriptorOfClass(name));
  }
  JavaClass* FindJavaClass(const Type& type) const { return owner_.class_path->Find(type); }
  Node* ReadReceiver(Operand operand, const Type& type);
  Node* RefuseIfMissing(const Type& type);
  Node* FailToLink(const Type& error, const Constant& member, const std::string& problem);
  Operand StaticsOf(const JavaClass& holder);
  void Initialize(const JavaClass& holder);
  Node* AccessStatic(const Constant& member, bool stores);
  static Place FindOutsideField(const Type& type, const Constant& member);
  Node* AccessField(const Constant& member, bool stores);
  void Access(Node* fields, const Place& place, const Constant& member, Operand* value);
  void AccessElement(char letter, bool stores);
  void PushLength();
  Node* NewObject(size_t index);
  void NewArray(const Instruction& instruction);
  void TestClass(const Instruction& instruction);

  // calls.cc
  ast::Nodes PopArguments(const MethodType& type, const JavaMethod* callee);
  Node* CallDirectly(const JavaMethod& callee, const ast::Nodes& arguments);
  Node* CallOn(const Operand& receiver, const JavaMethod& callee, ast::Nodes arguments);
  Node* CallVirtually(const Operand& receiver, const JavaMethod& callee, const JavaClass& named,
                      const ast::Nodes& arguments);
  Node* Invoke(const Instruction& instruction);
  Node* InvokeConstructor(const Constant& member);

  JavaMethod& method_;
  JavaClass& owner_;
  ast::Arity& arity_;
  HostCalls host_;
  LabelProofs& proofs_;
  std::optional<Flow> flow_;
  ast::Graph* graph_ = nullptr;
  GcVector<Label*> labels_;
  std::map<size_t, Label*> labels_by_index_;
  std::set<size_t> waiting_labels_;  // by index
  int first_label_slot_ = 0;
  bool keeps_this_ = false;  // in local 0

  // Of the body at hand.
  Frame frame_;
  ast::Let* let_ = nullptr;
  int depth_ = 0;  // in branches
  bool may_throw_ = false;
};

}  // namespace kiln::bytecode
