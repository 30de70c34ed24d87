package io.pinotext.mc2pinot.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotext.mc2pinot.failure.BackfillException;
import java.io.File;
import java.io.Serializable;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A file or folder in a store. Two locations are equal when they name the same object, however they
 * were spelled.
 */
public final class Location implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final Pattern WITH_SCHEME =
      Pattern.compile("([A-Za-z][A-Za-z0-9+.-]+):(?://([^/]*)|(?=/))(.*)", Pattern.DOTALL);
  private static final Pattern BUCKET = Pattern.compile("[a-z0-9][a-z0-9._-]*");
  private static final Pattern BUCKET_AT_ENDPOINT = Pattern.compile("([^.]+)\\.(oss-.+\\..+)");
  private static final String UNFINISHED = ".mc2pinot-upload-";
  private static final String FORMS =
      "Use a path, file:///path, oss://bucket/path, oss://endpoint/bucket/path, s3://bucket/path"
          + " or gs://bucket/path.";

  /** The kind of store. */
  public enum Scheme {
    FILE,
    OSS,
    S3,
    GS;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final Scheme scheme;
  private final String bucket;
  private final String key;
  private final @Nullable String ossEndpoint;

  private Location(Scheme scheme, String bucket, String key, @Nullable String ossEndpoint) {
    this.scheme = scheme;
    this.bucket = bucket;
    this.key = key;
    this.ossEndpoint = ossEndpoint;
  }

  /** Reads a location as a user types it. An object key is taken literally, with no unescaping. */
  public static Location parse(String text) {
    Matcher uri = WITH_SCHEME.matcher(text.strip());
    try {
      if (!uri.matches()) {
        return of(Path.of(text.strip()));
      }
      Scheme scheme = scheme(uri.group(1));
      String path =
          scheme == Scheme.FILE
              ? URLDecoder.decode(uri.group(3).replace("+", "%2B"), UTF_8)
              : uri.group(3);
      return of(scheme, Objects.requireNonNullElse(uri.group(2), ""), path);
    } catch (IllegalArgumentException e) {
      throw BackfillException.settings("'" + text + "' is not a valid location.", FORMS);
    }
  }

  /** Reads an escaped URI, such as a segment's download URL. */
  public static Location of(URI uri) {
    return of(
        scheme(Objects.requireNonNullElse(uri.getScheme(), "file")),
        Objects.requireNonNullElse(uri.getAuthority(), ""),
        Objects.requireNonNullElse(uri.getPath(), ""));
  }

  public static Location of(Path path) {
    String absolute = path.toAbsolutePath().normalize().toString();
    return new Location(Scheme.FILE, "", absolute.replace(File.separatorChar, '/'), null);
  }

  private static Location of(Scheme scheme, String authority, String path) {
    if (authority.contains("@") || (authority.contains(":") && path.contains("@"))) {
      throw BackfillException.settings(
          "A location has credentials written into it.",
          "Remove them from the URI: they belong in the store's service account variable.");
    }
    if (scheme == Scheme.FILE) {
      if (!authority.isEmpty() && !authority.equalsIgnoreCase("localhost")) {
        throw BackfillException.settings(
            "file://" + authority + path + " names a host, '" + authority + "'.",
            "Write three slashes before an absolute path: file:///" + authority + path + ".");
      }
      return of(Path.of(path));
    }
    String bucket = authority;
    String key = withoutOuterSlashes(path);
    String endpoint = null;
    // An OSS bucket's name has no dot or colon, so an authority with one holds an endpoint.
    if (scheme == Scheme.OSS && (authority.contains(".") || authority.contains(":"))) {
      Matcher joined = BUCKET_AT_ENDPOINT.matcher(authority);
      if (joined.matches()) {
        bucket = joined.group(1);
        endpoint = joined.group(2);
      } else {
        String[] parts = key.split("/", 2);
        endpoint = authority;
        bucket = parts[0];
        key = parts.length > 1 ? withoutOuterSlashes(parts[1]) : "";
      }
    }
    if (!BUCKET.matcher(bucket).matches()) {
      throw BackfillException.settings(
          scheme + "://" + authority + path + " does not name a valid bucket.", FORMS);
    }
    return new Location(scheme, bucket, "", endpoint).resolve(key);
  }

  private static Scheme scheme(String name) {
    return Arrays.stream(Scheme.values())
        .filter(scheme -> scheme.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () -> BackfillException.settings("There is no store for " + name + "://.", FORMS));
  }

  private static String withoutOuterSlashes(String path) {
    return path.replaceAll("^/+|(?<!/)/+$", "");
  }

  /** The location at a relative path below this one. The path cannot lead out of this folder. */
  public Location resolve(String relative) {
    String path = withoutOuterSlashes(relative);
    if (Arrays.stream(path.split("/")).anyMatch(name -> name.equals(".") || name.equals(".."))) {
      throw BackfillException.settings(
          "The path '" + relative + "' under " + this + " has '.' or '..' as a folder.",
          "Write the path without it.");
    }
    return path.isEmpty() ? this : withKey(prefix() + path);
  }

  /** Whether the other location is this one or lies below it. */
  public boolean contains(Location other) {
    return scheme == other.scheme
        && bucket.equals(other.bucket)
        && (key.equals(other.key) || other.key.startsWith(prefix()));
  }

  /** The path from here to a location that this one contains. */
  public String relativize(Location other) {
    if (!contains(other)) {
      throw new IllegalArgumentException(other + " is not under " + this);
    }
    return equals(other) ? "" : other.key.substring(prefix().length());
  }

  /** The last element of the path. */
  public String name() {
    return key.substring(key.lastIndexOf('/') + 1);
  }

  public Scheme scheme() {
    return scheme;
  }

  /** Empty for a local location. */
  public String bucket() {
    return bucket;
  }

  /** The object's key, or the absolute path of a local location. */
  public String key() {
    return key;
  }

  public boolean isLocal() {
    return scheme == Scheme.FILE;
  }

  public Path toPath() {
    if (!isLocal()) {
      throw new IllegalStateException(this + " is not local");
    }
    return Path.of(key);
  }

  /** The escaped URI that Pinot's file systems read. */
  public URI toUri() {
    if (isLocal()) {
      // URI's constructors leave letters outside ASCII unescaped, which Path.of refuses.
      return toPath().toUri();
    }
    try {
      return new URI(scheme.toString(), bucket, key.startsWith("/") ? key : "/" + key, null, null);
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  /** This folder as MaxCompute is told it: with the endpoint first if the user gave one. */
  public String toUnloadLocation() {
    return scheme
        + "://"
        + (ossEndpoint == null ? "" : ossEndpoint + "/")
        + bucket
        + "/"
        + prefix();
  }

  /** What the keys of the objects in this folder start with. */
  String prefix() {
    return key.isEmpty() || key.endsWith("/") ? key : key + "/";
  }

  /** A fresh name in this file's folder, which listings leave out, for an upload in progress. */
  Location unfinished() {
    String folder = key.substring(0, key.lastIndexOf('/') + 1);
    return withKey(folder + UNFINISHED + UUID.randomUUID());
  }

  boolean isUnfinished() {
    return name().startsWith(UNFINISHED);
  }

  Location withKey(String otherKey) {
    return new Location(scheme, bucket, otherKey, ossEndpoint);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Location that
        && scheme == that.scheme
        && bucket.equals(that.bucket)
        && key.equals(that.key);
  }

  @Override
  public int hashCode() {
    return Objects.hash(scheme.name(), bucket, key);
  }

  /** Text that {@link #parse} reads back as an equal location. */
  @Override
  public String toString() {
    return isLocal() ? key : scheme + "://" + bucket + (key.isEmpty() ? "" : "/" + key);
  }
}
