package io.pinotext.mc2pinot.parquet;

import static io.pinotext.mc2pinot.build.Workshop.schema;
import static io.pinotext.mc2pinot.input.InputFormat.PARQUET;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.mc2pinot.archive.ArchiveCompression;
import io.pinotext.mc2pinot.build.BuildOptions;
import io.pinotext.mc2pinot.build.Workshop;
import io.pinotext.mc2pinot.build.WorkshopTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.testng.annotations.Test;

/** Files laid out as Hive's writer does, which is the one that MaxCompute calls. */
public class PagedFileTest extends WorkshopTest {
  private static final MessageType HIVE =
      MessageTypeParser.parseMessageType(
          """
          message hive {
            required int64 id; optional binary word; optional boolean flag; optional int96 moment;
            optional fixed_len_byte_array(9) price (DECIMAL(20,2));
            optional group tags (LIST) { repeated group bag { optional binary array_element (UTF8); } }
            optional group old (LIST) { repeated int32 array; }
            optional group scores (MAP) {
              repeated group map (MAP_KEY_VALUE) { required binary key (UTF8); optional int32 value; }
            }
          }
          """);
  private static final String SCHEMA =
      schema(
          "id:LONG",
          "word:STRING",
          "flag:BOOLEAN",
          "moment:TIMESTAMP",
          "price:STRING",
          "tags:STRING[]",
          "old:JSON",
          "scores:JSON");

  private static Group row(int id, Random random) {
    Group row = new SimpleGroup(HIVE).append("id", (long) id);
    if (random.nextInt(5) == 0) {
      return row;
    }
    // Few words at first, so that the dictionary is in use by the time that it overflows.
    row.add("word", "word" + random.nextInt(id < 700 ? 5 : 100_000));
    row.add("flag", random.nextBoolean());
    row.add(
        "moment",
        new NanoTime(2_440_588 + random.nextInt(20_000), random.nextLong(86_400_000_000_000L)));
    byte[] price = new byte[9];
    random.nextBytes(price);
    price[0] >>= 6;
    row.add("price", Binary.fromConstantByteArray(price));
    Group tags = row.addGroup("tags");
    Group old = row.addGroup("old");
    Group scores = row.addGroup("scores");
    for (int i = random.nextInt(4); i > 0; i--) {
      Group tag = tags.addGroup("bag");
      Group score = scores.addGroup("map").append("key", "k" + i);
      old.add("array", random.nextInt());
      if (random.nextInt(4) > 0) {
        tag.add("array_element", "t" + random.nextInt(9));
        score.add("value", i);
      }
    }
    return row;
  }

  private static byte[] file(WriterVersion version) throws IOException {
    Random random = new Random(7);
    return PagedFile.write(
        HIVE,
        IntStream.range(0, 2000).mapToObj(id -> row(id, random)).toList(),
        ParquetProperties.builder()
            .withWriterVersion(version)
            .withPageSize(400)
            .withDictionaryPageSize(600)
            .withMinRowCountForPageSizeCheck(10)
            .withPageRowCountLimit(170)
            .build());
  }

  @Test
  public void readsWhatDuckDbReadsWhereverASegmentStarts() throws Exception {
    // DuckDB cannot read the encoding that version 2 gives to decimals.
    Path reference = Files.write(shop.newPath(), file(WriterVersion.PARQUET_1_0));
    for (WriterVersion version : WriterVersion.values()) {
      Path file = Files.write(shop.newPath(), file(version));
      assertThat(
              shop.build(PARQUET, SCHEMA, file)
                  .options(Workshop.segments(5))
                  .rows("id", "word", "flag", "moment", "price", "tags", "old", "scores"))
          .isEqualTo(
              shop.query(
                  """
                  SELECT id, decode(word), flag::INT, epoch_us(moment) // 1000, price::VARCHAR,
                    nullif(list_filter(tags, lambda tag: tag IS NOT NULL), []),
                    to_json("old")::VARCHAR, to_json(scores)::VARCHAR FROM read_parquet('%s')
                  """
                      .formatted(reference)));
    }
  }

  @Test
  public void int96TakesTheChosenZone() throws Exception {
    Group row = new SimpleGroup(HIVE).append("id", 0L).append("moment", new NanoTime(2_440_588, 0));
    Path file =
        Files.write(
            shop.newPath(),
            PagedFile.write(HIVE, List.of(row), ParquetProperties.builder().build()));
    BuildOptions options =
        new BuildOptions(0, 0, ZoneOffset.ofHours(1), Set.of(), ArchiveCompression.GZIP);
    assertThat(shop.build(PARQUET, SCHEMA, file).options(options).column("moment"))
        .containsExactly(-3_600_000L);
  }

  @Test
  public void oneFlippedBitInAValueFailsThePagesChecksum() throws Exception {
    byte[] content = file(WriterVersion.PARQUET_1_0);
    content[100] ^= 1;
    assertRefused(shop.build(PARQUET, SCHEMA, Files.write(shop.newPath(), content)), "checksum");
  }
}
