package io.pinotext.agent;

import static net.bytebuddy.jar.asm.Opcodes.ACC_PRIVATE;
import static net.bytebuddy.jar.asm.Opcodes.ACC_PUBLIC;
import static net.bytebuddy.jar.asm.Opcodes.ACC_VOLATILE;
import static net.bytebuddy.jar.asm.Opcodes.ALOAD;
import static net.bytebuddy.jar.asm.Opcodes.ARETURN;
import static net.bytebuddy.jar.asm.Opcodes.GETFIELD;
import static net.bytebuddy.jar.asm.Opcodes.PUTFIELD;
import static net.bytebuddy.jar.asm.Opcodes.RETURN;

import io.pinotext.spi.patch.Feature;
import java.util.List;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Type;
import net.bytebuddy.utility.OpenedClassReader;

/** A field with its getter and setter, added to a class. */
final class PropertyHook extends Hook {
  private final String name;
  private final String typeOfField;
  private final boolean accessors;

  PropertyHook(
      Feature feature,
      String patchClass,
      String target,
      String name,
      String typeOfField,
      boolean accessors) {
    super(feature, patchClass, target);
    this.name = name;
    this.typeOfField = typeOfField;
    this.accessors = accessors;
  }

  String field() {
    return "_" + name;
  }

  @Override
  List<String> missingFrom(ClassShape shape, Pinot pinot, List<Hook> allHooks) {
    return typeOfField.isEmpty() || shape.hasField(typeOfField) ? List.of() : List.of(typeOfField);
  }

  /** With ASM alone: Byte Buddy's way to add members is slow to load. */
  @Override
  byte[] addMembers(byte[] classFile) {
    ClassReader reader = OpenedClassReader.of(classFile, true);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(writer, 0);
    String type =
        typeOfField.isEmpty()
            ? Type.getDescriptor(Object.class)
            : new ClassShape(reader).typeOf(typeOfField).orElseThrow();
    writer.visitField(ACC_PRIVATE | ACC_VOLATILE, field(), type, null, null).visitEnd();
    if (accessors) {
      String capitalized = Character.toUpperCase(name.charAt(0)) + name.substring(1);
      MethodVisitor getter =
          writer.visitMethod(ACC_PUBLIC, "get" + capitalized, "()" + type, null, null);
      getter.visitCode();
      getter.visitVarInsn(ALOAD, 0);
      getter.visitFieldInsn(GETFIELD, reader.getClassName(), field(), type);
      getter.visitInsn(ARETURN);
      getter.visitMaxs(1, 1);

      MethodVisitor setter =
          writer.visitMethod(ACC_PUBLIC, "set" + capitalized, "(" + type + ")V", null, null);
      setter.visitCode();
      setter.visitVarInsn(ALOAD, 0);
      setter.visitVarInsn(ALOAD, 1);
      setter.visitFieldInsn(PUTFIELD, reader.getClassName(), field(), type);
      setter.visitInsn(RETURN);
      setter.visitMaxs(2, 2);
    }
    return writer.toByteArray();
  }
}
