package io.pinotext.mc2pinot.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.testng.annotations.Test;

public class LocalStoreTest extends StoreContract {
  @Override
  StoreConfig start(Path disk) throws IOException {
    return StoreConfig.local(Files.createDirectories(disk.resolve(BUCKET)));
  }

  @Test
  public void removesTheFoldersThatItEmpties() throws IOException {
    given("a/kept", TEXT);
    store.delete(List.of(given("a/b/c/file", TEXT)));
    assertThat(onDisk.resolve("a/b")).doesNotExist();
    assertThat(onDisk.resolve("a/kept")).exists();
  }

  @Test
  public void hidesAndThenDiscardsAHalfWrittenFile() throws IOException {
    Location whole = given("file", TEXT);
    given(whole.unfinished().name(), TEXT);
    assertThat(store.list(folder)).extracting(StoredFile::location).containsExactly(whole);
    store.abortUploads(folder);
    assertThat(filesOnDisk()).containsExactly(whole.toPath());
  }
}
