package io.pinotext.mc2pinot.controller;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.FileNotFoundException;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.apache.pinot.spi.utils.JsonUtils;

/** The request that adds one segment to a table, in each of Pinot's three ways. */
public record Push(Map<String, String> headers, BodyPublisher body) {
  private static final String COPY = "COPY_SEGMENT_TO_DEEP_STORE";

  /** Streams the archive from disk. */
  public static Push file(Path archive) {
    try {
      return multipart(archive.getFileName().toString(), BodyPublishers.ofFile(archive));
    } catch (FileNotFoundException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The controller downloads the archive. Only a proxy before it reads the payload. */
  public static Push uri(String downloadUri, String payload) {
    return new Push(ControllerHttp.JSON_BODY, BodyPublishers.ofString(payload))
        .with("UPLOAD_TYPE", "URI")
        .with("DOWNLOAD_URI", downloadUri);
  }

  public static Push metadata(String segment, byte[] archive, String downloadUri, boolean copy) {
    return multipart(segment + ".metadata.tar.gz", BodyPublishers.ofByteArray(archive))
        .with("UPLOAD_TYPE", "METADATA")
        .with("DOWNLOAD_URI", downloadUri)
        .with(COPY, Boolean.toString(copy));
  }

  /** Adds entries to the segment's custom metadata. */
  public Push withCustomMetadata(Map<String, String> entries) {
    return with(
        "Pinot-SegmentZKMetadataCustomMapModifier",
        asHeader(Map.of("mapModifyMode", "UPDATE", "map", entries)));
  }

  /** JSON in printable ASCII, which is all that a header can carry. */
  public static String asHeader(Object value) {
    try {
      return JsonUtils.DEFAULT_WRITER
          .with(JsonWriteFeature.ESCAPE_NON_ASCII)
          .writeValueAsString(value)
          .replace("\u007f", "\\u007F");
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean asksForCopy() {
    return Boolean.parseBoolean(headers.get(COPY));
  }

  private static Push multipart(String fileName, BodyPublisher content) {
    String boundary = UUID.randomUUID().toString();
    String head =
        String.join(
            "\r\n",
            "--" + boundary,
            "Content-Disposition: form-data; name=\"file\"; filename=\"" + fileName + "\"",
            "Content-Type: application/octet-stream",
            "\r\n");
    return new Push(
        Map.of("Content-Type", "multipart/form-data; boundary=" + boundary),
        BodyPublishers.concat(
            BodyPublishers.ofString(head),
            content,
            BodyPublishers.ofString("\r\n--" + boundary + "--\r\n")));
  }

  private Push with(String header, String value) {
    Map<String, String> more = new HashMap<>(headers);
    more.put(header, value);
    return new Push(more, body);
  }
}
