package io.pinotext.sandbox.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/**
 * Moves Jackson and Guava under {@code org.apache.pinot.shaded}, as Pinot's distribution does.
 *
 * <p>{@code Relocation IN OUT} writes to OUT a copy of each jar of IN that mentions either. Working
 * jar by jar, where the shade plugin merges them all, lets a rebuild skip those that are unchanged.
 */
public final class Relocation {
  private static final List<String> PACKAGES =
      List.of(
          "com/fasterxml/jackson",
          "com.fasterxml.jackson",
          "com/google/common",
          "com.google.common");
  private static final Pattern DROPPED =
      Pattern.compile("META-INF/[^/]+\\.(SF|RSA|DSA|EC)|META-INF/INDEX.LIST|.*module-info.class");
  private static final Pattern RENAMED_UNDER =
      Pattern.compile("^(META-INF/(versions/\\d+|services)/)?(?=com[./])(.*)");

  private Relocation() {}

  public static void main(String[] args) throws IOException {
    Path out = Files.createDirectories(Path.of(args[1]));
    Path stampFile = out.resolve("inputs.properties");
    Properties stamps = new Properties();
    if (Files.exists(stampFile)) {
      try (Reader reader = Files.newBufferedReader(stampFile)) {
        stamps.load(reader);
      }
    }
    try (Stream<Path> files = Files.list(Path.of(args[0]))) {
      files.filter(file -> file.toString().endsWith(".jar")).toList().parallelStream()
          .forEach(jar -> refresh(jar, out.resolve(jar.getFileName()), stamps));
    }
    try (Writer writer = Files.newBufferedWriter(stampFile)) {
      stamps.store(writer, null);
    }
  }

  private static void refresh(Path jar, Path copy, Properties stamps) {
    try {
      String stamp = Files.size(jar) + " " + Files.getLastModifiedTime(jar);
      if (!stamp.equals(stamps.setProperty(jar.getFileName().toString(), stamp))) {
        Files.deleteIfExists(copy);
        relocate(jar, copy);
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Could not relocate " + jar, e);
    }
  }

  private static void relocate(Path jar, Path copy) throws IOException {
    Map<ZipEntry, byte[]> entries = new LinkedHashMap<>();
    boolean changed = false;
    try (ZipFile in = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(in.entries())) {
        if (DROPPED.matcher(entry.getName()).matches()) {
          continue;
        }
        try (InputStream stream = in.getInputStream(entry)) {
          byte[] content = stream.readAllBytes();
          byte[] relocated = relocateContent(entry.getName(), content);
          ZipEntry renamed = new ZipEntry(relocateEntryName(entry.getName()));
          renamed.setTimeLocal(entry.getTimeLocal());
          entries.put(renamed, relocated);
          changed |= relocated != content;
        }
      }
    }
    if (!changed) {
      return;
    }
    try (ZipOutputStream out =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(copy)))) {
      out.setLevel(Deflater.BEST_SPEED);
      for (Map.Entry<ZipEntry, byte[]> entry : entries.entrySet()) {
        out.putNextEntry(entry.getKey());
        out.write(entry.getValue());
      }
    }
  }

  /** Returns the same array if there is nothing to relocate in it. */
  private static byte[] relocateContent(String name, byte[] content) {
    boolean services = name.startsWith("META-INF/services/");
    if (!services && !name.endsWith(".class")) {
      return content;
    }
    String text = new String(content, ISO_8859_1);
    if (PACKAGES.stream().noneMatch(text::contains)) {
      return content;
    }
    if (services) {
      return String.join("\n", text.lines().map(Relocation::relocateName).toList())
          .getBytes(ISO_8859_1);
    }
    ClassWriter writer = new ClassWriter(0);
    new ClassReader(content).accept(new ClassRemapper(writer, new Names()), 0);
    return writer.toByteArray();
  }

  private static String relocateEntryName(String name) {
    var match = RENAMED_UNDER.matcher(name);
    return match.matches()
        ? name.substring(0, match.start(3)) + relocateName(match.group(3))
        : name;
  }

  private static String relocateName(String name) {
    if (PACKAGES.stream().noneMatch(name::startsWith)) {
      return name;
    }
    return "org.apache.pinot.shaded.".replace('.', name.charAt("com".length())) + name;
  }

  /** Renames classes, and the strings that name them for reflection. */
  private static final class Names extends Remapper {
    Names() {
      super(Opcodes.ASM9);
    }

    @Override
    public String map(String internalName) {
      return relocateName(internalName);
    }

    @Override
    public Object mapValue(Object value) {
      return value instanceof String text ? relocateName(text) : super.mapValue(value);
    }
  }
}
