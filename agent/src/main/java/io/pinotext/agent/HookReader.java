package io.pinotext.agent;

import io.pinotext.spi.patch.AddsProperty;
import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.bytebuddy.jar.asm.AnnotationVisitor;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** Reads the hooks that a patch class declares from its bytes, so that no class is loaded. */
final class HookReader extends ClassVisitor {
  private final Map<String, Values> annotations = new HashMap<>();
  private final Values boundFields = new Values();

  private HookReader() {
    super(Opcodes.ASM9);
  }

  static List<Hook> read(byte[] patchClass) {
    ClassReader file = new ClassReader(patchClass);
    HookReader reader = new HookReader();
    file.accept(reader, ClassReader.SKIP_CODE);
    return reader.hooks(file.getClassName().replace('/', '.'));
  }

  private List<Hook> hooks(String patchClass) {
    List<Hook> hooks = new ArrayList<>();
    Values property = annotations.get(Type.getDescriptor(AddsProperty.class));
    if (property != null) {
      for (String type : property.all("type")) {
        hooks.add(
            new PropertyHook(
                Feature.valueOf(property.text("feature")),
                patchClass,
                Type.getType(type).getClassName(),
                property.text("name"),
                property.text("typeOfField"),
                !property.text("accessors").equals("false")));
      }
    }
    Values patch = annotations.get(Type.getDescriptor(Patch.class));
    if (patch != null) {
      String parameters = "(" + (patch.has("parameters") ? patch.text("parameters") + ")" : "");
      for (String type : patch.all("type")) {
        for (String method : patch.all("method")) {
          hooks.add(
              new MethodHook(
                  Feature.valueOf(patch.text("feature")),
                  patchClass,
                  Type.getType(type).getClassName(),
                  method + parameters,
                  boundFields.all("value")));
        }
      }
    }
    return hooks;
  }

  @Override
  public AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
    return annotations.computeIfAbsent(descriptor, unused -> new Values());
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    return new MethodVisitor(Opcodes.ASM9) {
      @Override
      public @Nullable AnnotationVisitor visitParameterAnnotation(
          int parameter, String annotation, boolean visible) {
        return annotation.endsWith("/Advice$FieldValue;") ? boundFields : null;
      }
    };
  }

  /** An annotation's values as text, with classes as descriptors. */
  private static final class Values extends AnnotationVisitor {
    private final Map<String, List<String>> byName = new HashMap<>();
    private String array = "";

    Values() {
      super(Opcodes.ASM9);
    }

    boolean has(String name) {
      return byName.containsKey(name);
    }

    List<String> all(String name) {
      return byName.computeIfAbsent(name, unused -> new ArrayList<>());
    }

    String text(String name) {
      return String.join("", all(name));
    }

    @Override
    public void visit(@Nullable String name, Object value) {
      all(name == null ? array : name).add(value.toString());
    }

    @Override
    public void visitEnum(String name, String descriptor, String value) {
      visit(name, value);
    }

    @Override
    public AnnotationVisitor visitArray(String name) {
      array = name;
      byName.put(name, new ArrayList<>());
      return this;
    }
  }
}
