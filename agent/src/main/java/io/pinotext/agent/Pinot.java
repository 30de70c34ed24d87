package io.pinotext.agent;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;

/** The Pinot on a class path, seen through its class files. Nothing is loaded. */
final class Pinot {
  private final ClassLoader loader;
  private final Map<String, Optional<ClassShape>> shapes = new HashMap<>();

  Pinot(ClassLoader loader) {
    this.loader = loader;
  }

  /** Finds a class, named with dots or slashes. */
  Optional<ClassShape> find(String className) {
    return shapes.computeIfAbsent(className.replace('.', '/'), this::read);
  }

  /** A class and those of its supertypes that exist. */
  Set<ClassShape> hierarchy(ClassShape shape) {
    Set<ClassShape> all = new LinkedHashSet<>();
    all.add(shape);
    for (String supertype : shape.supertypes()) {
      find(supertype).ifPresent(found -> all.addAll(hierarchy(found)));
    }
    return all;
  }

  private Optional<ClassShape> read(String className) {
    try (InputStream in = open(className + ".class")) {
      return in == null
          ? Optional.empty()
          : Optional.of(new ClassShape(OpenedClassReader.of(in.readAllBytes(), true)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A module looks in its own loader alone, where the loader would search the whole JDK first. */
  private @Nullable InputStream open(String file) throws IOException {
    InputStream own =
        file.startsWith("java/") ? null : loader.getUnnamedModule().getResourceAsStream(file);
    return own != null ? own : loader.getResourceAsStream(file);
  }

  @Override
  public String toString() {
    try (InputStream in = loader.getResourceAsStream("pinot-version.properties")) {
      if (in == null) {
        return "a class path without Pinot";
      }
      Properties properties = new Properties();
      properties.load(in);
      return "Pinot " + properties.getProperty("pinot.version");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
