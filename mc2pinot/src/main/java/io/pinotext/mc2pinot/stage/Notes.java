package io.pinotext.mc2pinot.stage;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotext.mc2pinot.storage.Location;
import io.pinotext.mc2pinot.storage.Store;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.apache.pinot.spi.utils.JsonUtils;

/** The small, versioned JSON files that a run leaves in the deep store for later ones. */
public final class Notes {
  private static final int VERSION = 1;

  private Notes() {}

  public static void write(Store store, Location file, Record note) {
    ObjectNode json = JsonUtils.newObjectNode().put("version", VERSION);
    json.setAll((ObjectNode) JsonUtils.objectToJsonNode(note));
    try {
      store.write(file, JsonUtils.objectToBytes(json));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A note that is damaged, or of a later version, counts as none: the work is done again. */
  public static <T extends Record> Optional<T> read(Store store, Location file, Class<T> type) {
    return store.read(file).flatMap(bytes -> parse(bytes, type));
  }

  private static <T> Optional<T> parse(byte[] bytes, Class<T> type) {
    try {
      JsonNode json = JsonUtils.bytesToJsonNode(bytes);
      return json.path("version").asInt() == VERSION
          ? Optional.of(
              JsonUtils.DEFAULT_READER
                  .without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                  .with(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
                  .treeToValue(json, type))
          : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
