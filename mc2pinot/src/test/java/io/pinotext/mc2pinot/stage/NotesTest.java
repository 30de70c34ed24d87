package io.pinotext.mc2pinot.stage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.mc2pinot.storage.Location;
import io.pinotext.mc2pinot.storage.Store;
import io.pinotext.mc2pinot.storage.StoreConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.testng.annotations.AfterClass;
import org.testng.annotations.Test;

public class NotesTest {
  private static final RunId RUN = new RunId("20270102T083819-0123456789ab");
  private static final RunState STATE =
      new RunState(
          "abc",
          Set.of("old"),
          new RunState.Export(RUN, "job", null),
          new RunState.Offer(RUN, "c"));
  private static final String VERSION_1 =
      """
      {"version": 1, "source": "abc", "replaces": ["old"],
       "export": {"folder": "20270102T083819-0123456789ab", "instance": "job", "listing": null},
       "offer": {"namedAfter": "20270102T083819-0123456789ab", "content": "c"}}
      """;

  private final Path folder = Files.createTempDirectory("notes");
  private final Store store = StoreConfig.local(folder).open();
  private final Location file = Location.of(folder.resolve(RunState.FILE));

  public NotesTest() throws IOException {}

  @AfterClass
  void deleteFolder() throws IOException {
    FileUtils.deleteDirectory(folder.toFile());
  }

  @Test
  public void aStateIsReadBackAsItWasWritten() {
    RunState begun = new RunState("abc", Set.of(), null, null);
    for (RunState state : Set.of(begun, STATE)) {
      Notes.write(store, file, state);
      assertThat(Notes.read(store, file, RunState.class)).contains(state);
    }
  }

  @Test
  public void theFirstVersionStaysReadable() {
    assertThat(read(VERSION_1)).contains(STATE);
  }

  @Test
  public void aDamagedOrLaterStateCountsAsNone() {
    assertThat(read(VERSION_1.substring(0, 40))).isEmpty();
    assertThat(read("{\"version\": 1}")).isEmpty();
    assertThat(read(VERSION_1.replace("\"version\": 1", "\"version\": 2"))).isEmpty();
  }

  private Optional<RunState> read(String json) {
    store.write(file, json.getBytes(UTF_8));
    return Notes.read(store, file, RunState.class);
  }
}
