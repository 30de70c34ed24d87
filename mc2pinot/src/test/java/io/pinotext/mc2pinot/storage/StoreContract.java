package io.pinotext.mc2pinot.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinotext.mc2pinot.failure.BackfillException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.SerializationUtils;
import org.testng.annotations.AfterClass;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.BeforeMethod;
import org.testng.annotations.Test;

/** What every store promises. The files on the server's own disk are the independent answer. */
public abstract class StoreContract {
  static final String BUCKET = "bucket";
  static final byte[] TEXT = "0123456789".getBytes(UTF_8);

  Path scratch;
  StoreConfig config;
  Store store;

  /** A fresh folder for each test, and where the server keeps it. */
  Location folder;

  Path onDisk;

  /** Starts a store whose root is kept in {@code disk/bucket}. */
  abstract StoreConfig start(Path disk) throws IOException;

  void stop() {}

  @BeforeClass
  public void open() throws IOException {
    scratch = Files.createTempDirectory("store");
    // A task on another JVM has only the serialized form.
    config = SerializationUtils.roundtrip(start(scratch.resolve("disk")));
    store = config.open();
  }

  @AfterClass(alwaysRun = true)
  public void close() throws IOException {
    store.close();
    stop();
    FileUtils.deleteDirectory(scratch.toFile());
  }

  @BeforeMethod
  public void chooseFolder() {
    String name = UUID.randomUUID().toString();
    folder = config.root().resolve(name);
    onDisk = scratch.resolve("disk").resolve(BUCKET).resolve(name);
  }

  Location given(String path, byte[] content) throws IOException {
    FileUtils.writeByteArrayToFile(onDisk.resolve(path).toFile(), content);
    return folder.resolve(path);
  }

  /** A file of two whole parts and a bit. */
  Path largeFile() throws IOException {
    Path file = scratch.resolve("large");
    if (!Files.exists(file)) {
      byte[] bytes = new byte[(int) RemoteStore.PART_BYTES * 2 + 1001];
      new Random(1).nextBytes(bytes);
      Files.write(file, bytes);
    }
    return file;
  }

  List<Path> filesOnDisk() throws IOException {
    try (Stream<Path> all = Files.walk(onDisk.getParent())) {
      return all.filter(Files::isRegularFile).filter(file -> file.startsWith(onDisk)).toList();
    }
  }

  @Test
  public void readsWhatWasWrittenLast() {
    Location file = folder.resolve("a/b/state.json");
    store.write(file, new byte[100]);
    store.write(file, TEXT);
    assertThat(onDisk.resolve("a/b/state.json")).hasBinaryContent(TEXT);
    assertThat(store.read(file)).contains(TEXT);
    assertThat(store.stat(file)).contains(new StoredFile(file, TEXT.length));
  }

  @Test
  public void keepsAnEmptyFile() {
    Location file = folder.resolve("empty");
    store.write(file, new byte[0]);
    assertThat(store.read(file)).contains(new byte[0]);
    assertThat(store.list(folder)).containsExactly(new StoredFile(file, 0));
  }

  @Test
  public void takesANameLiterally() {
    String name = "day=1/a b+c&d%20e#f'g<h>";
    Location file = folder.resolve(name);
    store.write(file, TEXT);
    assertThat(onDisk.resolve(name)).hasBinaryContent(TEXT);
    assertThat(store.list(folder)).containsExactly(new StoredFile(file, TEXT.length));
    assertThat(store.read(Location.of(file.toUri()))).contains(TEXT);
    store.delete(List.of(file));
    assertThat(onDisk.resolve(name)).doesNotExist();
  }

  @Test
  public void findsNothingWhereNothingIs() throws IOException {
    given("inner/file", TEXT);
    Location absent = folder.resolve("absent");
    assertThat(store.list(absent)).isEmpty();
    assertThat(store.stat(absent)).isEmpty();
    assertThat(store.stat(folder.resolve("inner"))).isEmpty();
    assertThat(store.read(absent)).isEmpty();
    store.delete(List.of(absent));
    assertThatThrownBy(() -> store.download(absent, scratch.resolve("absent")))
        .isInstanceOf(BackfillException.class)
        .hasMessageContaining(absent.toString());
  }

  @Test
  public void listsAFolderAndNotThoseThatStartAlike() throws IOException {
    Location deep = given("a/.odps/x", TEXT);
    Location near = given("a/y", new byte[3]);
    given("a_1/z", TEXT);
    given("ab", TEXT);
    assertThat(store.list(folder.resolve("a")))
        .containsExactly(new StoredFile(deep, 10), new StoredFile(near, 3));
    assertThat(store.list(near)).isEmpty();
  }

  @Test
  public void listsAndDeletesMoreThanOnePage() throws IOException {
    List<Location> files =
        IntStream.range(1000, 2005).mapToObj(i -> folder.resolve("f" + i)).toList();
    for (Location file : files) {
      given(file.name(), TEXT);
    }
    assertThat(store.list(folder)).extracting(StoredFile::location).isEqualTo(files);
    store.delete(files.subList(1, files.size()));
    assertThat(filesOnDisk()).containsExactly(onDisk.resolve("f1000"));
  }

  @Test
  public void readsRanges() throws IOException {
    Location file = given("file", TEXT);
    assertThat(store.read(file, 0, 1)).asString(UTF_8).isEqualTo("0");
    assertThat(store.read(file, 7, 3)).asString(UTF_8).isEqualTo("789");
    assertThat(store.read(file, 4, 0)).isEmpty();
    Path target = Files.write(scratch.resolve("range"), new byte[50]);
    store.download(file, 2, 5, target);
    assertThat(target).hasContent("23456");
  }

  @Test
  public void refusesARangePastTheEnd() throws IOException {
    Location file = given("file", TEXT);
    assertThatThrownBy(() -> store.read(file, 5, 10)).isInstanceOf(BackfillException.class);
    assertThatThrownBy(() -> store.read(file, 20, 10)).isInstanceOf(BackfillException.class);
  }

  @Test
  public void carriesALargeFileBothWays() throws IOException {
    Location file = folder.resolve("segment.tar.gz");
    store.upload(largeFile(), file);
    assertThat(filesOnDisk()).containsExactly(onDisk.resolve(file.name()));
    assertThat(Files.mismatch(largeFile(), onDisk.resolve(file.name()))).isEqualTo(-1);
    store.download(file, scratch.resolve("copy"));
    assertThat(Files.mismatch(largeFile(), scratch.resolve("copy"))).isEqualTo(-1);
  }

  @Test
  public void deletesNothingOutsideItsRoot() throws IOException {
    List<Location> files = List.of(given("mine/a", TEXT), given("mine-not/b", TEXT));
    StoreConfig narrow =
        new StoreConfig(folder.resolve("mine"), config.account(), 1, config.timeout(), 0);
    try (Store mine = narrow.open()) {
      assertThatThrownBy(() -> mine.delete(files)).isInstanceOf(IllegalArgumentException.class);
    }
    assertThat(filesOnDisk()).hasSize(2);
  }
}
