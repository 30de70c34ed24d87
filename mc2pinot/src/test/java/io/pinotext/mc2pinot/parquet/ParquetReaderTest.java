package io.pinotext.mc2pinot.parquet;

import static io.pinotext.mc2pinot.build.Workshop.schema;
import static io.pinotext.mc2pinot.input.InputFormat.PARQUET;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.mc2pinot.build.Workshop;
import io.pinotext.mc2pinot.build.WorkshopTest;
import io.pinotext.mc2pinot.input.InputFile;
import io.pinotext.mc2pinot.read.FileBytes;
import io.pinotext.mc2pinot.read.Slice;
import io.pinotext.mc2pinot.read.SourceBatch;
import io.pinotext.mc2pinot.read.SourceColumn;
import io.pinotext.mc2pinot.read.WantedColumns;
import io.pinotext.mc2pinot.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class ParquetReaderTest extends WorkshopTest {
  private static final String[] COLUMNS = {"i", "l", "f", "d", "b", "s", "few", "list"};
  private static final String SCHEMA =
      schema(
          "i:INT",
          "l:LONG",
          "f:FLOAT",
          "d:DOUBLE",
          "b:BOOLEAN",
          "s:STRING",
          "few:STRING",
          "list:LONG[]",
          "nested:JSON");

  private static String rows(int count) {
    return """
        SELECT CASE WHEN n %% 9 > 0 THEN (hash(n) >> 32)::BIGINT - 2147483648 END::INT AS i,
          (hash(n)::HUGEINT - 9223372036854775808)::BIGINT AS l, (n / 7)::FLOAT AS f,
          CASE WHEN n > 100 THEN n / 3 END AS d, CASE WHEN n %% 3 > 0 THEN n %% 2 = 0 END AS b,
          repeat('é', n %% 5) || n AS s, 'v' || n %% 4 AS few,
          CASE WHEN n %% 4 > 0 THEN range(n, n + n %% 4) END AS list,
          {'m': MAP {'k': [n, NULL]}, 'e': CASE WHEN n %% 2 = 0 THEN [{'x': few}] END} AS nested
        FROM range(%d) t(n)
        """
        .formatted(count);
  }

  @DataProvider
  public Object[][] writerOptions() {
    return new Object[][] {
      {"COMPRESSION uncompressed"},
      {"COMPRESSION snappy, PARQUET_VERSION v2"},
      {"COMPRESSION gzip, DICTIONARY_SIZE_LIMIT 100000"},
      {"COMPRESSION zstd, PARQUET_VERSION v2, ROW_GROUP_SIZE 2048"},
      {"COMPRESSION lz4_raw"}
    };
  }

  @Test(dataProvider = "writerOptions")
  public void readsWhatDuckDbReads(String options) throws Exception {
    Path file = shop.parquet(rows(5000), options);
    String[] columns =
        Stream.concat(Stream.of(COLUMNS), Stream.of("nested")).toArray(String[]::new);
    assertThat(shop.build(PARQUET, SCHEMA, file).options(Workshop.segments(2)).rows(columns))
        .isEqualTo(
            shop.query(
                "SELECT * REPLACE (b::INT AS b, to_json(nested)::VARCHAR AS nested) FROM read_parquet('%s')"
                    .formatted(file)));
  }

  @Test
  public void aTruncatedOrForeignFileIsNamed() throws Exception {
    byte[] whole = Files.readAllBytes(shop.parquet(rows(10)));
    for (byte[] content : List.of(Arrays.copyOf(whole, whole.length / 2), "{}".getBytes(UTF_8))) {
      Path file = Files.write(shop.newPath(), content);
      assertRefused(shop.build(PARQUET, SCHEMA, file), file.toString(), "truncated");
    }
    assertRefused(
        shop.build(PARQUET, SCHEMA, shop.parquet(rows(1), "COMPRESSION brotli")), "BROTLI");
  }

  @Test
  public void aDamagedPageIsNamed() throws Exception {
    byte[] content = Files.readAllBytes(shop.parquet(rows(100)));
    Arrays.fill(content, 4, 60, (byte) 0x7F);
    Path file = Files.write(shop.newPath(), content);
    assertRefused(shop.build(PARQUET, SCHEMA, file), file.toString(), "corrupt");
  }

  /** Damage to values can go unnoticed, but must never hang, exhaust the heap or lose a row. */
  @Test(dataProvider = "writerOptions", timeOut = 60_000)
  public void randomDamageGivesEveryRowOrAnException(String options) throws Exception {
    byte[] whole = Files.readAllBytes(shop.parquet(rows(150), options));
    WantedColumns wanted = Table.parse(SCHEMA, Workshop.PLAIN_TABLE).ingestion().wanted();
    Random random = new Random(options.hashCode());
    Path path = shop.newPath();
    int refused = 0;
    for (int round = 0; round < 400; round++) {
      byte[] damaged = whole.clone();
      for (int flips = 1 + random.nextInt(3); flips > 0; flips--) {
        damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
      }
      Files.write(path, damaged);
      try {
        assertThat(countRows(new InputFile(path.toUri(), damaged.length), wanted)).isEqualTo(150);
      } catch (IOException | RuntimeException expected) {
        refused++;
      }
    }
    assertThat(refused).isBetween(20, 399);
  }

  private static int countRows(InputFile file, WantedColumns wanted) throws IOException {
    int rows = 0;
    try (FileBytes bytes = FileBytes.inPlace(file, null)) {
      for (Slice part : ParquetOutline.of(bytes, wanted, name -> true).parts()) {
        ParquetReader reader = new ParquetReader(bytes, part, wanted, ZoneOffset.UTC, 64);
        for (SourceBatch batch = reader.next(); batch != null; batch = reader.next()) {
          rows += batch.rows();
          for (SourceColumn column : batch.columns().values()) {
            assertThat(column.objects()).hasSize(batch.rows());
          }
        }
      }
    }
    return rows;
  }
}
