package io.pinotext.sandbox.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ServiceLoader;
import org.apache.commons.io.FileUtils;
import org.objectweb.asm.ClassReader;
import org.testng.annotations.AfterMethod;
import org.testng.annotations.BeforeMethod;
import org.testng.annotations.Test;

public class RelocationTest {
  private Path in;
  private Path out;

  @BeforeMethod
  public void copyTwoJars() throws Exception {
    in = Files.createTempDirectory("relocation");
    out = in.resolve("out");
    Files.copy(jarOf(JsonFactory.class), in.resolve("jackson.jar"));
    Files.copy(jarOf(ClassReader.class), in.resolve("unrelated.jar"));
    relocate();
  }

  @AfterMethod
  public void delete() {
    FileUtils.deleteQuietly(in.toFile());
  }

  @Test
  public void classesAndServicesExistOnlyUnderTheDistributionsNames() throws Exception {
    URL[] jar = {out.resolve("jackson.jar").toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(jar, ClassLoader.getPlatformClassLoader())) {
      Class<?> factory = loader.loadClass("org.apache.pinot.shaded." + JsonFactory.class.getName());

      assertThat(ServiceLoader.load(factory, loader).iterator().next()).isInstanceOf(factory);
      assertThatThrownBy(() -> loader.loadClass(JsonFactory.class.getName()))
          .isInstanceOf(ClassNotFoundException.class);
    }
    assertThat(out.resolve("unrelated.jar")).doesNotExist();
  }

  @Test
  public void aJarIsRelocatedAgainOnlyWhenItChanges() throws Exception {
    FileTime longAgo = FileTime.fromMillis(0);
    Files.setLastModifiedTime(out.resolve("jackson.jar"), longAgo);
    relocate();
    assertThat(Files.getLastModifiedTime(out.resolve("jackson.jar"))).isEqualTo(longAgo);

    Files.setLastModifiedTime(in.resolve("jackson.jar"), longAgo);
    relocate();
    assertThat(Files.getLastModifiedTime(out.resolve("jackson.jar"))).isGreaterThan(longAgo);
  }

  private void relocate() throws Exception {
    Relocation.main(new String[] {in.toString(), out.toString()});
  }

  private static Path jarOf(Class<?> type) throws Exception {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }
}
