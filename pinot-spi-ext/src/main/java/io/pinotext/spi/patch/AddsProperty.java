package io.pinotext.spi.patch;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Adds a bean property to Pinot classes: a private volatile field {@code _name}, and a public
 * getter and setter. The agent finds it as it finds a {@link Patch}, and any advice on such a class
 * may use the field.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface AddsProperty {
  Feature feature();

  Class<?>[] type();

  String name();

  /**
   * A field of the same class whose type the property takes, for a type that cannot be named
   * because the official distribution relocates it. The default is {@code Object}.
   */
  String typeOfField() default "";

  /** False for the field alone, as in a class whose getters make its JSON. */
  boolean accessors() default true;
}
