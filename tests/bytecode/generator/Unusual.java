import static java.lang.constant.ConstantDescs.*;

import java.lang.classfile.*;
import java.lang.classfile.instruction.DiscontinuedInstruction.JsrInstruction;
import java.lang.classfile.instruction.DiscontinuedInstruction.RetInstruction;
import java.lang.constant.*;
import java.nio.file.*;

/** Writes the class sample.Unusual, with the instructions that today's javac does not use. */
public class Unusual {
  static final MethodTypeDesc OF_INT = MethodTypeDesc.of(CD_int, CD_int);
  static final int FLAGS = ClassFile.ACC_PUBLIC | ClassFile.ACC_STATIC;

  // try { return 100 / n; } finally { ... }, where the subroutine calls another that changes a local.
  static void subroutines(CodeBuilder code) {
    Label start = code.newLabel(), end = code.newLabel(), handler = code.newLabel();
    Label outer = code.newLabel(), inner = code.newLabel();
    code.labelBinding(start).bipush(100).iload(0).idiv().istore(1).labelBinding(end);
    code.with(JsrInstruction.of(outer)).with(JsrInstruction.of(outer)).iload(1).ireturn();
    code.labelBinding(handler).pop().iconst_m1().istore(1).with(JsrInstruction.of(outer)).iload(1).ireturn();
    code.labelBinding(outer).astore(2).with(JsrInstruction.of(Opcode.JSR_W, inner)).with(RetInstruction.of(2));
    code.labelBinding(inner).astore(300).iinc(1, 1000).with(RetInstruction.of(300));
    code.exceptionCatchAll(start, end, handler);
  }

  static void stack(CodeBuilder code) {
    Label far = code.newLabel();
    code.iload(0).iconst_2().swap().isub().nop().iconst_3().iconst_5().dup2_x1().isub().imul().isub().imul();
    code.lconst_1().iconst_4().dup_x2().pop().lstore(400).iadd().goto_w(far);
    code.labelBinding(far).lload(400).l2i().iadd().ireturn();
  }

  // The loop is entered at either of its two halves.
  static void twoEntries(CodeBuilder code) {
    Label first = code.newLabel(), second = code.newLabel();
    code.iconst_0().istore(1).iload(0).iconst_1().iand().ifne(second);
    code.labelBinding(first).iinc(1, 10);
    code.labelBinding(second).iinc(1, 1).iinc(0, -1).iload(0).ifgt(first).iload(1).ireturn();
  }

  /** Takes the folder of classes. */
  public static void main(String[] arguments) throws Exception {
    byte[] bytes = ClassFile.of().build(ClassDesc.of("sample.Unusual"), type -> type
        .withVersion(ClassFile.JAVA_4_VERSION, 0)
        .withMethodBody("subroutines", OF_INT, FLAGS, Unusual::subroutines)
        .withMethodBody("stack", OF_INT, FLAGS, Unusual::stack)
        .withMethodBody("twoEntries", OF_INT, FLAGS, Unusual::twoEntries));
    Files.write(Path.of(arguments[0], "sample", "Unusual.class"), bytes);
  }
}
