package io.pinotext.segment.override;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.pinot.segment.local.realtime.impl.invertedindex.RealtimeInvertedIndex;
import org.testng.annotations.Test;

public class AddedInvertedIndexTest {
  @Test
  public void findsTheRowsThatPinotsIndexFinds() {
    Random random = new Random(1);
    AddedInvertedIndex index = new AddedInvertedIndex();
    RealtimeInvertedIndex pinots = new RealtimeInvertedIndex();
    int values = 0;
    for (int row = 0; row < 200_000; row++) {
      // Early values become common and late ones stay rare. A row may hold a value twice.
      for (int i = random.nextInt(3); i >= 0; i--) {
        int value =
            values == 0 || random.nextInt(50) == 0
                ? values++
                : random.nextInt(1 + random.nextInt(values));
        index.add(value, row);
        pinots.add(value, row);
      }
    }

    for (int value = 0; value <= values; value++) {
      assertThat(index.getDocIds(value).toArray()).isEqualTo(pinots.getDocIds(value).toArray());
    }
  }

  @Test
  public void aQueryMayChangeWhatItGets() {
    AddedInvertedIndex index = new AddedInvertedIndex();
    for (int row = 0; row < 1000; row++) {
      index.add(0, row);
      index.getDocIds(0).clear();
      assertThat(index.getDocIds(0).getCardinality()).isEqualTo(row + 1);
    }
  }

  @Test
  public void aQueryDuringIngestionSeesEveryRowUpToSomePoint() {
    AddedInvertedIndex index = new AddedInvertedIndex();
    int values = 500;
    CompletableFuture<Void> ingestion =
        CompletableFuture.runAsync(
            () -> IntStream.range(0, values * 1000).forEach(row -> index.add(row % values, row)));

    do {
      int[] rows = index.getDocIds(0).toArray();
      assertThat(rows).isEqualTo(IntStream.range(0, rows.length).map(i -> i * values).toArray());
    } while (!ingestion.isDone());
    ingestion.join();
    assertThat(index.getDocIds(0).getCardinality()).isEqualTo(1000);
  }
}
