package io.pinotext.spi.patch;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a class of Byte Buddy advice and names the Pinot method that the advice is inlined into.
 *
 * <p>The agent finds these classes in its own jar by their names, which end in {@code Patch}, and
 * reads them as bytes, so naming a Pinot type here does not load it. An advice makes one call into
 * plain Java, which must be public since the call ends up inside Pinot's class.
 *
 * <p>Before Pinot starts, the agent checks that the target exists, and so does every member that
 * the advice and the classes behind it use. No such member may have a Jackson or Guava type in its
 * signature: the official distribution relocates both, and the Maven jars do not.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Patch {
  /** The {@link #method()} of a constructor. */
  String CONSTRUCTOR = "<init>";

  Feature feature();

  /** The classes to patch. Each must declare the method itself. */
  Class<?>[] type();

  /** The method to patch, or several that the same advice suits. */
  String[] method();

  /** The method's parameter types. The default patches every overload. */
  Class<?>[] parameters() default void.class;
}
