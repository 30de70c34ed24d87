package io.pinotext.mc2pinot.storage;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import io.pinotext.mc2pinot.failure.BackfillException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A local or mounted file system. Like an object store, it keeps no empty folders of ours. */
final class LocalStore implements Store {
  private final Location root;

  LocalStore(Location root) {
    this.root = root;
  }

  @Override
  public List<StoredFile> list(Location folder) {
    return walk(folder).stream().filter(file -> !file.location().isUnfinished()).toList();
  }

  private static List<StoredFile> walk(Location folder) {
    List<StoredFile> files = new ArrayList<>();
    SimpleFileVisitor<Path> collector =
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            // A dangling link is listed, so that reading it fails rather than rows go missing.
            if (!attributes.isOther() && !file.equals(folder.toPath())) {
              files.add(new StoredFile(Location.of(file), attributes.size()));
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
            if (e instanceof NoSuchFileException) {
              return FileVisitResult.CONTINUE;
            }
            throw e;
          }
        };
    run(
        "list",
        folder,
        () ->
            Files.walkFileTree(
                folder.toPath(),
                Set.of(FileVisitOption.FOLLOW_LINKS),
                Integer.MAX_VALUE,
                collector));
    files.sort(Comparator.comparing(file -> file.location().key()));
    return files;
  }

  @Override
  public Optional<StoredFile> stat(Location file) {
    return ifPresent(file, () -> Files.readAttributes(file.toPath(), BasicFileAttributes.class))
        .filter(BasicFileAttributes::isRegularFile)
        .map(attributes -> new StoredFile(file, attributes.size()));
  }

  @Override
  public void download(Location file, Path target) {
    run("copy", file, () -> Files.copy(file.toPath(), target, StandardCopyOption.REPLACE_EXISTING));
  }

  @Override
  public void download(Location file, long offset, long length, Path target) {
    run(
        "copy",
        file,
        () -> {
          try (OutputStream out = Files.newOutputStream(target)) {
            return copyRange(file, offset, length, out);
          }
        });
  }

  @Override
  public byte[] read(Location file, long offset, int length) {
    return run(
            "read", file, () -> copyRange(file, offset, length, new ByteArrayOutputStream(length)))
        .toByteArray();
  }

  private static <T extends OutputStream> T copyRange(
      Location file, long offset, long length, T out) throws IOException {
    try (FileChannel in = FileChannel.open(file.toPath())) {
      WritableByteChannel sink = Channels.newChannel(out);
      for (long done = 0; done < length; ) {
        long copied = in.transferTo(offset + done, length - done, sink);
        if (copied == 0) {
          throw new EOFException("it ends before byte " + (offset + length));
        }
        done += copied;
      }
    }
    return out;
  }

  @Override
  public Optional<byte[]> read(Location file) {
    return ifPresent(file, () -> Files.readAllBytes(file.toPath()));
  }

  @Override
  public void write(Location file, byte[] content) {
    run("write", file, () -> replace(file.toPath(), new ByteArrayInputStream(content)));
  }

  @Override
  public void upload(Path source, Location file) {
    run(
        "write",
        file,
        () -> {
          try (InputStream in = Files.newInputStream(source)) {
            return replace(file.toPath(), in);
          }
        });
  }

  private static Path replace(Path target, InputStream content) throws IOException {
    Path unfinished = Location.of(target).unfinished().toPath();
    try {
      try (FileChannel out = create(unfinished)) {
        content.transferTo(Channels.newOutputStream(out));
        out.force(false);
      }
      return Files.move(unfinished, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(unfinished);
    }
  }

  /** A delete may remove the empty folder between its creation and the file's. */
  private static FileChannel create(Path file) throws IOException {
    try {
      return Failsafe.with(RetryPolicy.builder().handle(NoSuchFileException.class).build())
          .get(
              () -> {
                Files.createDirectories(file.getParent());
                return FileChannel.open(file, CREATE_NEW, WRITE);
              });
    } catch (FailsafeException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
    }
  }

  @Override
  public void delete(Collection<Location> files) {
    files.forEach(root::relativize);
    for (Location file : files) {
      run("delete", file, () -> Files.deleteIfExists(file.toPath()));
      Path folder = file.toPath().getParent();
      while (folder != null && isOurFolder(folder) && folder.toFile().delete()) {
        folder = folder.getParent();
      }
    }
  }

  private boolean isOurFolder(Path folder) {
    return folder.startsWith(root.toPath())
        && !folder.equals(root.toPath())
        && Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS);
  }

  @Override
  public void abortUploads(Location folder) {
    delete(walk(folder).stream().map(StoredFile::location).filter(Location::isUnfinished).toList());
  }

  @Override
  public void close() {}

  private interface FileAction<T> {
    T run() throws IOException;
  }

  private static <T> Optional<T> ifPresent(Location file, FileAction<T> action) {
    return run(
        "read",
        file,
        () -> {
          try {
            return Optional.of(action.run());
          } catch (NoSuchFileException e) {
            return Optional.empty();
          }
        });
  }

  private static <T> T run(String verb, Location location, FileAction<T> action) {
    try {
      return action.run();
    } catch (AccessDeniedException e) {
      throw BackfillException.settings(
          "Could not " + verb + " " + location + ": no permission for " + e.getFile() + ".",
          "Grant it, or choose another folder.");
    } catch (IOException e) {
      String reason = e.getClass().getSimpleName() + ": " + e.getMessage();
      throw BackfillException.service(
          "Could not " + verb + " " + location + " (" + reason + ").",
          "Check the path and the free disk space, then run again.",
          e);
    }
  }
}
