package io.pinotext.sandbox.launch;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.pinot.spi.env.PinotConfiguration;
import org.apache.pinot.spi.filesystem.BasePinotFS;
import org.apache.pinot.spi.filesystem.FileMetadata;
import org.apache.pinot.spi.filesystem.LocalPinotFS;

/** Gives Pinot {@code scheme://bucket/key} from the file {@code root/bucket/key}. */
public final class BucketFolders extends BasePinotFS {
  private static final long serialVersionUID = 1;

  private final LocalPinotFS local = new LocalPinotFS();
  private String root = "";

  @Override
  public void init(PinotConfiguration config) {
    root = config.getProperty("root");
  }

  @Override
  public boolean mkdir(URI uri) throws IOException {
    return local.mkdir(local(uri));
  }

  @Override
  public boolean delete(URI uri, boolean forceDelete) throws IOException {
    return local.delete(local(uri), forceDelete);
  }

  @Override
  protected boolean doMove(URI from, URI to) throws IOException {
    return local.doMove(local(from), local(to));
  }

  @Override
  public boolean copyDir(URI from, URI to) throws IOException {
    return local.copyDir(local(from), local(to));
  }

  @Override
  public boolean exists(URI uri) {
    return Files.exists(file(uri));
  }

  @Override
  public long length(URI uri) throws IOException {
    return Files.size(file(uri));
  }

  @Override
  public String[] listFiles(URI uri, boolean recursive) throws IOException {
    return listFilesWithMetadata(uri, recursive).stream()
        .map(FileMetadata::getFilePath)
        .toArray(String[]::new);
  }

  @Override
  public List<FileMetadata> listFilesWithMetadata(URI uri, boolean recursive) throws IOException {
    if (!exists(uri)) {
      return List.of();
    }
    try (Stream<Path> files = Files.walk(file(uri), recursive ? Integer.MAX_VALUE : 1)) {
      return files.skip(1).map(file -> describe(uri.getScheme(), file)).toList();
    }
  }

  @Override
  public void copyToLocalFile(URI from, File to) throws Exception {
    local.copyToLocalFile(local(from), to);
  }

  @Override
  public void copyFromLocalFile(File from, URI to) throws Exception {
    local.copyFromLocalFile(from, local(to));
  }

  @Override
  public boolean isDirectory(URI uri) {
    return Files.isDirectory(file(uri));
  }

  @Override
  public long lastModified(URI uri) {
    return local.lastModified(local(uri));
  }

  @Override
  public boolean touch(URI uri) throws IOException {
    return local.touch(local(uri));
  }

  @Override
  public InputStream open(URI uri) throws IOException {
    return local.open(local(uri));
  }

  private FileMetadata describe(String scheme, Path path) {
    File file = path.toFile();
    return new FileMetadata.Builder()
        .setFilePath(scheme + "://" + Path.of(root).relativize(path))
        .setLength(file.length())
        .setLastModifiedTime(file.lastModified())
        .setIsDirectory(file.isDirectory())
        .build();
  }

  private Path file(URI uri) {
    Path file = Path.of(root, uri.getAuthority(), uri.getPath()).normalize();
    if (!file.startsWith(Path.of(root).normalize())) {
      throw new IllegalArgumentException(uri + " leads outside the object store");
    }
    return file;
  }

  /** LocalPinotFS would read a bare plus sign as a space. */
  private URI local(URI uri) {
    return URI.create(file(uri).toUri().toString().replace("+", "%2B"));
  }
}
