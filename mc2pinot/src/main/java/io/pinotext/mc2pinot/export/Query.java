package io.pinotext.mc2pinot.export;

import io.pinotext.mc2pinot.failure.BackfillException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A query file: one query, and the {@code SET} statements before it.
 *
 * @param sql the query without comments or a final semicolon, and otherwise as it was written
 * @param hints the settings, in the file's order
 */
public record Query(String sql, Map<String, String> hints) {
  /** Four times the longest statement that MaxCompute takes. */
  private static final int MAX_BYTES = 8 << 20;

  public Query {
    hints = Collections.unmodifiableMap(new LinkedHashMap<>(hints));
  }

  public static Query read(Path file) {
    String name = "The query file " + file;
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw BackfillException.settings(name + " is larger than 8 MB.", "Shorten the query.");
      }
      String text = StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return new QueryParser(text, name).parse();
    } catch (CharacterCodingException e) {
      throw BackfillException.settings(name + " is not UTF-8 text.", "Save it as UTF-8.");
    } catch (IOException e) {
      throw BackfillException.settings(
          name + " cannot be read (" + e.getClass().getSimpleName() + ").",
          "Check MC__QUERY_FILE_PATH.");
    }
  }

  public static Query parse(String text) {
    return new QueryParser(text, "The query").parse();
  }
}
