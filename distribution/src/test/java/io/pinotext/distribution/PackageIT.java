package io.pinotext.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.testng.annotations.AfterClass;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.Test;

/** The archive works on a machine with no checkout. */
public class PackageIT {
  private static final String NAME = System.getProperty("package.name");
  private Path folder;
  private Path home;

  @BeforeClass
  public void unpack() throws IOException, InterruptedException {
    folder = Files.createTempDirectory("pinot ext");
    home = folder.resolve(NAME);
    String archive = Path.of("target", NAME + "-bin.tar.gz").toAbsolutePath().toString();
    assertThat(start("tar", "xzf", archive).waitFor()).isZero();
  }

  @AfterClass(alwaysRun = true)
  public void delete() throws IOException, InterruptedException {
    start("rm", "-rf", folder.toString()).waitFor();
  }

  @Test
  public void theDemoIsRightAndLeavesNoProcessBehind() throws IOException, InterruptedException {
    Process demo = start(home.resolve("bin/demo").toString());
    Set<ProcessHandle> children = new HashSet<>();
    for (int second = 0; second < 300 && !demo.waitFor(1, TimeUnit.SECONDS); second++) {
      demo.descendants().forEach(children::add);
    }
    demo.destroyForcibly();

    assertThat(Files.readString(folder.resolve("output"))).contains("Every result was right.");
    assertThat(demo.waitFor()).isZero();
    assertThat(children).hasSizeGreaterThan(4).noneMatch(ProcessHandle::isAlive);
  }

  @Test
  public void listsTheBundledLibrariesWithTheirLicenses() {
    assertThat(home.resolve("LICENSE")).content().contains("Apache License");
    assertThat(home.resolve("third-party/agent.txt")).content().contains("byte-buddy");
    assertThat(home.resolve("third-party/mc2pinot.txt")).content().contains("odps-sdk-core");
    assertThat(home.resolve("third-party/sandbox.txt")).content().contains("kafka");
  }

  private Process start(String... command) throws IOException {
    return new ProcessBuilder(command)
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("output").toFile())
        .start();
  }
}
