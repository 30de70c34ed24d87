package io.pinotext.mc2pinot;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.testng.SkipException;
import org.testng.annotations.Test;

/** The jar is trimmed. This follows class references to show that nothing in use went. */
public class RunnableJarIT {
  private static final Pattern ROOTS =
      Pattern.compile("(io/pinotext|org/apache/pinot/(segment|spi|common/function))/.*\\.class");
  private static final Pattern CLASS_NAME =
      Pattern.compile("(?:com|io|it|joptsimple|net|org|software)(?:/[\\w$]++)++");

  /** Annotations, and a parser that only the MaxCompute console's own statements reach. */
  private static final Pattern NEVER_LOADED =
      Pattern.compile("(org/checkerframework|org/jspecify|com/aliyun/odps/sqa/commandapi)/.*");

  @Test
  public void holdsEveryClassThatOurCodeOrPinotsCanReach() throws IOException {
    Map<String, String> trimmed = new TreeMap<>();
    Path file = Path.of(System.getProperty("root.dir"), "mc2pinot/target/mc2pinot.jar");
    try (ZipFile jar = new ZipFile(file.toFile())) {
      if (Boolean.getBoolean("thin")) {
        throw new SkipException("A thin jar holds no libraries");
      }
      Deque<String> queue = new ArrayDeque<>();
      jar.stream().map(ZipEntry::getName).filter(ROOTS.asMatchPredicate()).forEach(queue::add);
      Set<String> seen = new HashSet<>(queue);
      while (!queue.isEmpty()) {
        String user = queue.remove();
        byte[] code = jar.getInputStream(jar.getEntry(user)).readAllBytes();
        Matcher names = CLASS_NAME.matcher(new String(code, ISO_8859_1));
        while (names.find()) {
          String used = names.group() + ".class";
          if (!seen.add(used) || NEVER_LOADED.matcher(used).matches()) {
            continue;
          }
          if (jar.getEntry(used) != null) {
            queue.add(used);
          } else if (isInALibrary(used)) {
            trimmed.put(used, user);
          }
        }
      }
      assertThat(seen).contains("com/aliyun/oss/OSSClient.class");
    }
    assertThat(trimmed).isEmpty();
  }

  private static boolean isInALibrary(String name) {
    URL found = RunnableJarIT.class.getClassLoader().getResource(name);
    return found != null && found.getProtocol().equals("jar");
  }
}
