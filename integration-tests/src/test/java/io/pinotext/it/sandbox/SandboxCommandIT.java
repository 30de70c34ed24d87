package io.pinotext.it.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pinotext.it.SharedSandbox;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.testng.annotations.Test;

/** sandbox.jar, as a user runs it. */
public class SandboxCommandIT {
  private static final Pattern READY =
      Pattern.compile("ready controller=(\\S+) broker=(\\S+) kafka=localhost:\\d+");

  @Test(timeOut = 200_000)
  public void saysWhenItIsReadyAndLeavesNoProcessWhenKilled() throws Exception {
    Path folder = newFolder();
    Process sandbox = start("--no-agent", "--directory", folder.toString());
    try {
      String line = sandbox.inputReader().readLine();
      assertThat(line).matches(READY);
      Matcher ready = READY.matcher(line);
      ready.matches();
      assertThat(get(ready.group(1) + "/instances"))
          .containsPattern("Broker_")
          .containsPattern("(?s)Server_.*Server_");
      assertThat(get(ready.group(2) + "/health")).isEqualTo("OK");
      assertThat(folder.resolve("broker.log")).content().doesNotContain("pinot-ext 0.");
      List<ProcessHandle> children = sandbox.descendants().toList();
      assertThat(children).hasSize(5);

      sandbox.toHandle().destroyForcibly();

      // An orphan that nobody reaps stays "alive", but has no command any more.
      await()
          .atMost(Duration.ofSeconds(10))
          .until(() -> children.stream().allMatch(child -> child.info().command().isEmpty()));
    } finally {
      sandbox.destroyForcibly();
    }
  }

  @Test(timeOut = 60_000)
  public void namesAFolderThatIsNoPinot() throws Exception {
    Path empty = newFolder();
    Process sandbox = start("--pinot-home", empty.toString());

    assertThat(sandbox.inputReader().lines().toList())
        .singleElement()
        .asString()
        .contains(empty + " is not an unpacked Pinot");
    assertThat(sandbox.waitFor()).isEqualTo(1);
  }

  private static Path newFolder() throws IOException {
    Path parent = SharedSandbox.ROOT.resolve("integration-tests/target/sandboxes");
    return Files.createTempDirectory(Files.createDirectories(parent), "command").toAbsolutePath();
  }

  private static Process start(String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-jar");
    command.add(SharedSandbox.ROOT.resolve("sandbox/target/sandbox.jar").toString());
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command).redirectErrorStream(true).start();
  }

  private static String get(String url) throws IOException {
    try (InputStream in = URI.create(url).toURL().openStream()) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
