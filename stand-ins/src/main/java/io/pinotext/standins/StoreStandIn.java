package io.pinotext.standins;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CheckedInputStream;
import java.util.zip.Checksum;
import org.apache.commons.io.input.BoundedInputStream;

/**
 * An object store that keeps each object as the plain file {@code root/bucket/key}. Tests and Pinot
 * may read and write those files directly.
 */
public abstract class StoreStandIn extends StandIn {
  /** The most keys in one page of a listing, on all three services. */
  static final int PAGE = 1000;

  private static final Pattern RANGE = Pattern.compile("bytes=(\\d+)-(\\d+)");

  private final Path root;

  StoreStandIn(Path root) {
    this.root = root.toAbsolutePath().normalize();
  }

  /** Creates a bucket unless it exists, and returns its folder. */
  public final Path createBucket(String name) {
    try {
      return Files.createDirectories(root.resolve(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The file of a key, whether or not the object exists. */
  static Path file(Path root, String bucket, String key) {
    Path folder = root.resolve(bucket);
    if (!bucket.matches("[a-z0-9][a-z0-9._-]*") || !Files.isDirectory(folder)) {
      throw new Refused(404, "NoSuchBucket", "The specified bucket does not exist.");
    }
    Path file = folder.resolve(key).normalize();
    if (!file.startsWith(folder)) {
      throw new Refused(400, "InvalidObjectName", "The key leads out of its bucket.");
    }
    return file;
  }

  /** A new name outside every bucket, for a file that will be moved into one. */
  static Path staged(Path root) throws IOException {
    return Files.createDirectories(root.resolve(".staging")).resolve(UUID.randomUUID().toString());
  }

  static void publish(Path staged, Path target) throws IOException {
    Files.createDirectories(target.getParent());
    Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
  }

  final Path file(String bucket, String key) {
    return file(root, bucket, key);
  }

  final Path existing(String bucket, String key) {
    Path file = file(bucket, key);
    if (!Files.isRegularFile(file)) {
      throw new Refused(404, "NoSuchKey", "The specified key does not exist.");
    }
    return file;
  }

  final Path stage(byte[] content) throws IOException {
    return Files.write(staged(root), content);
  }

  final void join(List<Path> parts, Path target) throws IOException {
    Path whole = staged(root);
    try (OutputStream out = Files.newOutputStream(whole)) {
      for (Path part : parts) {
        Files.copy(part, out);
      }
    }
    publish(whole, target);
  }

  /** A page of a listing: sizes by key, and the key that the next page starts after. */
  record Listing(SortedMap<String, Long> sizes, Optional<String> next) {}

  final Listing list(String bucket, String prefix, String after) {
    TreeMap<String, Long> sizes = new TreeMap<>();
    String folder = prefix.substring(0, prefix.lastIndexOf('/') + 1);
    collect(file(bucket, folder).toFile(), folder, sizes);
    sizes.keySet().removeIf(key -> !key.startsWith(prefix) || key.compareTo(after) <= 0);
    if (sizes.size() <= PAGE) {
      return new Listing(sizes, Optional.empty());
    }
    String last = new ArrayList<>(sizes.keySet()).get(PAGE - 1);
    return new Listing(sizes.headMap(last, true), Optional.of(last));
  }

  /** {@link File} is used as it passes over what is deleted meanwhile. */
  private static void collect(File folder, String prefix, SortedMap<String, Long> sizes) {
    for (File child : Optional.ofNullable(folder.listFiles()).orElse(new File[0])) {
      if (child.isFile()) {
        sizes.put(prefix + child.getName(), child.length());
      } else {
        collect(child, prefix + child.getName() + "/", sizes);
      }
    }
  }

  /** The whole file, or as much of the requested range as it holds. */
  static Reply content(Path file, String range) throws IOException {
    long size = Files.size(file);
    Matcher bounds = RANGE.matcher(range);
    if (!bounds.matches()) {
      return Reply.of(200, size, Files.newInputStream(file));
    }
    long first = Long.parseLong(bounds.group(1));
    long last = Math.min(Long.parseLong(bounds.group(2)), size - 1);
    if (first > last) {
      throw new Refused(416, "InvalidRange", "The requested range cannot be satisfied.");
    }
    InputStream in = Files.newInputStream(file);
    in.skipNBytes(first);
    long length = last - first + 1;
    return Reply.of(
            206, length, BoundedInputStream.builder().setInputStream(in).setMaxCount(length).get())
        .with("Content-Range", "bytes " + first + "-" + last + "/" + size);
  }

  static long checksum(Path file, Checksum function) throws IOException {
    try (InputStream in = new CheckedInputStream(Files.newInputStream(file), function)) {
      in.transferTo(OutputStream.nullOutputStream());
    }
    return function.getValue();
  }

  /** The bucket and key of a path-style request to OSS or S3. */
  static String[] bucketAndKey(Request request) {
    String[] parts = request.path().substring(1).split("/", 2);
    return new String[] {parts[0], parts.length > 1 ? parts[1] : ""};
  }

  /** OSS took its requests from S3. GCS has its own. */
  @Override
  Operation operation(Request request) {
    boolean onBucket = bucketAndKey(request)[1].isEmpty();
    boolean uploads = request.has("uploads");
    boolean upload = request.has("uploadId");
    return switch (request.method()) {
      case "HEAD" -> Operation.HEAD;
      case "GET" -> uploads ? Operation.LIST_UPLOADS : onBucket ? Operation.LIST : Operation.GET;
      case "PUT" -> upload ? Operation.UPLOAD_PART : Operation.PUT;
      case "DELETE" -> upload ? Operation.ABORT_UPLOAD : Operation.DELETE;
      case "POST" ->
          uploads ? Operation.BEGIN_UPLOAD : upload ? Operation.COMPLETE_UPLOAD : Operation.DELETE;
      default -> Operation.OTHER;
    };
  }
}
