package io.pinotext.mc2pinot.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.mc2pinot.build.FolderStore;
import io.pinotext.mc2pinot.build.WorkshopTest;
import io.pinotext.mc2pinot.input.InputFile;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.testng.annotations.Test;

public class FileBytesTest extends WorkshopTest {
  private InputFile remoteFile() throws IOException {
    return new InputFile(
        URI.create("store:" + Files.writeString(shop.newPath(), "0123456789")), 10);
  }

  @Test
  public void slicesOfOneFileShareOneChecksummedDownload() throws Exception {
    InputFile file = remoteFile();
    FolderStore store = new FolderStore();
    Path[] targets = {shop.newPath(), shop.newPath()};
    FileBytes first = FileBytes.fetch(new Slice(file, 0, 2, 0, 2), store, targets[0]);
    try (FileBytes second = FileBytes.fetch(new Slice(file, 2, 4, 2, 4), store, targets[1])) {
      first.close();
      assertThat(second.read(2, 2)).asString().isEqualTo("23");
    }
    assertThat(store.wholeDownloads()).isEqualTo(1);
    assertThat(targets).noneMatch(Files::exists);
  }

  @Test
  public void onlyTheSliceOfAHugeFileComesToDisk() throws Exception {
    Path target = shop.newPath();
    try (FileBytes bytes =
        FileBytes.fetch(new Slice(remoteFile(), 4, 7, 4, 7), new FolderStore(), target, 5)) {
      assertThat(target).hasContent("456");
      assertThat(bytes.read(5, 2)).asString().isEqualTo("56");
      assertThat(bytes.stream(6, 10).readAllBytes()).asString().isEqualTo("6789");
    }
    assertThat(target).doesNotExist();
  }
}
