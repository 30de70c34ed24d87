package io.pinotext.agent;

import static net.bytebuddy.matcher.ElementMatchers.named;

import io.pinotext.spi.patch.Feature;
import java.util.List;
import net.bytebuddy.description.modifier.FieldManifestation;
import net.bytebuddy.description.modifier.Visibility;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.DynamicType;
import net.bytebuddy.implementation.FieldAccessor;
import net.bytebuddy.pool.TypePool;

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

  @Override
  DynamicType.Builder<?> apply(
      DynamicType.Builder<?> builder, TypeDescription type, TypePool pool, ClassFileLocator files) {
    TypeDescription valueType =
        typeOfField.isEmpty()
            ? TypeDescription.ForLoadedType.of(Object.class)
            : type.getDeclaredFields().filter(named(typeOfField)).getOnly().getType().asErasure();
    String capitalized = Character.toUpperCase(name.charAt(0)) + name.substring(1);
    DynamicType.Builder<?> withField =
        builder.defineField(field(), valueType, Visibility.PRIVATE, FieldManifestation.VOLATILE);
    if (!accessors) {
      return withField;
    }
    return withField
        .defineMethod("get" + capitalized, valueType, Visibility.PUBLIC)
        .intercept(FieldAccessor.ofField(field()))
        .defineMethod("set" + capitalized, void.class, Visibility.PUBLIC)
        .withParameters(valueType)
        .intercept(FieldAccessor.ofField(field()));
  }
}
