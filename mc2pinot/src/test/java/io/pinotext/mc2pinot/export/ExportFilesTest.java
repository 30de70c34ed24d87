package io.pinotext.mc2pinot.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinotext.mc2pinot.storage.Location;
import io.pinotext.mc2pinot.storage.Store;
import io.pinotext.mc2pinot.storage.StoreConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.testng.annotations.AfterMethod;
import org.testng.annotations.BeforeMethod;
import org.testng.annotations.Test;

public class ExportFilesTest {
  private Location root;
  private Store store;

  @BeforeMethod
  public void open() throws IOException {
    root = Location.of(Files.createTempDirectory(".export"));
    store = StoreConfig.local(root.toPath()).open();
  }

  @AfterMethod
  public void close() throws IOException {
    FileUtils.deleteDirectory(root.toPath().toFile());
  }

  private void given(String content, String... paths) {
    for (String path : paths) {
      store.write(root.resolve(path), content.getBytes(UTF_8));
    }
  }

  private List<String> found(String path) {
    return ExportFiles.list(store, root.resolve(path)).stream()
        .map(file -> root.relativize(file.location()))
        .toList();
  }

  @Test
  public void keepsDataAtAnyDepthAndSkipsMarkers() {
    given("rows", "a/part", "b/part", "_day=1/part", "_SUCCESS", ".part.crc", "_temporary/0/part");
    given("", "empty");
    assertThat(found("")).containsExactly("_day=1/part", "a/part", "b/part");
  }

  @Test
  public void takesAFileThatIsNamedWhateverItIsCalled() {
    given("rows", "_rows", "_rows.bak");
    assertThat(found("_rows")).containsExactly("_rows");
    assertThat(found("absent")).isEmpty();
  }

  @Test
  public void readsOnlyTheInstancesThatCommitted() {
    given("rows", "p/.odps/good/M1", "p/.odps/failed/M1", "p/.odps/later/M1");
    given("{\"dirs\":[\"good\",\"later\"]}", "p/.odps/.meta");
    assertThat(found("")).containsExactly("p/.odps/good/M1", "p/.odps/later/M1");
    assertThat(found("p/.odps/failed")).containsExactly("p/.odps/failed/M1");
  }

  @Test
  public void doesNotGuessWhichInstancesCommitted() {
    given("rows", ".odps/one/M1");
    assertThatThrownBy(() -> found("")).hasMessageContaining("missing or damaged");
    given("{\"dirs\":", ".odps/.meta");
    assertThatThrownBy(() -> found("")).hasMessageContaining("missing or damaged");
  }
}
